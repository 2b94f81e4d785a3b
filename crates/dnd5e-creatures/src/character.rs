//! Characters: the keys that classes, a species, feats and equipment stand for.
//!
//! What each of those gives is data, in `data/classes.json`, `options.json` and `equipment.json`.
//! A [`Build`] gathers the features that a character has, and adds them up to a fighter's keys.

mod arms;
mod build;
mod content;
mod figures;
mod magic;

use oddsmith_core::{Refusal, field::Field, reader};
use serde_json::{Value, json};

pub use self::content::{Choice, choice_ids, weapon_is};
use self::{arms::Arm, build::Build};
use crate::fighter::{Edition, Fighter, Scores, Weapon};

/// The `given` keys over those that its choices stand for. Its abilities and traits add to those.
pub(crate) fn character(field: &Field, given: &Fighter) -> Result<Fighter, Refusal> {
    over(&Build::new(field, given)?, field, given)
}

fn over(build: &Build, field: &Field, given: &Fighter) -> Result<Fighter, Refusal> {
    /// The user's come first, so that a refusal names their own place in the list.
    fn joined<T: Clone>(own: &Option<Vec<T>>, base: Option<Vec<T>>) -> Option<Vec<T>> {
        Some(own.iter().flatten().cloned().chain(base.into_iter().flatten()).collect())
    }
    let mut base: Fighter = reader::part(field.clone(), &build.keys())?;
    let settled = Fighter {
        class: Some(build.classes[0].0),
        classes: Some(crate::fighter::Classes(build.classes.clone())),
        abilities: joined(&given.abilities, base.abilities.take()),
        traits: joined(&given.traits, base.traits.take()),
        ..Fighter::default()
    };
    Ok(settled.or(given.clone().over(base)))
}

/// The keys that a character comes to, without its classes and its choices.
pub fn character_keys(character: &Value) -> Result<Value, Refusal> {
    Ok(character_sheet(character)?["keys"].take())
}

/// What a form shows of a character: its `keys`, the `choices` in force whether they were made or
/// not, the `usual` figures that the user's own stand in for, and the names of its `features`.
pub fn character_sheet(character: &Value) -> Result<Value, Refusal> {
    let paths = ["hp"];
    let given: Fighter = reader::scenario_with(character, &paths, crate::dice::Dice::hit_points)?;
    let build = Build::new(&Field::root(), &given)?;
    let mut keys = over(&build, &Field::root(), &given)?.keys();
    for key in ["class", "classes"].iter().chain(&Fighter::CHOICES) {
        oddsmith_core::path::set(&mut keys, key, Value::Null);
    }
    let mut usual = build.keys();
    usual["shield"] = build.has_shield_unless_told().into();
    let mut features: Vec<&str> = Vec::new();
    let own = build.features.iter().filter(|held| !held.is_everyones());
    for name in own.filter_map(|held| held.feature.name.as_deref()) {
        features.extend((!features.contains(&name)).then_some(name));
    }
    let weapon = |arm: &Arm| Weapon { mastery: Some(build.is_master_of(arm)), ..arm.given.clone() };
    let choices = json!({
        "scores": Scores::unless(0, build.scores),
        "species": build.species,
        "feats": build.feats,
        "styles": build.styles,
        "weapons": build.weapons.iter().map(weapon).collect::<Vec<_>>(),
        "armor": build.armor.0,
    });
    Ok(json!({"keys": keys, "choices": choices, "usual": usual, "features": features}))
}

/// The duel by which a sheet measures a character's damage a round: against a foe that only defends
/// itself, with the armour class and the saves that are usual at the character's `level`.
pub fn practice_duel(character: &Value, level: i64) -> Value {
    let mut character = character.clone();
    oddsmith_core::path::set(&mut character, "count", Value::Null);
    let saves = Scores::unless(0, [1 + level / 4; 6]);
    let foe = json!({"hp": 15 * level, "ac": 13 + level / 3, "saves": saves});
    json!({"calc": "duel", "a": character, "b": foe, "simulations": 1})
}

fn edition(given: &Fighter) -> Edition {
    given.edition.unwrap_or_default()
}
