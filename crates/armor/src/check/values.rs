//! Checks of single numbers and names.

use std::{fmt::Display, ops::RangeInclusive};

use oddsmith_core::{
    Phrase, Refusal,
    field::{Field, excerpt, suggest},
};

use crate::{Given, Numbers, limits::LARGEST};

/// Like [`Field::number`], but spells out the path only on a fault: a catalogue has many figures.
pub(super) fn within(
    owner: &Field,
    key: &str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<f64, Refusal> {
    // Adding 0 turns −0 into 0.
    if range.contains(&value) { Ok(value + 0.0) } else { owner.at(key).number(value, range) }
}

pub(super) fn positive(owner: &Field, key: &str, value: f64) -> Result<f64, Refusal> {
    if value > 0.0 && value <= LARGEST {
        return Ok(value);
    }
    Err(owner.at(key).refuse(Phrase::new("armor.refusal.not_positive").with("max", LARGEST)))
}

/// A number for each of the `keys`, in their order.
pub(super) fn each(
    owner: &Field,
    keys: &[String],
    given: &Numbers,
    default: f64,
    range: RangeInclusive<f64>,
) -> Result<Vec<f64>, Refusal> {
    let value = |key: &String| within(owner, key, given.get(key).unwrap_or(default), range.clone());
    keys.iter().map(value).collect()
}

pub(super) fn known_keys<T>(
    path: impl Display,
    given: &Given<T>,
    known: &[String],
) -> Result<(), Refusal> {
    let Some(key) = given.0.keys().find(|key| !known.contains(key)) else { return Ok(()) };
    let known: Vec<&str> = known.iter().map(String::as_str).collect();
    let field = Field::new(path.to_string()).at(excerpt(key));
    Err(field.refuse(suggest("refusal.unknown_key", key, &known)))
}

/// The name of a limb, a type of damage or a figure, which must do as a step of a dotted path.
pub(super) fn key(field: &Field, name: &str) -> Result<(), Refusal> {
    if field.name(name)?.trim().is_empty() || name.contains('.') {
        return Err(field.refuse(Phrase::new("armor.refusal.bad_key")));
    }
    Ok(())
}

pub(super) fn name_or_number(field: &Field, name: &str, number: usize) -> Result<String, Refusal> {
    Ok(field.optional_name(Some(name))?.unwrap_or_else(|| format!("#{number}")))
}

/// The position of the one entry of `known` that is `name`.
pub(super) fn find<'a>(
    field: &Field,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Refusal> {
    let wanted = name.trim();
    let mut matches = known.clone().enumerate().filter(|(_, known)| *known == wanted);
    match (matches.next(), matches.next()) {
        (Some((position, _)), None) => Ok(position),
        (None, _) => Err(field.unknown(name, known)),
        _ => Err(field.refuse(Phrase::new("armor.refusal.namesakes").with("name", excerpt(name)))),
    }
}
