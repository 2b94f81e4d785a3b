//! A fighter's saves, resistances and regeneration.

use oddsmith_dnd5e::{
    dice::DamageType,
    fighter::{Condition, CreatureType, Metal, defaults},
};
use strum::VariantNames;

use super::keys::{Keys, row};
use super::parts::Part;
use crate::ui::prelude::*;

pub const KEYS: &[&str] = &[
    "saves",
    "resistances",
    "immunities",
    "vulnerabilities",
    "nonmagical",
    "condition_immunities",
    "creature_type",
    "magic_resistance",
    "legendary_resistance",
    "regeneration",
];

pub fn fold(fighter: Keys) -> AnyView {
    fighter.fold("defences", "", KEYS, Part::Defences(fighter))
}

pub fn fields(keys: Keys) -> Vec<AnyView> {
    let types = |key| keys.toggles(key, choices("duel.type", DamageType::NAMES));
    let creatures = choices("duel.creature_type", CreatureType::VARIANTS);
    let conditions = choices("combat.condition", Condition::VARIANTS);
    vec![
        saves(keys),
        row(vec![types("resistances"), types("immunities"), types("vulnerabilities")]),
        row(vec![types("nonmagical.resistances"), types("nonmagical.immunities")]),
        keys.optional("nonmagical.except", choices("duel.metal", Metal::VARIANTS)),
        row(vec![
            keys.toggles("condition_immunities", conditions),
            keys.select("creature_type", creatures, json!(defaults::CREATURE_TYPE)),
        ]),
        keys.switch("magic_resistance"),
        row(vec![
            keys.number("legendary_resistance", 0),
            keys.number_as("regeneration.hp", "regeneration", Some(0)),
        ]),
        types("regeneration.stopped_by"),
        keys.switch("regeneration.from_zero"),
    ]
}

fn saves(keys: Keys) -> AnyView {
    let saves = keys.watch("saves");
    in_force(Signal::derive(move || {
        let any = saves.read().as_object()?.values().any(|bonus| *bonus != 0);
        any.then(|| t("duel.saves"))
    }));
    keys.six("saves", "0", true)
}
