//! Cells that have two readings. Only the designer can say which is meant.

use oddsmith_core::{Phrase, Refusal, field::excerpt};
use serde::{Deserialize, Serialize};
use strum::EnumString;

use super::{
    cells,
    columns::{Column, Role, position},
    sheet::Sheet,
};
use crate::{Formula, Search};

/// What the designer has said of a table. A doubt that has no answer here is refused.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    /// What percentages are that all lie within ±1.
    pub resistances: Option<Scale>,
    /// What becomes of pieces without a weight, among others that have one.
    pub weightless: Option<Weightless>,
}

/// How a percentage is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Scale {
    /// 0.5 is 50%.
    Fractions,
    /// 0.5 is half a percent.
    Percents,
}

/// What an empty cell among the weights means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weightless {
    /// The piece weighs nothing.
    Zero,
    /// The piece is not ready, and is left out.
    LeftOut,
}

impl Scale {
    /// The code of the refusal that asks for it.
    pub const QUESTION: &str = "armor.csv.doubt.scale";
}

impl Weightless {
    /// The code of the refusal that asks for it.
    pub const QUESTION: &str = "armor.csv.doubt.weight";
}

/// Whether resistances without a percent sign are fractions. It is a doubt if none of them is above
/// 1, unless the heading has the sign.
pub(super) fn in_fractions(
    sheet: &Sheet,
    columns: &[Column],
    formula: Formula,
    answer: Option<Scale>,
) -> Result<bool, Refusal> {
    let is_bare = |&at: &usize| {
        let heading = &sheet.headings[at];
        columns[at].role == Role::Type
            && !heading.contains('%')
            && !heading.starts_with("resistance.")
    };
    let bare = (0..columns.len()).filter(is_bare).flat_map(|at| sheet.values(at));
    let numbers = bare.filter(|text| !text.ends_with('%')).filter_map(cells::number_in);
    let largest = numbers.map(f64::abs).fold(0.0, f64::max);
    if formula != Formula::Percent || largest == 0.0 || largest > 1.0 {
        return Ok(false);
    }
    let doubt =
        || Phrase::new(Scale::QUESTION).with("value", largest).with("scaled", 100.0 * largest);
    Ok(answer.ok_or_else(doubt)? == Scale::Fractions)
}

/// Does with the pieces that have no weight as the `answer` says, and gives a note of it.
pub(super) fn settle_weights(
    sheet: &mut Sheet,
    columns: &[Column],
    answer: Option<Weightless>,
) -> Result<Option<Phrase>, Refusal> {
    let Some(at) = position(columns, Role::Weight) else { return Ok(None) };
    let code = match answer {
        None => Weightless::QUESTION,
        Some(Weightless::Zero) => "armor.csv.weigh_nothing",
        Some(Weightless::LeftOut) => "armor.csv.weightless_left_out",
    };
    let Some(gaps) = gaps(sheet, columns, at, code) else { return Ok(None) };
    if answer.ok_or_else(|| gaps.clone())? == Weightless::LeftOut {
        sheet.rows.retain(|row| !row.cell(at).is_empty());
    }
    Ok(Some(gaps))
}

/// Refuses an empty cell of a figure that has a ceiling, under which its piece would come free.
pub(super) fn check_ceilings(
    sheet: &Sheet,
    columns: &[Column],
    search: &Search,
) -> Result<(), Refusal> {
    let is_capped = |&at: &usize| {
        columns[at].role == Role::Figure
            && search.max.get(&columns[at].name).is_some()
            && !sheet.headings[at].starts_with("figures.")
    };
    let mut capped = (0..columns.len()).filter(is_capped);
    let gaps = capped.find_map(|at| gaps(sheet, columns, at, "armor.csv.doubt.figure"));
    gaps.map_or(Ok(()), |gaps| Err(gaps.into()))
}

/// The phrase `code` about the empty cells of a column that is filled in elsewhere.
fn gaps(sheet: &Sheet, columns: &[Column], at: usize, code: &str) -> Option<Phrase> {
    let mut empty = sheet.rows.iter().filter(|row| row.cell(at).is_empty());
    let first = empty.next().filter(|_| sheet.values(at).next().is_some())?;
    let name = first.cell(position(columns, Role::Name)?);
    let gaps = sheet.about_heading(code, at).with("row", first.number);
    Some(gaps.with("name", excerpt(name)).with("count", 1 + empty.count()))
}
