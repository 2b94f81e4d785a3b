//! The spells that a character has ready.

use oddsmith_dnd5e::fighter::spell_ids;
use serde_json::{Value, json};

use super::{Sheet, add, classes, names};
use crate::{
    Line,
    abilities::{DEX, modifier},
};

/// The list is written even if it is empty, as a class would otherwise bring its usual spells.
pub(super) fn take(sheet: &Sheet, keys: &mut Value) -> Line {
    let mut line = Line::of_part("spells");
    let mut casting = json!({"spells": []});
    if let Some(slots) = classes::own_slots(sheet) {
        casting["slots"] = slots;
    }
    let wants_armor = sheet.armor.is_none() && sheet.ac < 13 + modifier(sheet.scores[DEX]);
    let has_own_defence = sheet.features.iter().any(|name| name.starts_with("Unarmored Defense"));
    for spell in &sheet.spells {
        match (id(&spell.name), spell.uses) {
            (Some(id), None) => add(&mut casting["spells"], id),
            (Some(id), Some(uses)) => {
                add(&mut casting["innate"], json!({"spell": id, "uses": uses.min(20)}));
            }
            // It is counted as the paladin's feature.
            (None, _) if names::id(&spell.name) == "divine-smite" => {}
            // The sheet's armour class is the one without it. It is cast at dawn, as a monster's is.
            (None, _) if spell.name == "Mage Armor" && wants_armor && !has_own_defence => {
                let armor =
                    json!({"name": "Mage Armor", "trigger": "always", "modifiers": [{"ac": 3}]});
                add(&mut keys["abilities"], armor);
            }
            (None, _) if spell.fights || spell.name == "Mage Armor" && wants_armor => {
                line.leave_out(&spell.name);
                continue;
            }
            (None, _) => continue,
        }
        line.take(&spell.name);
    }
    keys["spellcasting"] = casting;
    line
}

/// The SRDs drop an inventor's name, as in "Tasha's Hideous Laughter".
pub(super) fn id(name: &str) -> Option<&'static str> {
    let anonymous = pattern!(r"^\S+['’]s ").replace(name, "");
    let ids = [names::ids(name), names::ids(&anonymous)].concat();
    spell_ids().find(|known| ids.iter().any(|id| id == known))
}
