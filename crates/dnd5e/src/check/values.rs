//! The ranges and the checks of single values that a fighter's keys share.

use std::ops::RangeInclusive;

use oddsmith_core::{Refusal, field::Field};

use crate::dice::Dice;

pub(super) const HP: RangeInclusive<i64> = 1..=10_000;
pub(super) const TARGET_NUMBER: RangeInclusive<i64> = -100..=1_000;
pub(super) const BONUS: RangeInclusive<i64> = -1_000..=1_000;
pub(super) const USES: RangeInclusive<i64> = 0..=20;
pub(super) const KI: RangeInclusive<i64> = 0..=100;
pub(super) const LEGENDARY_COST: RangeInclusive<i64> = 1..=20;
pub(super) const TARGETS: RangeInclusive<i64> = 1..=200;

pub(super) fn name(owner: &Field, given: &Option<String>) -> Result<Option<String>, Refusal> {
    owner.at("name").optional_name(given.as_deref())
}

pub(super) fn optional<T: TryFrom<i64>>(
    field: &Field,
    value: Option<i64>,
    range: RangeInclusive<i64>,
) -> Result<Option<T>, Refusal> {
    value.map(|value| field.whole(value, range)).transpose()
}

pub(super) fn dice(field: &Field, text: &str) -> Result<Dice, Refusal> {
    text.parse().map_err(|reason| field.refuse(reason))
}

pub(super) fn optional_dice(field: &Field, text: &Option<String>) -> Result<Option<Dice>, Refusal> {
    let text = text.as_deref().filter(|text| !text.trim().is_empty());
    text.map(|text| dice(field, text)).transpose()
}
