//! Fights at the limits get an answer or a refusal. Steps are counted here, and timed in the bench.

use oddsmith_core::{Refusal, Status};
use serde_json::{Value, json};

use crate::{
    common::{assert_close, number, start},
    with,
};

/// The report or the refusal, and the number of steps that it took.
fn mirror(fighter: Value, keys: Value) -> (Result<Value, Refusal>, usize) {
    let scenario = json!({"calc": "duel", "a": fighter, "b": fighter, "simulations": 20});
    let mut job = start(&with(&scenario, keys)).unwrap();
    let mut steps = 1;
    loop {
        match job.step() {
            Ok(Status::Working) => assert!((0.0..=1.0).contains(&job.progress())),
            Ok(_) => return (Ok(json!(job.report())), steps),
            Err(refusal) => return (Err(refusal), steps),
        }
        steps += 1;
    }
}

fn giant(count: u32, damage: &str) -> Value {
    json!({"hp": 10_000, "attacks": [{"count": count, "to_hit": 5, "damage": damage}]})
}

fn riders(damage: &str) -> Value {
    json!({ "riders": ([20, 13, 7].map(|uses| json!({"damage": damage, "uses": uses}))) })
}

#[test]
fn the_largest_figures_get_an_answer() {
    let spells = json!({"actions": [{"damage": "20d20", "uses": 20}], "legendary_resistance": 20});
    for fighter in [
        giant(1, "1d4"),
        giant(50, "1d8+3"),
        giant(50, "200d1000"),
        giant(1, "100000"),
        with(&giant(50, "8d1000"), json!({"ac": 100})),
        with(&giant(2, "1d8+3"), riders("2d8")),
        with(&giant(4, "4d8"), spells),
    ] {
        let (answer, _) = mirror(fighter.clone(), json!({"replay": true}));
        let report = answer.unwrap_or_else(|refusal| panic!("{fighter}: {refusal:?}"));
        assert_close(number(&report, "exact.win_a"), 0.5);
        assert_close(number(&report, "exact.win_b"), 0.5);
        assert_eq!(report["simulated"]["runs"], 20);
    }
}

#[test]
fn a_hopelessly_long_fight_is_refused_in_the_first_step() {
    let needs_a_twenty = with(&giant(1, "1"), json!({"ac": 100}));
    let (answer, steps) = mirror(needs_a_twenty, json!({}));
    assert_eq!((answer.unwrap_err().reason.code.as_str(), steps), ("duel.refusal.rounds", 1));
}

#[test]
fn a_regenerator_that_is_slowly_worn_down_is_not_taken_for_a_deadlock() {
    // Nineteen hits in twenty deal 19 a round on average, against 18 healed.
    let fighter = json!({
        "hp": 1_000,
        "regeneration": {"hp": 18},
        "attacks": [{"to_hit": 20, "damage": "20"}],
    });
    let report = mirror(fighter, json!({})).0.unwrap();
    assert!((800.0..1_000.0).contains(&number(&report, "exact.rounds_mean")));
}

#[test]
fn too_much_arithmetic_is_simulated_after_few_steps() {
    let spell = |dice| json!({"damage": format!("{dice}d6"), "uses": 20, "recharge": 5});
    let spells = json!({"hp": 500, "actions": ([8, 9, 10, 11, 12, 13].map(spell))});
    for fighter in [with(&giant(50, "200d1000"), riders("200d1000")), spells] {
        let (answer, steps) = mirror(fighter, json!({}));
        let report = answer.unwrap();
        assert_eq!(
            (&report["method"], &report["exact"]["runs"]),
            (&json!("simulated"), &json!(20))
        );
        assert_eq!(report["exact"], report["simulated"]);
        assert!(steps < 40, "{steps} steps");
    }
}

#[test]
fn too_many_long_simulations_are_refused_at_their_field() {
    let (answer, _) = mirror(giant(1, "1d20"), json!({"simulations": 1_000_000_000}));
    assert_eq!(answer.unwrap_err().field, "simulations");
}

#[test]
fn the_insights_of_a_long_fight_come_in_many_steps() {
    let fighter = json!({"hp": 2_000, "attacks": [{"damage": "2d8"}], "riders": [{"damage": "1"}]});
    let (_, without) = mirror(fighter.clone(), json!({}));
    let (report, steps) = mirror(fighter, json!({"insights": true}));
    assert!(report.unwrap()["insights"].is_object());
    // Thirteen more fights are solved, each in about as many steps as the first.
    assert!(without > 3 && steps > 8 * without, "{without} and {steps} steps");
}
