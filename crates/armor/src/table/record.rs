//! What an export says of its game beyond its cells. That stands in the heading of a last, empty
//! column, where sorting and deleting rows leave it alone.

use oddsmith_core::{files, reader};
use serde_json::{Map, Value};

use crate::{Scenario, check};

const PREFIX: &str = "game=";

/// The keys that say how the body is hit and hurt.
pub(super) const ANATOMY: [&str; 3] = ["hit_weights", "limb_hp", "vulnerability"];

/// The game of an export.
pub(super) struct Record {
    pub(super) game: Scenario,
    /// The same as a scenario's keys.
    pub(super) keys: Value,
}

impl Record {
    pub(super) fn heading(document: &Value, scenario: &Scenario) -> String {
        let given = ["body"].into_iter().chain(ANATOMY);
        let mut keys: Map<_, _> =
            given.filter_map(|key| Some((key.into(), document.get(key)?.clone()))).collect();
        keys.insert("formula".into(), scenario.formula.key().into());
        format!("{PREFIX}{}", Value::Object(keys))
    }

    pub(super) fn read(heading: &str) -> Option<Self> {
        let keys = files::parse_json(heading.strip_prefix(PREFIX)?).ok()?;
        let game = reader::scenario(&keys).ok().filter(|game| check::keys(game).is_ok())?;
        Some(Self { game, keys })
    }
}
