//! Branch and bound, in steps.

use oddsmith_core::Sort;

use super::{
    branch::Branch,
    climb::{Climb, made_legal},
    problem::Problem,
    program::Scratch,
    pruner::Pruner,
    ranking::{Cutoff, Ranked, Ranking},
};

/// A step ends once it has done this much work, which is a few milliseconds' worth.
const WORK_A_STEP: u64 = 1500;

/// A bound is as much work as this many scores.
const WORK_A_BOUND: u64 = 20;

/// What a search has done. Once it is finished, `evaluated + pruned` is `builds`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Counts {
    pub builds: u64,
    pub evaluated: u64,
    pub pruned: u64,
    pub nodes: u64,
}

impl Counts {
    fn work(self) -> u64 {
        self.evaluated + WORK_A_BOUND * self.nodes
    }
}

enum Stage {
    Climbing(Box<Climb>),
    Rooting,
    Proving,
}

pub struct Search {
    gold: u32,
    stage: Stage,
    ranking: Ranking,
    /// The most promising branch is last.
    open: Vec<Branch>,
    /// The highest cutoff that anything was pruned by.
    highest_cutoff: Cutoff,
    counts: Counts,
    pruner: Pruner,
    scratch: Scratch,
}

impl Search {
    /// Looks for the `top` builds. The `hints` are builds that may be good, such as the answer to
    /// a like question. They need not be legal, and change only how long the search takes.
    pub fn new(problem: &Problem, gold: u32, top: usize, hints: &[Vec<usize>]) -> Self {
        let (mut ranking, mut scratch) = (Ranking::new(top, gold), Scratch::default());
        for hint in hints {
            ranking.offer(problem, &made_legal(problem, hint, gold), &mut scratch);
        }
        let start = ranking.listed().first().map_or(&problem.starts[0], |best| &best.picks).clone();
        ranking.offer(problem, &start, &mut scratch);
        Self {
            gold,
            stage: Stage::Climbing(Box::new(Climb::new(problem, start, gold))),
            ranking,
            open: Vec::new(),
            highest_cutoff: Cutoff::NONE,
            counts: Counts::default(),
            pruner: Pruner::default(),
            scratch,
        }
    }

    pub fn listed(&self) -> &[Ranked] {
        self.ranking.listed()
    }

    pub fn counts(&self) -> Counts {
        self.counts
    }

    pub fn is_proven(&self) -> bool {
        matches!(self.stage, Stage::Proving) && self.open.is_empty()
    }

    /// Most builds are pruned at once, so this goes by the orders of magnitude that are left.
    pub fn progress(&self) -> f64 {
        let Counts { builds, evaluated, pruned, .. } = self.counts;
        let magnitude = |count: u64| libm::log1p(count as f64);
        if builds == 0 {
            0.0
        } else {
            1.0 - magnitude(builds - evaluated - pruned) / magnitude(builds)
        }
    }

    /// A score that no build beats, once one is known.
    pub fn ceiling(&self) -> Option<f64> {
        let best = self.listed().first().map_or(0.0, Ranked::score);
        let ceiling = self.open.iter().fold(best, |most, branch| branch.ceiling.max(most));
        matches!(self.stage, Stage::Proving).then_some(ceiling)
    }

    pub fn step(&mut self, problem: &Problem) {
        match &mut self.stage {
            Stage::Climbing(climb) => {
                let (ranking, scratch) = (&mut self.ranking, &mut self.scratch);
                let moved = climb.step(problem, |picks, outcome| {
                    if outcome.shortfall == 0.0 && outcome.score > ranking.cutoff().score {
                        ranking.offer(problem, picks, scratch);
                    }
                });
                if !moved {
                    self.stage = Stage::Rooting;
                }
            }
            Stage::Rooting => self.open_roots(problem),
            Stage::Proving => {
                let end = self.counts.work() + WORK_A_STEP;
                while self.counts.work() < end
                    && let Some(branch) = self.open.pop()
                {
                    self.explore(problem, branch);
                }
            }
        }
        // A late find can outdo several listed builds at once and so lower the cutoff. Builds that
        // were pruned by the higher cutoff may then belong in the list, so the proof is run again.
        if self.is_proven() && self.highest_cutoff.is_above(self.ranking.cutoff()) {
            self.stage = Stage::Rooting;
        }
    }

    /// Opens a branch for each way to hold the owned items and each set of gates.
    fn open_roots(&mut self, problem: &Problem) {
        self.counts = Counts { nodes: self.counts.nodes, ..Counts::default() };
        self.highest_cutoff = self.ranking.cutoff();
        for picks in problem.roots(self.gold) {
            let mut root = Branch::root(problem, picks);
            self.counts.builds += root.size + 1;
            if problem.has_idle(&root.picks) {
                self.counts.pruned += root.size + 1;
                continue;
            }
            self.evaluate(problem, &root.picks, &root.totals);
            if self.narrow(problem, &mut root).is_some() {
                self.open.push(root);
            }
        }
        self.open.order_by(|a, b| a.ceiling.total_cmp(&b.ceiling));
        self.stage = Stage::Proving;
    }

    fn explore(&mut self, problem: &Problem, mut branch: Branch) {
        if let Some(at) = self.narrow(problem, &mut branch) {
            let with = branch.split(problem, at);
            self.evaluate(problem, &with.picks, &with.totals);
            self.open.extend([branch, with]);
        }
    }

    /// Settles as much of a branch as can be without splitting it. Gives the position of the
    /// candidate to split it on, if anything is left.
    fn narrow(&mut self, problem: &Problem, branch: &mut Branch) -> Option<usize> {
        let cutoff = self.ranking.cutoff_beyond(&problem.purchase(&branch.picks));
        branch.drop_unfit(problem, self.gold);
        let mut next = None;
        if !cutoff.rejects(branch.ceiling) {
            if branch.has_one_place(problem) {
                self.try_each(problem, branch);
            } else {
                self.counts.nodes += 1;
                next = self.pruner.prune(problem, branch, self.gold, cutoff);
            }
        }
        let left = if next.is_some() { branch.count(problem) } else { 0 };
        self.counts.pruned += branch.size - left;
        branch.size = left;
        branch.candidates.iter().position(|candidate| Some(candidate.choice) == next)
    }

    fn try_each(&mut self, problem: &Problem, branch: &mut Branch) {
        let program = problem.program(&branch.picks);
        let mut totals = Vec::new();
        for candidate in &branch.candidates {
            totals.clone_from(&branch.totals);
            program.add(&mut totals, candidate.choice);
            branch.picks.push(candidate.choice);
            self.evaluate(problem, &branch.picks, &totals);
            branch.picks.pop();
            branch.size -= 1;
        }
    }

    fn evaluate(&mut self, problem: &Problem, picks: &[usize], totals: &[f64]) {
        self.counts.evaluated += 1;
        let outcome = problem.program(picks).evaluate(totals, &mut self.scratch);
        if outcome.shortfall == 0.0 && !self.ranking.cutoff().rejects(outcome.score) {
            self.ranking.offer(problem, picks, &mut self.scratch);
        }
        self.note_cutoff();
    }

    fn note_cutoff(&mut self) {
        let cutoff = self.ranking.cutoff();
        if cutoff.is_above(self.highest_cutoff) {
            self.highest_cutoff = cutoff;
        }
    }
}
