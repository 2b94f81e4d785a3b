//! The best build for other amounts of gold: the curve, and what is worth saving for.

use oddsmith_core::Sort;

use crate::{
    Figure,
    model::Pick,
    optimizer::Optimizer,
    question::{Constraints, Question, Shopping},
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
        golds.order_by(f64::total_cmp);
        golds.dedup();
        golds
    }
}

/// The best build for some gold.
#[derive(Clone)]
pub(crate) struct Best {
    pub picks: Vec<Pick>,
    /// The measures that this gold cannot lift above 0.
    pub dropped: Vec<Figure>,
    /// The least budget that it is the answer for.
    least_budget: u32,
}

/// Asks the question again for each of some amounts of gold, from the largest down.
pub(crate) struct Sweep {
    optimizer: Optimizer,
    is_started: bool,
    /// Ascending.
    waiting: Vec<f64>,
    /// Each budget that is done, with its best build if any is legal.
    found: Vec<(u32, Option<Best>)>,
}

impl Sweep {
    /// Goes on from an optimizer that has answered the question.
    pub(crate) fn new(question: &Question, optimizer: Optimizer) -> Self {
        let mut sweep =
            Self { optimizer, is_started: false, waiting: Vec::new(), found: Vec::new() };
        sweep.record(question.shopping.budget(question.shopping.gold));
        sweep
    }

    pub(crate) fn add(&mut self, golds: Vec<f64>) {
        self.waiting.extend(golds);
        self.waiting.order_by(f64::total_cmp);
    }

    pub(crate) fn progress(&self) -> f64 {
        1.0 - self.waiting.len() as f64 / f64::from(CURVE_POINTS + 2)
    }

    /// The best build for a budget, if it is known: that for more gold, when it costs no more.
    pub(crate) fn best(&self, budget: u32) -> Option<Option<&Best>> {
        let richer = self.found.iter().filter(|(gold, _)| *gold >= budget);
        richer
            .map(|(_, best)| best.as_ref())
            .find(|best| best.is_none_or(|best| best.least_budget <= budget))
    }

    /// Gives whether there is more to do.
    pub(crate) fn step(&mut self, question: &Question, constraints: &Constraints) -> bool {
        let Some(&gold) = self.waiting.last() else { return false };
        let budget = question.shopping.budget(gold);
        if self.best(budget).is_some() {
            (self.is_started, _) = (false, self.waiting.pop());
            return true;
        }
        let stepped = if self.is_started {
            self.optimizer.step(question, constraints)
        } else {
            let known =
                self.found.iter().filter_map(|(_, best)| Some(best.as_ref()?.picks.clone()));
            self.optimizer.hints = known.rev().take(HINTS).collect();
            self.is_started = true;
            self.optimizer.start(question, constraints, gold, 1).map(|()| false)
        };
        match stepped {
            Ok(false) => {}
            Ok(true) => self.record(budget),
            // With this gold the question is refused: no build is legal.
            Err(_) => self.found.push((budget, None)),
        }
        true
    }

    fn record(&mut self, budget: u32) {
        let best = self.optimizer.search().and_then(|search| search.listed().first());
        // Where the measures cannot be lifted together, less gold may drop one and score more.
        let least_budget = best.filter(|best| best.score() > 0.0).map_or(budget, |best| best.price);
        let dropped = self.optimizer.dropped.clone();
        let picks = self.optimizer.listed().into_iter().next();
        self.found.push((budget, picks.map(|picks| Best { picks, dropped, least_budget })));
    }
}
