//! Figures in a record that follow from its user or its slot, as in `"{slot+5}d6 fire"`.

use oddsmith_core::{Refusal, field::Field, reader};
use serde_json::Value;

use super::{Cost, Effect, Record, Requirement};

pub type Variables = Vec<(&'static str, String)>;

/// A part of a record, which may hold formulas.
pub trait Written: Sized {
    /// Reads the part that stands at `field`. This is not generic, so that serde's code is compiled
    /// in this crate, for size.
    fn read(field: Field, given: &Value, variables: &Variables) -> Result<Self, Refusal>;
}

macro_rules! written {
    ($($part:ty),*) => {$(
        impl Written for $part {
            fn read(field: Field, given: &Value, variables: &Variables) -> Result<Self, Refusal> {
                reader::part(field, &expand(given, variables))
            }
        }
    )*};
}

written!(Record, Cost, Vec<Requirement>, Vec<Effect>, String);

/// The record with each `{formula}` worked out. One that cannot be stays, to be refused where it is.
pub(crate) fn expand(record: &Value, variables: &Variables) -> Value {
    match record {
        Value::String(text) if text.contains('{') => filled(text, variables).into(),
        Value::Array(list) => list.iter().map(|entry| expand(entry, variables)).collect(),
        Value::Object(keys) => {
            let entry = |(key, value): (&String, &Value)| {
                (key.clone(), if key == "name" { value.clone() } else { expand(value, variables) })
            };
            keys.iter().map(entry).collect()
        }
        other => other.clone(),
    }
}

fn filled(mut text: &str, variables: &Variables) -> String {
    let mut done = String::new();
    while let Some((before, after)) = text.split_once('{')
        && let Some((formula, after)) = after.split_once('}')
    {
        let named = variables.iter().rfind(|(name, _)| *name == formula).map(|it| it.1.clone());
        let value = named.or_else(|| sum(formula, variables).map(|sum| sum.to_string()));
        done = done + before + &value.unwrap_or_else(|| format!("{{{formula}}}"));
        text = after;
    }
    (done + text).replace("+-", "-")
}

/// Sums of products, in whole numbers. Division rounds down.
fn sum(formula: &str, variables: &Variables) -> Option<i64> {
    let split = |signs: [char; 2]| {
        let at = formula.rfind(signs)?;
        Some((&formula[..at], &formula[at..=at], &formula[at + 1..]))
    };
    let Some((left, sign, right)) = split(['+', '-']).or_else(|| split(['*', '/'])) else {
        let named = variables.iter().rfind(|(name, _)| *name == formula.trim());
        return named.map_or(formula.trim(), |(_, value)| value).parse().ok();
    };
    /// Each sign is a level of recursion.
    const LONGEST: usize = 100;
    let operand = |text: &str| sum(text, variables);
    let (left, right) = (operand(Some(left).filter(|it| it.len() < LONGEST)?)?, operand(right)?);
    match sign {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        _ => left.checked_div_euclid(right),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_worked_out_or_left_as_they_are() {
        let variables = vec![("slot", "7".to_owned()), ("modifier", "-1".to_owned())];
        let text = "{3*slot-8}d6+{modifier}, {slot/2+1}, {slot/0}, {luck}";
        assert_eq!(filled(text, &variables), "13d6-1, 4, {slot/0}, {luck}");
    }
}
