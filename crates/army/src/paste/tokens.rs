//! A line of an army's text as names, numbers and levels.

use oddsmith_core::{
    names::fold,
    numbers::{self, Kind},
};

use crate::stacks::COUNT;

/// The words that mark the number beside them as a level.
const LEVEL_WORDS: &str = "l lv lvl level t tier ур уровень уровня лвл левел";
const ROMAN_LEVELS: [&str; 4] = ["i", "ii", "iii", "iv"];

/// The words that may stand beside a count, and say nothing.
const COUNT_WORDS: &str = "x х pcs units troops шт штук ед юнитов";

/// The words that multiply the number before them.
const MULTIPLIERS: [(&str, f64); 2] =
    [("k к тыс тысяч тысячи тысяча thousand", 1e3), ("m м kk кк млн million", 1e6)];

/// The words and the marks that part two names.
const CONJUNCTIONS: &str = "and plus и";
const SEPARATORS: [char; 7] = [',', ':', '\t', '|', '+', '/', '&'];

#[derive(Clone)]
pub(super) struct Token<'a> {
    /// Where it starts in its line.
    pub(super) start: usize,
    pub(super) part: Part<'a>,
    /// Whether a separator stands before it.
    is_parted: bool,
}

#[derive(Clone, PartialEq)]
pub(super) enum Part<'a> {
    /// Its [`words`].
    Name(Vec<String>),
    /// As it was typed, with its multiplier.
    Number(&'a str),
    /// A number that is marked as a level.
    Level(String),
}

impl<'a> Token<'a> {
    pub(super) fn number(&self) -> Option<&'a str> {
        if let Part::Number(number) = self.part { Some(number) } else { None }
    }

    pub(super) fn name(&self) -> Option<&[String]> {
        if let Part::Name(words) = &self.part { Some(words) } else { None }
    }
}

pub(super) fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = words_and_numbers(line).into_iter().peekable();
    while let Some(mut token) = rest.next() {
        let word = token.name().map(<[String]>::concat).unwrap_or_default();
        if let Some(at) = ROMAN_LEVELS.iter().position(|roman| *roman == word) {
            token.part = Part::Level((at + 1).to_string());
        } else if is_among(&word, LEVEL_WORDS) {
            let after = rest.peek().and_then(Token::number);
            // A lone digit just before the word is the level, unless that follows: `5 level 3 mages`.
            if let Some(before) = tokens.last_mut().filter(|_| !token.is_parted)
                && let Some(digit) = before.number().filter(|number| number.len() == 1)
                && after.is_none_or(|it| !word.is_ascii() || it.len() > 1 && !it.contains(' '))
            {
                before.part = Part::Level(digit.to_owned());
                continue;
            } else if let Some(after) = after {
                // In `level 3 500`, the count has run into the level.
                let (level, count) = after.split_once(char::is_whitespace).unwrap_or((after, ""));
                token.part = Part::Level(level.to_owned());
                let count = rest.next().filter(|_| !count.is_empty()).map(|next| Token {
                    start: next.start + after.len() - count.len(),
                    part: Part::Number(count),
                    is_parted: false,
                });
                tokens.extend([token].into_iter().chain(count));
                continue;
            }
        }
        match (tokens.last_mut(), &token.part) {
            (Some(Token { part: Part::Name(words), .. }), Part::Name(_)) if !token.is_parted => {
                words.push(word);
            }
            _ => tokens.push(token),
        }
    }
    tokens
}

/// Each word as a name of its own, and each number.
fn words_and_numbers(line: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start, mut is_parted) = (Vec::new(), 0, false);
    while let Some(first) = line[start..].chars().next() {
        let (before, rest) = line.split_at(start);
        let is_minus = first == '-' && (start == 0 || before.ends_with(char::is_whitespace));
        let (length, part) = if starts_with_digit(&rest[usize::from(is_minus)..]) {
            let number = number_at(before, rest);
            (number.len(), Some(Part::Number(number)))
        } else if first.is_alphabetic() {
            let word = fold(word_at(rest));
            is_parted |= is_among(&word, CONJUNCTIONS);
            let tells = !is_among(&word, CONJUNCTIONS) && !is_among(&word, COUNT_WORDS);
            (word_at(rest).len(), tells.then(|| Part::Name(vec![word])))
        } else {
            is_parted |= SEPARATORS.contains(&first);
            (first.len_utf8(), None)
        };
        if let Some(part) = part {
            tokens.push(Token { start, part, is_parted: std::mem::take(&mut is_parted) });
        }
        start += length;
    }
    tokens
}

/// A number takes in any single mark between two digits, as in `12 500` or `1.5`, and a multiplier.
/// Where commas part the cells, as in `Zombie,2,300`, none is a number's.
fn number_at<'a>(before: &str, text: &'a str) -> &'a str {
    let length = |marks: &str| {
        let continues = |&(at, c): &(usize, char)| {
            let is_mark = c != '\t' && (c.is_whitespace() || marks.contains(c));
            c.is_ascii_digit() || is_mark && starts_with_digit(&text[at + c.len_utf8()..])
        };
        text.char_indices().skip(1).find(|at| !continues(at)).map_or(text.len(), |(at, _)| at)
    };
    let whole = length(",.'’");
    let opens_cells = before.is_empty()
        && text[whole..].strip_prefix(',').is_some_and(|it| it.starts_with(char::is_alphabetic));
    let end = if before.ends_with(',') || opens_cells { length(".'’") } else { whole };
    let after = text[end..].trim_start_matches([' ', '\u{a0}']);
    let suffix = if after.starts_with('%') { "%" } else { word_at(after) };
    if suffix == "%" || multiplier(suffix).is_some() {
        return &text[..text.len() - after.len() + suffix.len()];
    }
    &text[..end]
}

/// The count that a number stands for, if it is one.
pub(super) fn as_count(text: &str) -> Option<i64> {
    let (digits, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let count = match multiplier(suffix) {
        Some(times) => numbers::parse(digits, Kind::Fraction).ok()? * times,
        None if text.ends_with('%') => return None,
        None => numbers::parse(text, Kind::Whole).ok()?,
    };
    let whole = count.round();
    Some(whole as i64).filter(|it| (count - whole).abs() < 1e-6 && COUNT.contains(it))
}

fn multiplier(word: &str) -> Option<f64> {
    let word = fold(word);
    MULTIPLIERS.iter().find(|(words, _)| is_among(&word, words)).map(|(_, times)| *times)
}

/// A name's runs of letters, folded.
pub(super) fn words(name: &str) -> Vec<String> {
    let folded = fold(name);
    let words = folded.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn word_at(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
