//! The other heroes of a played fight.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// An enemy or an ally in a played fight.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Player {
    /// The hero's id.
    pub hero: String,
    /// 1 to 5. By default, the likeliest beside the others of its team.
    pub position: Option<i64>,
    /// By default the same as ours, or under the goal `plan` the usual one for the minute.
    pub level: Option<i64>,
    /// By default the usual ones.
    pub skills: Option<BTreeMap<String, i64>>,
    /// By default the usual ones.
    pub talents: Option<Vec<String>>,
    /// The points in attributes.
    pub attribute_bonus: Option<i64>,
    /// Left out, they are what the hero's players usually hold at the minute.
    pub items: Option<Vec<String>>,
}
