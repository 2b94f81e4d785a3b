//! The figures in which a sheet differs from what its choices come to.

use oddsmith_dnd5e::dice::DamageType;
use serde_json::Value;

use super::{Sheet, add};
use crate::{
    Line,
    abilities::{self, SHORT},
    loose::Loose,
    phrase,
};
use oddsmith_core::Phrase;

/// `usual` has the keys that the choices come to.
pub(super) fn take(sheet: &Sheet, usual: &Value, keys: &mut Value) -> Line {
    let mut line = Line::of_part("figures");
    for (key, own) in [("hp", sheet.hp), ("ac", sheet.ac)] {
        if usual[key] != own {
            keys[key] = own.into();
        }
        line.taken.push(Phrase::new(format!("monsters.took.{key}")).with("value", own));
    }
    line.taken.push(phrase("took.scores").with("scores", sheet.scores));
    if keys["rank"] == *usual["rank"].or(&"front".into()) {
        oddsmith_core::path::set(keys, "rank", Value::Null);
    }
    // A file may leave a class's own proficiencies to its tool, so a figure is never lowered.
    let proficiency = abilities::proficiency(sheet.level());
    for (at, key) in SHORT.into_iter().enumerate() {
        let trained = if sheet.proficient_saves[at] { proficiency } else { 0 };
        let bonus = sheet.save_bonuses[at] + usual["aura"].int().unwrap_or(0);
        let own = abilities::modifier(sheet.scores[at]) + trained + bonus;
        if Some(own) > usual["saves"][key].int() {
            keys["saves"][key] = own.into();
        }
    }
    if let Some(dc) = usual.at("spellcasting.dc").int().filter(|_| sheet.spell_bonus != 0) {
        keys["spellcasting"]["dc"] = (dc + sheet.spell_bonus).into();
    }
    for (key, own) in [("resistances", &sheet.resistances), ("immunities", &sheet.immunities)] {
        let own: Vec<Value> =
            own.iter().map(|kind| kind.as_str().into()).filter(is_damage_type).collect();
        if own.iter().any(|kind| !usual[key].list().contains(kind)) {
            // A ready dragonborn's is only a guess at its ancestry.
            let kept = usual[key].list().iter().filter(|_| keys["species"] != "dragonborn");
            let all: Vec<Value> = kept.cloned().chain(own).collect();
            all.into_iter().for_each(|kind| add(&mut keys[key], kind));
        }
    }
    line
}

fn is_damage_type(kind: &Value) -> bool {
    serde_json::from_value::<DamageType>(kind.clone()).is_ok()
}
