//! The text of a cell as a value.

use oddsmith_core::{
    Phrase, files,
    numbers::{self, Kind},
};
use serde_json::Value;

use super::{
    Table,
    columns::{Column, Holds},
    number,
    sheet::Sheet,
};

/// The decimal marks that a file's numbers show beyond doubt, which settle what `1,250` means in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    comma: bool,
    point: bool,
}

impl Marks {
    pub(super) fn of(sheet: &Sheet) -> Self {
        let columns = Table::Pieces.columns().chain(Table::Weapons.columns());
        let mut marks = Self::default();
        for column in columns.filter(|column| matches!(column.holds, Holds::Number(..))) {
            for row in &sheet.rows {
                let text = sheet.cell(row, column.key).1;
                marks.comma |= has_decimal_mark(text, ',');
                marks.point |= has_decimal_mark(text, '.');
            }
        }
        marks
    }

    fn parse(self, text: &str, kind: Kind) -> Result<f64, Phrase> {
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

/// The cell's value, or `None` if it is what a scenario takes by default.
pub(super) fn read(
    column: Column,
    heading: &str,
    text: &str,
    marks: Marks,
) -> Result<Option<Value>, Phrase> {
    match column.holds {
        Holds::Text if text.is_empty() => Err(Phrase::new("refusal.missing")),
        Holds::Text => Ok(Some(without_guard(text).into())),
        Holds::Switch => Ok((!switch(text)?).then_some(false.into())),
        Holds::Number(..) if is_blank(text) => Ok(None),
        Holds::Number(kind, default) => {
            let mut value = marks.parse(without_unit(text, column), kind)?;
            if kind == Kind::Fraction && heading.contains('%') && !text.ends_with('%') {
                value /= 100.0;
            }
            Ok((value != default).then(|| number(value)))
        }
    }
}

/// Takes off the apostrophe that kept a spreadsheet from running the text as a formula.
fn without_guard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| files::needs_apostrophe(rest)).unwrap_or(text)
}

fn without_unit(text: &str, column: Column) -> &str {
    let units: &[&str] = if column.key == "weight" { &["kg", "кг"] } else { &[] };
    let text = text.trim_start_matches('\'');
    units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text)
}

/// Nothing, or the dash that tables have in its place.
fn is_blank(text: &str) -> bool {
    text.strip_prefix(numbers::is_minus).unwrap_or(text).is_empty()
}

fn switch(text: &str) -> Result<bool, Phrase> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" | "+" | "✓" | "да" | "д" | "истина" | "х" => {
            Ok(true)
        }
        "no" | "n" | "false" | "0" | "нет" | "н" | "ложь" => Ok(false),
        text if is_blank(text) => Ok(false),
        _ => Err(Phrase::new("armor.csv.not_a_switch")),
    }
}
