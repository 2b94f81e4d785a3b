//! The monsters of both SRDs, for a fighter to start from.

use oddsmith_core::{GameData, Refusal, field::Field, reader};
use serde::Deserialize;
use serde_json::Value;

use crate::fighter::Fighter;

pub(crate) const FILE: &str = "monsters.json";

#[derive(Deserialize)]
struct Bestiary {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    /// Read only when it is wanted, and then as strictly as a user's fighter.
    fighter: Value,
}

pub(crate) fn monster(field: &Field, id: &str, data: &GameData) -> Result<Fighter, Refusal> {
    let bestiary = data.get::<Bestiary>(FILE)?;
    let wanted = id.trim().to_lowercase().replace([' ', '_'], "-");
    match bestiary.entries.iter().find(|entry| entry.id == wanted) {
        Some(entry) => reader::scenario(&entry.fighter),
        None => Err(field.unknown(id, bestiary.entries.iter().map(|entry| entry.id.as_str()))),
    }
}
