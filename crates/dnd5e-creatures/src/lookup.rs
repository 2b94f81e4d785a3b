//! Fills in the keys that a fighter leaves to its monster, its stat block or its class.

use oddsmith_core::{GameData, Phrase, Refusal, Text, field::Field};

use crate::{bestiary, character::character, fighter::Fighter};

/// What the game data calls the reader of stat blocks.
pub const READER: &str = "stat block";

/// Whether [`fighter`] has anything to fill in.
pub fn is_needed(given: &Fighter) -> bool {
    given.monster.is_some() || given.statblock.is_some() || given.is_character()
}

pub fn stat_block(given: &Fighter) -> Option<Text> {
    given.statblock.clone().map(|text| Text { reader: READER.to_owned(), text })
}

pub fn fighter(field: &Field, given: &Fighter, data: &GameData) -> Result<Fighter, Refusal> {
    if let Some(text) = stat_block(given) {
        let field = field.at("statblock");
        if given.monster.is_some() || given.is_character() {
            return Err(field.refuse(Phrase::new("refusal.statblock_alone")));
        }
        return Ok(given.clone().over(data.read(field, &text)?));
    }
    let base = match (&given.monster, given.is_character()) {
        (Some(_), true) => {
            return Err(field.at("class").refuse(Phrase::new("duel.refusal.class_and_monster")));
        }
        (Some(id), false) => bestiary::monster(&field.at("monster"), id, data)?,
        (None, true) => return character(field, given),
        (None, false) => Fighter::default(),
    };
    Ok(given.clone().over(base))
}
