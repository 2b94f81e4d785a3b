//! A fighter's spells, by their ids. What they do is in the library of abilities.

use serde::{Deserialize, Serialize};

use super::number;

/// How many levels of slots there are.
pub const SLOT_LEVELS: usize = 9;

keys! {
    /// Spells, and the figures that they are cast with.
    pub struct Spellcasting {
        /// The spell save DC; 10 by default.
        #[serde(deserialize_with = "number")]
        dc: i64,
        /// The spell attack bonus.
        #[serde(deserialize_with = "number")]
        to_hit: i64,
        /// The spellcasting ability's modifier, for the spells that add it.
        #[serde(deserialize_with = "number")]
        modifier: i64,
        /// The caster's level, by which cantrips grow; 1 by default.
        #[serde(deserialize_with = "number")]
        level: i64,
        /// Slots of each level, from the first.
        slots: Vec<i64>,
        /// Whether the slots come back after a short rest, as a warlock's do.
        short_rest: bool,
        /// How many of the slots of each level come back after a short rest, where not all do.
        pact_slots: Vec<i64>,
        /// Levels of slots, up to the fifth, that one short rest of the day gives back.
        #[serde(deserialize_with = "number")]
        recovery: i64,
        /// Added once to a spell's damage.
        #[serde(deserialize_with = "number")]
        damage_bonus: i64,
        /// Added to a spell's healing.
        #[serde(deserialize_with = "number")]
        healing_bonus: i64,
        /// Cantrips, and the spells that are cast with slots.
        spells: Vec<String>,
        /// Spells that need no slot.
        innate: Vec<InnateSpell>,
    }
}

/// A spell that is cast without a slot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct InnateSpell {
    /// Which spell.
    pub spell: String,
    /// How many times a day; at will by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<i64>,
    /// The level that it is cast at; its lowest by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i64>,
}
