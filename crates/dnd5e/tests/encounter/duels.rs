//! One member a side, against the exact duel.

#[path = "../duel/fighters.rs"]
#[expect(dead_code, reason = "the duel's tests use the rest")]
mod fighters;

use proptest::prelude::*;
use serde_json::{Value, json};

use self::fighters::{duels, plain, seasoned};
use crate::{
    common::{number, seeded, solve},
    fight, rolled,
};

const RUNS: f64 = 5_000.0;

fn agrees(duel: &Value) -> Result<(), TestCaseError> {
    let exact = solve(duel).unwrap_or_default()["exact"].clone();
    let by_round = |outcome: &Value, side: &str, round: usize| -> f64 {
        let wins = outcome["rounds_by_winner"][side].as_array().into_iter().flatten();
        wins.take(round).filter_map(Value::as_f64).sum()
    };
    prop_assume!(by_round(&exact, "a", 30) + by_round(&exact, "b", 30) > 0.9);
    let mut keys = json!({"first": "random", "simulations": RUNS});
    for key in ["first", "critical", "ties_hit"] {
        if let Some(value) = duel.get(key) {
            keys[key] = value.clone();
        }
    }
    let simulated = &fight(rolled(&json!([duel["a"]])), json!([duel["b"]]), keys)["simulated"];
    assert_eq!(number(simulated, "runs"), RUNS);
    for (side, round) in ["a", "b"].into_iter().flat_map(|side| [1, 2, 4, 100].map(|r| (side, r))) {
        let [got, want] = [simulated, &exact].map(|outcome| by_round(outcome, side, round));
        let reach = 5.0 * (want * (1.0 - want) / RUNS).abs().sqrt() + 4.0 / RUNS;
        prop_assert!((got - want).abs() <= reach, "{side} by round {round}: {got}, not {want}");
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(100) })]

    #[test]
    fn under_the_core_rules(duel in duels(plain())) {
        agrees(&duel)?;
    }

    #[test]
    fn under_the_table_rules(duel in duels(seasoned(14))) {
        agrees(&duel)?;
    }
}
