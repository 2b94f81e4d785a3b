//! Game figures, which the engine's caller brings.

use std::{borrow::Cow, ops::Deref};

/// Files of game figures by name, each parsed once, when a job first needs it.
pub struct GameData(oddsmith_core::GameData);

/// No files yet.
impl Default for GameData {
    fn default() -> Self {
        let readers = [oddsmith_dnd5e::READER, oddsmith_army::READER];
        Self(oddsmith_core::GameData::embedded(&readers))
    }
}

impl GameData {
    /// All the data that this release ships, embedded in the program.
    pub fn bundled() -> Self {
        let files = [oddsmith_dnd5e::DATA, oddsmith_dota::DATA, oddsmith_army::DATA].concat();
        Self(oddsmith_core::GameData::embedded(&files))
    }

    /// Adds one of [`Scenario::data_files`](crate::Scenario::data_files), for a caller that
    /// fetches data on demand. The file must be of this release: its layout is not a promise.
    pub fn insert(&mut self, name: &str, json: impl Into<Cow<'static, str>>) {
        self.0.insert(name, json);
    }

    /// Whether the file has been added.
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }
}

/// Lets the games' own functions, which know only the core, take this.
impl Deref for GameData {
    type Target = oddsmith_core::GameData;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
