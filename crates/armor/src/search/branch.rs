//! All the outfits that share their choices in some of the slots.

use super::problem::{Choice, Problem, WEIGHT};
use crate::formula::Hit;

/// A partly chosen outfit.
#[derive(Clone)]
pub(super) struct Partial {
    /// The terms, behind the layers that are chosen.
    pub(super) hits: Vec<Hit>,
    /// What is left of each limit.
    pub(super) slack: Vec<f64>,
    pub(super) weight: f64,
    /// The choices that are made, in any order.
    pub(super) picks: Vec<usize>,
}

/// A partly chosen outfit, and how it may be completed.
pub(super) struct Branch {
    pub(super) chosen: Partial,
    /// The candidates for the other slots, slot by slot.
    pub(super) open: Vec<Candidate>,
    /// The latest price of each limit, and of strength in each term.
    pub(super) limit_prices: Vec<f64>,
    pub(super) term_prices: Vec<f64>,
}

/// A choice that is not yet ruled out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub(super) slot: usize,
    pub(super) choice: usize,
    /// The choice's, at hand for the innermost loop.
    pub(super) weight: f64,
    /// No outfit of the branch with this choice takes less damage.
    pub(super) bound: f64,
    /// Its share of its slot in the fractional outfit at which prices are taken.
    pub(super) share: f64,
    /// What it is worth at the latest prices.
    pub(super) worth: f64,
}

impl Partial {
    pub(super) fn bare(problem: &Problem, max_weight: f64) -> Self {
        let mut slack: Vec<f64> = problem.limits.iter().map(|limit| limit.slack).collect();
        slack[WEIGHT] = max_weight;
        Self { hits: problem.terms.clone(), slack, weight: 0.0, picks: Vec::new() }
    }

    pub(super) fn take(&mut self, problem: &Problem, pick: usize) {
        let choice = &problem.choices[pick];
        choice.effects.iter().for_each(|effect| self.hits[effect.term].pass(effect.layer));
        self.slack.iter_mut().zip(&choice.gains).for_each(|(slack, gain)| *slack += gain);
        self.weight += choice.weight();
        self.picks.push(pick);
    }

    /// Whether the outfit is within every limit if `last` completes it.
    pub(super) fn fits(&self, last: &Choice) -> bool {
        self.slack.iter().zip(&last.gains).all(|(slack, gain)| slack + gain >= 0.0)
    }

    /// The expected damage if `last` completes the outfit; infinite if that is lethal.
    pub(super) fn damage_with(&self, last: &Choice) -> f64 {
        let mut effects = last.effects.iter().peekable();
        let damage = |(term, hit): (usize, &Hit)| match effects.next_if(|it| it.term == term) {
            Some(effect) => hit.damage_behind(effect.layer),
            None => hit.damage(),
        };
        self.hits.iter().enumerate().map(damage).sum()
    }
}

impl Branch {
    pub(super) fn root(problem: &Problem, max_weight: f64) -> Self {
        let candidate = |(at, choice): (usize, &Choice)| Candidate {
            slot: choice.slot,
            choice: at,
            weight: choice.weight(),
            bound: 0.0,
            share: 0.0,
            worth: 0.0,
        };
        Self {
            chosen: Partial::bare(problem, max_weight),
            open: problem.choices.iter().enumerate().map(candidate).collect(),
            limit_prices: vec![0.0; problem.limits.len()],
            term_prices: vec![0.0; problem.terms.len()],
        }
    }

    /// The part of this branch that takes `taken`, without the candidates that are sure to break
    /// a limit or to take more damage than `cutoff`.
    pub(super) fn child(&self, problem: &Problem, taken: &Candidate, cutoff: f64) -> Self {
        let mut chosen = self.chosen.clone();
        chosen.take(problem, taken.choice);
        let stays = |other: &&Candidate| {
            let limits = problem.limits.iter().zip(&chosen.slack);
            other.slot != taken.slot
                && other.bound <= cutoff
                && (limits.zip(&problem.choices[other.choice].gains))
                    .all(|((limit, slack), gain)| !limit.only_falls || slack + gain >= 0.0)
        };
        let mut open = Vec::with_capacity(self.open.len());
        open.extend(self.open.iter().filter(stays));
        let (limit_prices, term_prices) = (self.limit_prices.clone(), self.term_prices.clone());
        Self { chosen, open, limit_prices, term_prices }
    }

    /// The candidates of each slot that has any.
    pub(super) fn slots(&self) -> impl Iterator<Item = &[Candidate]> {
        self.open.chunk_by(|a, b| a.slot == b.slot)
    }

    pub(super) fn slots_mut(&mut self) -> impl Iterator<Item = &mut [Candidate]> {
        self.open.chunk_by_mut(|a, b| a.slot == b.slot)
    }

    /// Whether some open slot has no candidate left.
    pub(super) fn is_dead_end(&self, problem: &Problem) -> bool {
        self.chosen.picks.len() + self.slots().count() < problem.slots.len()
    }
}
