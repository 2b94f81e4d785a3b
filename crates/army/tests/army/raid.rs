//! What a raid brings home, and what it could destroy.

use serde_json::{Value, json};

use crate::common::{assert_close, number, solve, with};

/// Each of a knight's carriers holds 100, and costs 32 at these weights.
fn carriers(count: u32) -> Value {
    json!({"race": "knights", "stacks": [{"unit": "carrier", "level": 2, "count": count}]})
}

/// An empty city, of which 10,000 gold and 30,000 stone can be taken.
fn raid(rest: Value) -> Value {
    let city = json!({
        "calc": "army", "resources": {"gold": 21_000, "stone": 61_000, "iron": 700}, "cache": 1000,
        "weights": {"wood": 2, "stone": 5, "population": 0},
    });
    solve(&with(&city, rest)).unwrap()
}

#[test]
fn surviving_carriers_take_each_resource_in_proportion_and_a_tenth_is_lost() {
    let raid = &raid(json!({"attackers": [carriers(130)], "fortifications": [1]}))["raid"];
    for (key, want) in [
        ("share", 40_000.0),
        ("carried", 10_000.0),
        ("loot.gold", 2_250.0),
        ("loot.stone", 6_750.0),
        ("loot.iron", 0.0),
        ("losses_price", 960.0),
        ("profit", 2_250.0 + 5.0 * 6_750.0 - 960.0),
    ] {
        assert_close(number(raid, key), want);
    }
}

#[test]
fn allies_with_units_share_equally() {
    let carried = |ally| number(&raid(json!({"attackers": [carriers(900), ally]})), "raid.carried");
    assert_eq!([carried(carriers(1)), carried(carriers(0))], [20_000.0, 40_000.0]);
}

#[test]
fn an_army_that_fails_or_retreats_carries_nothing() {
    let garrison = json!([{"stacks": [{"count": 1, "health": 1}]}]);
    let out_of_rounds = raid(json!({"attackers": [carriers(100)], "defenders": garrison}));
    let timid = with(&carriers(100), json!({"retreat": 1}));
    let retreated = raid(json!({"attackers": [timid, carriers(100)], "fortifications": [1]}));
    assert_eq!(retreated["battle"]["winner"], "attacker");
    assert_eq!([out_of_rounds, retreated].map(|it| number(&it, "raid.carried")), [0.0; 2]);
}

/// The one roll of 0 to 1 wins if it is above 0.6995.
#[test]
fn under_random_rolls_the_loot_is_weighed_by_the_chance() {
    let unit = |min, max| json!({"count": 1000, "attack_min": min, "attack_max": max, "health": 1});
    let report = raid(json!({
        "rolls": "random",
        "attackers": [{"retreat": 50, "stacks": [unit(0.0, 1.0), {"unit": "carrier", "count": 1, "health": 1e6}]}],
        "defenders": [{"retreat": 70, "stacks": [unit(0.499, 0.499)]}],
    }));
    let chance = number(&report, "simulated.win.chance");
    assert!((0.28..0.32).contains(&chance), "{chance}");
    assert_close(number(&report, "raid.carried"), 50.0 * chance);
}

#[test]
fn a_level_of_a_building_takes_200_of_the_surviving_attack_and_a_win_at_least_one() {
    let levels = |count| {
        let own = json!([{"stacks": [{"unit": "archer", "level": 3, "count": count}]}]);
        number(&raid(json!({"attackers": own, "fortifications": [1]})), "battle.building_levels")
    };
    assert_eq!([30, 31, 73].map(levels), [0.0, 1.0, 10.0]);
}

#[test]
fn resources_may_have_their_thousands_set_apart() {
    let raid = |gold: serde_json::Value, cache: serde_json::Value| {
        let own = json!([{"stacks": [{"unit": "carrier", "count": 9000}]}]);
        solve(&json!({"attackers": own, "resources": {"gold": gold}, "cache": cache})).unwrap()
    };
    assert_eq!(raid("140,000".into(), "2,500".into()), raid(140_000.into(), 2_500.into()));
}
