//! A fighter's class features and healing, and what it is in a group.

use oddsmith_dnd5e::fighter::{Challenge, Heal, defaults, trait_ids};

use super::keys::{Keys, row};
use super::parts::Part;
use crate::ui::prelude::*;

const KEYS: &[&str] =
    &["traits", "action_surge", "indomitable", "ki", "parry", "temp_hp", "rage", "heals"];

pub fn fold(fighter: Keys) -> AnyView {
    fighter.fold("features", "", KEYS, Part::Features(fighter))
}

pub fn fields(keys: Keys) -> Vec<AnyView> {
    let counts = |names: &[&str]| row(names.iter().map(|key| keys.number(key, 0)).collect());
    let potion = json!({"hp": "2d4+2", "self_only": true});
    vec![
        keys.toggles("traits", choices("duel.trait", &trait_ids().collect::<Vec<_>>())),
        counts(&["action_surge", "indomitable", "ki"]),
        counts(&["parry", "temp_hp"]),
        keys.part("rage", json!({}), rage),
        keys.list("heals", "heal", potion, heal),
    ]
}

fn rage(keys: Keys) -> Vec<AnyView> {
    vec![row(vec![
        keys.number("uses", defaults::RAGES),
        keys.number_as("damage", "rage_damage", Some(defaults::RAGE_DAMAGE)),
    ])]
}

fn heal(keys: Keys) -> Vec<AnyView> {
    let Heal { uses, targets, .. } = Heal::default();
    let mut fields = vec![
        keys.text_as("name", "attack_name", ""),
        row(vec![keys.text("hp", ""), keys.number("uses", uses)]),
        keys.switches(&["bonus_action", "temporary"]),
    ];
    if keys.in_group {
        fields.push(keys.switches(&["self_only", "short_rest"]));
        fields.push(keys.number("targets", targets));
    }
    fields
}

pub fn group_fold(fighter: Keys) -> AnyView {
    let keys = ["cr", "level", "hit_die", "aura", "death_saves"];
    fighter.fold("in_group", "", &keys, Part::InGroup(fighter))
}

pub fn group_fields(keys: Keys) -> Vec<AnyView> {
    let ratings = Challenge::all().map(|rating| (json!(rating), rating.to_string())).collect();
    let has_class = keys.is_set("class");
    // A character's level is beside its class.
    let level = move || keys.number("level", defaults::LEVEL);
    let level = dynamic(move || (!has_class.get()).then(|| untrack(level)));
    vec![
        row(vec![keys.optional("cr", ratings), level]),
        row(vec![keys.text("hit_die", "1d8+2"), keys.number("aura", 0)]),
        keys.switch("death_saves"),
    ]
}
