//! Random duels, small enough to walk by brute force.

use proptest::{
    collection::vec,
    option::weighted,
    prelude::*,
    sample::{select, subsequence},
};
use serde_json::{Value, json};

pub const TYPES: [&str; 3] = ["slashing", "fire", "poison"];

type Json = BoxedStrategy<Value>;

/// An object whose keys are each there with their own chance.
macro_rules! object {
    ($($key:literal $chance:literal: $values:expr,)*) => {
        vec![$(entry($key, $chance, $values)),*]
            .prop_map(|entries| Value::Object(entries.into_iter().flatten().collect()))
            .boxed()
    };
}

fn entry<S>(key: &'static str, chance: f64, values: S) -> BoxedStrategy<Option<(String, Value)>>
where
    S: Strategy<Value: Into<Value>> + 'static,
{
    let entries = values.prop_map(move |value| (key.to_owned(), value.into()));
    if chance < 1.0 { weighted(chance, entries).boxed() } else { entries.prop_map(Some).boxed() }
}

fn one_of(words: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    select(words)
}

/// Terms and type words with a space between each, as the twin reads them.
fn dice() -> impl Strategy<Value = &'static str> {
    one_of(&["1", "3", "1d2", "1d4", "1d3 +1", "2d2", "1d6 -2", "2d3 -3", "3 -1d4", "1d2 -2"])
}

fn typed_dice() -> impl Strategy<Value = String> {
    (dice(), one_of(&["", "slashing", "slashing", "fire", "poison"]), weighted(0.3, one_of(&TYPES)))
        .prop_map(|(dice, kind, further)| match further {
            Some(further) => format!("{dice} {kind} +1d2 {further}"),
            None => format!("{dice} {kind}"),
        })
}

fn types() -> impl Strategy<Value = Vec<&'static str>> {
    subsequence(TYPES.to_vec(), 1..=2)
}

fn attack() -> Json {
    object! {
        "count" 0.4: 0..=2,
        "to_hit" 0.5: -2..=9,
        "damage" 1.0: typed_dice(),
        "roll" 0.3: one_of(&["normal", "advantage", "disadvantage", "elven"]),
        "crit_on" 0.3: 12..=20,
        "crit_dice" 0.15: one_of(&["1d4", "1d2 fire", "2"]),
        "power_attack" 0.1: Just(true),
        "mastery" 0.3: one_of(&["graze", "vex", "vex"]),
        "to_hit_dice" 0.3: one_of(&["1d4", "-1d4", "1d4 -1d6 +1"]),
        "great_weapon" 0.3: one_of(&["2014", "2024"]),
        "miss_damage" 0.2: one_of(&["1", "2", "1d2 fire"]),
        "on_hit" 0.25: saving_throw(),
        "magical" 0.2: Just(true),
        "silvered" 0.3: Just(true),
        "adamantine" 0.3: Just(true),
    }
}

fn saving_throw() -> Json {
    object! {
        "damage" 1.0: typed_dice(),
        "save" 0.7: one_of(&["str", "dex", "con", "int", "wis", "cha"]),
        "dc" 0.9: 2..=24,
        "on_save" 0.5: one_of(&["half", "none"]),
        "magical" 0.5: Just(true),
    }
}

fn action() -> Json {
    let limits = object! { "recharge" 0.5: 2..=6, "uses" 0.6: 0..=2, };
    (saving_throw(), limits).prop_map(|(action, limits)| crate::with(&action, limits)).boxed()
}

/// A fighter of the core rules.
pub fn plain() -> Json {
    let attack = object! { "count" 0.5: 1..=3, "to_hit" 0.5: -2..=12, "damage" 1.0: dice(), };
    object! {
        "hp" 1.0: 1..=14,
        "ac" 0.9: 1..=24,
        "ability" 0.7: -2..=5,
        "proficiency" 0.7: 0..=4,
        "roll" 0.5: one_of(&["normal", "advantage", "disadvantage"]),
        "attacks" 0.95: vec(attack, 1..=2),
    }
}

