//! Tests that need the duel's insides. The rest are in `tests/`.

use serde_json::{Value, json};

use super::*;

pub(super) fn duel(document: Value) -> Duel {
    let scenario = reader::scenario(&document).unwrap();
    Duel::new(&scenario, |_, given| Ok(given.clone())).unwrap()
}

#[test]
fn the_short_cut_for_steady_fighters_changes_nothing() {
    let duel = duel(json!({
        "a": {"hp": 60, "ac": 24, "first_hit": "2d6", "attacks": [{"count": 2, "damage": "1d8-2"}]},
        "b": {"hp": 45, "ac": 19, "attacks": [{"to_hit": 2, "damage": "3d12"}]},
    }));
    let budget = &mut { Budget::PATIENT };
    let quick = solve(&duel, budget).unwrap().exact;
    let mut solver = Solver::keeping_wounds(&duel, budget).unwrap();
    solver.advance(u64::MAX, budget).unwrap();
    let plain = solver.outcome();

    assert!(solver.plans().iter().all(plan::Plan::is_steady));
    assert_eq!(quick.rounds_pmf.len(), plain.rounds_pmf.len());
    for (quick, plain) in quick.rounds_by_winner.a.iter().zip(&plain.rounds_by_winner.a) {
        assert!((quick - plain).abs() < 1e-15);
    }
}
