//! Several encounters in a row.

use serde_json::{Value, json};

use crate::{common::with, dummy, fight, sure};

/// A foe that deals this much once, and drops to any damage.
fn ambusher(damage: &str) -> Value {
    json!([{"hp": 1, "actions": [sure(damage)]}])
}

fn day(party: Value, first: Value, then: Value) -> Value {
    fight(party, first, json!({"first": "b", "then": then, "simulations": 10}))
}

#[test]
fn wounds_carry_over_until_the_party_falls() {
    let later = json!({"b": ambusher("4")});
    let report = day(
        json!([{"hp": 10, "actions": [sure("1")]}]),
        ambusher("4"),
        json!([later, later, later]),
    );
    let stages = |key: &str| {
        report["day"].as_array().unwrap().iter().map(|stage| stage[key].clone()).collect::<Vec<_>>()
    };
    assert_eq!(stages("reached"), [1.0, 1.0, 1.0, 0.0]);
    assert_eq!(stages("hp_left_a"), [0.6, 0.2, 0.0, 0.0]);
    assert_eq!(report["simulated"]["win_b"], 1.0);
    assert_eq!(report["simulated"]["rounds_mean"], 3.0);
    assert_eq!(report["members"]["a"][0]["damage_taken"], 10.0);
}

#[test]
fn a_short_rest_spends_hit_dice_and_brings_back_some_uses() {
    let once = |damage: &str, short_rest: bool| {
        with(&sure(damage), json!({"uses": 1, "short_rest": short_rest}))
    };
    let me = json!([{"hp": 20, "level": 2, "hit_die": "3", "actions": [once("2", true), once("1", false)]}]);
    let rested = |rest: bool| {
        day(me.clone(), ambusher("8"), json!([{"rest": rest, "b": ambusher("1")}]))["members"]["a"]
            [0]
        .clone()
    };
    assert_eq!([&rested(false)["hp_left"], &rested(false)["uses_left"]], [11.0, 0.0]);
    assert_eq!([&rested(true)["hp_left"], &rested(true)["uses_left"]], [17.0, 1.0]);
}

#[test]
fn the_fallen_get_up_between_fights_and_the_dead_do_not() {
    let party =
        json!([{"hp": 99, "actions": [sure("1")]}, {"hp": 5, "death_saves": true}, dummy(5)]);
    let blast = json!([{"hp": 1, "actions": [with(&sure("6"), json!({"targets": 3}))]}]);
    let report = day(party, blast, json!([{"b": [dummy(1)]}]));
    let figures = |member: usize| {
        ["dropped", "dead", "hp_left"].map(|key| report["members"]["a"][member][key].clone())
    };
    assert_eq!(figures(1), [1.0, 0.0, 1.0]);
    assert_eq!(figures(2), [1.0, 1.0, 0.0]);
    assert_eq!(
        [&report["simulated"]["any_dropped_a"], &report["day"][1]["any_dropped_a"]],
        [1.0, 0.0]
    );
}

#[test]
fn a_caster_shares_its_slots_over_the_day() {
    let casting = json!({"slots": [4], "spells": ["magic-missile"]});
    let wizard = json!([{"hp": 99, "spellcasting": casting, "actions": [sure("3")]}]);
    let keys = json!({"then": [{"b": [dummy(60)]}], "simulations": 1, "replay": true});
    let report = fight(wizard, json!([dummy(60)]), keys);
    let events = report["replays"]["typical"]["events"].as_array().unwrap().iter();
    let casts = events.filter(|event| event["text"]["code"] == "combat.casts");
    assert_eq!(casts.map(|event| event["encounter"].clone()).collect::<Vec<_>>(), [1, 1, 2, 2]);
}
