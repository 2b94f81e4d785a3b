//! The other heroes of a played fight.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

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
