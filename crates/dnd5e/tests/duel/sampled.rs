//! The simulators and the replay against the exact solver, the twin and each other.

use oddsmith_core::{Calculator, Status};
use oddsmith_dnd5e::duel::{Method, Outcome, Scenario};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    common::{DATA, seeded, solve, start},
    fighters::{duels, hindering, plain, seasoned, stalling},
    report, twin, with,
};

/// Five standard errors, and a few runs more for chances too small for the normal curve.
#[track_caller]
fn assert_within_error(sampled: f64, exact: f64, runs: u64) {
    let runs = runs as f64;
    let error = 5.0 * (exact * (1.0 - exact) / runs).abs().sqrt() + 4.0 / runs;
    assert!((sampled - exact).abs() <= error, "sampled {sampled}, exact {exact}, {runs} runs");
}

/// The exact outcome, if nearly every fight is over, or known to be endless, in so many rounds.
fn brief(scenario: &Value, rounds: usize) -> Option<Outcome> {
    let exact = report(scenario).ok()?.exact;
    (exact.rounds_pmf.iter().skip(rounds).sum::<f64>() + exact.unlisted < 1e-6).then_some(exact)
}

fn simulator_agrees(scenario: &Value, seed: u32) -> Result<(), TestCaseError> {
    const RUNS: u64 = 20_000;
    prop_assume!(brief(scenario, 300).is_some());
    let report = report(&with(scenario, json!({"simulations": RUNS, "seed": seed}))).unwrap();
    let (exact, simulated) = (report.exact, report.simulated.unwrap());
    assert_eq!(simulated.runs, Some(RUNS));
    assert_within_error(simulated.endless, exact.endless, RUNS);
    assert_within_error(simulated.win_a, exact.win_a, RUNS);
    assert_within_error(simulated.win_b, exact.win_b, RUNS);
    for round in [1, 2, 3, 5, 8, 13, 21] {
        let by_then = |wins: &[f64]| wins.iter().take(round).sum();
        let (got, want) = (&simulated.rounds_by_winner, &exact.rounds_by_winner);
        assert_within_error(by_then(&got.a), by_then(&want.a), RUNS);
        assert_within_error(by_then(&got.b), by_then(&want.b), RUNS);
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn simulated_core_rules(scenario in duels(plain()), seed: u32) {
        simulator_agrees(&scenario, seed)?;
    }

    #[test]
    fn simulated_table_rules(scenario in duels(seasoned(25)), seed: u32) {
        simulator_agrees(&scenario, seed)?;
    }

    #[test]
    fn simulated_endless_fights(scenario in duels(stalling()), seed: u32) {
        simulator_agrees(&scenario, seed)?;
    }
}

/// The outcome with every die rolled. A heal that has no uses changes nothing but the method.
fn rolled(scenario: &Value, runs: u64) -> Outcome {
    let a = with(&scenario["a"], json!({"heals": [{"uses": 0}]}));
    let report = report(&with(scenario, json!({"a": a, "simulations": runs}))).unwrap();
    assert_eq!(report.method, Method::Simulated);
    report.simulated.unwrap()
}

/// The scenario with at most one action a side, which is clearly better than the attacks. The
/// combat engine weighs them by rough means, so it may settle a close call the other way.
fn without_close_calls(mut scenario: Value) -> Value {
    for side in ["a", "b"] {
        let mut action = scenario[side]["actions"][0].clone();
        let Some(damage) = action["damage"].as_str() else { continue };
        action["damage"] = json!(format!("{damage} +7"));
        let mut figures = |actions: Value| {
            scenario[side]["actions"] = actions;
            json!(report(&scenario).ok())["fighters"][side].clone()
        };
        let of_attacks = figures(json!([]))["damage_per_turn"].as_f64();
        let of_action = figures(json!([action]))["actions"][0]["damage_per_use"].as_f64();
        if of_action < of_attacks.map(|mean| 1.3 * mean + 1.0) {
            scenario[side]["actions"] = json!([]);
        }
    }
    scenario
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_fast_simulator_agrees_with_real_dice(scenario in duels(seasoned(25)).prop_map(without_close_calls)) {
        const RUNS: u64 = 5_000;
        prop_assume!(brief(&scenario, 40).is_some_and(|exact| exact.endless == 0.0));
        // With so many more runs, the fast simulator's own error is small beside the other's.
        let fast = report(&with(&scenario, json!({"simulations": 20 * RUNS}))).unwrap();
        let (fast, rolled) = (fast.simulated.unwrap(), rolled(&scenario, RUNS));
        for round in [1, 2, 3, 5, 8, 40] {
            let by_then = |wins: &[f64]| wins.iter().take(round).sum();
            let (got, want) = (&rolled.rounds_by_winner, &fast.rounds_by_winner);
            assert_within_error(by_then(&got.a), by_then(&want.a), RUNS);
            assert_within_error(by_then(&got.b), by_then(&want.b), RUNS);
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn sap_and_topple_agree_with_the_twin(scenario in duels(hindering())) {
        const RUNS: u64 = 20_000;
        let (walk, rolled) = (twin::walk(&scenario), rolled(&scenario, RUNS));
        for round in [2, 4, 8, 100] {
            let by_then = |wins: &[f64]| wins.iter().take(round).sum();
            assert_within_error(by_then(&rolled.rounds_by_winner.a), by_then(&walk.wins[0]), RUNS);
            assert_within_error(by_then(&rolled.rounds_by_winner.b), by_then(&walk.wins[1]), RUNS);
        }
    }

    #[test]
    fn replays_end_as_the_exact_answer_says(
        scenario in prop_oneof![3 => duels(seasoned(10)), 1 => duels(stalling())],
    ) {
        const SEEDS: u64 = 200;
        let exact = brief(&scenario, 15);
        prop_assume!(exact.is_some());
        let exact = exact.unwrap();
        let endings: Vec<_> = (0..SEEDS).map(|seed| {
            let replayed = report(&with(&scenario, json!({"replay": true, "seed": seed})));
            replayed.unwrap().replay.unwrap().pop().unwrap()
        }).collect();
        let share = |count: usize| count as f64 / SEEDS as f64;
        let a_wins = endings.iter().filter(|last| last.hp.b == 0).count();
        let b_wins = endings.iter().filter(|last| last.hp.a == 0).count();
        let endless = endings.iter().filter(|last| last.text.code == "duel.replay.endless").count();
        assert_within_error(share(a_wins), exact.win_a, SEEDS);
        assert_within_error(share(b_wins), exact.win_b, SEEDS);
        assert_within_error(share(endless), exact.endless, SEEDS);
        for round in 1..=4 {
            let won = endings.iter().filter(|last| last.hp.a == 0 || last.hp.b == 0);
            let over = won.filter(|last| last.round <= round);
            let want = exact.rounds_pmf.iter().take(round as usize).sum();
            assert_within_error(share(over.count()), want, SEEDS);
        }
    }
}

fn ogre_against(foe: &str, simulations: u64) -> Value {
    let (a, b) = (json!({"monster": "ogre"}), json!({ "monster": foe }));
    json!({"calc": "duel", "a": a, "b": b, "simulations": simulations})
}

#[test]
fn the_report_is_the_same_however_the_simulation_is_split() {
    // The first takes the simulator's fast path, and the second its general one.
    for document in [ogre_against("polar-bear", 2_000_003), ogre_against("hell-hound", 2_000_003)] {
        let scenario = Scenario::read(&document).unwrap();
        let alone = solve(&document).unwrap();
        for (helpers, head_start) in [(1, 0), (6, 3)] {
            let mut job = start(&document).unwrap();
            while job.report().is_none() {
                job.step().unwrap();
            }
            (0..head_start).for_each(|_| _ = job.step().unwrap());
            let shares = job.delegate(helpers);
            assert_eq!(shares.len(), helpers);
            while job.step().unwrap() == Status::Working {}
            assert_eq!(job.step().unwrap(), Status::Waiting);
            for share in shares.into_iter().rev() {
                share.play(&scenario, &DATA).unwrap().for_each(|tally| job.absorb(&tally));
            }
            assert_eq!(json!(job.finish().unwrap()), alone);
        }
    }
}

#[test]
fn the_interval_holds_the_exact_chance_nineteen_times_in_twenty() {
    const SEEDS: u64 = 2_000;
    let scenario = ogre_against("polar-bear", 500);
    let holds = (0..SEEDS).filter(|seed| {
        let report = report(&with(&scenario, json!({ "seed": seed }))).unwrap();
        let interval = report.simulated.unwrap().interval.unwrap().a;
        (interval.low..=interval.high).contains(&report.exact.win_a)
    });
    assert_within_error(holds.count() as f64 / SEEDS as f64, 0.95, SEEDS);
}
