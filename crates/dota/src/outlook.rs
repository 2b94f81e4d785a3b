//! The best build for other amounts of gold: the curve, and what is worth saving for.

use crate::{
    question::Shopping,
    solver::{Problem, Ranked, Search},
};

pub(crate) const SAVING_MINUTES: [u8; 3] = [1, 3, 5];
const CURVE_POINTS: u32 = 24;
/// How many of the answers for other gold a search starts from.
const HINTS: usize = 3;

impl Shopping {
    pub(crate) fn gold_after(&self, minutes: u8) -> f64 {
        self.gold + self.gpm * f64::from(minutes)
    }

    pub(crate) fn saving_golds(&self) -> Vec<f64> {
        SAVING_MINUTES
            .iter()
            .filter(|_| self.saving)
            .map(|&minutes| self.gold_after(minutes))
            .collect()
    }

    /// Round steps from 0 to well past the gold at hand, and that gold itself. No build costs more
    /// than the last of the widest steps.
    pub(crate) fn curve_golds(&self) -> Vec<f64> {
        if !self.curve {
            return Vec::new();
        }
        let step = (libm::ceil(1.5 * self.gold / f64::from(CURVE_POINTS) / 250.0) * 250.0)
            .clamp(250.0, 2250.0);
        let mut golds: Vec<f64> = (0..=CURVE_POINTS).map(|point| f64::from(point) * step).collect();
        golds.push(self.gold);
        golds.sort_by(f64::total_cmp);
        golds.dedup();
        golds
    }
}

/// Proves the best build for each of some budgets, from the largest down.
pub(crate) struct Sweep {
    /// Ascending.
    waiting: Vec<u32>,
    search: Option<Search>,
    /// Each budget that is done, with its best build if any is legal.
    found: Vec<(u32, Option<Ranked>)>,
}

impl Sweep {
    /// `known` is a budget whose best build is proven already.
    pub(crate) fn new(known: (u32, Option<Ranked>)) -> Self {
        Self { waiting: Vec::new(), search: None, found: vec![known] }
    }

    pub(crate) fn add(&mut self, budgets: impl Iterator<Item = u32>) {
        self.waiting.extend(budgets);
        self.waiting.sort_unstable();
    }

    pub(crate) fn progress(&self) -> f64 {
        1.0 - self.waiting.len() as f64 / f64::from(CURVE_POINTS + 2)
    }

    /// The best build for a budget, if it is known: that for more gold, when it costs no more.
    pub(crate) fn best(&self, budget: u32) -> Option<Option<&Ranked>> {
        let richer = self.found.iter().filter(|(gold, _)| *gold >= budget);
        richer
            .map(|(_, best)| best.as_ref())
            .find(|best| best.is_none_or(|best| best.price <= budget))
    }

    /// Gives whether there is more to do.
    pub(crate) fn step(&mut self, problem: &Problem) -> bool {
        let Some(&budget) = self.waiting.last() else { return false };
        if self.best(budget).is_some() {
            self.waiting.pop();
        } else if let Some(search) = &mut self.search {
            search.step(problem);
            if search.is_proven() {
                self.found.push((budget, search.listed().first().cloned()));
                self.search = None;
            }
        } else {
            let known =
                self.found.iter().filter_map(|(_, best)| Some(best.as_ref()?.picks.clone()));
            let latest: Vec<_> = known.rev().take(HINTS).collect();
            self.search = Some(Search::new(problem, budget, 1, &latest));
        }
        true
    }
}
