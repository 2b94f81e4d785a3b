//! Saved scenarios in storage and in files.
//!
//! Each has a storage key of its own, so two tabs never overwrite each other, and one that cannot
//! be read does not hide the rest.

use oddsmith_engine::{Phrase, Refusal};
use serde_json::{Value, json};

use crate::{shell::desk, state::storage::Storage};

const PREFIX: &str = "oddsmith.saved.";
const VERSION: u64 = 1;

/// The key that marks a library's file, and holds its version.
const LIBRARY: &str = "oddsmith_library";

const MAX_IMPORTED: usize = 1_000;

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub key: String,
    /// The text in storage, as it is.
    pub stored: String,
    /// `None` if the text is damaged, or from a newer release.
    pub saved: Option<Saved>,
}

#[derive(Clone, PartialEq)]
pub struct Saved {
    pub name: String,
    /// Milliseconds since 1970.
    pub time: f64,
    pub scenario: Value,
}

impl Saved {
    pub fn now(name: String, scenario: Value) -> Self {
        Self { name, time: js_sys::Date::now(), scenario }
    }

    pub fn store_at(&self, key: &str) -> Result<(), Phrase> {
        Storage::Local.set(key, &self.to_json().to_string())
    }

    pub fn store(&self) -> Result<(), Phrase> {
        let id = getrandom::u64().map_err(|_| Phrase::new("shell.storage_blocked"))?;
        self.store_at(&format!("{PREFIX}{id:016x}"))
    }

    fn to_json(&self) -> Value {
        json!({"v": VERSION, "name": self.name, "time": self.time, "scenario": self.scenario})
    }

    fn from_json(json: &Value) -> Option<Self> {
        (json["v"] == VERSION && desk::calculator_of(&json["scenario"]).is_ok()).then_some(())?;
        Some(Self {
            name: json["name"].as_str()?.to_owned(),
            time: json["time"].as_f64()?,
            scenario: json["scenario"].clone(),
        })
    }
}

/// All entries, the newest first.
pub fn entries() -> Result<Vec<Entry>, Phrase> {
    let time = |entry: &Entry| entry.saved.as_ref().map_or(0.0, |saved| saved.time);
    let mut entries: Vec<Entry> = Vec::new();
    for key in Storage::Local.keys()?.into_iter().filter(|key| key.starts_with(PREFIX)) {
        let stored = Storage::Local.get(&key).unwrap_or_default();
        let saved = serde_json::from_str(&stored).ok().as_ref().and_then(Saved::from_json);
        let entry = Entry { key, stored, saved };
        entries.insert(entries.partition_point(|other| time(other) >= time(&entry)), entry);
    }
    Ok(entries)
}

/// The library as a file. An entry that cannot be read goes in as its text.
pub fn export(entries: &[Entry]) -> Value {
    let entry =
        |entry: &Entry| serde_json::from_str(&entry.stored).unwrap_or_else(|_| json!(entry.stored));
    json!({LIBRARY: VERSION, "entries": entries.iter().map(entry).collect::<Vec<Value>>()})
}

/// What a file holds.
pub enum Contents {
    One(Value),
    /// The scenarios that could be read, and how many could not.
    Many(Vec<Saved>, usize),
}

/// Reads one scenario, a scenario on each line, or a library.
pub fn read(name: &str, documents: Vec<Result<Value, Refusal>>) -> Result<Contents, Phrase> {
    let found: Vec<Option<Saved>> = match documents.as_slice() {
        [Err(refusal)] => return Err(refusal.reason.clone()),
        [Ok(file)] if file[LIBRARY].is_null() => {
            return desk::calculator_of(file).map(|_| Contents::One(file.clone()));
        }
        [Ok(file)] if file[LIBRARY] != VERSION => return Err(Phrase::new("library.newer")),
        [Ok(file)] => {
            file["entries"].as_array().into_iter().flatten().map(Saved::from_json).collect()
        }
        lines => {
            let scenarios = lines
                .iter()
                .map(|line| line.as_ref().ok().filter(|line| desk::calculator_of(line).is_ok()));
            let saved = |(number, line): (usize, Option<&Value>)| {
                Some(Saved::now(format!("{name} {number}"), line?.clone()))
            };
            (1..).zip(scenarios).map(saved).collect()
        }
    };
    if found.len() > MAX_IMPORTED {
        return Err(Phrase::new("refusal.too_many").with("max", MAX_IMPORTED));
    }
    let unreadable = found.iter().filter(|saved| saved.is_none()).count();
    Ok(Contents::Many(found.into_iter().flatten().collect(), unreadable))
}