/// A fighter that may use any of the table rules.
pub fn seasoned(most_hp: i32) -> Json {
    let saves = object! {
        "str" 0.5: -3..=6, "dex" 0.5: -3..=6, "con" 0.5: -3..=6,
        "int" 0.5: -3..=6, "wis" 0.5: -3..=6, "cha" 0.5: -3..=6,
    };
    let nonmagical = object! {
        "resistances" 0.6: types(),
        "immunities" 0.4: types(),
        "except" 0.6: one_of(&["silvered", "adamantine"]),
    };
    object! {
        "hp" 1.0: 1..=most_hp,
        "ac" 0.9: 5..=17,
        "ability" 0.5: -1..=4,
        "roll" 0.3: one_of(&["advantage", "disadvantage", "elven"]),
        "attacks" 0.85: vec(attack(), 1..=2),
        "initiative" 0.6: -3..=9,
        "savage_attacker" 0.2: Just(true),
        "first_hit" 0.3: typed_dice(),
        "riders" 0.3: vec(object! { "damage" 1.0: typed_dice(), "uses" 0.7: 0..=3, }, 1..=2),
        "actions" 0.45: vec(action(), 1..=2),
        "legendary_attacks" 0.2: vec(attack(), 1),
        "saves" 0.7: saves,
        "resistances" 0.3: types(),
        "immunities" 0.15: types(),
        "vulnerabilities" 0.2: types(),
        "nonmagical" 0.3: nonmagical,
        "magic_resistance" 0.3: Just(true),
        "legendary_resistance" 0.3: 1..=2,
        "regeneration" 0.25: object! { "hp" 1.0: 1..=3, "stopped_by" 0.6: types(), },
    }
}

/// A fighter whose masteries change its foe's rolls.
pub fn hindering() -> Json {
    let attack = || {
        object! {
            "count" 0.6: 1..=3,
            "damage" 1.0: one_of(&["1", "2", "1d4"]),
            "mastery" 0.9: one_of(&["sap", "topple", "vex"]),
        }
    };
    object! {
        "hp" 1.0: 4..=12,
        "ac" 1.0: 10..=17,
        "ability" 1.0: 1..=4,
        "initiative" 0.6: -3..=9,
        "saves" 1.0: object! { "con" 1.0: -2..=3, },
        "attacks" 1.0: vec(attack(), 1..=2),
        "legendary_attacks" 0.2: vec(attack(), 1),
    }
}

/// A fighter that runs dry, or heals as fast as another like it can hurt.
pub fn stalling() -> Json {
    let jab = || {
        let damage = one_of(&["0", "1", "2", "1d2 -1", "1 fire"]);
        vec(object! { "damage" 1.0: damage, "miss_damage" 0.2: one_of(&["1", "2"]), }, 1..=2)
    };
    let spell = object! { "damage" 1.0: dice(), "uses" 0.8: 1..=2, "recharge" 0.4: 3..=6, };
    object! {
        "hp" 1.0: 2..=8,
        "attacks" 0.6: jab(),
        "legendary_attacks" 0.3: jab(),
        "first_hit" 0.3: one_of(&["1", "-2", "2 fire"]),
        "riders" 0.2: Just(json!([{"damage": "1d3", "uses": 2}])),
        "actions" 0.6: vec(spell, 1),
        "resistances" 0.3: Just(json!(["fire"])),
        "legendary_resistance" 0.2: Just(1),
        "regeneration" 0.7: object! { "hp" 1.0: 2..=6, "stopped_by" 0.2: Just(json!(["fire"])), },
    }
}

pub fn duels(fighters: Json) -> Json {
    object! {
        "calc" 1.0: Just("duel"),
        "a" 1.0: fighters.clone(),
        "b" 1.0: fighters,
        "first" 0.7: one_of(&["random", "a", "b", "initiative"]),
        "critical" 0.4: one_of(&["doubled", "rerolled", "max_plus_roll", "maximised"]),
        "ties_hit" 0.4: any::<bool>(),
        "simulations" 1.0: Just(0),
    }
}
