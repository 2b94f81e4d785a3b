//! The kinds of items, heroes and upgrades.

use serde::Deserialize;

/// Where an item comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ItemKind {
    /// It is bought.
    Shop,
    /// A neutral artifact.
    Artifact,
    /// A neutral enchantment.
    Enchantment,
}

/// A tier in which a neutral item can be had.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Offer {
    pub minute: f64,
    pub rank: u8,
    primary: Option<Primary>,
}

impl Offer {
    /// Whether a hero with this primary attribute can have taken it by this minute.
    pub fn is_open(&self, primary: Primary, minute: f64) -> bool {
        self.minute <= minute && self.primary.is_none_or(|only| only == primary)
    }
}

/// A hero's primary attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Primary {
    Strength,
    Agility,
    Intelligence,
    Universal,
}

/// One of Aghanim's upgrades.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Upgrade {
    /// From the Scepter or the Blessing.
    Scepter,
    /// From the Shard.
    Shard,
}
