//! The monsters of both SRDs, for a fighter to start from.

use oddsmith_core::{GameData, Refusal, field::Field, reader};
use serde::Deserialize;
use serde_json::Value;

use crate::fighter::{Edition, Fighter};

pub const FILE: &str = "monsters.json";

#[derive(Deserialize)]
pub struct Bestiary {
    pub entries: Vec<Entry>,
}

#[derive(Deserialize)]
pub struct Entry {
    pub id: String,
    pub edition: Edition,
    /// Read only when it is wanted, and then as strictly as a user's fighter.
    pub fighter: Value,
}

impl Entry {
    /// A fighter that only names it.
    pub fn by_id(&self) -> Fighter {
        Fighter { monster: Some(self.id.clone()), ..Fighter::default() }
    }

    /// Its id without its edition.
    pub fn stem(&self) -> &str {
        self.id.trim_end_matches("-2024")
    }
}

impl Bestiary {
    /// The entry of an id as a user may write it.
    pub fn find(&self, id: &str) -> Option<&Entry> {
        let wanted = id.trim().to_lowercase().replace([' ', '_'], "-");
        self.entries.iter().find(|entry| entry.id == wanted)
    }
}

pub fn monster(field: &Field, id: &str, data: &GameData) -> Result<Fighter, Refusal> {
    let bestiary = data.get::<Bestiary>(FILE)?;
    match bestiary.find(id) {
        Some(entry) => reader::scenario(&entry.fighter),
        None => Err(field.unknown(id, bestiary.entries.iter().map(|entry| entry.id.as_str()))),
    }
}
