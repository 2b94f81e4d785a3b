//! Sums the rest of a fight that regeneration keeps going for longer than a report can list.
//!
//! When a fighter heals faster than it is hurt on average, its wounds stop growing, and only a
//! long run of luck ends the fight. From then on each side wins the same share of the fights that
//! are left in every round, so the rest is a geometric series.

use super::{Attempt, MAX_ROUNDS, Solver, UNDECIDED, Unsolved};

/// Rounds from one look at the fight to the next.
const INTERVAL: usize = 64;

/// Wounds have stopped growing once their mean moves by less than this between two looks.
const STILL: f64 = 1e-6;

/// Each side's rate is steady once it moves by less than this share of both between two looks.
const STEADY: f64 = 1e-11;

/// A rate below this is too near the chances that a siege cuts off to be trusted.
const RAREST: f64 = 1e-280;

pub(super) struct Checkpoint {
    /// The share of the undecided fights that each side won in the last round.
    rates: [f64; 2],
    /// The mean and the most damage on the target of each attempt, while it stands.
    wounds: Vec<(f64, i32)>,
}

impl Solver {
    /// The share of the undecided fights that end in each round from now on, if it is steady and
    /// too small for a report to list them all. The last round began with `open` undecided.
    pub(super) fn deadlock(&mut self, open: f64) -> Result<Option<f64>, Unsolved> {
        let rounds = self.wins[0].len();
        if !rounds.is_multiple_of(INTERVAL) {
            return Ok(None);
        }
        let attempts = self.fights.iter().flat_map(|fight| &fight.attempts);
        let Some(wounds) = attempts.map(Attempt::wounds).collect() else {
            return Ok(None);
        };
        let now =
            Checkpoint { rates: [0, 1].map(|side| self.wins[side][rounds - 1] / open), wounds };
        let rate = now.rates[0] + now.rates[1];
        let is_steady = self.checkpoint.as_ref().is_some_and(|then| {
            let mut wounds = then.wounds.iter().zip(&now.wounds);
            wounds.all(|(then, now)| (now.0 - then.0).abs() < STILL && now.1 <= then.1)
                && (0..2).all(|side| (now.rates[side] - then.rates[side]).abs() <= STEADY * rate)
        });
        self.checkpoint = Some(now);
        if is_steady && rate < RAREST {
            return Err(Unsolved::TooManyRounds);
        }
        let outlasts = rate * ((MAX_ROUNDS - rounds) as f64) < libm::log(open / UNDECIDED);
        Ok((is_steady && outlasts).then_some(rate))
    }
}

impl Attempt {
    /// `None` for a steady attempt, whose target never heals.
    fn wounds(&self) -> Option<(f64, i32)> {
        let Self::Siege(siege) = self else { return None };
        let damage = siege.magnified_damage();
        Some((damage.mean() / damage.total().max(f64::MIN_POSITIVE), damage.max()))
    }
}
