//! A fighter's class features and healing, and what it is in a group.

use oddsmith_dnd5e::fighter::{Challenge, Heal, defaults, trait_ids};

use super::keys::{Keys, row};
use super::parts::Part;
use crate::ui::prelude::*;

pub const KEYS: &[&str] =
    &["traits", "action_surge", "indomitable", "ki", "parry", "temp_hp", "rage", "heals"];

pub fn fold(fighter: Keys) -> AnyView {
    fighter.fold("features", "", KEYS, Part::Features(fighter))
}

pub fn fields(keys: Keys) -> Vec<AnyView> {
    let counts = |names: &[&str]| row(names.iter().map(|key| keys.number(key, 0)).collect());
    let potion = json!({"hp": "2d4+2", "self_only": true});
    let traits = choices("duel.trait", &trait_ids().collect::<Vec<_>>());
    vec![
        // A character's own add to those of its class.
        view! { <Toggles path=keys.at("traits") label=keys.label("traits") options=traits /> }
            .into_any(),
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

pub const GROUP_KEYS: &[&str] = &["cr", "hit_die", "aura", "death_saves"];

/// A character's level is beside its class.
pub fn group_fold(fighter: Keys) -> AnyView {
    let keys = [GROUP_KEYS, if fighter.is_character() { &[] } else { &["level"] }].concat();
    fighter.fold("in_group", "", &keys, Part::InGroup(fighter))
}

pub fn group_fields(keys: Keys) -> Vec<AnyView> {
    let ratings = Challenge::all().map(|rating| (json!(rating), rating.to_string())).collect();
    let level = || keys.number_as("level", "rated_level", Some(defaults::LEVEL));
    let level = (!keys.is_character()).then(level).into_any();
    vec![
        row(vec![keys.optional("cr", ratings), level]),
        row(vec![keys.text("hit_die", "1d8+2"), keys.number("aura", 0)]),
        keys.switch("death_saves"),
    ]
}
