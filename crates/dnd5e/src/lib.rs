//! 5E's fights, and the calculators that stand on them.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

mod combat;
pub mod duel;
pub mod encounter;

use oddsmith_core::Embedded;
use oddsmith_dnd5e_creatures::{ability, bestiary, check, creature, lookup};
pub use oddsmith_dnd5e_creatures::{
    ability::{
        grammar,
        sentence::{building_blocks, choice, sentence},
    },
    character::{Choice, character_keys, character_sheet, choice_ids, practice_duel, weapon_is},
    dice, fighter, rules, statblock,
};

/// The game data, for a program that embeds it.
pub const DATA: &[Embedded] =
    &[Embedded::File(bestiary::FILE, include_str!("../data/monsters.json")), READER];

/// The reader of stat blocks alone.
pub const READER: Embedded =
    Embedded::Reader(lookup::READER, |text| Ok(statblock::read(text)?.keys()));
