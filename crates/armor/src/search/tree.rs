//! A depth-first walk over outfits that can pause anywhere.

use std::rc::Rc;

use oddsmith_core::Sort;

use super::{
    branch::{Branch, Candidate, Partial},
    prices::Prices,
    problem::{CRUMB, Problem, WEIGHT},
    top::{Found, TopK},
};
use crate::formula::Hit;

/// The effort of one step, in about as many nanoseconds.
pub(super) const STEP: u64 = 2_000_000;

/// The effort after which a search ends unproven: some tens of seconds.
pub(super) const PATIENCE: u64 = 10_000 * STEP;

/// How often the bound is tightened at the root, and at any other branch that it fails to rule out.
const ROOT_ROUNDS: u32 = 30;
const ROUNDS: u32 = 14;
/// Until the list is full no bound rules anything out, and the first outfits should come soon.
const FIRST_ROUNDS: u32 = 3;

/// Looks for the best outfits that are not lethal.
pub(super) struct Tree {
    problem: Rc<Problem>,
    /// With the crumb by which rounding may exceed it.
    max_weight: f64,
    crumb: f64,
    top: TopK,
    /// The forks on the way to the present branch.
    forks: Vec<Fork>,
    /// A new leader, whose neighbours have not been tried.
    leader: Option<Vec<usize>>,
    prices: Prices,
    nodes: u64,
    effort: u64,
}

/// A branch, and the candidates of the slot that is filled next.
struct Fork {
    branch: Branch,
    /// The most promising first.
    children: Vec<Candidate>,
    /// How many of them have been entered or ruled out.
    taken: usize,
}

impl Tree {
    pub(super) fn new(problem: Rc<Problem>, max_weight: f64, top: usize) -> Self {
        let max_weight = max_weight.min(problem.limits[WEIGHT].slack);
        let crumb = CRUMB * max_weight.max(1.0);
        // Weight that no outfit can use would only loosen the bound.
        let max_weight = crumb
            + match problem.weight_step {
                0.0 => max_weight,
                step => ((max_weight + crumb) / step).floor() * step,
            };
        let bare: f64 = problem.terms.iter().map(Hit::damage).filter(|it| it.is_finite()).sum();
        let top = TopK::new(top, 1e-20 * bare, problem.weight_step.max(1e3 * crumb));
        let root = Branch::root(&problem, max_weight);
        let (forks, prices) = (Vec::new(), Prices::default());
        let mut tree = Self {
            problem,
            max_weight,
            crumb,
            top,
            forks,
            leader: None,
            prices,
            nodes: 0,
            effort: 0,
        };
        if !tree.problem.is_impossible {
            tree.enter(root, 0.0, ROOT_ROUNDS);
        }
        tree
    }

