//! Good builds for every amount of gold up to the budget, from the cheapest up.
//!
//! A climb ends at the first peak that it meets, and which one that is changes with the gold. The
//! ladder's rungs do not, so a search with more gold looks where one with less has looked.

use std::collections::BTreeMap;

use oddsmith_core::Sort;

use super::{
    scores::Scores,
    shop::{Picks, Shop},
};
use crate::{model::Pick, purchase::BIG_ITEM};

/// What costs less, boots aside, is left to the climbs.
const TRINKET: u32 = 800;
/// How many items are tried on top of a build, once each has been tried at all.
const TRIED: usize = 32;
/// The builds of each rung that are built on.
const KEPT: usize = 2;
/// The builds that are handed on to be climbed from.
const STARTS: usize = 5;

pub(super) struct Ladder {
    budget: u32,
    /// The builds that have been played and not yet built on, by rung.
    rungs: BTreeMap<u32, Vec<Picks>>,
    /// What each item added when it was last tried.
    gains: BTreeMap<Pick, f64>,
    /// The builds last asked for, each with the one that it adds an item to, and that item.
    asked: Vec<(Picks, Picks, Pick)>,
    /// Those that have been built on.
    kept: Vec<Picks>,
}

impl Ladder {
    pub(super) fn new(shop: &Shop, budget: u32) -> Self {
        let is_tried =
            |pick: &&Pick| shop.cost(**pick) >= TRINKET || shop.game.items[pick.item].boots;
        Self {
            budget,
            rungs: BTreeMap::from([(0, vec![shop.filled([], budget)])]),
            gains: shop.offers.iter().filter(is_tried).map(|&pick| (pick, f64::INFINITY)).collect(),
            asked: Vec::new(),
            kept: Vec::new(),
        }
    }

    /// The builds to play for the next rung, until the top is reached.
    pub(super) fn step(&mut self, shop: &Shop, scores: &Scores) -> Option<Vec<Picks>> {
        for (build, from, pick) in std::mem::take(&mut self.asked) {
            if let (Some(after), Some(before)) = (scores.get(&build), scores.get(&from)) {
                self.gains.insert(pick, after - before);
            }
            let rung = rung(shop, &build).max(rung(shop, &from) + 1);
            self.rungs.entry(rung).or_default().push(build);
        }
        let (_, mut builds) = self.rungs.pop_first()?;
        best_first(&mut builds, scores);
        builds.truncate(KEPT);
        for from in &builds {
            self.ask(shop, from);
        }
        self.kept.extend_from_slice(&builds);
        builds.extend(self.asked.iter().map(|(build, ..)| build.clone()));
        Some(builds)
    }

    fn ask(&mut self, shop: &Shop, from: &Picks) {
        let worth = |pick: Pick, gain: f64| gain / f64::from(shop.cost(pick) + BIG_ITEM);
        let mut offers: Vec<_> =
            self.gains.iter().map(|(&it, &gain)| (worth(it, gain), it)).collect();
        offers.retain(|&(_, new)| !from.contains(&new));
        offers.order_by(|a, b| b.0.total_cmp(&a.0));
        let untried = offers.partition_point(|&(worth, _)| worth.is_infinite());
        let builds = offers
            .into_iter()
            .take(untried + TRIED)
            .map(|(_, new)| (shop.with(from, new), from.clone(), new));
        self.asked.extend(builds.filter(|(build, ..)| {
            shop.price(build) > shop.price(from) && shop.is_legal(build, self.budget)
        }));
    }

    /// The most promising last.
    pub(super) fn starts(mut self, scores: &Scores) -> Vec<Picks> {
        best_first(&mut self.kept, scores);
        self.kept.into_iter().take(STARTS).rev().collect()
    }
}

/// Rungs are some hundreds of gold apart at first, and wider higher up.
fn rung(shop: &Shop, build: &[Pick]) -> u32 {
    const FIRST: f64 = 7000.0;
    const GROWTH: f64 = 0.07;
    let gold: u32 = build.iter().map(|&pick| shop.cost(pick)).sum();
    (libm::log1p(f64::from(gold) / FIRST) / GROWTH) as u32
}

fn best_first(builds: &mut Vec<Picks>, scores: &Scores) {
    let merit = |build: &Picks| scores.get(build).unwrap_or(f64::NEG_INFINITY);
    builds.order_by(|a, b| merit(b).total_cmp(&merit(a)).then_with(|| a.cmp(b)));
    builds.dedup();
}
