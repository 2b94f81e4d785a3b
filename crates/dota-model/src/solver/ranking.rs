//! The best builds found so far.

use std::cmp::Ordering;

use oddsmith_core::Sort;

use super::{problem::Problem, program::Scratch};

/// Scores that differ by less than this share of themselves are equal.
pub const SAME_SCORE: f64 = 1e-12;

#[derive(Debug, Clone)]
pub struct Ranked {
    /// Sorted choices.
    pub picks: Vec<usize>,
    pub price: u32,
    score: f64,
    purchase: Vec<usize>,
}

/// What a build must reach to be listed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cutoff {
    pub score: f64,
    pub price: u32,
}

impl Cutoff {
    pub const NONE: Self = Self { score: f64::NEG_INFINITY, price: u32::MAX };

    pub fn is_above(self, other: Self) -> bool {
        self.score > other.score || (self.score == other.score && self.price < other.price)
    }

    pub fn is_beaten_by(self, score: f64) -> bool {
        score > self.score * (1.0 + 1e-9) || to_12_digits(score) > self.score
    }

    /// Whether a score is too low whatever the price. Rounding errors get the benefit of the doubt.
    pub fn rejects(self, score: f64) -> bool {
        score < self.score * (1.0 - 1e-9)
    }
}

impl Ranked {
    pub fn score(&self) -> f64 {
        self.score
    }

    fn order(&self, other: &Self) -> Ordering {
        let by_score = other.score.total_cmp(&self.score);
        by_score.then_with(|| self.tie_break().cmp(&other.tie_break()))
    }

    fn tie_break(&self) -> impl Ord {
        (self.price, &self.purchase, self.picks.len(), &self.picks)
    }

    /// Whether `other` buys all that this one does, for no better score.
    fn outdoes(&self, other: &Self) -> bool {
        if self.purchase == other.purchase {
            return self.order(other).is_le();
        }
        is_as_good(self.score, other.score) && self.is_part_of(&other.purchase)
    }

    fn is_part_of(&self, purchase: &[usize]) -> bool {
        let mut rest = purchase.iter();
        self.purchase.iter().all(|item| rest.any(|held| held == item))
    }
}

fn is_as_good(score: f64, other: f64) -> bool {
    score >= other * (1.0 - SAME_SCORE)
}

pub fn to_12_digits(score: f64) -> f64 {
    if score < 1e-200 {
        return 0.0;
    }
    let unit = libm::exp10(libm::floor(libm::log10(score)) - 11.0);
    libm::round(score / unit) * unit
}

pub struct Ranking {
    top: usize,
    gold: u32,
    /// Best first, and none outdone by another. Those past `top` stay, to fill a place that opens.
    builds: Vec<Ranked>,
}

impl Ranking {
    pub fn new(top: usize, gold: u32) -> Self {
        Self { top, gold, builds: Vec::new() }
    }

    pub fn listed(&self) -> &[Ranked] {
        &self.builds[..self.top.min(self.builds.len())]
    }

    pub fn cutoff(&self) -> Cutoff {
        let last = self.builds.get(self.top - 1);
        last.map_or(Cutoff::NONE, |build| Cutoff { score: build.score, price: build.price })
    }

    /// The cutoff for the builds that buy at least `purchase`: they must also beat any part of it.
    pub fn cutoff_beyond(&self, purchase: &[usize]) -> Cutoff {
        let part = self.listed().iter().find(|build| build.is_part_of(purchase));
        part.map_or(self.cutoff(), |part| Cutoff { score: part.score, price: part.price })
    }

    /// Considers a build, or a part of it that does as well.
    pub fn offer(&mut self, problem: &Problem, picks: &[usize], scratch: &mut Scratch) {
        let mut picks = picks.to_vec();
        picks.order();
        let outcome = problem.evaluate(&picks, scratch);
        if outcome.shortfall > 0.0 || self.cutoff().rejects(outcome.score) {
            return;
        }
        let (price, purchase) = (problem.price(&picks), problem.purchase(&picks));
        let build = Ranked { picks, price, score: to_12_digits(outcome.score), purchase };
        if price > self.gold || self.builds.iter().any(|known| known.outdoes(&build)) {
            return;
        }
        let leaner = problem.without_one(&build.picks).find(|fewer| {
            let without = problem.evaluate(fewer, scratch);
            without.shortfall == 0.0
                && is_as_good(without.score, outcome.score)
                && problem.price(fewer) <= self.gold
        });
        match leaner {
            Some(fewer) => self.offer(problem, &fewer, scratch),
            None if self.cutoff().is_above(Cutoff { score: build.score, price }) => {}
            None => self.insert(build),
        }
    }

    fn insert(&mut self, build: Ranked) {
        self.builds.retain(|known| !build.outdoes(known));
        let at = self.builds.partition_point(|known| known.order(&build).is_lt());
        self.builds.insert(at, build);
    }
}
