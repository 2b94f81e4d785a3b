//! The saved scenarios that this tab has deleted, and can bring back.

use oddsmith_engine::Phrase;
use serde_json::Value;

use super::entries::Entry;
use crate::state::{path, session, storage::Storage};

/// Holds each entry's key and its stored text, the latest last.
const KEY: &str = "oddsmith.deleted";

pub fn is_empty() -> bool {
    session::get(KEY)[0].is_null()
}

pub fn remember(entry: &Entry) {
    let mut all = session::get(KEY);
    path::list(&mut all).push([entry.key.as_str(), &entry.stored].into());
    session::set(KEY, all);
}

/// Brings the latest back, and gives its key.
pub fn restore() -> Result<String, Phrase> {
    let mut all = session::get(KEY);
    let latest = path::list(&mut all).pop().unwrap_or(Value::Null);
    let [key, stored] = [0, 1].map(|at| latest[at].as_str().unwrap_or_default());
    // Another tab may have brought it back, and renamed it since.
    if !key.is_empty() && Storage::Local.get(key).is_none() {
        Storage::Local.set(key, stored)?;
    }
    session::set(KEY, all);
    Ok(key.to_owned())
}
