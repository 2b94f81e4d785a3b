//! Multi-start local search, which proves nothing: it scales a mix of units until it just wins,
//! then trades units of one kind for another while that lowers the cost.

use oddsmith_core::{Sort, sampling::generator};
use rand::{RngExt, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    available::{Available, heads},
    evaluator::{Candidate, Evaluator, MOVES_STREAM},
};
use crate::scenario::Measure;

/// How many trades in a row may fail, for each stack, before a descent ends.
const BRIEF: usize = 12;
const PATIENT: usize = 500;

/// More starts than this find nothing new among a few stacks.
const MAX_STARTS: usize = 300;

/// How many of the best starts get a patient descent.
const BEST_STARTS: usize = 6;

pub(super) struct LocalSearch<'a> {
    available: &'a Available,
    /// The stacks of which there are any to take.
    choices: Vec<usize>,
    rng: Xoshiro256PlusPlus,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(available: &'a Available, seed: u64) -> Self {
        let choices =
            (0..available.stacks.len()).filter(|&i| available.stacks[i].most > 0).collect();
        Self { available, choices, rng: generator(seed, MOVES_STREAM) }
    }

    /// The best army found from many starts.
    pub(super) async fn explore(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        budget: u64,
    ) -> Option<Candidate> {
        let allies_alone = evaluator.admit(&vec![0; self.available.stacks.len()], None).await;
        if allies_alone.is_some() || self.choices.is_empty() {
            return allies_alone;
        }
        let halfway = evaluator.spent() + budget / 2;
        let mut finds = Vec::new();
        for start in 0..MAX_STARTS {
            let mix = self.mix(start);
            if let Some(fitted) = self.fit(evaluator, &mix).await {
                finds.push(self.descend(evaluator, fitted, BRIEF, budget / 40).await);
            }
            if evaluator.spent() > halfway {
                break;
            }
        }
        finds.order_by(by_cost);
        finds.dedup_by(|a, b| a.counts == b.counts);
        let mut improved = Vec::new();
        for find in finds.into_iter().take(BEST_STARTS) {
            improved.push(
                self.descend(evaluator, find, PATIENT, budget / 2 / BEST_STARTS as u64).await,
            );
        }
        improved.into_iter().min_by(by_cost)
    }

    /// The best army found near one that passed an easier test.
    pub(super) async fn refine(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        near: Option<Candidate>,
        budget: u64,
    ) -> Option<Candidate> {
        /// A trace of every other unit joins in once the army's own have run out.
        const TRACE: f64 = 1e-4;
        let Some(near) = near else {
            return self.explore(evaluator, budget).await;
        };
        let own = near.counts.iter().map(|&count| f64::from(count));
        let mix: Vec<f64> = own.map(|count| count.max(TRACE)).collect();
        match self.fit(evaluator, &mix).await {
            Some(fitted) => Some(self.descend(evaluator, fitted, PATIENT, budget).await),
            None => self.explore(evaluator, budget).await,
        }
    }

    /// All the units, then each stack alone, then mixes at random.
    fn mix(&mut self, start: usize) -> Vec<f64> {
        let mut mix = vec![0.0; self.available.stacks.len()];
        let all_of = |i: usize| f64::from(self.available.stacks[i].most);
        if start == 0 {
            self.choices.iter().for_each(|&i| mix[i] = all_of(i));
        } else if let Some(&only) = self.choices.get(start - 1) {
            mix[only] = all_of(only);
        } else {
            for _ in 0..2 + self.rng.random_range(0..2 * self.choices.len()) {
                let i = self.pick();
                mix[i] = all_of(i) * self.rng.random::<f64>();
            }
        }
        mix
    }

    /// The cheapest winner that bisection meets among the multiples of `mix`.
    async fn fit(&self, evaluator: &mut Evaluator<'_>, mix: &[f64]) -> Option<Candidate> {
        let army = |scale| self.available.scaled(mix, scale);
        let (mut low, mut high, mut growth) = (0.0, 1.0, 1.0 / 256.0);
        let mut best = loop {
            match evaluator.admit(&army(high), None).await {
                Some(winner) => break winner,
                None if army(high) == army(f64::MAX) => return None,
                None => (low, high, growth) = (high, high * (1.0 + growth), growth * 2.0),
            }
        };
        // Stacks that grow at the same scale keep the ends more than a head apart for ever.
        while evaluator.goal.asked.by == Measure::Army
            && heads(&army(high)) - heads(&army(low)) > 1
            && high - low > high * 1e-4
        {
            let middle = f64::midpoint(low, high);
            let counts = army(middle);
            if counts == best.counts {
                high = middle;
            } else if let Some(cheaper) = evaluator.admit(&counts, Some(&best)).await {
                (best, high) = (cheaper, middle);
            } else {
                low = middle;
            }
        }
        Some(best)
    }

    /// Trades at random while that helps. A trade that helped is made again, twice as large.
    async fn descend(
        &mut self,
        evaluator: &mut Evaluator<'_>,
        mut best: Candidate,
        patience: usize,
        budget: u64,
    ) -> Candidate {
        let deadline = evaluator.spent() + budget;
        let mut failures = 0;
        while failures < patience * self.choices.len() && evaluator.spent() < deadline {
            let mut counts = self.trade(&best);
            failures += 1;
            while let Some(cheaper) = evaluator.admit(&counts, Some(&best)).await {
                counts = self.further(&best.counts, &cheaper.counts);
                (best, failures) = (cheaper, 0);
            }
        }
        best
    }

    /// An army near `from`: a few stacks change, by anything from one unit to the whole army.
    fn trade(&mut self, from: &Candidate) -> Vec<u32> {
        let mut counts = from.counts.clone();
        let octaves = heads(&counts).max(1).ilog2() as usize + 2;
        let size = (1u64 << self.rng.random_range(0..octaves)) as f64;
        for _ in 0..=self.rng.random_range(0..3) {
            let i = self.pick();
            let change = (2.0 * self.rng.random::<f64>() - 1.0) * (size + 0.5);
            counts[i] = self.bounded(i, f64::from(counts[i]) + change + 0.5);
        }
        // Where only a cheaper army can be better, other stacks pay for what was added.
        if from.cost.losses == 0.0 {
            for _ in 0..self.choices.len() {
                let excess = self.available.price(&counts) - from.cost.price;
                let payer = self.pick();
                let price = self.available.stacks[payer].price;
                if price > 0.0 && counts[payer] == from.counts[payer] {
                    counts[payer] =
                        self.bounded(payer, f64::from(counts[payer]) - excess / price - 1e-6);
                    if self.available.price(&counts) < from.cost.price {
                        break;
                    }
                }
            }
        }
        counts
    }

    fn further(&self, from: &[u32], to: &[u32]) -> Vec<u32> {
        let beyond = |i: usize| 3.0 * f64::from(to[i]) - 2.0 * f64::from(from[i]);
        (0..to.len()).map(|i| self.bounded(i, beyond(i))).collect()
    }

    /// `count` rounded down to what stack `i` can send.
    fn bounded(&self, i: usize, count: f64) -> u32 {
        (count as u32).min(self.available.stacks[i].most)
    }

    fn pick(&mut self) -> usize {
        *self.choices.choose(&mut self.rng).expect("a search has a stack to choose")
    }
}

fn by_cost(a: &Candidate, b: &Candidate) -> std::cmp::Ordering {
    a.cost.partial_cmp(&b.cost).expect("a cost is never NaN")
}
