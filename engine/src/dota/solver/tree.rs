//! Branch and bound, in steps.

use super::{
    branch::{Branch, Pruner},
    climb::{Climb, trimmed},
    market::Market,
    program::Scratch,
    ranking::{Bar, Ranked, Ranking},
};

/// About two milliseconds.
const BRANCHES_A_STEP: usize = 200;

/// What a search has done. Once it is finished, `evaluated + pruned` is `builds`.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::dota) struct Ledger {
    pub builds: u64,
    pub evaluated: u64,
    pub pruned: u64,
    pub nodes: u64,
}

enum Stage {
    Climbing(Box<Climb>),
    Planting,
    Proving,
}

pub(in crate::dota) struct Search {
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
    /// Looks for the `top` builds, starting from a `hint` such as the answer for other gold.
    pub(in crate::dota) fn new(
        market: &Market,
        gold: u32,
        top: usize,
        hint: Option<&[usize]>,
    ) -> Self {
        let start = trimmed(market, hint.unwrap_or(&market.starts[0]).to_vec(), gold);
        let mut search = Self {
            gold,
            stage: Stage::Climbing(Box::new(Climb::new(market, start.clone(), gold))),
            ranking: Ranking::new(top, gold),
            open: Vec::new(),
            highest_bar: Bar::NONE,
            ledger: Ledger::default(),
            pruner: Pruner::default(),
            scratch: Scratch::default(),
        };
        search.ranking.offer(market, &start, &mut search.scratch);
        search
    }

    pub(in crate::dota) fn listed(&self) -> &[Ranked] {
        self.ranking.listed()
    }

    pub(in crate::dota) fn ledger(&self) -> Ledger {
        self.ledger
    }

    pub(in crate::dota) fn is_proven(&self) -> bool {
        matches!(self.stage, Stage::Proving) && self.open.is_empty()
    }

    /// Most builds are pruned at once, so this goes by the orders of magnitude that are left.
    pub(in crate::dota) fn progress(&self) -> f64 {
        let Ledger { builds, evaluated, pruned, .. } = self.ledger;
        let magnitude = |count: u64| libm::log1p(count as f64);
        if builds == 0 {
            0.0
        } else {
            1.0 - magnitude(builds - evaluated - pruned) / magnitude(builds)
        }
    }

    /// A score that no build beats, once one is known.
    pub(in crate::dota) fn ceiling(&self) -> Option<f64> {
        let best = self.listed().first().map_or(0.0, Ranked::score);
        let ceiling = self.open.iter().fold(best, |most, branch| branch.ceiling.max(most));
        matches!(self.stage, Stage::Proving).then_some(ceiling)
    }

    pub(in crate::dota) fn step(&mut self, market: &Market) {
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
                for _ in 0..BRANCHES_A_STEP {
                    let Some(branch) = self.open.pop() else { break };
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
        self.highest_bar = Bar::NONE;
        let mut starts = market.starts.clone();
        starts.retain(|picks| market.least_price(picks) <= self.gold);
        for gate in (0..market.choices.len()).filter(|&choice| market.choices[choice].gate != 0) {
            let admits =
                |picks: &&Vec<usize>| !picks.contains(&gate) && market.fits(picks, gate, self.gold);
            let with: Vec<_> =
                starts.iter().filter(admits).map(|picks| [picks, &[gate][..]].concat()).collect();
            starts.extend(with);
        }
        for picks in starts {
            let mut root = Branch::root(market, picks);
            self.ledger.builds += root.size + 1;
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
        let bar = self.bar();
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
        if outcome.shortfall == 0.0 && !self.bar().rejects(outcome.score) {
            self.ranking.offer(market, picks, &mut self.scratch);
        }
    }

    fn bar(&mut self) -> Bar {
        let bar = self.ranking.bar();
        if bar.is_above(self.highest_bar) {
            self.highest_bar = bar;
        }
        bar
    }
}
