//! The parts of a report that are the same under every goal.

use std::cmp::Reverse;

use oddsmith_core::Sort;

use crate::{
    Build, ItemKind, Report, Trade,
    model::Pick,
    question::{Question, Task},
    scoring::{Scorer, shortfall},
    slots::{INVENTORY_SLOTS, slot_kind, slots_taken},
    trade::{Funds, Holdings},
};

impl Question {
    /// The dearest item first, and the neutrals last.
    pub(crate) fn arranged(&self, mut picks: Vec<Pick>) -> Vec<Pick> {
        let game = &self.situation.game;
        picks.order_by_key(|&pick| {
            let kind = slot_kind(game, pick);
            ((!kind.takes_slot()).then_some(kind), Reverse(game.items[pick.item].cost), pick)
        });
        picks
    }

    /// The items that are not neutral.
    pub(crate) fn bought(&self, picks: &[Pick]) -> Vec<usize> {
        let items = &self.situation.game.items;
        picks
            .iter()
            .map(|pick| pick.item)
            .filter(|&item| items[item].kind == ItemKind::Shop)
            .collect()
    }

    pub(crate) fn slots(&self) -> usize {
        match &self.shopping.task {
            Task::Search(constraints) => constraints.slots,
            Task::Evaluate(_) => INVENTORY_SLOTS,
        }
    }

    /// The way to a build, once the gold in hand has become `gold`.
    pub(crate) fn trade(&self, picks: &[Pick], gold: f64) -> Option<Trade> {
        let free_slots = self.slots().saturating_sub(slots_taken(&self.situation.game, picks));
        let held = self.shopping.inventory.as_ref()?;
        let in_hand = self.shopping.gold.min(gold);
        let funds = Funds { in_hand, income: gold - in_hand, reserve: self.shopping.reserve(gold) };
        Some(held.trade(&self.bought(picks), funds, free_slots))
    }

    /// The scenario's `mine`. Beside the `best` of a search for a played fight, it has the same
    /// neutral items, so that only the purchases differ.
    pub(crate) fn mine(&self, scorer: &Scorer, best: &[Pick]) -> Option<Vec<Pick>> {
        let (mut items, game) = (self.shopping.mine.clone()?, &self.situation.game);
        if self.goal.is_empty() && matches!(self.shopping.task, Task::Search(_)) {
            let is_neutral = |&item: &usize| game.items[item].kind != ItemKind::Shop;
            items.retain(|item| !is_neutral(item));
            items.extend(best.iter().map(|pick| pick.item).filter(is_neutral));
        }
        Some(scorer.best_switches(&items, &self.shopping.switches))
    }

    /// A report of some builds, best first, that says nothing yet of how they were found.
    pub(crate) fn report(
        &self,
        scorer: &Scorer,
        listed: &[Vec<Pick>],
        gold_in_hand: f64,
    ) -> Report {
        let Self { situation, shopping, .. } = self;
        let describe = |(place, picks): (usize, &Vec<Pick>)| {
            let build = match place > 0 && shopping.brief {
                true => scorer.outline(picks),
                false => scorer.build(picks, shopping.task.floors()),
            };
            Build { trade: self.trade(picks, gold_in_hand), ..build }
        };
        let mut builds: Vec<Build> = listed.iter().enumerate().map(describe).collect();
        let mut mine = self.mine(scorer, &listed[0]).map(|picks| scorer.build(&picks, &[]));
        let best = builds[0].score;
        builds.iter_mut().for_each(|build| build.behind = shortfall(build.score, best).max(0.0));
        mine.iter_mut().for_each(|build| build.behind = shortfall(build.score, best));

        let hero = situation.hero();
        Report {
            summary: Vec::new(),
            notices: self.notices.clone(),
            patch: situation.game.patch.clone(),
            gold: shopping.gold + f64::from(shopping.inventory.as_ref().map_or(0, Holdings::worth)),
            level: situation.level,
            minute: situation.minute,
            skills: situation.training.skills(hero),
            talents: situation.training.talent_ids(hero),
            attribute_bonus: situation.training.attribute_bonus,
            usual_build: situation.training.is_usual(hero, situation.level),
            enemy: situation.enemy,
            enemy_notes: self.enemy_notes.clone(),
            lineup: None,
            next: None,
            plan: None,
            review: None,
            builds,
            mine,
            search: None,
            curve: None,
            saving: None,
            order: None,
        }
    }
}
