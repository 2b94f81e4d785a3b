//! The way to a build: which item comes first, and what of it to buy now.

use crate::{
    NextItem, Purchase,
    model::Pick,
    order::Ordering,
    purchase::{BIG_ITEM, parts_within},
    question::Question,
    scoring::Scorer,
    slots::slot_kind,
    trade::{Plan, take},
};

/// An item of a build that the hero does not hold yet.
struct Goal {
    pick: Pick,
    /// The held items that go into it.
    parts: Vec<usize>,
    price: u32,
}

/// The items of a build in the order in which to finish them.
pub(super) struct Path<'a> {
    question: &'a Question,
    /// Neutrals, and held items that stay as they are.
    kept: Vec<Pick>,
    goals: Vec<Goal>,
}

impl<'a> Path<'a> {
    /// Each next item is the one that adds most for its price.
    pub(super) fn new(question: &'a Question, scorer: &Scorer, build: &[Pick]) -> Self {
        let game = &question.situation.game;
        let (mut held, mut bought) =
            plan(question, build).map_or_else(Default::default, |it| (it.kept, it.bought));
        let (kept, wanted): (Vec<Pick>, Vec<Pick>) = build
            .iter()
            .partition(|&&pick| slot_kind(game, pick).is_neutral() || take(&mut held, pick.item));
        let goal = |pick: Pick| {
            let at = bought.iter().position(|(item, _)| *item == pick.item);
            let parts = at.map_or_else(Vec::new, |at| bought.remove(at).1);
            let paid: u32 = parts.iter().map(|&part| game.items[part].cost).sum();
            Goal { pick, parts, price: game.items[pick.item].cost - paid }
        };
        let mut goals: Vec<Goal> = wanted.into_iter().map(goal).collect();
        for done in 0..goals.len() {
            let score = |next: Option<usize>| {
                let holding = |(at, goal): (usize, &Goal)| match at < done || Some(at) == next {
                    true => vec![goal.pick],
                    false => goal.parts.iter().map(|&item| Pick { item, mode: 0 }).collect(),
                };
                let picks = goals.iter().enumerate().flat_map(holding).chain(kept.iter().copied());
                scorer.score(&picks.collect::<Vec<_>>())
            };
            let before = score(None);
            let worth =
                |at: usize| ((score(Some(at)) - before) / f64::from(goals[at].price.max(1)), at);
            let best = (done..goals.len()).map(worth).max_by(|a, b| a.0.total_cmp(&b.0));
            goals.swap(done, best.map_or(done, |(_, at)| at));
        }
        Self { question, kept, goals }
    }

    pub(super) fn purchases(&self, scorer: &Scorer) -> Vec<Purchase> {
        let game = &self.question.situation.game;
        let last_first = self.goals.iter().rev().map(|goal| goal.pick);
        let build: Vec<Pick> = last_first.chain(self.kept.iter().copied()).collect();
        Ordering::new(game, &build, plan(self.question, &build)).purchases(game, scorer)
    }

    /// In a match, the first big item, or else the first of any size. `gold` may be spent now, and
    /// is negative while the reserve is not yet saved.
    pub(super) fn next(&self, gold: f64) -> Option<NextItem> {
        let Question { situation, shopping, .. } = self.question;
        let (game, held) = (&situation.game, shopping.inventory.as_ref()?);
        let is_big = |goal: &&Goal| game.items[goal.pick.item].cost >= BIG_ITEM;
        let Goal { pick, parts, price } = self.goals.iter().find(is_big).or(self.goals.first())?;
        let lacking = (f64::from(*price) - gold).max(0.0);
        let in_slots = held.items.iter().filter(|&&item| !game.items[item].is_always_consumed());
        let free_slots = self.question.slots().saturating_sub(in_slots.count());
        let buy_now = match lacking {
            0.0 => vec![pick.item],
            _ => parts_within(game, pick.item, parts, gold, free_slots),
        };
        Some(NextItem {
            id: game.items[pick.item].id.clone(),
            gold: *price,
            buy_now: buy_now.into_iter().map(|item| game.items[item].id.clone()).collect(),
            minutes: (lacking == 0.0)
                .then_some(0.0)
                .or((shopping.gpm > 0.0).then(|| lacking / shopping.gpm)),
        })
    }
}

fn plan(question: &Question, build: &[Pick]) -> Option<Plan> {
    question.shopping.inventory.as_ref().map(|held| held.plan(&question.bought(build)))
}
