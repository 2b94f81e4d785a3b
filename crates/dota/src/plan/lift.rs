//! What the enemies of a match add to the log-odds of each item.

use std::{iter::zip, rc::Rc};

use oddsmith_core::Phrase;

use crate::{
    buyer::{Buyer, Offer},
    draft::{Draft, at_minute, switched_on},
    fight::{Matchup, Outcome, Threat},
    model::Situation,
    popularity::Facts,
};

/// The fight is not trusted with a larger advantage than this.
const MOST_ADVANTAGE: f64 = 0.3;
/// Many players buy the same against anyone, so those who heed an enemy depart further than the mean.
const EMPHASIS: f64 = 1.0;
/// The log-odds for each unit in the logarithm of a threat's excess.
const NEED: f64 = 1.5;
/// A threat is not feared more than at so many times the average.
const MOST_EXCESS: f64 = 2.2;
/// Five enemies who call for one item do not call five times as loudly: a lift levels off at this.
const MOST_LIFT: f64 = 3.5;
/// An item that this share of a hero's players hold suits the hero fully.
const SUITS: f64 = 0.12;

/// The hero's match, and the same against average enemies.
pub(super) struct Opposition {
    pub ours: Situation,
    pub these: Draft,
    pub average: Draft,
}

impl Opposition {
    pub(super) fn new(ours: &Situation, draft: &Draft) -> Self {
        let average = draft.against_average();
        Self { ours: ours.clone(), these: draft.filled_from(&average), average }
    }

    /// Each named enemy, with how players buy against it and what it holds at a minute.
    pub(super) fn lifts(&self, minute: f64) -> Vec<(usize, Vec<f64>)> {
        let (draft, popularity) = (&self.these, &self.these.popularity);
        let named = draft.enemies.iter().filter(|enemy| enemy.is_named);
        let lifts = named.map(|enemy| {
            let features =
                Facts::against(&popularity.game, enemy.hero, &draft.items(enemy, minute));
            (enemy.hero, popularity.log_odds(&features))
        });
        lifts.collect()
    }

    /// Their sum.
    pub(super) fn lift(&self, minute: f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.ours.game.items.len()];
        for (_, lift) in self.lifts(minute) {
            zip(&mut sums, lift).for_each(|(sum, lift)| *sum += lift);
        }
        sums
    }

    /// The same for a player who heeds the enemies, with the items that suit the hero.
    pub(super) fn heeded(&self, buyer: &Buyer, minute: f64) -> Vec<f64> {
        let heed =
            |(item, lift): (usize, f64)| lift + EMPHASIS * suits(buyer, item) * lift.max(0.0);
        self.lift(minute).into_iter().enumerate().map(heed).collect()
    }

    /// Both fights at a minute, for a hero who holds some items.
    pub(super) fn trial(&self, minute: f64, held: &[usize]) -> Trial {
        let ours = at_minute(&self.these.popularity, &self.ours, minute);
        let matchups = [&self.these, &self.average].map(|draft| draft.at(&ours).0);
        Trial::new(Rc::new(matchups), held.to_vec())
    }
}

/// Tries items against these enemies, and against average ones.
pub(super) struct Trial {
    pub matchups: Rc<[Matchup; 2]>,
    before: [Outcome; 2],
    held: Vec<usize>,
}

impl Trial {
    fn new(matchups: Rc<[Matchup; 2]>, held: Vec<usize>) -> Self {
        let picks = switched_on(&matchups[0].situation.game, &held);
        Self { before: matchups.each_ref().map(|it| it.outcome(&picks)), matchups, held }
    }

    /// The same for a hero who lacks one of the held items.
    pub(super) fn without(&self, item: usize) -> Self {
        let held = self.held.iter().copied().filter(|&held| held != item).collect();
        Self::new(Rc::clone(&self.matchups), held)
    }

    /// The logarithm of an item's gain against these enemies, less that against average ones. So the
    /// fight's own taste for an item cancels out.
    pub(super) fn advantage(&self, buyer: &Buyer, item: usize) -> f64 {
        let [here, elsewhere] = [0, 1].map(|side| {
            let [with, without] = [self.with(buyer, item, side), self.before[side]];
            libm::log(with.score().max(1.0) / without.score().max(1.0))
        });
        (here - elsewhere).clamp(-MOST_ADVANTAGE, MOST_ADVANTAGE)
    }

    /// How many times the average line-up's threat these enemies have.
    pub(super) fn excess(&self, threat: Threat) -> f64 {
        let total = |matchup: &Matchup| matchup.threats(threat).map(|(_, size)| size).sum::<f64>();
        let [these, average] = self.matchups.each_ref().map(total);
        (these / average.max(threat.least())).min(MOST_EXCESS)
    }

    /// Lifts each offer by the largest threat that it answers.
    pub(super) fn add_needs(&self, buyer: &Buyer, offers: &[Offer], lift: &mut [f64]) {
        for &Offer { item, .. } in offers.iter().filter(|it| suits(buyer, it.item) > 0.0) {
            let answered = self.matchups[0].answered_by(switched_on(buyer.game(), &[item])[0]);
            let excess = answered.into_iter().map(|threat| self.excess(threat)).fold(1.0, f64::max);
            lift[item] += NEED * suits(buyer, item) * libm::log(excess);
        }
        lift.iter_mut().for_each(|lift| *lift = MOST_LIFT * libm::tanh(*lift / MOST_LIFT));
    }

    /// What the item changes most against these enemies.
    pub(super) fn does(&self, buyer: &Buyer, item: usize) -> Phrase {
        self.matchups[0].difference(self.with(buyer, item, 0), self.before[0])
    }

    /// The share of the score that the gold for `item` would add more if it went on `other`, and
    /// what that one does better. A dearer item counts for the part of it that this gold buys.
    pub(super) fn regret(&self, buyer: &Buyer, item: usize, other: usize) -> (f64, Phrase) {
        let [own, others] = [item, other].map(|item| self.with(buyer, item, 0));
        let [paid, price] =
            [item, other].map(|it| f64::from(buyer.offer(&self.held, it, 0.0).price));
        let before = self.before[0].score();
        let better = before + (others.score() - before) * (paid / price.max(1.0)).min(1.0);
        ((better - own.score()) / own.score().max(1.0), self.matchups[0].difference(others, own))
    }

    fn with(&self, buyer: &Buyer, item: usize, side: usize) -> Outcome {
        let from = buyer.offer(&self.held, item, 0.0).from;
        let kept = self.held.iter().copied().filter(|held| !from.contains(held));
        let items: Vec<usize> = kept.chain([item]).collect();
        self.matchups[side].outcome(&switched_on(buyer.game(), &items))
    }
}

/// From 0 to 1.
fn suits(buyer: &Buyer, item: usize) -> f64 {
    (buyer.share(item).unwrap_or(0.0) / SUITS).min(1.0)
}
