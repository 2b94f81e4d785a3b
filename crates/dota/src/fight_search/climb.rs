//! One search, for one amount of gold, in steps of a few builds.

use oddsmith_core::Sort;

use super::{
    exchange::Margins,
    ladder::Ladder,
    scores::Scores,
    shop::{Picks, Shop},
};
use crate::{model::Pick, purchase::BIG_ITEM};

/// Up to this many builds are all played.
const MOST_ENUMERATED: usize = 4500;
/// The single swaps that are played before a look at whether one was better.
const SWAPS_AT_ONCE: usize = 48;

/// What the builds in the queue are played for.
enum Phase {
    Enumeration,
    /// The margins of the current build, for the whole shop or for the shortlist.
    Margins {
        is_wide: bool,
    },
    Exchanges,
    Rung(Ladder),
    /// With those that are still to come.
    SingleSwaps(Vec<Picks>),
    Done,
}

pub(super) struct Climb {
    pub budget: u32,
    /// The builds to play before the next call of `advance`.
    pub queue: Vec<Picks>,
    /// The number of legal builds, if all are played.
    pub enumerated: Option<usize>,
    /// The builds that are still to be climbed from, the next one last.
    pub starts: Vec<Picks>,
    /// It gives more of them, once those are done.
    pub ladder: Option<Ladder>,
    phase: Phase,
    current: Picks,
    tried: Vec<Picks>,
    shortlist: Vec<Pick>,
    /// Whether it ends with every single swap. The extras of a report do without.
    is_thorough: bool,
    /// Whether the whole shop has had a second look, from the best of the climbs.
    has_looked_again: bool,
    /// Whether the small items of that build have been chosen anew.
    has_refitted: bool,
}

impl Climb {
    pub(super) fn thorough(shop: &Shop, start: Picks, budget: u32) -> Self {
        let mut climb = Self { is_thorough: true, ..Self::quick(shop, start, budget, Vec::new()) };
        if let Some(builds) = shop.every_build(budget, MOST_ENUMERATED) {
            (climb.enumerated, climb.queue, climb.phase) =
                (Some(builds.len()), builds, Phase::Enumeration);
        }
        climb
    }

    /// Without a shortlist it makes its own.
    pub(super) fn quick(shop: &Shop, start: Picks, budget: u32, shortlist: Vec<Pick>) -> Self {
        let is_wide = shortlist.is_empty();
        let mut climb = Self {
            budget,
            queue: Vec::new(),
            enumerated: None,
            starts: Vec::new(),
            ladder: None,
            phase: Phase::Done,
            current: Vec::new(),
            tried: Vec::new(),
            shortlist,
            is_thorough: false,
            has_looked_again: false,
            has_refitted: false,
        };
        climb.move_to(shop, start, is_wide);
        climb
    }

    pub(super) fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    /// Decides what to play next, once the queue is empty.
    pub(super) fn advance(&mut self, shop: &Shop, scores: &Scores) {
        match std::mem::replace(&mut self.phase, Phase::Done) {
            Phase::Enumeration | Phase::Done => {}
            Phase::Margins { is_wide } => {
                let margins = Margins::new(shop, scores, &self.current, self.offers(shop, is_wide));
                if is_wide && self.shortlist.is_empty() {
                    self.starts.push(shop.filled(margins.by_worth(shop, 0.7), self.budget));
                }
                if is_wide {
                    self.shortlist = margins.shortlist(shop);
                }
                self.play(margins.exchanges(shop, &self.current, self.budget, &self.shortlist));
                self.phase = Phase::Exchanges;
            }
            Phase::Exchanges => match self.better(shop, scores).or_else(|| self.starts.pop()) {
                Some(build) => self.move_to(shop, build, false),
                None => match self.ladder.take() {
                    Some(ladder) => self.phase = Phase::Rung(ladder),
                    None if self.is_thorough => self.finish(shop, scores),
                    None => {}
                },
            },
            Phase::Rung(mut ladder) => match ladder.step(shop, scores) {
                Some(builds) => (self.queue, self.phase) = (builds, Phase::Rung(ladder)),
                None => {
                    self.starts = ladder.starts(scores);
                    self.shortlist.extend(self.starts.iter().flatten());
                    self.shortlist.order();
                    self.shortlist.dedup();
                    (self.tried, self.phase) = (Vec::new(), Phase::Exchanges);
                }
            },
            Phase::SingleSwaps(rest) => match self.better(shop, scores) {
                Some(build) => self.move_to(shop, build, false),
                None => self.swap(rest),
            },
        }
    }

    fn offers<'a>(&'a self, shop: &'a Shop, is_wide: bool) -> &'a [Pick] {
        if is_wide { &shop.offers } else { &self.shortlist }
    }

    fn move_to(&mut self, shop: &Shop, build: Picks, is_wide: bool) {
        self.queue = Margins::probes(shop, &build, self.offers(shop, is_wide));
        (self.current, self.phase) = (build, Phase::Margins { is_wide });
    }

    fn play(&mut self, builds: Vec<Picks>) {
        self.queue.clone_from(&builds);
        self.tried = builds;
    }

    /// The best of the builds just played, if it beats the current one.
    fn better(&self, shop: &Shop, scores: &Scores) -> Option<Picks> {
        let own = scores.get(&self.current).filter(|_| shop.is_legal(&self.current, self.budget));
        let merits = self.tried.iter().map(|build| (scores.get(build), build));
        let best = merits.reduce(|best, other| if other.0 > best.0 { other } else { best })?;
        (best.0 > own).then(|| best.1.clone())
    }

    /// Every climb has ended. The best build of all gets a look at the whole shop, is climbed to again
    /// from its big items alone, and then has its single swaps played.
    fn finish(&mut self, shop: &Shop, scores: &Scores) {
        let Some(best) = scores.ranked(shop, self.budget).next().cloned() else { return };
        if !std::mem::replace(&mut self.has_looked_again, true) {
            return self.move_to(shop, best, true);
        } else if !std::mem::replace(&mut self.has_refitted, true) {
            let big = best
                .into_iter()
                .filter(|&pick| shop.cost(pick) >= BIG_ITEM || shop.kind(pick).is_neutral());
            return self.move_to(shop, shop.filled(big, self.budget), false);
        }
        let margins = Margins::new(shop, scores, &best, &shop.offers);
        let swaps = margins.single_swaps(shop, &best, self.budget);
        self.current = best;
        self.swap(swaps);
    }

    fn swap(&mut self, mut swaps: Vec<Picks>) {
        if !swaps.is_empty() {
            let rest = swaps.split_off(SWAPS_AT_ONCE.min(swaps.len()));
            self.play(swaps);
            self.phase = Phase::SingleSwaps(rest);
        }
    }
}
