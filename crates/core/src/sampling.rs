//! Monte Carlo runs in numbered batches.
//!
//! Each batch has a generator of its own and is counted in integers, so the total is the same
//! whoever plays which batch, in whatever order.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use crate::Phrase;

/// A simulation, cut into batches of a few milliseconds each.
pub trait Sampler {
    fn batches(&self) -> u64;

    /// Plays one batch, and counts its outcomes into `tally`.
    fn play(&self, batch: u64, tally: &mut Tally);
}

/// The generator for one batch. It is named, as `SmallRng` differs between wasm and native.
pub fn generator(seed: u64, batch: u64) -> Xoshiro256PlusPlus {
    use rand::Rng;
    let stream = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
    Xoshiro256PlusPlus::seed_from_u64(stream ^ batch)
}

/// What some batches of a simulation have counted. It passes from a [`Share`](crate::Share)'s
/// player to [`Job::absorb`](crate::Job::absorb) within one release, and is otherwise opaque.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub(crate) batches: u64,
    tables: Vec<Vec<u64>>,
    /// The points of a `vary` that were worked out, each after its index.
    pub(crate) readings: Vec<(usize, Reading)>,
}

/// A report holds no NaN, so neither does a reading.
impl Eq for Tally {}

/// One figure of a report.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub(crate) figure: Option<f64>,
    pub(crate) interval: Option<Interval>,
    /// The figures that a `vary` reads beside it.
    pub(crate) also: [Option<f64>; MAX_ALSO],
}

pub(crate) const MAX_ALSO: usize = 3;

impl Tally {
    /// Adds `amount` to one bin of one table. The sampler decides what each table means.
    pub fn count(&mut self, table: usize, bin: usize, amount: u64) {
        if self.tables.len() <= table {
            self.tables.resize(table + 1, Vec::new());
        }
        let table = &mut self.tables[table];
        if table.len() <= bin {
            table.resize(bin + 1, 0);
        }
        table[bin] += amount;
    }

    /// A table's bins, as far as the last that was counted.
    pub fn table(&self, table: usize) -> &[u64] {
        self.tables.get(table).map_or(&[], Vec::as_slice)
    }

    pub fn bin(&self, table: usize, bin: usize) -> u64 {
        self.table(table).get(bin).copied().unwrap_or(0)
    }

    /// Adds what other batches of the same simulation have counted.
    pub fn add(&mut self, other: &Self) {
        self.batches += other.batches;
        self.readings.extend(&other.readings);
        for (table, bins) in other.tables.iter().enumerate() {
            for (bin, &amount) in bins.iter().enumerate() {
                self.count(table, bin, amount);
            }
        }
    }
}

/// The 95% confidence interval of a simulated chance.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// The interval of a chance that is known, and so has no width.
    pub fn exactly(chance: f64) -> Self {
        Self { low: chance, high: chance }
    }

    /// Wilson's interval, which keeps a width when every run goes the same way.
    ///
    /// Within three runs of either end it is too narrow, and there it takes the Poisson bound, as
    /// Brown, Cai and DasGupta advise.
    pub fn wilson(successes: u64, runs: u64) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        /// The mean at which a Poisson count reaches 0, 1, 2 or 3 one time in twenty.
        const POISSON: [f64; 4] = [0.0, 0.051_293, 0.355_362, 0.817_691];
        let n = runs.max(1) as f64;
        let low = |count: u64| {
            let k = count as f64;
            let reach = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt();
            let wilson = ((k + Z * Z / 2.0 - reach) / (n + Z * Z)).max(0.0);
            let poisson = usize::try_from(count).ok().and_then(|count| POISSON.get(count));
            poisson.map_or(wilson, |mean| wilson.min(mean / n))
        };
        Self { low: low(successes), high: 1.0 - low(runs - successes) }
    }

    /// The interval in words, without an end that is too near certainty to show.
    pub fn phrase(self) -> Phrase {
        let code = match (self.low < 0.001, self.high > 0.999) {
            (true, false) => "interval.below",
            (false, true) => "interval.above",
            _ => "interval.between",
        };
        Phrase::new(code).with("low", self.low.min(0.999)).with("high", self.high.max(0.001))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_all_go_one_way_give_a_bound_and_no_certainty() {
        let [none, all] = [0, 10_000].map(|wins| Interval::wilson(wins, 10_000).phrase());
        assert_eq!((none.code.as_str(), &none.args["high"]), ("interval.below", &0.001.into()));
        assert_eq!((all.code.as_str(), &all.args["low"]), ("interval.above", &0.999.into()));
    }

    #[test]
    fn one_loss_does_not_rule_out_a_chance_that_gives_one_in_ten_simulations() {
        assert!(Interval::wilson(9_999, 10_000).high > 1.0 - 1e-5);
        assert!(Interval::wilson(1, 10_000).low < 1e-5);
        assert_eq!(Interval::wilson(10_000, 10_000).high, 1.0);
    }

    #[test]
    fn wilson_matches_the_textbook_example() {
        let Interval { low, high } = Interval::wilson(81, 263);
        assert!((low - 0.2553).abs() < 5e-5 && (high - 0.3662).abs() < 5e-5);
    }
}
