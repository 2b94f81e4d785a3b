//! The best outfit at every weight: the Pareto frontier of damage against weight.
//!
//! The best outfit under a limit is also the best under every limit down to its own weight, so
//! each search settles a span of limits. Wide spans are halved first: a frontier that is stopped
//! early is then coarse, but has no end missing.

use std::{collections::BTreeSet, rc::Rc};

use oddsmith_core::job::Step;

use super::{
    problem::{Problem, WEIGHT},
    tree::{PATIENCE, STEP, Tree},
};

const MAX_POINTS: usize = 2_000;

/// Spans narrower than this share of the heaviest outfit are walked down from their top, which
/// takes one search for each point.
const NARROW: f64 = 1.0 / 16.0;

pub(crate) struct Frontier {
    problem: Rc<Problem>,
    /// The limits on weight that are not settled, as the least and the most of each span.
    spans: Vec<(f64, f64)>,
    search: Option<Probe>,
    /// Each outfit's weight and choices, lightest first.
    points: Vec<(f64, Vec<usize>)>,
    effort: u64,
}

/// A search under one limit of a span.
struct Probe {
    span: (f64, f64),
    limit: f64,
    tree: Tree,
}

impl Frontier {
    pub(crate) fn new(problem: Rc<Problem>) -> Self {
        let spans = vec![(0.0, problem.limits[WEIGHT].slack)];
        Self { problem, spans, search: None, points: Vec::new(), effort: 0 }
    }

    pub(crate) fn step(&mut self) -> Step {
        let until = self.effort + STEP;
        while self.effort < until {
            let Some(mut probe) = self.search.take().or_else(|| self.next_probe()) else { break };
            let before = probe.tree.effort();
            probe.tree.advance(STEP);
            self.effort += probe.tree.effort() - before;
            if probe.tree.is_exhausted() { self.settle(&probe) } else { self.search = Some(probe) }
        }
        if self.is_complete() || self.effort >= PATIENCE || self.points.len() >= MAX_POINTS {
            return Step::Done;
        }
        let spans = self.spans.iter().chain(self.search.as_ref().map(|probe| &probe.span));
        let left: f64 = spans.map(|(least, most)| most - least).sum();
        let settled = 1.0 - left / self.problem.limits[WEIGHT].span;
        Step::Working(settled.max(self.effort as f64 / PATIENCE as f64).clamp(0.0, 1.0))
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.spans.is_empty() && self.search.is_none()
    }

    /// Lightest first, each as positions in the catalogue.
    pub(crate) fn outfits(&self) -> impl Iterator<Item = Vec<usize>> {
        self.points.iter().map(|(_, picks)| self.problem.positions(picks))
    }

    /// The positions of the pieces that are in no best outfit, and are not the equal of one that is.
    pub(crate) fn dead(&self) -> Vec<usize> {
        if !self.is_complete() {
            return Vec::new();
        }
        let choices = &self.problem.choices;
        let used: BTreeSet<usize> =
            self.points.iter().flat_map(|(_, picks)| picks).copied().collect();
        let dead = choices.iter().filter(|choice| {
            let mut rivals =
                used.range(self.problem.slots[choice.slot].clone()).map(|&at| &choices[at]);
            !rivals.any(|rival| rival.position.is_some() && choice.is_as_good(rival))
        });
        let dead: BTreeSet<usize> = dead.filter_map(|choice| choice.position).collect();
        dead.into_iter().collect()
    }

    fn next_probe(&mut self) -> Option<Probe> {
        let width = |at: &usize| self.spans[*at].1 - self.spans[*at].0;
        let widest = (0..self.spans.len()).max_by(|a, b| width(a).total_cmp(&width(b)))?;
        let span @ (least, most) = self.spans.swap_remove(widest);
        let is_narrow = most - least <= NARROW * self.problem.limits[WEIGHT].span;
        let limit = if is_narrow { most } else { least.midpoint(most) };
        let tree = Tree::new(Rc::clone(&self.problem), limit, 1);
        self.effort += tree.effort();
        Some(Probe { span, limit, tree })
    }

    fn settle(&mut self, probe: &Probe) {
        let ((least, most), tree) = (probe.span, &probe.tree);
        if probe.limit < most {
            self.spans.push((probe.limit, most));
        }
        let Some(best) = tree.best().next() else { return };
        let step = tree.weight_step();
        if best.weight - step / 2.0 > least {
            self.spans.push((least, (best.weight - step).max(least)));
        }
        let at = self.points.partition_point(|(weight, _)| *weight < best.weight - step / 2.0);
        if self.points.get(at).is_none_or(|(weight, _)| *weight > best.weight + step / 2.0) {
            self.points.insert(at, (best.weight, best.picks.clone()));
        }
    }
}
