//! The records that the product ships: spells, traits, and what a fighter's short keys stand for.
//!
//! An entry is a record. Its `2024` has the keys that differ in that edition, and each of its `also`
//! those of a further record that shares its cost.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::fighter::Edition;

type Entries = Map<String, Value>;

#[derive(Deserialize)]
struct Spells {
    spells: Entries,
}

#[derive(Deserialize)]
struct Features {
    traits: Entries,
    keys: Entries,
}

const TESTED: &str = "the library is tested";

static SPELLS: LazyLock<Spells> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../data/spells.json")).expect(TESTED));
static FEATURES: LazyLock<Features> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../data/features.json")).expect(TESTED));

/// The spells that a fight counts.
pub fn spell_ids() -> impl Iterator<Item = &'static str> {
    SPELLS.spells.keys().map(String::as_str)
}

/// The ready abilities that a fighter's `traits` may name.
pub fn trait_ids() -> impl Iterator<Item = &'static str> {
    FEATURES.traits.keys().map(String::as_str)
}

pub fn spell_level(id: &str) -> Option<i64> {
    SPELLS.spells.get(id)?["level"].as_i64()
}

pub fn is_reaction(id: &str) -> bool {
    SPELLS.spells.get(id).is_some_and(|spell| spell["cost"]["reaction"] == true)
}

pub fn spell(id: &str, edition: Edition) -> Option<Vec<Value>> {
    let entry = SPELLS.spells.get(id)?;
    Some(match edition {
        Edition::Of2014 => records(entry),
        Edition::Of2024 => records(&overlaid(entry, &entry["2024"])),
    })
}

pub fn of_trait(id: &str) -> Option<Vec<Value>> {
    FEATURES.traits.get(id).map(records)
}

/// What a key of a fighter, or a weapon's mastery, is short for.
pub fn of_key(key: &str) -> Vec<Value> {
    FEATURES.keys.get(key).map(records).unwrap_or_default()
}

/// The record with these `keys` in place of its own. Its cost keeps what they do not name.
pub fn overlaid(record: &Value, keys: &Value) -> Value {
    let mut record = record.clone();
    for (key, value) in keys.as_object().into_iter().flatten() {
        let is_merged = key == "cost" && record[key].is_object() && value.is_object();
        record[key] = if is_merged { overlaid(&record[key], value) } else { value.clone() };
    }
    record
}

fn records(entry: &Value) -> Vec<Value> {
    let mut first = entry.clone();
    if let Some(keys) = first.as_object_mut() {
        keys.retain(|key, _| key != "2024" && key != "also");
    }
    let further = entry["also"].as_array().into_iter().flatten();
    [first.clone()].into_iter().chain(further.map(|keys| overlaid(&first, keys))).collect()
}
