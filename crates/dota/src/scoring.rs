//! Scores and describes given inventories.

use std::{cell::LazyCell, collections::BTreeMap};

use oddsmith_core::Sort;

use crate::{
    Build, Figure, Holding, ItemKind,
    expression::Graph,
    fight::Matchup,
    model::{Pick, Sheet, Situation, notes},
    slots::{INVENTORY_SLOTS, slot_kind, slots_taken, switchings},
    solver::{geometric_mean, to_12_digits},
};

pub(crate) const MEASURES: [Figure; 4] =
    [Figure::Physical, Figure::Magic, Figure::Damage, Figure::Survival];

/// The goal with weights that add up to 1.
pub(crate) fn normalized(goal: &[(Figure, f64)]) -> impl ExactSizeIterator<Item = (Figure, f64)> {
    let total: f64 = goal.iter().map(|(_, weight)| weight).sum();
    goal.iter().map(move |&(measure, weight)| (measure, weight / total))
}

/// A floor that a figure equal to it meets, whatever its rounding errors.
pub(crate) fn lenient(floor: f64) -> f64 {
    floor - 1e-11 * floor.abs().max(1.0)
}

pub(crate) struct Scorer<'a> {
    situation: &'a Situation,
    goal: &'a [(Figure, f64)],
    /// With one, the score is that of the played fight.
    matchup: Option<&'a Matchup>,
    graph: Graph,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(situation: &'a Situation, goal: &'a [(Figure, f64)]) -> Self {
        Self { situation, goal, matchup: None, graph: Graph::default() }
    }

    pub(crate) fn playing(situation: &'a Situation, matchup: &'a Matchup) -> Self {
        Self { matchup: Some(matchup), ..Self::new(situation, &[]) }
    }

    pub(crate) fn sheet(&self, picks: &[Pick]) -> Sheet<'_> {
        // One order of summing, so that one inventory has one score to the last digit.
        let mut picks = picks.to_vec();
        picks.order();
        Sheet::of(&self.graph, self.situation, &picks)
    }

    pub(crate) fn score(&self, picks: &[Pick]) -> f64 {
        self.matchup.map_or_else(|| self.score_of(&self.sheet(picks)), |it| it.score(picks))
    }

    /// The same, where their sheet is at hand.
    fn score_with(&self, picks: &[Pick], sheet: &Sheet) -> f64 {
        self.matchup.map_or_else(|| self.score_of(sheet), |it| it.score(picks))
    }

    /// The score, unless a floor is not met.
    pub(crate) fn score_within(&self, picks: &[Pick], floors: &[(Figure, f64)]) -> Option<f64> {
        let sheet = self.sheet(picks);
        unmet(&sheet, floors).is_none().then(|| self.score_with(picks, &sheet))
    }

    /// The shares of the floors that are lacking, summed.
    pub(crate) fn missed_by(&self, picks: &[Pick], floors: &[(Figure, f64)]) -> f64 {
        let sheet = LazyCell::new(|| self.sheet(picks));
        let lack = |&(figure, floor): &(Figure, f64)| {
            (lenient(floor) - sheet.number(figure)).max(0.0) / floor.abs().max(1.0)
        };
        floors.iter().map(lack).sum()
    }

    /// Orders builds that meet the floors even where a measure is 0: by how many measures are
    /// above 0, and then by the score of those.
    pub(crate) fn merit(&self, picks: &[Pick], floors: &[(Figure, f64)]) -> Option<(usize, f64)> {
        let sheet = self.sheet(picks);
        let is_lifted = |&(measure, _): &(Figure, f64)| sheet.number(measure) > 0.0;
        let lifted: Vec<_> = self.goal.iter().copied().filter(is_lifted).collect();
        let score = Scorer::new(self.situation, &lifted).score_of(&sheet);
        unmet(&sheet, floors).is_none().then_some((lifted.len(), to_12_digits(score)))
    }

    fn score_of(&self, sheet: &Sheet) -> f64 {
        geometric_mean(
            normalized(self.goal).map(|(measure, weight)| (sheet.number(measure), weight)),
        )
    }

    /// Sets the free switches to the best sides, consuming no more than the slots call for.
    pub(crate) fn best_switches(
        &self,
        items: &[usize],
        switches: &BTreeMap<usize, usize>,
    ) -> Vec<Pick> {
        let game = &self.situation.game;
        let ways = switchings(game, items, switches, items.len());
        let fewest = ways.iter().map(|way| slots_taken(game, way)).min().unwrap_or(0);
        let fitting =
            ways.into_iter().filter(|way| slots_taken(game, way) <= fewest.max(INVENTORY_SLOTS));
        let scored = fitting.map(|way| (self.score(&way), way));
        let best = scored.reduce(|best, other| if other.0 > best.0 { other } else { best });
        let as_given =
            |&item: &usize| Pick { item, mode: switches.get(&item).copied().unwrap_or(0) };
        best.map_or_else(|| items.iter().map(as_given).collect(), |(_, way)| way)
    }

    pub(crate) fn ids(&self, picks: &[Pick], kind: ItemKind) -> Vec<String> {
        let items = picks.iter().map(|pick| &self.situation.game.items[pick.item]);
        items.filter(|item| item.kind == kind).map(|item| item.id.clone()).collect()
    }

    /// A build with its score, and nothing of how that comes about.
    pub(crate) fn outline(&self, picks: &[Pick]) -> Build {
        self.scored(picks, self.score(picks))
    }

    pub(crate) fn build(&self, picks: &[Pick], floors: &[(Figure, f64)]) -> Build {
        let sheet = self.sheet(picks);
        let score = self.score_with(picks, &sheet);
        let holding = |at| self.holding(&sheet, score, picks, at, floors);
        Build {
            holdings: (0..picks.len()).map(holding).collect(),
            sheet: Figure::ALL.iter().map(|&figure| (figure, sheet.finite(figure))).collect(),
            working: sheet.working(),
            notes: notes(self.situation, picks, self.matchup.is_some()),
            fight: self.matchup.map(|matchup| matchup.played(picks)),
            ..self.scored(picks, score)
        }
    }

    fn scored(&self, picks: &[Pick], score: f64) -> Build {
        let items = &self.situation.game.items;
        let alike = |pick: &&Pick| picks.iter().all(|it| it.item != pick.item || it == *pick);
        let switch = |&Pick { item, mode }: &Pick| {
            Some((items[item].id.clone(), items[item].modes.get(mode)?.id.clone()))
        };
        Build {
            items: self.ids(picks, ItemKind::Shop),
            artifact: self.ids(picks, ItemKind::Artifact).pop(),
            enchantment: self.ids(picks, ItemKind::Enchantment).pop(),
            switches: picks.iter().filter(alike).filter_map(switch).collect(),
            cost: picks.iter().map(|pick| items[pick.item].cost).sum(),
            score,
            behind: 0.0,
            sheet: BTreeMap::new(),
            holdings: Vec::new(),
            working: Vec::new(),
            notes: Vec::new(),
            trade: None,
            fight: None,
        }
    }

    fn holding(
        &self,
        whole: &Sheet,
        score: f64,
        picks: &[Pick],
        at: usize,
        floors: &[(Figure, f64)],
    ) -> Holding {
        let game = &self.situation.game;
        let item = &game.items[picks[at].item];
        let fewer = [&picks[..at], &picks[at + 1..]].concat();
        let without = self.sheet(&fewer);
        Holding {
            id: item.id.clone(),
            mode: item.modes.get(picks[at].mode).map(|mode| mode.id.clone()),
            takes_slot: slot_kind(game, picks[at]).takes_slot(),
            share: shortfall(self.score_with(&fewer, &without), score),
            adds: MEASURES
                .map(|measure| (measure, whole.number(measure) - without.number(measure)))
                .into(),
            needed_for: unmet(&without, floors),
        }
    }
}

fn unmet(sheet: &Sheet, floors: &[(Figure, f64)]) -> Option<Figure> {
    let unmet = floors.iter().find(|&&(figure, floor)| sheet.number(figure) < lenient(floor));
    unmet.map(|&(figure, _)| figure)
}

/// The share of `best` by which `score` is lower.
pub(crate) fn shortfall(score: f64, best: f64) -> f64 {
    if best > 0.0 { 1.0 - score / best } else { 0.0 }
}
