//! Game figures, which the engine's caller brings.

use std::{
    any::Any,
    borrow::Cow,
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use serde::de::DeserializeOwned;

use crate::{Phrase, Refusal, field::Field};

/// A file of game figures that a game's crate embeds: its name, and its JSON.
pub type DataFile = (&'static str, &'static str);

/// Files of game figures by name, each parsed once, when a job first needs it.
#[derive(Clone, Default)]
pub struct GameData {
    files: BTreeMap<String, Arc<File>>,
}

struct File {
    json: Cow<'static, str>,
    parsed: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl GameData {
    pub fn embedded(files: &[DataFile]) -> Self {
        let mut data = Self::default();
        for &(name, json) in files {
            data.insert(name, json);
        }
        data
    }

    /// Adds one of [`Calculator::data_files`](crate::Calculator::data_files), for a caller that
    /// fetches data on demand. The file must be of this release: its layout is not a promise.
    pub fn insert(&mut self, name: &str, json: impl Into<Cow<'static, str>>) {
        let (json, parsed) = (json.into(), OnceLock::new());
        self.files.insert(name.to_owned(), Arc::new(File { json, parsed }));
    }

    /// Whether the file has been added.
    pub fn contains(&self, name: &str) -> bool {
        self.files.contains_key(name)
    }

    /// The file `name`, parsed. One file is always read as one type.
    pub fn get<T>(&self, name: &str) -> Result<Arc<T>, Refusal>
    where
        T: DeserializeOwned + Any + Send + Sync,
    {
        let missing = || Field::root().refuse(Phrase::new("refusal.no_data").with("file", name));
        let file = self.files.get(name).ok_or_else(missing)?;
        let parsed = match file.parsed.get() {
            Some(parsed) => parsed,
            None => {
                let parsed: T = serde_json::from_str(&file.json).map_err(|error| {
                    let reason = Phrase::new("refusal.bad_data").with("file", name);
                    Field::root().refuse(reason.with("detail", error.to_string()))
                })?;
                file.parsed.get_or_init(|| Arc::new(parsed))
            }
        };
        Arc::clone(parsed).downcast().map_err(|_| missing())
    }
}
