//! Ready characters: each class of SRD 5.1 with its one subclass, at levels 1 to 20.

mod build;
mod casters;
mod martial;

use std::ops::RangeInclusive;

use oddsmith_core::{Refusal, field::Field, reader};
use serde::Deserialize;
use serde_json::Value;

use self::build::Build;
use crate::fighter::{Class, Fighter};

pub(crate) const LEVELS: RangeInclusive<i64> = 1..=20;

/// The keys that a `class` and a `level` stand for, to be edited in their place.
pub fn character_keys(class_and_level: &Value) -> Result<Value, Refusal> {
    #[derive(Deserialize)]
    struct Choice {
        class: Class,
        level: i64,
    }
    let Choice { class, level } = reader::scenario(class_and_level)?;
    let mut fighter = character(class, Field::new("level").whole(level, LEVELS)?);
    if fighter.attacks.iter().flatten().all(|attack| attack.to_hit.is_some()) {
        (fighter.ability, fighter.proficiency) = (None, None);
    }
    Ok(fighter.keys())
}

/// The character of a `class` at a `level` from 1 to 20.
pub(crate) fn character(class: Class, level: i64) -> Fighter {
    let build = &Build::new(class, level);
    let own = match class {
        Class::Barbarian => martial::barbarian(build),
        Class::Bard => casters::bard(build),
        Class::Cleric => casters::cleric(build),
        Class::Druid => casters::druid(build),
        Class::Fighter => martial::fighter(build),
        Class::Monk => martial::monk(build),
        Class::Paladin => martial::paladin(build),
        Class::Ranger => martial::ranger(build),
        Class::Rogue => martial::rogue(build),
        Class::Sorcerer => casters::sorcerer(build),
        Class::Warlock => casters::warlock(build),
        Class::Wizard => casters::wizard(build),
    };
    own.or(build.fighter())
}
