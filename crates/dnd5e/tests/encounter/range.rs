//! Tactics, a party that is spent, and the range that they make.

use serde_json::{Value, json};

use crate::{
    common::{number, summary, with},
    dummy, fight, lines, replay, sure,
};

/// The share of an archer's first shot that a guard, a squire at the back and a healer there take.
fn shot(keys: Value) -> [f64; 3] {
    let healer = json!({"hp": 30, "rank": "back", "heals": [{"hp": "1"}]});
    let party = json!([dummy(20), {"hp": 10, "rank": "back"}, healer]);
    let archer = json!([{"attacks": [{"damage": "1", "miss_damage": "1", "ranged": true}]}]);
    let report = fight(party, archer, with(&keys, json!({"hold_out": 1})));
    [0, 1, 2]
        .map(|at| (10.0 * number(&report, &format!("members.a.{at}.damage_taken"))).round() / 10.0)
}

#[test]
fn tactics_choose_the_targets_unless_those_are_given() {
    assert_eq!(shot(json!({"tactics": "careless"})), [1.0, 0.0, 0.0]);
    assert_eq!(shot(json!({})), [0.3; 3]);
    assert_eq!(shot(json!({"tactics": "ruthless"})), [0.0, 0.0, 1.0]);
    assert_eq!(shot(json!({"tactics": "ruthless", "targets": {"b": "weakest"}})), [0.0, 1.0, 0.0]);
}

#[test]
fn the_ruthless_strike_the_fallen_unless_told_not_to() {
    let dies = |keys: Value| {
        let party = json!([{"hp": 9, "death_saves": true}, dummy(999)]);
        let foe = json!([{"attacks": [{"count": 6, "damage": "5", "miss_damage": "5"}]}]);
        let keys = with(&keys, json!({"tactics": "ruthless", "hold_out": 1, "simulations": 50}));
        number(&fight(party, foe, keys), "simulated.any_dead_a")
    };
    assert_eq!([dies(json!({})), dies(json!({"strike_fallen": false}))], [1.0, 0.0]);
}

#[test]
fn the_careless_use_a_power_that_does_not_pay() {
    let uses = |tactics: &str| {
        let foe = json!([{"attacks": [{"damage": "20"}], "actions": [with(&sure("1"), json!({"uses": 1}))]}]);
        lines(&replay(json!([dummy(50)]), foe, json!({"tactics": tactics})), "combat.automatic")
            .len()
    };
    assert_eq!([uses("careless"), uses("sensible")], [1, 0]);
}

#[test]
fn a_spent_party_lacks_its_share_of_hit_points_slots_and_uses() {
    let left = |spent: u32| {
        let heals = vec![json!({"hp": "1", "self_only": true, "uses": 1}); 4];
        let hero = json!([{"hp": 40, "spellcasting": {"slots": [4, 3, 1]}, "heals": heals}, {"hp": 999, "actions": [sure("99")], "initiative": 99}]);
        let report = fight(
            hero,
            json!([{}]),
            json!({"spent": spent, "first": "initiative", "simulations": 5}),
        );
        ["hp_left", "slots_left", "uses_left"].map(|key| number(&report["members"]["a"][0], key))
    };
    assert_eq!(
        [0, 25, 50, 100].map(left),
        [[40.0, 8.0, 4.0], [30.0, 6.0, 3.0], [20.0, 4.0, 2.0], [1.0, 0.0, 0.0]]
    );
    let brawl = fight(
        json!([{"hp": 40, "attacks": [{"damage": "99"}]}]),
        json!([{}]),
        json!({"spent": 50}),
    );
    assert_eq!(brawl["members"]["a"][0]["hp_left"], 20.0);
}

#[test]
fn each_cell_of_the_range_is_that_scenario_run_alone() {
    let run = |keys: Value| {
        let party = ["fighter", "cleric", "rogue", "wizard"]
            .map(|class| json!({"class": class, "level": 3}));
        let keys = with(&json!({"first": "initiative", "simulations": 4_000}), keys);
        fight(json!(party), json!([{"monster": "hobgoblin", "count": 5}]), keys)
    };
    let report = run(json!({"range": true}));
    let cells = report["range"].as_array().unwrap();
    assert_eq!(cells.len(), 6);
    for cell in cells {
        let alone = run(json!({"tactics": cell["tactics"], "spent": cell["spent"], "seed": 7}));
        for key in ["win_a", "any_dropped_a", "any_dead_a"] {
            // The error of the difference is up to 0.026.
            assert!((number(cell, key) - number(&alone["simulated"], key)).abs() < 0.09, "{cell}");
        }
    }
    assert_eq!(cells[1]["any_dead_a"], report["simulated"]["any_dead_a"]);
    assert!(number(&cells[0], "any_dead_a") + 0.2 < number(&cells[5], "any_dead_a"));
    assert_eq!(summary(&report)[1], "encounter.range_line");
}

#[test]
fn within_plays_only_as_many_fights_as_the_error_needs() {
    for (foes, most) in [(1, 2_500.0), (5, 10_000.0)] {
        let keys = json!({"first": "initiative", "within": 1});
        let report = fight(
            json!([{"class": "fighter", "level": 5}]),
            json!([{"monster": "goblin", "count": foes}]),
            keys,
        );
        assert!(number(&report, "simulated.runs") <= most);
        for interval in report["simulated"]["interval"].as_object().unwrap().values() {
            assert!(number(interval, "high") - number(interval, "low") <= 0.0201);
        }
    }
}
