//! The way to a build: which item comes first, and what of it to buy now.

use oddsmith_core::Sort;

use crate::{
    Deal, NextItem, Purchase,
    model::Pick,
    order::Ordering,
    purchase::BIG_ITEM,
    question::Question,
    scoring::Scorer,
    slots::slot_kind,
    trade::{Plan, less, take},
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
    /// The held items that the build sells.
    sold: Vec<usize>,
}

impl<'a> Path<'a> {
    /// Each next item is the one that adds most for its price.
    pub(super) fn new(
        question: &'a Question,
        scorer: &Scorer,
        build: &[Pick],
        sales: &[Deal],
    ) -> Self {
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
        let sold = sales.iter().filter_map(|deal| game.item(&deal.id)).collect();
        Self { question, kept, goals, sold }
    }

    pub(super) fn purchases(&self, scorer: &Scorer) -> Vec<Purchase> {
        let game = &self.question.situation.game;
        let last_first = self.goals.iter().rev().map(|goal| goal.pick);
        let build: Vec<Pick> = last_first.chain(self.kept.iter().copied()).collect();
        Ordering::new(game, &build, plan(self.question, &build)).purchases(game, scorer)
    }

    /// In a match: the item that is `begun`, or else the first big one, or else the first of any
    /// size. `gold` may be spent now, and is negative while the reserve is not yet saved.
    pub(super) fn next(&self, gold: f64, begun: &[usize]) -> Option<NextItem> {
        let Question { situation, shopping, .. } = self.question;
        let (game, held) = (&situation.game, shopping.inventory.as_ref()?);
        let goals = || self.goals.iter().map(|goal| goal.pick.item);
        let finishing = goals().find(|&goal| begun.iter().any(|it| game.tree(goal).contains(it)));
        let big = goals().find(|&goal| game.items[goal].cost >= BIG_ITEM);
        let item = finishing.or(begun.first().copied()).or(big).or(goals().next())?;
        let parts = match self.goals.iter().find(|goal| goal.pick.item == item) {
            Some(goal) => goal.parts.clone(),
            None => held.plan(&[item]).bought.pop()?.1,
        };

        let takes_slot = |&&item: &&usize| !game.items[item].is_always_consumed();
        let in_slots = less(&held.items, &held.stowed);
        let count = |items: &[usize]| items.iter().filter(takes_slot).count();
        let free_slots = self.question.slots().saturating_sub(count(&in_slots));
        let new_slots =
            (count(&[item]) + count(&less(&in_slots, &parts))).saturating_sub(count(&in_slots));
        // Of the build's sales, the cheapest that give this item its slot and its gold.
        let is_boots = |item: usize| game.items[item].boots;
        let mut sold = self.sold.clone();
        sold.order_by_key(|&old| (is_boots(old) != is_boots(item), game.items[old].cost));
        let after =
            |sales: usize| NextItem::new(game, item, &parts, &sold[..sales], gold, free_slots);
        let fewest = new_slots.saturating_sub(free_slots).max(is_boots(item).into());
        let mut ways = (fewest..sold.len()).map(after);
        let next = ways.find(|it| it.lacking(gold) == 0.0).unwrap_or_else(|| after(sold.len()));
        let minutes = match next.lacking(gold) {
            0.0 => Some(0.0),
            lacking => (shopping.gpm > 0.0).then(|| lacking / shopping.gpm),
        };
        Some(NextItem { minutes, ..next })
    }
}

fn plan(question: &Question, build: &[Pick]) -> Option<Plan> {
    question.shopping.inventory.as_ref().map(|held| held.plan(&question.bought(build)))
}
