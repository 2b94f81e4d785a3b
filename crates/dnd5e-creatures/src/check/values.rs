//! The ranges and the checks of single values that a fighter's keys share.

use std::ops::RangeInclusive;

use oddsmith_core::{Refusal, field::Field};

use crate::{dice::Dice, fighter::Scores};

pub const HP: RangeInclusive<i64> = 1..=10_000;
pub const TARGET_NUMBER: RangeInclusive<i64> = -100..=1_000;
pub const BONUS: RangeInclusive<i64> = -1_000..=1_000;
pub const USES: RangeInclusive<i64> = 0..=20;
pub const KI: RangeInclusive<i64> = 0..=100;
pub const LEGENDARY_COST: RangeInclusive<i64> = 1..=20;
pub const ROUNDS: RangeInclusive<i64> = 1..=100;
pub const SCORE: RangeInclusive<i64> = 1..=30;
pub const FEET: RangeInclusive<i64> = 0..=10_000;
pub const TARGETS: RangeInclusive<i64> = 1..=200;

pub fn name(owner: &Field, given: &Option<String>) -> Result<Option<String>, Refusal> {
    owner.at("name").optional_name(given.as_deref())
}

pub fn optional<T: TryFrom<i64>>(
    field: &Field,
    value: Option<i64>,
    range: RangeInclusive<i64>,
) -> Result<Option<T>, Refusal> {
    value.map(|value| field.whole(value, range)).transpose()
}

pub fn dice(field: &Field, text: &str) -> Result<Dice, Refusal> {
    text.parse().map_err(|reason| field.refuse(reason))
}

pub fn optional_dice(field: &Field, text: &Option<String>) -> Result<Option<Dice>, Refusal> {
    let text = text.as_deref().filter(|text| !text.trim().is_empty());
    text.map(|text| dice(field, text)).transpose()
}

/// A number for each ability, which is `usual` where none is given.
pub fn six(
    field: &Field,
    given: &Option<Scores>,
    usual: i64,
    range: RangeInclusive<i64>,
) -> Result<[i32; 6], Refusal> {
    let (mut six, given) = ([0; 6], given.as_ref().map_or([None; 6], Scores::given));
    for ((figure, key), given) in six.iter_mut().zip(Scores::KEYS).zip(given) {
        *figure = field.at(key).whole(given.unwrap_or(usual), range.clone())?;
    }
    Ok(six)
}
