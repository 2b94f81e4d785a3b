//! Foundry VTT's actors of the `dnd5e` system, from its version 1 to 5.
//!
//! A file holds what was entered, and nothing that the system works out from it.

mod activity;
mod actor;
mod character;
mod formula;
mod item;
mod monster;
mod prose;

use serde_json::Value;

use self::actor::Actor;
use crate::{Creature, loose::Loose};

/// Before Foundry 10 it was `data`.
fn system(document: &Value) -> &Value {
    document["system"].or(&document["data"])
}

/// Other systems have abilities too, but not this proficiency in their saves.
pub(crate) fn is_actor(value: &Value) -> bool {
    let is_ours = matches!(value.at("_stats.systemId").str(), "" | "dnd5e");
    is_ours
        && matches!(value["type"].str(), "character" | "npc")
        && system(value).at("abilities.str").get("value").is_some()
}

pub(crate) fn actor(document: &Value) -> Creature {
    let (name, is_character) = (document["name"].str(), document["type"] == "character");
    match Actor::new(document) {
        Ok(actor) if is_character => {
            Creature::done(name, true, character::sheet(&actor).and_then(|sheet| sheet.reading()))
        }
        Ok(actor) => monster::block(&actor).creature(),
        Err(reason) => Creature::done(name, is_character, Err(reason)),
    }
}
