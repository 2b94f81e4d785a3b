//! Fills in the keys that a fighter leaves to its monster.

use oddsmith_core::{GameData, Refusal, field::Field};

use crate::{bestiary, fighter::Fighter};

/// Whether [`fighter`] has anything to fill in.
pub(crate) fn is_needed(given: &Fighter) -> bool {
    given.monster.is_some()
}

pub(crate) fn fighter(field: &Field, given: &Fighter, data: &GameData) -> Result<Fighter, Refusal> {
    let base = match &given.monster {
        Some(id) => bestiary::monster(&field.at("monster"), id, data)?,
        None => Fighter::default(),
    };
    Ok(given.clone().or(base))
}
