//! Death saves, healing and temporary hit points.

use serde_json::{Value, json};

use crate::{assert_chance, common::with, dummy, fight, lines, replay, sure};

fn hero() -> Value {
    json!({"hp": 10, "death_saves": true})
}

fn dealing(damage: &str) -> Value {
    json!([{"hp": 50, "actions": [sure(damage)]}])
}

#[test]
fn death_saves_are_survived_as_often_as_is_known() {
    let report = fight(json!([hero()]), dealing("10"), json!({"simulations": 200_000}));
    assert_chance(&report, "simulated.any_dropped_a", 1.0);
    assert_chance(&report, "simulated.any_dead_a", 1.0 - 0.595_125);
}

#[test]
fn massive_damage_kills_outright() {
    assert_chance(&fight(json!([hero()]), dealing("19"), json!({})), "members.a.0.dead", 0.404_875);
    assert_chance(&fight(json!([hero()]), dealing("20"), json!({})), "members.a.0.dead", 1.0);
}

#[test]
fn the_fallen_are_struck_only_if_the_setting_says_so() {
    let party = json!([hero(), {"hp": 99, "actions": [sure("50")]}]);
    let foe = json!([{"attacks": [{"count": 4, "damage": "10", "miss_damage": "10"}]}]);
    let fallen = |struck: bool| {
        let keys = json!({"first": "b", "targets": {"b": "first"}, "strike_fallen": struck});
        fight(party.clone(), foe.clone(), keys)
    };
    assert_chance(&fallen(false), "simulated.any_dead_a", 0.0);
    assert_chance(&fallen(true), "simulated.any_dead_a", 1.0);
}

#[test]
fn a_blow_at_0_hit_points_is_a_failure() {
    let party = json!([{"hp": 99, "actions": [sure("20")]}, {"hp": 5, "death_saves": true}]);
    let foes = json!([{"hp": 20, "attacks": [{"count": 6, "damage": "1", "miss_damage": "1", "ranged": true, "crit_on": 20}]}]);
    let keys = json!({"first": "b", "targets": {"b": "weakest"}, "strike_fallen": true});
    let events = replay(party, foes, keys);
    assert_eq!(lines(&events, "combat.failures").len(), 1);
}

#[test]
fn a_healer_lifts_the_dropped_first() {
    let healer = json!({"hp": 40, "actions": [sure("1")], "heals": [{"hp": "4", "uses": 2}]});
    let blast = with(&sure("10"), json!({"targets": 2, "uses": 1}));
    let party = json!([healer, with(&hero(), json!({"name": "Fallen"}))]);
    let events = replay(party, json!([{"hp": 3, "actions": [blast]}]), json!({"first": "b"}));
    let lifts = lines(&events, "combat.lifts");
    assert_eq!((lifts.len(), &lifts[0]["foe"], &lifts[0]["hp"]), (1, &json!("Fallen"), &json!(4)));
}

#[test]
fn second_wind_is_used_at_half_and_costs_no_attack() {
    let wind = json!({"hp": "6", "bonus_action": true, "self_only": true});
    let me = json!([{"hp": 20, "heals": [wind], "actions": [sure("10")]}]);
    let report = fight(me, dealing("5"), json!({"simulations": 1}));
    assert_eq!(report["simulated"]["rounds_mean"], 5.0);
    assert_eq!(report["members"]["a"][0]["hp_left"], 6.0);
    assert_eq!(report["members"]["a"][0]["uses_left"], 0.0);
}

#[test]
fn temporary_hit_points_go_first() {
    let rounds = |me: Value| {
        fight(json!([me]), dealing("5"), json!({"simulations": 1}))["simulated"]["rounds_mean"]
            .clone()
    };
    assert_eq!(rounds(dummy(10)), 2.0);
    assert_eq!(rounds(json!({"hp": 10, "temp_hp": 6})), 4.0);
    assert_eq!(rounds(json!({"hp": 10, "heals": [{"hp": "5", "temporary": true}]})), 3.0);
}
