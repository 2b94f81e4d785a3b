//! The 5E rules, and the calculators that stand on them.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

pub mod dice;
pub mod duel;

use oddsmith_core::DataFile;

/// The game data, for a program that embeds it.
pub const DATA: &[DataFile] = &[("monsters.json", include_str!("../data/monsters.json"))];
