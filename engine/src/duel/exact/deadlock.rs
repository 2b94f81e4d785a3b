//! Sees early that regeneration keeps a fight going for longer than a report can list.
//!
//! When a fighter heals faster than it is hurt on average, its wounds stop growing, and only a
//! long run of luck ends the fight. From then on the same share of fights ends in every round.

use super::{Attempt, MAX_ROUNDS, Solver, UNDECIDED};

/// Rounds from one look at the fight to the next.
const INTERVAL: usize = 64;

/// Wounds have stopped growing once their mean moves by less than this between two looks.
const STILL: f64 = 1e-6;

pub(super) struct Checkpoint {
    undecided: f64,
    /// The mean damage on the target of each attempt, while it stands.
    wounds: Vec<f64>,
}

impl Solver {
    pub(super) fn is_deadlocked(&mut self) -> bool {
        let round = self.wins[0].len();
        if round == 0 || !round.is_multiple_of(INTERVAL) {
            return false;
        }
        let attempts = self.fights.iter().flat_map(|fight| &fight.attempts);
        let Some(wounds) = attempts.map(Attempt::mean_wounds).collect() else {
            return false;
        };
        let now = Checkpoint { undecided: self.undecided, wounds };
        let deadlocked = self.checkpoint.as_ref().is_some_and(|then| {
            let decay = libm::log(then.undecided / now.undecided) / INTERVAL as f64;
            then.wounds.iter().zip(&now.wounds).all(|(then, now)| (now - then).abs() < STILL)
                && decay * (MAX_ROUNDS as f64) < libm::log(now.undecided / UNDECIDED)
        });
        self.checkpoint = Some(now);
        deadlocked
    }
}

impl Attempt {
    /// `None` for a steady attempt, whose target never heals.
    fn mean_wounds(&self) -> Option<f64> {
        let Self::Siege(siege) = self else { return None };
        let damage = siege.damage();
        Some(damage.mean() / damage.total().max(f64::MIN_POSITIVE))
    }
}
