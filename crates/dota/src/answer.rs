//! The parts of a report that are the same under every goal.

use std::cmp::Reverse;

use oddsmith_core::Sort;

use crate::{
    Build, ItemKind, Report, Trade,
    model::Pick,
    question::{Question, Task},
    scoring::{Scorer, shortfall},
    slots::{INVENTORY_SLOTS, slot_kind, slots_taken},
    trade::Holdings,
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

    pub(crate) fn trade(&self, picks: &[Pick], gold_in_hand: f64) -> Option<Trade> {
        let free_slots = self.slots().saturating_sub(slots_taken(&self.situation.game, picks));
        let held = self.shopping.inventory.as_ref()?;
        Some(held.trade(&self.bought(picks), gold_in_hand, free_slots))
    }

    /// A report of some builds, best first, that says nothing yet of how they were found.
    pub(crate) fn report(
        &self,
        scorer: &Scorer,
        listed: &[Vec<Pick>],
        gold_in_hand: f64,
    ) -> Report {
        let Self { situation, shopping, .. } = self;
        let describe = |picks: &Vec<Pick>| Build {
            trade: self.trade(picks, gold_in_hand),
            ..scorer.build(picks, shopping.task.floors())
        };
        let mut builds: Vec<Build> = listed.iter().map(describe).collect();
        let mine =
            shopping.mine.as_ref().map(|items| scorer.best_switches(items, &shopping.switches));
        let mut mine = mine.map(|picks| scorer.build(&picks, &[]));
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
            builds,
            mine,
            search: None,
            curve: None,
            saving: None,
            order: None,
        }
    }
}
