//! The version of the scenario format, which goes up when a default changes.
//!
//! A link, a saved scenario and a file each say which version they were written in. An older one
//! has the defaults of its time written into it as it opens, so that it keeps its meaning.

use serde_json::Value;

use crate::{Phrase, Refusal, field::Field, link::Starter, reader};

/// The version that this release writes.
pub const CURRENT: u32 = 2;

/// The key that holds a scenario's version in a file.
pub const KEY: &str = "v";

/// Rewrites a scenario of `version` to mean the same in the current one.
pub(crate) fn upgrade(mut document: Value, version: u32, starter: Starter) -> Value {
    if version == 1 {
        (starter.upgrade_v1)(&mut document);
    }
    document
}

/// A file's scenario in the current version, and without its [`KEY`]. One that has none is current.
pub fn upgrade_file(mut document: Value, starters: &[Starter]) -> Result<Value, Refusal> {
    let starter = Starter::of(&document, starters)?;
    let Some(version) = document.as_object_mut().and_then(|keys| keys.remove(KEY)) else {
        return Ok(document);
    };
    let field = Field::new(KEY);
    let version: i64 = reader::part(field.clone(), &version)?;
    if version > CURRENT.into() {
        return Err(field.refuse(Phrase::new("refusal.scenario_newer")));
    }
    Ok(upgrade(document, field.whole(version, 1..=CURRENT.into())?, starter))
}

/// The scenario as a file holds it, marked as written in `version`.
pub fn marked(mut document: Value, version: u32) -> Value {
    if let Some(keys) = document.as_object_mut() {
        keys.insert(KEY.to_owned(), version.into());
    }
    document
}
