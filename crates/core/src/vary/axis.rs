//! The numbers of a scenario that move together, and the values that they take.

use serde_json::Value;

use super::request::Range;
use crate::{
    Phrase, Refusal,
    field::{Field, excerpt},
    numbers::to_json,
    path, reader,
};

const MAX_POINTS: usize = 200;
const MAX_PATHS: usize = 200;

/// Whole numbers up to this are exact as floats.
const MAX_VALUE: f64 = 1e15;

/// Tells whether a calculator takes a document, short of solving it.
pub(super) type Check<'a> = &'a dyn Fn(&Value) -> Result<(), Refusal>;

pub(super) struct Axis {
    pub(super) paths: Vec<String>,
    pub(super) values: Vec<f64>,
    /// The least difference between two values that is worth telling.
    pub(super) precision: f64,
}

impl Axis {
    /// Checks the `range` that stands `at` a field of `document`.
    pub(super) fn new(
        at: &Field,
        range: &Range,
        document: &Value,
        check: Check,
    ) -> Result<Self, Refusal> {
        let field = at.at("field");
        let paths: Vec<String> = match &range.field {
            Value::Array(paths) if paths.is_empty() => {
                return Err(field.refuse(Phrase::new("refusal.missing")));
            }
            list @ Value::Array(_) => reader::part(field.clone(), list)?,
            one => vec![reader::part(field.clone(), one)?],
        };
        let wholes = field.list(&paths, MAX_PATHS, |entry, path| {
            let field = if range.field.is_array() { entry } else { &field };
            is_whole(field.name(path)?, document, check).map_err(|reason| field.refuse(reason))
        })?;
        let is_whole = wholes.contains(&true);

        let from = at.at("from").number(range.from, -MAX_VALUE..=MAX_VALUE)?;
        let to = at.at("to").number(range.to, -MAX_VALUE..=MAX_VALUE)?;
        if to < from {
            return Err(at.at("to").refuse(Phrase::new("vary.empty").with("from", from)));
        }
        let step = range.step.unwrap_or_else(|| round_step(to - from, is_whole));
        if step <= 0.0 {
            return Err(at.at("step").refuse(Phrase::new("vary.no_step")));
        }
        let count = tidy((to - from) / step).floor() + 1.0;
        if count > MAX_POINTS as f64 {
            return Err(at.at("step").refuse(Phrase::new("vary.too_many").with("max", MAX_POINTS)));
        }
        let values = (0..count as u32).map(|n| tidy(from + f64::from(n) * step)).collect();
        let precision = if is_whole { 1.0 } else { power_of_ten_below(step / 10.0).min(0.01) };
        Ok(Self { paths, values, precision })
    }

    pub(super) fn set(&self, document: &mut Value, value: f64) {
        for path in &self.paths {
            *path::entry(document, path) = to_json(value);
        }
    }

    /// Greatest at both ends, then at every 2ⁿth value for ever smaller n.
    pub(super) fn coarseness(&self, index: usize) -> u32 {
        if index + 1 == self.values.len() { usize::BITS } else { index.trailing_zeros() }
    }
}

/// A step of 1, 2 or 5 times a power of ten that cuts `span` into 20 parts or somewhat fewer.
pub fn round_step(span: f64, is_whole: bool) -> f64 {
    let least = (span / 20.0).max(if is_whole { 1.0 } else { 0.001 });
    let steps = [1.0, 2.0, 5.0].map(|factor| tidy(factor * power_of_ten_below(least)));
    steps.into_iter().find(|&step| step >= least).unwrap_or(tidy(10.0 * steps[0]))
}

fn power_of_ten_below(value: f64) -> f64 {
    tidy(libm::exp10(libm::log10(value).floor()))
}

/// Without the noise that adding steps leaves: 0.3, and not 0.30000000000000004.
pub(super) fn tidy(value: f64) -> f64 {
    if value.abs() < 1e6 { (value * 1e9).round() / 1e9 } else { value }
}

/// Whether the number at `path` must be whole, or why there is no number there.
///
/// The calculator's own reader is asked, by what it says to a switch and to a half at that path.
fn is_whole(path: &str, document: &Value, check: Check) -> Result<bool, Phrase> {
    let no_number = || Phrase::new("vary.no_number").with("path", excerpt(path));
    let is_index = |step: &str| step.parse::<usize>().is_ok();
    let last_entry = path.split('.').enumerate().filter(|(_, step)| is_index(step)).last();
    let entry = last_entry.map(|(at, _)| path.split('.').take(at + 1).collect::<Vec<_>>());
    if entry.is_some_and(|steps| path::get(document, &steps.join(".")).is_null()) {
        return Err(no_number());
    }
    let objection = |value: Value| {
        let mut document = document.clone();
        *path::entry(&mut document, path) = value;
        check(&document).err().filter(|refusal| path.starts_with(&refusal.field))
    };
    let to_half = objection(0.5.into()).map(|refusal| refusal.reason);
    if let Some(unknown) =
        to_half.clone().filter(|reason| reason.code.starts_with("refusal.unknown"))
    {
        return Err(Phrase::new("vary.unknown")
            .with("path", excerpt(path))
            .with("reason", unknown));
    }
    match objection(true.into()) {
        Some(Refusal { field, reason })
            if field == path && reason.code == "refusal.not_a_number" =>
        {
            Ok(to_half.is_some_and(|reason| reason.code == "refusal.not_whole"))
        }
        _ => Err(no_number()),
    }
}
