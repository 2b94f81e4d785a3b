//! The records that a block's entries become.

use oddsmith_core::path;
use serde_json::{Value, json};

use super::{
    block::{Block, Entry, Section},
    pattern::prose,
};
use crate::fighter::Fighter;

/// More than these would be refused.
const MAX_RECORDS: usize = 60;

/// What other records call the entry.
pub(super) fn id(entry: &Entry) -> String {
    prose(&entry.name).replace(' ', "_")
        + if entry.section == Section::Legendary { "_legendary" } else { "" }
}

/// A spell has the slots of its level. What is limited in a way that is not understood comes once.
pub(super) fn uses(block: &Block, Entry { note, .. }: &Entry) -> Option<i64> {
    const MOST_SLOTS: i64 = 9;
    let slots = note.spell_level.map(|level| block.slots(level).unwrap_or(1).min(MOST_SLOTS));
    let is_unclear = note.recharge.is_none() && !note.unknown.is_empty();
    note.uses.or(slots).or(is_unclear.then_some(1))
}

/// What the entry's place and name ask of the creature.
pub(super) fn requirements(entry: &Entry) -> Vec<Value> {
    let mythic = entry.is_mythic.then(|| json!({"self": {"under": "mythic"}}));
    mythic.into_iter().chain(entry.note.is_bloodied.then(|| json!({"self": "bloodied"}))).collect()
}

/// Adds a record with the name and section of an `entry` and the limit of a `limited` one, unless it
/// has its own.
pub(super) fn add(
    fighter: &mut Fighter,
    block: &Block,
    [entry, limited]: [&Entry; 2],
    mut own: Value,
) {
    tidy(&mut own);
    let note = &limited.note;
    let is_chosen =
        own["trigger"].as_str().is_none_or(|it| ["action", "bonus_action"].contains(&it));
    let is_named = own["spell"].is_null() && own["like"].is_null();
    let mut record = json!({
        "name": is_named.then(|| oddsmith_core::field::excerpt(&entry.name)),
        "id": (is_chosen && is_named).then(|| id(entry)),
        "trigger": entry.section.trigger(),
        "cost": {
            "uses": uses(block, limited),
            "per": note.returns_after_short_rest.then_some("short_rest"),
            "recharge": note.recharge,
            "reaction": entry.section == Section::Reactions,
            "legendary": note.cost.filter(|&cost| cost > 1),
        },
    });
    path::merge(&mut record, &own);
    path::list(&mut record["if"]).extend(
        requirements(entry)
            .into_iter()
            .filter(|it| !own["if"].as_array().is_some_and(|own| own.contains(it))),
    );
    if record["trigger"] == "action" && is_named {
        record["trigger"].take();
    }
    tidy(&mut record);
    let records = fighter.abilities.get_or_insert_default();
    if records.len() < MAX_RECORDS {
        records.push(record);
    }
}

/// Takes out the keys that say nothing.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(tidy),
        Value::Object(keys) => keys.retain(|key, value| {
            tidy(value);
            let is_empty =
                value.as_array().is_some_and(Vec::is_empty) || key == "cost" && *value == json!({});
            !value.is_null() && *value != false && !is_empty
        }),
        _ => {}
    }
}

/// Takes the ids off the actions and records that no other is `like`, or shares a pool with.
pub(super) fn drop_unused_ids(fighter: &mut Fighter) {
    let records = fighter.abilities.clone().unwrap_or_default();
    let is_used = |id: &str| records.iter().any(|it| it["like"] == id || it["cost"]["pool"] == id);
    for action in fighter.actions.iter_mut().flatten() {
        action.id.take_if(|id| !is_used(id));
    }
    for record in fighter.abilities.iter_mut().flatten().filter(|it| it["trigger"] != "always") {
        if record["id"].as_str().is_some_and(|id| !is_used(id)) {
            record.as_object_mut().map(|keys| keys.remove("id"));
        }
    }
}

/// Whether an action or a record has this id.
pub(super) fn has(fighter: &Fighter, id: &str) -> bool {
    fighter.actions.iter().flatten().any(|action| action.id.as_deref() == Some(id))
        || fighter.abilities.iter().flatten().any(|record| record["id"] == id)
}
