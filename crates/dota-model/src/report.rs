//! The parts of a report that the rules write.

mod fight;

pub use fight::{Event, EventKind, ItemEffect, Played, Points, Scene, Side, Status};
use oddsmith_core::Phrase;
use serde::{Deserialize, Serialize};

use crate::Figure;

/// The figures of the scenario's `enemy`, with shares as fractions.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct EnemyFigures {
    pub armor: f64,
    pub magic_resistance: f64,
    pub evasion: f64,
    pub physical_share: f64,
    pub attack_damage: f64,
    pub attack_time: f64,
    pub health: f64,
    pub mana: f64,
    pub debuff_seconds: f64,
    /// What the enemy's crits multiply the mean attack by.
    pub crit_factor: f64,
}

/// One thing that goes into a figure. The parts of `physical` and `magic` are the sources of
/// damage, per second, and add up to the figure.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Part {
    /// The figure.
    pub figure: Figure,
    /// The id of an item, ability or talent, or else a word whose phrase is `dota.source.<word>`.
    pub source: String,
    /// What it gives, such as "+12", "+6%", "30% for 225%" or "85 from 2 casts".
    pub gives: Phrase,
    /// The first number of `gives`.
    pub value: f64,
}

/// Something to say beside an item, an ability or a talent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// Its id.
    pub source: String,
    /// Whether the note is an assumption behind what is counted, and not a thing left out.
    pub counted: bool,
    /// The note.
    pub text: Phrase,
}
