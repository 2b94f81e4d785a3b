//! Numbers as people type and paste them.
//!
//! ```
//! use oddsmith_core::numbers::{Kind, parse};
//!
//! assert_eq!(parse("1,5", Kind::Decimal), Ok(1.5));
//! assert_eq!(parse("1,000", Kind::Whole), Ok(1000.0));
//! assert!(parse("1,000", Kind::Decimal).is_err(), "one, or a thousand?");
//! ```

use serde_json::Value;

use crate::Phrase;

/// What a field holds, which settles what a comma or a percent sign means in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A whole number: `1,000` is a thousand.
    Whole,
    /// Any number. A percent sign is only a unit: `25%` is 25.
    Decimal,
    /// A share or a small factor: `25%` is 0.25, and `1,125` is a little over one.
    Fraction,
    /// Any number of minutes, also as a clock shows them: `25:30` is 25.5.
    Minutes,
}

/// Reads a number, or says why it cannot do so without guessing.
pub fn parse(text: &str, kind: Kind) -> Result<f64, Phrase> {
    let text = text.trim();
    if kind == Kind::Minutes {
        return text.split_once(':').map_or_else(|| parse(text, Kind::Decimal), clock);
    }
    let (text, percent) = match text.strip_suffix('%') {
        Some(text) => (text.trim_end(), true),
        None => (text, false),
    };
    let (sign, text) = match text.strip_prefix(is_minus) {
        Some(text) => ("-", text),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = split_at_point(digits.trim_start(), kind)?;
    let whole = ungroup(whole).ok_or_else(not_a_number)?;
    if !is_digits(decimals) || whole.len() + decimals.len() == 0 {
        return Err(not_a_number());
    }
    let whole = whole.trim_start_matches('0');
    let number = parse_json(&format!("{sign}{whole:0>1}.{decimals}0e{exponent}"))
        .ok_or_else(not_a_number)?;
    match kind {
        Kind::Whole if number.fract() != 0.0 => Err(Phrase::new("refusal.not_whole")),
        Kind::Fraction if percent => Ok(number / 100.0),
        _ => Ok(number),
    }
}

/// Reads a finite number as JSON writes it. `str::parse` would add a second reader, whose tables are
/// 12 KB of each download.
pub fn parse_json(text: &str) -> Option<f64> {
    serde_json::from_str(text).ok()
}

/// The minutes of `25:30`, or of `1:05:30`.
fn clock((first, rest): (&str, &str)) -> Result<f64, Phrase> {
    let whole = |text: &str| text.parse::<u32>().ok().filter(|_| is_digits(text)).map(f64::from);
    let sixtieths = |text: &str| whole(text).filter(|&count| text.len() == 2 && count < 60.0);
    let minutes = || match rest.split_once(':') {
        Some((minutes, seconds)) => {
            Some(60.0 * whole(first)? + sixtieths(minutes)? + sixtieths(seconds)? / 60.0)
        }
        None => Some(whole(first)? + sixtieths(rest)? / 60.0),
    };
    minutes().ok_or_else(not_a_number)
}

/// `5` and not `5.0`, as a person would write it in a file.
pub fn to_json(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e18 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// The hyphen, the true minus, and the dashes that word processors put in their place.
pub fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '‐' | '‑' | '‒' | '–' | '—' | '﹣' | '－')
}

fn not_a_number() -> Phrase {
    Phrase::new("refusal.not_a_number")
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits before and after the decimal mark, which may be a point or a comma.
fn split_at_point(text: &str, kind: Kind) -> Result<(&str, &str), Phrase> {
    let Some(at) = text.rfind(['.', ',']) else {
        return Ok((text, ""));
    };
    let (before, mark, after) = (&text[..at], &text[at..=at], &text[at + 1..]);
    if before.contains(mark) {
        return Ok((text, ""));
    }
    let could_group = is_digits(before) && ungroup(text).is_some();
    match (could_group, kind, mark) {
        (true, Kind::Whole, ",") => Ok((text, "")),
        (true, Kind::Whole, _) | (true, Kind::Decimal, ",") => {
            Err(Phrase::new("refusal.ambiguous_number")
                .with("thousands", format!("{before}{after}"))
                .with("decimal", format!("{before}.{after}0")))
        }
        _ => Ok((before, after)),
    }
}

/// The bare digits of a whole number whose thousands may be set apart.
fn ungroup(text: &str) -> Option<String> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | '.' | '\'' | '’' | '_');
    let groups: Vec<&str> = text.split(is_separator).collect();
    let well_grouped = match groups.as_slice() {
        [] | [_] => true,
        [first, rest @ ..] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3)
        }
    };
    Some(groups.concat()).filter(|digits| well_grouped && is_digits(digits))
}
