//! A `vary` gives what the scenario gives, run alone with each value.

use oddsmith_engine::{Scenario, Status, link};
use proptest::{prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    common::{DATA, at, seeded, solve, start, with},
    words::{assert_all_have_words, assert_has_words},
};

fn duel() -> Value {
    json!({"calc": "duel", "a": {"monster": "knight"}, "b": {"monster": "ogre"}, "simulations": 500})
}

/// A scenario, a whole number of it with a range, and a figure that depends on that number.
type Subject = (Value, &'static str, [i64; 2], &'static str);

fn subjects() -> Vec<Subject> {
    let armor = with(&link::decode("?calc=armor").unwrap(), json!({"search": null}));
    let army = json!({
        "calc": "army", "rolls": "random", "simulations": 200,
        "attackers": [{"stacks": [{"unit": "cavalry", "count": 30}]}],
        "defenders": [{"stacks": [{"unit": "cavalry", "count": 30}]}],
    });
    let dota =
        json!({"calc": "dota", "hero": "sven", "goal": {"physical": 1}, "items": ["broadsword"]});
    let encounter = json!({
        "calc": "encounter", "simulations": 200,
        "a": [{"monster": "knight", "count": 2}], "b": [{"monster": "goblin"}],
    });
    vec![
        (duel(), "b.hp", [0, 160], "exact.win_a"),
        (duel(), "a.ac", [5, 28], "simulated.win_b"),
        (encounter, "b.0.count", [1, 24], "simulated.win_a"),
        (dota, "level", [0, 32], "builds.0.score"),
        (armor, "pieces.0.inventory", [0, 30], "inventory"),
        (army, "defenders.0.stacks.0.count", [20, 44], "simulated.win.chance"),
    ]
}

fn alone(scenario: &Value, field: &str, value: impl Into<Value>, watch: &str) -> Option<f64> {
    let mut scenario = scenario.clone();
    *oddsmith_core::path::entry(&mut scenario, field) = value.into();
    at(&solve(&scenario).ok()?, watch)?.as_f64()
}

fn curve(scenario: &Value, vary: Value) -> Value {
    let mut report = solve(&with(scenario, json!({"vary": vary}))).unwrap();
    let curve = report.as_object_mut().unwrap().remove("vary").unwrap();
    assert_eq!(report, solve(scenario).unwrap(), "the rest is the scenario's own");
    curve
}

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn points_and_answer_equal_the_scenario_run_alone(
        (scenario, field, [from, to], watch) in select(subjects()),
        (shift, parts, share) in (0..4i64, 2..7i64, 0.0..1.0f64),
    ) {
        let (from, step) = (from + shift, (to - from) / parts);
        let figure = |value: i64| Some((value, alone(&scenario, field, value, watch)?));
        let values = || (from..=to).step_by(step as usize);
        let known: Vec<(i64, f64)> = values().filter_map(figure).collect();
        let target = known[0].1 + share * (known[known.len() - 1].1 - known[0].1);
        let vary = json!({"field": field, "from": from, "to": to, "step": step, "watch": watch, "target": target});
        let curve = curve(&scenario, vary);

        let points = curve["points"].as_array().unwrap().iter();
        let points = points.map(|point| (point["value"].as_f64().unwrap() as i64, point["figure"].as_f64()));
        let wanted = values().map(|value| (value, figure(value).map(|point| point.1)));
        prop_assert_eq!(points.collect::<Vec<_>>(), wanted.collect::<Vec<_>>());

        let around = known.windows(2).find(|pair| (pair[0].1 - target) * (pair[1].1 - target) <= 0.0);
        let scan = around.and_then(|pair| {
            let miss = |point: &(i64, f64)| (point.1 - target).abs();
            (pair[0].0..=pair[1].0).filter_map(figure).min_by(|a, b| miss(a).total_cmp(&miss(b)))
        });
        let answer = curve["answer"]["value"].as_f64().map(|value| value as i64);
        prop_assert_eq!(answer.zip(curve["answer"]["figure"].as_f64()), scan);
    }
}

