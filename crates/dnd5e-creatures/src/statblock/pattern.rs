//! Regular expressions over a block's text.
//!
//! Each has its English and Russian wordings side by side. `\b`, `\w` and `(?i)` know only ASCII, so
//! the prose is put in lower case first, and `\S*` stands for a Russian ending.

use regex_lite::Regex;

/// The regular expression that the literals spell, compiled on first use.
macro_rules! pattern {
    ($($part:literal)+) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(concat!($($part),+)).expect("the patterns are tested")
        });
        &*PATTERN
    }};
}

/// The text after each pattern in turn has been replaced all through it.
pub(super) fn rewritten(text: &str, rules: &[(&Regex, &str)]) -> String {
    rules.iter().fold(text.to_owned(), |text, (old, new)| old.replace_all(&text, *new).into_owned())
}

/// The first group that takes part in the first match.
pub(super) fn group<'a>(pattern: &Regex, text: &'a str) -> Option<&'a str> {
    pattern.captures(text)?.iter().skip(1).flatten().next().map(|group| group.as_str())
}

/// That group as a number, in figures or in words.
pub(super) fn number(pattern: &Regex, text: &str) -> Option<i64> {
    whole(group(pattern, text)?)
}

pub(super) fn whole(text: &str) -> Option<i64> {
    Some(match text {
        "one" | "один" | "одна" | "одну" | "одной" | "одним" | "одно" => {
            1
        }
        "two" | "два" | "две" | "двух" => 2,
        "three" | "три" | "трех" => 3,
        "four" | "четыре" | "четырех" => 4,
        "five" | "пять" => 5,
        "six" | "шесть" => 6,
        "seven" | "семь" => 7,
        "eight" | "восемь" => 8,
        "nine" | "девять" => 9,
        "ten" | "десять" => 10,
        "eleven" => 11,
        "twelve" => 12,
        figures => figures.replace([' ', ','], "").parse::<i32>().ok()?.into(),
    })
}

/// The text as the patterns expect it: in lower case, with full stops only between
/// sentences, and with a space after a printed average, which in a stat block is never a multiplier.
pub(super) fn prose(text: &str) -> String {
    let text = text.to_lowercase().replace('ё', "е").replace("ft.", "ft").replace("фт.", "фт");
    pattern!(r"(\d)\(").replace_all(&text, "$1 (").into_owned()
}

/// The text up to the end of its first sentence.
pub(super) fn sentence(text: &str) -> &str {
    text.split_inclusive('.').next().unwrap_or_default()
}
