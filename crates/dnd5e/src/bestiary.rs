//! The monsters of both SRDs, for a fighter to start from.

use oddsmith_core::{GameData, Refusal, field::Field, reader};
use serde::Deserialize;
use serde_json::Value;

use crate::fighter::{Edition, Fighter};

pub(crate) const FILE: &str = "monsters.json";

#[derive(Deserialize)]
pub(crate) struct Bestiary {
    pub(crate) entries: Vec<Entry>,
}

#[derive(Deserialize)]
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) edition: Edition,
    /// Read only when it is wanted, and then as strictly as a user's fighter.
    pub(crate) fighter: Value,
}

impl Entry {
    /// Its id without its edition.
    pub(crate) fn stem(&self) -> &str {
        self.id.trim_end_matches("-2024")
    }
}

impl Bestiary {
    /// The entry of an id as a user may write it.
    pub(crate) fn find(&self, id: &str) -> Option<&Entry> {
        let wanted = id.trim().to_lowercase().replace([' ', '_'], "-");
        self.entries.iter().find(|entry| entry.id == wanted)
    }
}

pub(crate) fn monster(field: &Field, id: &str, data: &GameData) -> Result<Fighter, Refusal> {
    let bestiary = data.get::<Bestiary>(FILE)?;
    match bestiary.find(id) {
        Some(entry) => reader::scenario(&entry.fighter),
        None => Err(field.unknown(id, bestiary.entries.iter().map(|entry| entry.id.as_str()))),
    }
}
