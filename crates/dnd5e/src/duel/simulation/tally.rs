//! How simulated fights are counted.

use oddsmith_core::{Interval, Tally};

use crate::duel::report::{Outcome, Tail};

/// The tally's tables 0 and 1 count each side's wins by round. This one counts endless fights.
pub(super) const ENDLESS: usize = 2;

/// The outcome of the fights that `tally` has counted, if it has counted any.
pub(in crate::duel) fn outcome(tally: &Tally) -> Option<Outcome> {
    let [a, b, endless] = [0, 1, ENDLESS].map(|table| tally.table(table).iter().sum::<u64>());
    let runs = Some(a + b + endless).filter(|&runs| runs > 0)?;
    let share = |count: u64| count as f64 / runs as f64;
    let rounds = tally.table(0).len().max(tally.table(1).len());
    let wins = [0, 1].map(|side| (0..rounds).map(|round| share(tally.bin(side, round))).collect());
    Some(Outcome {
        win_a: share(a),
        win_b: share(b),
        runs: Some(runs),
        interval: Some([a, b].map(|wins| Interval::wilson(wins, runs)).into()),
        ..Outcome::new(wins, Tail::default(), share(endless))
    })
}
