//! The official ratings, and allies who count in neither them nor the party's risks.

use serde_json::{Value, json};

use crate::{assert_chance, common::summary, fight, sure};

fn rating(party: Value, foes: Value) -> Value {
    fight(party, foes, json!({"simulations": 1}))["rating"].clone()
}

#[test]
fn that_of_2024_is_the_least_budget_that_covers_the_foes() {
    let rated = |count: u32| {
        let foes = json!([{"cr": "1/4", "count": count}, {"cr": 2}, {"count": 0}]);
        rating(json!([{"level": 3, "count": 3}, {"level": 5}]), foes)
    };
    assert_eq!(rated(10)["xp"], 950);
    assert_eq!(rated(10)["budgets"], json!({"low": 950, "moderate": 1425, "high": 2300}));
    assert_eq!(
        [10, 11, 37, 38].map(|n| rated(n)["difficulty"].clone()),
        ["low", "moderate", "high", "above_high"]
    );
    assert_eq!(rating(json!([{}]), json!([{"cr": 1}])), Value::Null);
}

#[test]
fn four_goblins_are_low_by_one_and_deadly_by_the_other() {
    let rated =
        rating(json!([{"level": 1, "count": 4}]), json!([{"monster": "goblin", "count": 4}]));
    assert_eq!(rated["difficulty"], "low");
    let want = json!({"multiplier": 2.0, "adjusted_xp": 400, "thresholds": [100, 200, 300, 400], "difficulty": "deadly"});
    assert_eq!(rated["of_2014"], want);
}

#[test]
fn the_multiplier_grows_with_the_foes_and_shifts_for_a_small_or_a_large_party() {
    let multiplier = |heroes: u32, foes: u32| {
        rating(json!([{"level": 1, "count": heroes}]), json!([{"cr": 1, "count": foes}]))["of_2014"]
            ["multiplier"]
            .clone()
    };
    assert_eq!(
        [1, 2, 3, 6, 7, 10, 11, 14, 15].map(|foes| multiplier(4, foes)),
        [1.0, 1.5, 2.0, 2.0, 2.5, 2.5, 3.0, 3.0, 4.0]
    );
    assert_eq!(
        [multiplier(2, 1), multiplier(2, 15), multiplier(5, 1), multiplier(6, 1)],
        [1.5, 5.0, 1.0, 0.5]
    );
}

#[test]
fn a_cat_leaves_the_rating_and_the_risks_to_the_characters() {
    let party = |cat: Value| json!([cat, {"level": 1, "hp": 50, "actions": [sure("10")]}]);
    let foes = || json!([{"cr": 1, "actions": [sure("5")]}]);
    let keys = || json!({"first": "b", "targets": {"b": "first"}});
    let report = fight(party(json!({"monster": "cat"})), foes(), keys());
    assert_chance(&report, "members.a.0.dead", 1.0);
    assert_chance(&report, "simulated.any_dropped_a", 0.0);
    assert_eq!(report["rating"]["budgets"]["low"], 50);
    assert!(summary(&report).contains(&"encounter.allies_line".to_owned()));

    let report = fight(party(json!({"monster": "cat", "ally": false})), foes(), keys());
    assert_chance(&report, "simulated.any_dead_a", 1.0);
    assert!(summary(&report).contains(&"encounter.no_level".to_owned()));
    // With no characters, the risks are the monsters' own.
    assert_chance(&fight(json!([{"monster": "cat"}]), foes(), keys()), "simulated.any_dead_a", 1.0);
}
