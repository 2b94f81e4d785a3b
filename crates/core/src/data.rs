//! Game figures, which the engine's caller brings.

use std::{
    any::Any,
    borrow::Cow,
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Phrase, Refusal, field::Field, reader};

/// What a game's crate embeds in a program that fetches nothing, each under its name.
#[derive(Clone, Copy)]
pub enum Embedded {
    /// The JSON of a file.
    File(&'static str, &'static str),
    /// What makes a [`Reading`] of a [`Text`].
    Reader(&'static str, fn(&str) -> Reading),
}

/// Prose in a scenario, such as a stat block. Its reader is large and few scenarios need it, so a
/// caller may have the text read elsewhere and bring the result, as it brings a file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Text {
    pub reader: String,
    pub text: String,
}

/// The keys that a text stands for, or why it cannot be read.
pub type Reading = Result<Value, Phrase>;

/// Files of game figures by name, each parsed once, when a job first needs it.
#[derive(Clone, Default)]
pub struct GameData {
    files: BTreeMap<String, Arc<File>>,
    embedded: Vec<Embedded>,
    readings: Vec<(Text, Reading)>,
}

struct File {
    json: Cow<'static, str>,
    parsed: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl GameData {
    pub fn embedded(parts: &[Embedded]) -> Self {
        let mut data = Self { embedded: parts.to_vec(), ..Self::default() };
        for &part in parts {
            if let Embedded::File(name, json) = part {
                data.insert(name, json);
            }
        }
        data
    }

    /// Brings what a scenario's [`texts`](crate::Calculator::texts) say, in place of the last one's.
    pub fn set_readings(&mut self, readings: Vec<(Text, Reading)>) {
        self.readings = readings;
    }

    /// What a text says, if its reader is embedded or its reading was brought.
    pub fn reading(&self, wanted: &Text) -> Option<Reading> {
        let read = |part: &Embedded| match part {
            Embedded::Reader(name, read) if *name == wanted.reader => Some(read(&wanted.text)),
            _ => None,
        };
        let brought = self.readings.iter().find(|(text, _)| text == wanted);
        brought.map(|(_, reading)| reading.clone()).or_else(|| self.embedded.iter().find_map(read))
    }

    /// The keys that the text at `field` stands for.
    pub fn read<T: DeserializeOwned>(&self, field: Field, text: &Text) -> Result<T, Refusal> {
        let unread = || Err(Phrase::new("refusal.no_data").with("file", text.reader.as_str()));
        match self.reading(text).unwrap_or_else(unread) {
            Ok(keys) => reader::part(field, &keys),
            Err(reason) => Err(field.refuse(reason)),
        }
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
