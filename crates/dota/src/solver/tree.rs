//! Branch and bound, in steps.

use super::{
    branch::Branch,
    climb::{Climb, made_legal},
    market::Market,
    program::Scratch,
    pruner::Pruner,
    ranking::{Bar, Ranked, Ranking},
};

/// A step ends once it has done this much work, which is a few milliseconds' worth.
const WORK_A_STEP: u64 = 1500;

/// A bound is as much work as this many scores.
const WORK_A_BOUND: u64 = 20;

/// What a search has done. Once it is finished, `evaluated + pruned` is `builds`.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Ledger {
    pub builds: u64,
    pub evaluated: u64,
    pub pruned: u64,
    pub nodes: u64,
}

impl Ledger {
    fn work(self) -> u64 {
        self.evaluated + WORK_A_BOUND * self.nodes
    }
}

enum Stage {
    Climbing(Box<Climb>),
    Planting,
    Proving,
}

pub(crate) struct Search {
    gold: u32,
    stage: Stage,
    ranking: Ranking,
    /// The most promising branch is last.
    open: Vec<Branch>,
    /// The highest bar that anything was pruned by.
    highest_bar: Bar,
    ledger: Ledger,
    pruner: Pruner,
    scratch: Scratch,
}

impl Search {
    /// Looks for the `top` builds. The `hints` are builds that may be good, such as the answer to
    /// a like question. They need not be legal, and change only how long the search takes.
    pub(crate) fn new(market: &Market, gold: u32, top: usize, hints: &[Vec<usize>]) -> Self {
        let (mut ranking, mut scratch) = (Ranking::new(top, gold), Scratch::default());
        for hint in hints {
            ranking.offer(market, &made_legal(market, hint, gold), &mut scratch);
        }
        let start = ranking.listed().first().map_or(&market.starts[0], |best| &best.picks).clone();
        ranking.offer(market, &start, &mut scratch);
        Self {
            gold,
            stage: Stage::Climbing(Box::new(Climb::new(market, start, gold))),
            ranking,
            open: Vec::new(),
            highest_bar: Bar::NONE,
            ledger: Ledger::default(),
            pruner: Pruner::default(),
            scratch,
        }
    }

    pub(crate) fn listed(&self) -> &[Ranked] {
        self.ranking.listed()
    }

    pub(crate) fn ledger(&self) -> Ledger {
        self.ledger
    }

    pub(crate) fn is_proven(&self) -> bool {
        matches!(self.stage, Stage::Proving) && self.open.is_empty()
    }

    /// Most builds are pruned at once, so this goes by the orders of magnitude that are left.
    pub(crate) fn progress(&self) -> f64 {
        let Ledger { builds, evaluated, pruned, .. } = self.ledger;
        let magnitude = |count: u64| libm::log1p(count as f64);
        if builds == 0 {
            0.0
        } else {
            1.0 - magnitude(builds - evaluated - pruned) / magnitude(builds)
        }
    }

    /// A score that no build beats, once one is known.
    pub(crate) fn ceiling(&self) -> Option<f64> {
        let best = self.listed().first().map_or(0.0, Ranked::score);
        let ceiling = self.open.iter().fold(best, |most, branch| branch.ceiling.max(most));
        matches!(self.stage, Stage::Proving).then_some(ceiling)
    }

    pub(crate) fn step(&mut self, market: &Market) {
        match &mut self.stage {
            Stage::Climbing(climb) => {
                let (ranking, scratch) = (&mut self.ranking, &mut self.scratch);
                let moved = climb.step(market, |picks, outcome| {
                    if outcome.shortfall == 0.0 && outcome.score > ranking.bar().score {
                        ranking.offer(market, picks, scratch);
                    }
                });
                if !moved {
                    self.stage = Stage::Planting;
                }
            }
            Stage::Planting => self.plant(market),
            Stage::Proving => {
                let end = self.ledger.work() + WORK_A_STEP;
                while self.ledger.work() < end
                    && let Some(branch) = self.open.pop()
                {
                    self.explore(market, branch);
                }
            }
        }
        // A late find can outdo several listed builds at once and so lower the bar. Builds that
        // were pruned by the higher bar may then belong in the list, so the proof is run again.
        if self.is_proven() && self.highest_bar.is_above(self.ranking.bar()) {
            self.stage = Stage::Planting;
        }
    }

    /// Opens a branch for each way to hold the owned goods and each set of gates.
    fn plant(&mut self, market: &Market) {
        self.ledger = Ledger { nodes: self.ledger.nodes, ..Ledger::default() };
        self.highest_bar = self.ranking.bar();
        for picks in market.roots(self.gold) {
            let mut root = Branch::root(market, picks);
            self.ledger.builds += root.size + 1;
            if market.has_idle(&root.picks) {
                self.ledger.pruned += root.size + 1;
                continue;
            }
            self.evaluate(market, &root.picks, &root.totals);
            if self.narrow(market, &mut root).is_some() {
                self.open.push(root);
            }
        }
        self.open.sort_by(|a, b| a.ceiling.total_cmp(&b.ceiling));
        self.stage = Stage::Proving;
    }

    fn explore(&mut self, market: &Market, mut branch: Branch) {
        if let Some(at) = self.narrow(market, &mut branch) {
            let with = branch.split(market, at);
            self.evaluate(market, &with.picks, &with.totals);
            self.open.extend([branch, with]);
        }
    }

    /// Settles as much of a branch as can be without splitting it. Gives the position of the
    /// candidate to split it on, if anything is left.
    fn narrow(&mut self, market: &Market, branch: &mut Branch) -> Option<usize> {
        let bar = self.ranking.bar_beyond(&market.purchase(&branch.picks));
        branch.drop_unfit(market, self.gold);
        let mut next = None;
        if !bar.rejects(branch.ceiling) {
            if branch.has_one_place(market) {
                self.try_each(market, branch);
            } else {
                self.ledger.nodes += 1;
                next = self.pruner.prune(market, branch, self.gold, bar);
            }
        }
        let left = if next.is_some() { branch.count(market) } else { 0 };
        self.ledger.pruned += branch.size - left;
        branch.size = left;
        branch.candidates.iter().position(|candidate| Some(candidate.choice) == next)
    }

    fn try_each(&mut self, market: &Market, branch: &mut Branch) {
        let program = market.program(&branch.picks);
        let mut totals = Vec::new();
        for candidate in &branch.candidates {
            totals.clone_from(&branch.totals);
            program.add(&mut totals, candidate.choice);
            branch.picks.push(candidate.choice);
            self.evaluate(market, &branch.picks, &totals);
            branch.picks.pop();
            branch.size -= 1;
        }
    }

    fn evaluate(&mut self, market: &Market, picks: &[usize], totals: &[f64]) {
        self.ledger.evaluated += 1;
        let outcome = market.program(picks).evaluate(totals, &mut self.scratch);
        if outcome.shortfall == 0.0 && !self.ranking.bar().rejects(outcome.score) {
            self.ranking.offer(market, picks, &mut self.scratch);
        }
        self.note_bar();
    }

    fn note_bar(&mut self) {
        let bar = self.ranking.bar();
        if bar.is_above(self.highest_bar) {
            self.highest_bar = bar;
        }
    }
}
