//! The simulator and the replay against the exact solver.

use oddsmith_engine::{Scenario, Status, duel::Outcome};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    common::{DATA, seeded, solve, start},
    fighters::{duels, plain, seasoned, stalling},
    report, with,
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

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn replays_end_as_the_exact_answer_says(
        scenario in prop_oneof![3 => duels(seasoned(10)), 1 => duels(stalling())],
    ) {
        const SEEDS: u64 = 600;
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
        let scenario = Scenario::from_document(&document).unwrap();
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
