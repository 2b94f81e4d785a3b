//! Sums the rest of a fight that regeneration keeps going for longer than a report can list.
//!
//! When a fighter heals faster than it is hurt on average, its wounds stop growing, and only a
//! long run of luck ends the fight. From then on each side wins the same share of the fights that
//! are left in every round, so the rest is a geometric series.

/// Rounds from one look at the fight to the next.
pub(super) const INTERVAL: usize = 64;

/// Wounds have stopped growing once their mean moves by less than this between two looks.
const STILL: f64 = 1e-6;

/// Each side's rate is steady once it moves by less than this share of both between two looks.
const STEADY: f64 = 1e-11;

/// A rate below this is too near the chances that are cut off to be trusted.
pub(super) const RAREST: f64 = 1e-280;

pub(super) struct Checkpoint {
    /// The share of the undecided fights that each side won in the last round.
    pub(super) rates: [f64; 2],
    /// The mean and the most damage on the target of each attempt, while it stands.
    pub(super) wounds: Vec<(f64, i32)>,
}

impl Checkpoint {
    /// The share of the undecided fights that end in each round from now on, if it has not moved
    /// since `then`.
    pub(super) fn steady_rate(&self, then: &Self) -> Option<f64> {
        let rate = self.rates[0] + self.rates[1];
        let mut wounds = then.wounds.iter().zip(&self.wounds);
        let is_steady = wounds.all(|(then, now)| (now.0 - then.0).abs() < STILL && now.1 <= then.1)
            && (0..2).all(|side| (self.rates[side] - then.rates[side]).abs() <= STEADY * rate);
        is_steady.then_some(rate)
    }
}