    pub(super) fn advance(&mut self, effort: u64) {
        let until = self.effort + effort;
        while self.effort < until && !self.is_exhausted() {
            match self.leader.take() {
                Some(leader) => self.try_neighbours(&leader),
                None => self.take_next_child(),
            }
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.forks.is_empty()
    }

    pub(super) fn best(&self) -> impl Iterator<Item = &Found> {
        self.top.outfits.iter()
    }

    pub(super) fn allows(&self, weight: f64) -> bool {
        weight <= self.max_weight
    }

    /// The least difference between weights that are not equal.
    pub(super) fn weight_step(&self) -> f64 {
        self.top.weight_step
    }

    /// How far below the leader's damage an outfit that is not yet ruled out could be.
    pub(super) fn gap(&self) -> Option<f64> {
        let leader = self.best().next()?.damage;
        let waiting = self.forks.iter().flat_map(|fork| &fork.children[fork.taken..]);
        Some(leader - waiting.map(|child| child.bound).fold(leader, f64::min))
    }

    /// The part of the tree that lies behind, as if a fork's live children were equally large.
    pub(super) fn progress(&self) -> f64 {
        let cutoff = self.top.cutoff();
        self.forks.iter().rev().fold(1.0, |within, fork| {
            let ahead = fork.children[fork.taken..].iter().filter(|child| child.bound <= cutoff);
            (fork.taken as f64 - 1.0 + within).max(0.0) / (fork.taken + ahead.count()).max(1) as f64
        })
    }

    pub(super) fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(super) fn effort(&self) -> u64 {
        self.effort
    }

    fn take_next_child(&mut self) {
        let cutoff = self.top.cutoff();
        let Some(fork) = self.forks.last_mut() else { return };
        let Some(&child) = fork.children.get(fork.taken).filter(|it| it.bound <= cutoff) else {
            self.forks.pop();
            return;
        };
        fork.taken += 1;
        self.effort += 4 * fork.taken as u64;
        if !fork.is_dominated(&child, &self.problem, &self.top) {
            let rounds = match (fork.children.len(), self.top.is_full()) {
                (1, _) => 1,
                (_, false) => FIRST_ROUNDS,
                (_, true) => ROUNDS,
            };
            let branch = fork.branch.child(&self.problem, &child, cutoff);
            self.enter(branch, child.bound, rounds);
        }
    }

    /// Tries the outfits of a branch with one open slot, or makes a fork of a larger one that
    /// cannot be ruled out.
    fn enter(&mut self, mut branch: Branch, mut bound: f64, rounds: u32) {
        self.nodes += 1;
        let problem = Rc::clone(&self.problem);
        let cutoff = self.top.cutoff();
        self.spend(&branch.chosen, 0);
        if problem.slots.len() - branch.chosen.picks.len() == 1 {
            return self.complete(&branch.chosen, branch.open.iter().map(|one| one.choice));
        }
        let mut needs_feasibility = !self.top.is_full();
        for _ in 0..rounds {
            if branch.is_dead_end(&problem) {
                return;
            } else if let Some(weight) = self.top.weight_to_beat(bound) {
                let slack = &mut branch.chosen.slack[WEIGHT];
                *slack = slack.min(weight + self.crumb - branch.chosen.weight);
                needs_feasibility = true;
            }
            self.spend(&branch.chosen, branch.open.len());
            bound = bound.max(branch.tighten(&problem, &mut self.prices, cutoff));
            if bound > cutoff {
                return;
            }
        }
        if needs_feasibility {
            self.spend(&branch.chosen, 3 * branch.open.len());
            branch.drop_infeasible(&problem);
        }
        if branch.is_dead_end(&problem) {
            return;
        }
        // The slot on which the blend spends most weight settles most, so it is filled first. One
        // with no choice left costs nothing.
        let stake = |slot: &[Candidate]| match slot {
            [_] => f64::MAX,
            _ => slot.iter().map(|one| one.share * one.weight).sum(),
        };
        let next = branch.slots().min_by(|a, b| stake(b).total_cmp(&stake(a)));
        let mut children = next.unwrap_or_default().to_vec();
        children.order_by(|a, b| a.bound.total_cmp(&b.bound).then(a.weight.total_cmp(&b.weight)));
        children.iter_mut().for_each(|child| child.bound = child.bound.max(bound));
        self.forks.push(Fork { branch, children, taken: 0 });
    }

    /// Tries each of the `last` choices in the one open slot.
    fn complete(&mut self, chosen: &Partial, last: impl Iterator<Item = usize>) {
        for pick in last {
            let choice = &self.problem.choices[pick];
            self.effort += 4 + chosen.slack.len() as u64;
            if !chosen.fits(choice) {
                continue;
            }
            self.effort += 2 * size(chosen);
            let (damage, weight) = (chosen.damage_with(choice), chosen.weight + choice.weight());
            if self.top.admits(damage, weight) {
                let mut picks = [&chosen.picks[..], &[pick]].concat();
                picks.order();
                if self.top.insert(Found { damage, weight, picks: picks.clone() })
                    && self.top.outfits[0].picks == picks
                {
                    self.leader = Some(picks);
                }
            }
        }
    }

    /// Tries every outfit that differs from the leader in one slot. The walk would come to them
    /// in the end, but a list that is good early rules out more.
    fn try_neighbours(&mut self, leader: &[usize]) {
        let problem = Rc::clone(&self.problem);
        for (slot, choices) in problem.slots.iter().enumerate() {
            let mut rest = Partial::bare(&problem, self.max_weight);
            let others = leader.iter().filter(|&&pick| problem.choices[pick].slot != slot);
            others.for_each(|&pick| rest.take(&problem, pick));
            self.spend(&rest, leader.len());
            self.complete(&rest, choices.clone());
        }
    }

    /// Counts the work of going through the terms, and through so many candidates.
    fn spend(&mut self, chosen: &Partial, candidates: usize) {
        let size = size(chosen) + chosen.slack.len() as u64;
        self.effort += 200 + 30 * size + candidates as u64 * (30 + size);
    }
}

impl Fork {
    /// Whether a sibling that is as good in every way has been tried, and won no place. This keeps
    /// copies and lesser tiers of a piece from multiplying the work.
    fn is_dominated(&self, child: &Candidate, problem: &Problem, top: &TopK) -> bool {
        self.children[..self.taken - 1].iter().any(|other| {
            other.weight <= child.weight
                && problem.choices[other.choice].is_as_good(&problem.choices[child.choice])
                && !top.has(&[&self.branch.chosen.picks[..], &[other.choice]].concat())
        })
    }
}

/// How many numbers the terms hold.
fn size(chosen: &Partial) -> u64 {
    let numbers = |hit: &Hit| if let Hit::Flat(outcomes) = hit { outcomes.len() } else { 1 };
    chosen.hits.iter().map(numbers).sum::<usize>() as u64
}
