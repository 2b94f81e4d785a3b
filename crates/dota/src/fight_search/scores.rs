//! The builds that have been played, each once.

use std::collections::BTreeMap;

use oddsmith_core::Sort;

use super::shop::{Picks, Shop, swapped};
use crate::{Figure, model::Pick, scoring::Scorer, solver::to_12_digits};

/// What missing a floor by all of its size takes from a merit. It dwarfs any score.
const FLOOR_WEIGHT: f64 = 1e4;

/// A build's merit is its score or, while it misses a floor, a negative measure of how far.
#[derive(Default)]
pub(super) struct Scores(BTreeMap<Picks, f64>);

impl Scores {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, picks: &[Pick]) -> Option<f64> {
        self.0.get(picks).copied()
    }

    pub(super) fn play(
        &mut self,
        picks: &[Pick],
        scorer: &Scorer,
        floors: &[(Figure, f64)],
    ) -> f64 {
        self.get(picks).unwrap_or_else(|| {
            let merit = merit(scorer, picks, floors, || scorer.score(picks));
            self.0.insert(picks.to_vec(), merit);
            merit
        })
    }

    /// The legal builds that meet the floors: best first, and of equals the cheapest.
    pub(super) fn ranked<'a>(
        &'a self,
        shop: &Shop,
        budget: u32,
    ) -> impl Iterator<Item = &'a Picks> {
        let cost =
            |picks: &Picks| (picks.iter().map(|&pick| shop.cost(pick)).sum::<u32>(), picks.len());
        let mut all: Vec<_> = self.0.iter().filter(|(_, merit)| **merit >= 0.0).collect();
        all.order_by(|a, b| b.1.total_cmp(a.1).then_with(|| cost(a.0).cmp(&cost(b.0))));
        all.into_iter().map(|(picks, _)| picks).filter(move |picks| shop.is_legal(picks, budget))
    }

    /// The `top` purchases. None holds a pick that it could drop without loss.
    pub(super) fn listed(
        &mut self,
        shop: &Shop,
        budget: u32,
        top: usize,
        scorer: &Scorer,
        floors: &[(Figure, f64)],
    ) -> Vec<Picks> {
        let ranked: Vec<Picks> = self.ranked(shop, budget).cloned().collect();
        let mut listed: Vec<(f64, Picks)> = Vec::new();
        for mut picks in ranked {
            let mut merit = self.play(&picks, scorer, floors);
            while let Some((kept, leaner)) = picks.iter().find_map(|&old| {
                let fewer = swapped(&picks, Some(old), None);
                let kept =
                    shop.is_legal(&fewer, budget).then(|| self.play(&fewer, scorer, floors))?;
                (kept >= merit).then_some((kept, fewer))
            }) {
                (merit, picks) = (kept, leaner);
            }
            if listed.iter().all(|(_, other)| shop.purchase(other) != shop.purchase(&picks)) {
                listed.push((merit, picks));
            }
            if listed.len() == top {
                break;
            }
        }
        listed.order_by(|a, b| b.0.total_cmp(&a.0));
        listed.into_iter().map(|(_, picks)| picks).collect()
    }
}

pub(super) fn merit(
    scorer: &Scorer,
    picks: &[Pick],
    floors: &[(Figure, f64)],
    score: impl FnOnce() -> f64,
) -> f64 {
    match scorer.missed_by(picks, floors) {
        0.0 => to_12_digits(score()),
        missed => -FLOOR_WEIGHT * missed,
    }
}
