//! Saved scenarios in the browser's storage.
//!
//! Each has a storage key of its own, so two tabs never overwrite each other, and one that cannot
//! be read does not hide the rest.

use oddsmith_core::Sort;
use oddsmith_engine::{Phrase, version};
use oddsmith_web::library::Saved;
use serde_json::Value;

use crate::state::storage::Storage;

const PREFIX: &str = "oddsmith.saved.";

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub key: String,
    /// The text in storage, as it is.
    pub stored: String,
    /// `None` if the text is damaged, or from a newer release.
    pub saved: Option<Saved>,
}

pub fn saved_now(name: String, scenario: Value) -> Saved {
    Saved { name, time: js_sys::Date::now(), scenario }
}

pub fn store_at(key: &str, saved: &Saved) -> Result<(), Phrase> {
    Storage::Local.set(key, &saved.to_json().to_string())
}

pub fn store(saved: &Saved) -> Result<(), Phrase> {
    let id = getrandom::u64().map_err(|_| Phrase::new("shell.storage_blocked"))?;
    store_at(&format!("{PREFIX}{id:016x}"), saved)
}

pub fn get(key: String) -> Option<Entry> {
    let stored = Storage::Local.get(&key)?;
    let json = serde_json::from_str(&stored).ok();
    Some(Entry { key, stored, saved: json.and_then(|it| Saved::from_json(&it, version::upgrade)) })
}

/// All entries, the newest first.
pub fn all() -> Result<Vec<Entry>, Phrase> {
    let keys = Storage::Local.keys()?.into_iter().filter(|key| key.starts_with(PREFIX));
    let mut entries: Vec<Entry> = keys.filter_map(get).collect();
    let time = |entry: &Entry| entry.saved.as_ref().map_or(0.0, |saved| saved.time);
    entries.order_by(|a, b| time(b).total_cmp(&time(a)));
    Ok(entries)
}
