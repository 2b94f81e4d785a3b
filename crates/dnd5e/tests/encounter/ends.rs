//! Ends other than the last foe's fall, and foes who come late.

use serde_json::{Value, json};

use crate::{common::with, dummy, fight, lines, replay, sure};

/// It drops a foe of 10 hit points each round, the first listed.
fn hero() -> Value {
    json!([{"hp": 25, "attacks": [{"damage": "10", "miss_damage": "10"}]}])
}

/// The chance of a win, and the mean number of rounds.
fn outcome(foes: Value, keys: Value) -> [f64; 2] {
    let report =
        fight(hero(), foes, with(&keys, json!({"simulations": 20, "targets": {"a": "first"}})));
    ["win_a", "rounds_mean"].map(|key| report["simulated"][key].as_f64().unwrap())
}

#[test]
fn a_party_that_holds_out_wins() {
    let giant = || json!([{"hp": 999, "actions": [sure("10")]}]);
    assert_eq!(outcome(giant(), json!({"hold_out": 2})), [1.0, 2.0]);
    assert_eq!(outcome(giant(), json!({"hold_out": 3})), [0.0, 3.0]);
    assert_eq!(outcome(json!([dummy(10)]), json!({"hold_out": 5})), [1.0, 1.0]);
}

#[test]
fn the_fall_of_every_named_foe_wins() {
    let named = json!({"hp": 10, "objective": true});
    assert_eq!(outcome(json!([dummy(10), named, dummy(999)]), json!({})), [1.0, 2.0]);
    assert_eq!(outcome(json!([named, dummy(10), named, dummy(999)]), json!({})), [1.0, 3.0]);
}

#[test]
fn foes_flee_once_their_share_has_dropped() {
    let five = || json!([{"hp": 10, "count": 5}]);
    for (share, rounds) in [(20, 1.0), (40, 2.0), (50, 3.0), (100, 5.0)] {
        assert_eq!(outcome(five(), json!({"flee_at": share})), [1.0, rounds]);
    }
    assert_eq!(lines(&replay(hero(), five(), json!({"flee_at": 50})), "combat.flees").len(), 2);
}

#[test]
fn a_latecomer_neither_acts_nor_is_attacked_until_its_round() {
    let late = |hp: u32| json!({"hp": hp, "arrives": 4, "actions": [sure("10")]});
    // The field is empty in rounds 2 and 3.
    assert_eq!(outcome(json!([late(10), dummy(10)]), json!({})), [1.0, 4.0]);
    assert_eq!(outcome(json!([late(999), dummy(10)]), json!({})), [0.0, 6.0]);
    assert_eq!(outcome(json!([late(999)]), json!({"surprised": "b"})), [0.0, 6.0]);
}

#[test]
fn ready_characters_wait_for_the_second_wave() {
    let party =
        ["fighter", "cleric", "druid", "wizard"].map(|class| json!({"class": class, "level": 9}));
    let foes = json!([{"monster": "goblin"}, {"monster": "young-red-dragon", "arrives": 5}]);
    let report = fight(json!(party), foes, json!({"simulations": 200, "distance": 30}));
    assert_eq!(report["simulated"]["rounds_pmf"].as_array().unwrap()[..4], [0.0; 4]);
}

#[test]
fn each_encounter_of_a_day_has_its_own_end() {
    let then =
        json!([{"b": [dummy(999)], "hold_out": 3}, {"b": [{"hp": 10, "count": 4}], "flee_at": 50}]);
    assert_eq!(outcome(json!([dummy(10)]), json!({"then": then})), [1.0, 6.0]);
}
