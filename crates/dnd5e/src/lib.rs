//! The 5E rules, and the calculators that stand on them.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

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

pub use character::character_keys;
use oddsmith_core::Embedded;

use crate::statblock::Fight;

/// The game data, for a program that embeds it.
pub const DATA: &[Embedded] = &[
    Embedded::File(bestiary::FILE, include_str!("../data/monsters.json")),
    READERS[0],
    READERS[1],
];

/// The readers of stat blocks alone.
pub const READERS: [Embedded; 2] = [
    Embedded::Reader(Fight::Duel.reader(), |text| Ok(statblock::read(text, Fight::Duel)?.keys())),
    Embedded::Reader(Fight::Encounter.reader(), |text| {
        Ok(statblock::read(text, Fight::Encounter)?.keys())
    }),
];
