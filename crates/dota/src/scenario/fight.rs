//! The keys of a played fight.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How the fight is played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fight {
    /// How far from the enemy the hero starts, in the scenes that the hero opens.
    pub distance: f64,
    /// The length of a scene.
    pub seconds: f64,
    /// Whether the other heroes of both sides take part. Without them it is one against one.
    pub team: bool,
}

impl Default for Fight {
    fn default() -> Self {
        Self { distance: 1200.0, seconds: 20.0, team: true }
    }
}

/// An enemy or an ally in a played fight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// The hero's id.
    pub hero: String,
    /// By default the same as ours.
    pub level: Option<i64>,
    /// By default the usual ones.
    pub skills: Option<BTreeMap<String, i64>>,
    /// By default the usual ones.
    pub talents: Option<Vec<String>>,
    /// The points in attributes.
    pub attribute_bonus: Option<i64>,
    /// Left out, the hero buys what serves it in a fight, with the usual gold for the minute.
    pub items: Option<Vec<String>>,
}