#[test]
fn a_wide_range_is_bisected_to_the_same_answer() {
    let scenario = json!({"calc": "armor", "weapon": {"cut": 1}});
    let vary =
        json!({"field": "weapon.cut", "from": 0, "to": 1000, "step": 500, "target": 333.337});
    assert_eq!(curve(&scenario, vary)["answer"]["value"], 333.34);
}

#[test]
fn a_target_out_of_reach_has_no_answer_and_the_summary_gives_the_range() {
    let vary = json!({"field": "b.hp", "from": 1, "to": 5, "step": 2, "target": 0.1});
    let report = start(&with(&duel(), json!({"vary": vary}))).unwrap().finish().unwrap();
    let finding = report.summary().pop().unwrap();
    assert_eq!(
        (json!(report)["vary"].get("answer"), &*finding.code),
        (Some(&Value::Null), "vary.unreached")
    );
    assert_eq!(finding.args["low"].as_f64(), alone(&duel(), "b.hp", 5, "exact.win_a"));
    assert_all_have_words(&json!(finding));
}

#[test]
fn fields_move_together_and_a_second_makes_a_grid() {
    let and = json!({"field": "a.ac", "from": 10, "to": 20, "step": 10});
    let vary = json!({"field": ["a.hp", "b.hp"], "from": 30, "to": 50, "step": 10, "and": and});
    let points = curve(&duel(), vary)["points"].take();
    let scenario = with(&duel(), json!({"a": {"monster": "knight", "hp": 40, "ac": 20}}));
    let figure = alone(&scenario, "b.hp", 40, "exact.win_a");
    assert_eq!(points.as_array().unwrap().len(), 6);
    let point = ["value", "and", "figure"].map(|key| points[4][key].as_f64());
    assert_eq!(point, [Some(40.0), Some(20.0), figure]);
}

#[test]
fn simulated_points_carry_intervals_and_are_the_same_however_they_are_shared() {
    let vary =
        json!({"field": "b.hp", "from": 20, "to": 200, "watch": "simulated.win_a", "target": 0.5});
    let document = with(&duel(), json!({"vary": vary}));
    let (scenario, mut job) =
        (Scenario::from_document(&document).unwrap(), start(&document).unwrap());
    let mut helped = 0;
    while job.step().unwrap() != Status::Done {
        for share in job.delegate(2) {
            share.play(&scenario, &DATA).unwrap().for_each(|tally| job.absorb(&tally));
            helped += 1;
        }
    }
    let report = json!(job.report());
    assert_eq!((helped, &report), (2, &solve(&document).unwrap()));
    let point = &report["vary"]["points"][6];
    assert!(point["interval"]["low"].as_f64() < point["figure"].as_f64());
    assert!(point["interval"]["high"].as_f64() > point["figure"].as_f64());
}

#[test]
fn a_fault_is_refused_at_its_key() {
    let sound = json!({"field": "b.hp", "from": 20, "to": 200, "step": 20});
    let and = |step| json!({"field": "a.hp", "from": 1, "to": 100, "step": step});
    for (keys, field) in [
        (json!({"field": "b.hpp"}), "vary.field"),
        (json!({"field": "b.name"}), "vary.field"),
        (json!({"field": "b"}), "vary.field"),
        (json!({"field": "calc"}), "vary.field"),
        (json!({"field": "b.attacks.999999999.count"}), "vary.field"),
        (json!({"field": ["a.hp", "first"]}), "vary.field.1"),
        (json!({"field": []}), "vary.field"),
        (json!({"to": 10}), "vary.to"),
        (json!({"step": 0}), "vary.step"),
        (json!({"step": 0.5}), "vary.step"),
        (json!({"step": 1, "and": and(1)}), "vary.and.step"),
        (json!({"and": and(-1)}), "vary.and.step"),
        (json!({"watch": "exact.win_c"}), "vary.watch"),
        (json!({"watch": "exact"}), "vary.watch"),
        (json!({"form": 1}), "vary.form"),
    ] {
        let refusal =
            solve(&with(&duel(), json!({"vary": with(&sound, keys.clone())}))).unwrap_err();
        assert_eq!(refusal.field, field, "{keys}");
        assert_has_words(&refusal.reason);
    }
}
