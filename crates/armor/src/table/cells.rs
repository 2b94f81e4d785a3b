//! The text of a cell as a value, and back.

use oddsmith_core::{
    Phrase, files,
    numbers::{self, Kind},
};
use serde_json::Value;

/// The decimal marks that a file's numbers show beyond doubt, which settle what `1,250` means in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    comma: bool,
    point: bool,
}

impl Marks {
    pub(super) fn of<'a>(numbers: impl Iterator<Item = &'a str>) -> Self {
        numbers.fold(Self::default(), |marks, text| Self {
            comma: marks.comma || has_decimal_mark(text, ','),
            point: marks.point || has_decimal_mark(text, '.'),
        })
    }

    pub(super) fn parse(self, text: &str, kind: Kind) -> Result<f64, Phrase> {
        if is_date(text) {
            return Err(Phrase::new("armor.csv.date"));
        }
        let text = without_unit(text);
        match (kind, self.comma, self.point) {
            (Kind::Decimal, true, false) if !text.ends_with('%') => {
                // Among decimal commas, `1.250` could be a thousand and more.
                numbers::parse(&text.replace('.', ","), kind).or_else(|doubt| {
                    if text.contains(',') {
                        numbers::parse(text, Kind::Fraction)
                    } else {
                        Err(doubt)
                    }
                })
            }
            (Kind::Decimal, false, true) => numbers::parse(text, kind)
                .or_else(|doubt| numbers::parse(text, Kind::Whole).or(Err(doubt))),
            _ => numbers::parse(text, kind),
        }
    }
}

/// Whether `mark` is followed by digits that cannot be a group of thousands.
fn has_decimal_mark(text: &str, mark: char) -> bool {
    text.rsplit_once(mark).is_some_and(|(before, after)| {
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        digits > 0 && (digits != 3 || before == "0")
    })
}

/// As a workbook's dates are written: `2026-05-01`.
fn is_date(text: &str) -> bool {
    text.split('-').map(str::len).eq([4, 2, 2]) && text.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether it is a formula in the place of its value.
pub(super) fn is_formula(text: &str) -> bool {
    text.starts_with('=')
}

/// Whether the cell is meant as a number, even if it does not read as one.
pub(super) fn is_figure(text: &str) -> bool {
    number_in(text).is_some() || is_date(text) || is_formula(text)
}

/// The cell's number, near enough to guess what its column holds.
pub(super) fn number_in(text: &str) -> Option<f64> {
    numbers::parse(without_unit(text).trim_end_matches('%'), Kind::Fraction).ok()
}

/// Takes off the apostrophe that kept a spreadsheet from running the text as a formula.
pub(super) fn without_apostrophe(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| files::needs_apostrophe(rest)).unwrap_or(text)
}

fn without_unit(text: &str) -> &str {
    const UNITS: [&str; 5] = ["kg", "кг", "lbs", "lb", "gp"];
    let text = text.trim_start_matches('\'').trim_matches(['$', '€', '£', '₽']);
    let number = text.trim_end_matches(char::is_alphabetic);
    if UNITS.contains(&text[number.len()..].to_lowercase().as_str()) { number } else { text }
}

/// Nothing, or the dash that tables have in its place.
pub(super) fn is_blank(text: &str) -> bool {
    text.chars().all(numbers::is_minus)
}

pub(super) fn switch(text: &str) -> Result<bool, Phrase> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" | "+" | "✓" | "да" | "д" | "истина" | "х" => {
            Ok(true)
        }
        "no" | "n" | "false" | "0" | "нет" | "н" | "ложь" => Ok(false),
        text if is_blank(text) => Ok(false),
        _ => Err(Phrase::new("armor.csv.not_a_switch")),
    }
}

/// A number as people write it: `2`, not `2.0`.
pub(super) fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { whole.into() } else { value.into() }
}
