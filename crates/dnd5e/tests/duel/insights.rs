//! The insights against the twin, and against solving the changed duel afresh.

use oddsmith_dnd5e::duel::Insights;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    common::{assert_close, seeded},
    fighters::{duels, seasoned},
    report,
    twin::{self, Chances, Rules},
    with,
};

const SIDES: [&str; 2] = ["a", "b"];

/// The scenario with one of the improvements written into it.
fn improved(scenario: &Value, side: &str, change: &str) -> Value {
    let mut scenario = scenario.clone();
    let given = scenario[side].clone();
    let raised = |value: &Value, default, by| json!(value.as_i64().unwrap_or(default) + by);
    match change {
        "first" => scenario["first"] = json!(side),
        "hp" => scenario[side]["hp"] = raised(&given["hp"], 10, 10),
        "ac" => scenario[side]["ac"] = raised(&given["ac"], 10, 1),
        _ => {}
    }
    let lists = scenario[side].as_object_mut().unwrap().iter_mut();
    let lists = lists.filter(|(key, _)| key.ends_with("attacks"));
    for attack in lists.flat_map(|(_, attacks)| attacks.as_array_mut().unwrap()) {
        let roll = attack["roll"].as_str().or(given["roll"].as_str());
        match (change, roll) {
            ("to_hit", _) => {
                let usual = given["ability"].as_i64().unwrap_or(0);
                attack["to_hit"] = raised(&attack["to_hit"], usual, 1);
            }
            ("damage", _) => {
                // Graze without an `ability` takes the flat damage, which the improvement is not.
                if attack["mastery"] == "graze"
                    && attack["miss_damage"].is_null()
                    && given["ability"].is_null()
                {
                    attack["miss_damage"] = json!(twin::flat(&attack["damage"]).to_string());
                }
                attack["damage"] = json!(format!("1 +{}", attack["damage"].as_str().unwrap()));
            }
            ("advantage", Some("disadvantage")) => attack["roll"] = json!("normal"),
            ("advantage", None | Some("normal")) => attack["roll"] = json!("advantage"),
            _ => {}
        }
    }
    scenario
}

fn check_helps(scenario: &Value, side: usize, insights: &Insights) {
    let chance = |scenario: &Value| {
        report(scenario).ok().map(|report| [report.exact.win_a, report.exact.win_b][side])
    };
    assert!(insights.helps.is_sorted_by(|larger, smaller| larger.gain >= smaller.gain));
    for change in ["to_hit", "ac", "damage", "hp", "advantage", "first"] {
        let help = insights.helps.iter().find(|help| help.change == change);
        match chance(&improved(scenario, SIDES[side], change)) {
            Some(better) => assert_close(help.unwrap().gain, better - chance(scenario).unwrap()),
            None => assert_eq!(help, None),
        }
    }
}

fn check_damage(scenario: &Value, side: usize, insights: &Insights) {
    assert_same(&insights.turn_damage_pmf, &Rules::new(scenario).first_turn(side));
    assert!(!insights.damage_by_ac.is_empty());
    for &(ac, damage) in insights.damage_by_ac.iter().step_by(6) {
        let mut scenario = scenario.clone();
        scenario[SIDES[1 - side]]["ac"] = json!(ac);
        assert_close(damage, twin::mean(&Rules::new(&scenario).first_turn(side)));
    }
}

fn check_hp_left(wins: &Chances<i64>, insights: &Insights) {
    let total: f64 = wins.values().sum();
    if total == 0.0 {
        assert_eq!(insights.hp_left_mean, None);
    } else if total > 1e-4 {
        let left = wins.iter().map(|(&hp, chance)| (hp, chance / total)).collect();
        assert_same(&insights.hp_left_pmf, &left);
        assert_close(insights.hp_left_mean.unwrap(), twin::mean(&left));
    }
}

#[track_caller]
fn assert_same(listed: &[f64], chances: &Chances<i64>) {
    assert_close(listed.iter().sum(), 1.0);
    for (value, &chance) in (0..).zip(listed) {
        assert_close(chance, chances.get(&value).copied().unwrap_or(0.0));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_insight_holds(scenario in duels(seasoned(7))) {
        let walk = twin::walk(&scenario);
        prop_assume!(walk.wins[0].len() < 150);
        let found = report(&with(&scenario, json!({"insights": true}))).unwrap().insights;
        let found = found.unwrap();
        for (side, insights) in [found.a, found.b].iter().enumerate() {
            check_helps(&scenario, side, insights);
            check_damage(&scenario, side, insights);
            check_hp_left(&walk.hp_left[side], insights);
        }
    }
}
