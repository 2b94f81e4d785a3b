//! The 5E rules, and the calculators that stand on them.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

mod ability;
mod bestiary;
mod character;
mod check;
mod combat;
mod creature;
pub mod dice;
pub mod duel;
pub mod encounter;
pub mod fighter;
mod lookup;
pub mod rules;
pub mod statblock;

pub use ability::{
    grammar,
    sentence::{building_blocks, choice, sentence},
};
pub use character::{
    Choice, character_keys, character_sheet, choice_ids, practice_duel, weapon_is,
};
use oddsmith_core::Embedded;

/// The game data, for a program that embeds it.
pub const DATA: &[Embedded] =
    &[Embedded::File(bestiary::FILE, include_str!("../data/monsters.json")), READER];

/// The reader of stat blocks alone.
pub const READER: Embedded =
    Embedded::Reader(lookup::READER, |text| Ok(statblock::read(text)?.keys()));
