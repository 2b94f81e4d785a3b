//! An order in which to buy a build, part by part, that keeps the score high on the way.
//!
//! An order is worth the score summed over every coin that is saved up: the area under the curve
//! of score against gold spent. A short purchase gets the best order of all. In a long one, steps
//! are moved from a plain order while that area grows.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use oddsmith_core::Sort;

use crate::{
    Purchase,
    data::Game,
    model::Pick,
    scoring::Scorer,
    slots::{INVENTORY_SLOTS, slot_kind},
    trade::{Plan, take},
};

/// The most states of partial purchase that are all gone through.
const MOST_STATES: f64 = 1000.0;

/// By the steps that are done, the most area that is still to be had, and the step to take for it.
type Prospects = BTreeMap<Vec<bool>, (f64, Option<usize>)>;

/// A part to buy or an item to complete. Steps are listed with each one after its parts.
struct Step {
    pick: Pick,
    gold: u32,
    /// All the steps that lead to this one.
    parts: Range<usize>,
    /// The step that this one is a part of.
    whole: Option<usize>,
    toward: usize,
    is_held: bool,
}

pub(crate) struct Ordering {
    steps: Vec<Step>,
    /// Neutrals, and held items that stay as they are.
    always: Vec<Pick>,
    order: Vec<usize>,
    /// By the steps that are done.
    scores: BTreeMap<Vec<bool>, f64>,
    next: usize,
    /// How many steps in a row have found no better place.
    settled: usize,
}

impl Ordering {
    /// In a match, the `plan` says what is held already.
    pub(crate) fn new(game: &Game, build: &[Pick], plan: Option<Plan>) -> Self {
        let (mut kept, mut bought) =
            plan.map_or_else(Default::default, |plan| (plan.kept, plan.bought));
        let (mut steps, mut always) = (Vec::new(), Vec::new());
        for &pick in build.iter().rev() {
            if slot_kind(game, pick).is_neutral() || take(&mut kept, pick.item) {
                always.push(pick);
                continue;
            }
            let at = bought.iter().position(|(item, _)| *item == pick.item);
            let mut held = at.map_or_else(Vec::new, |at| bought.remove(at).1);
            lay_out(game, pick, pick.item, &mut held, &mut steps);
        }
        let order = (0..steps.len()).filter(|&step| !steps[step].is_held).collect();
        Self { steps, always, order, scores: BTreeMap::new(), next: 0, settled: 0 }
    }

    /// Moves one step to its best place. Gives whether there may be more to gain.
    pub(crate) fn improve(&mut self, game: &Game, scorer: &Scorer) -> bool {
        if self.settled >= self.steps.len() {
            return false;
        } else if self.states(None) <= MOST_STATES {
            self.perfect(game, scorer);
            return false;
        }
        let mut best = (self.area(game, scorer, &self.order.clone()), None);
        if let Some(from) = self.order.iter().position(|&step| step == self.next) {
            for to in (0..self.order.len()).filter(|&to| to != from) {
                let moved = self.moved(from, to);
                let area = self.area(game, scorer, &moved);
                if area > best.0 * (1.0 + 1e-9) {
                    best = (area, Some(moved));
                }
            }
        }
        self.next = (self.next + 1) % self.steps.len();
        match best.1 {
            Some(better) => (self.order, self.settled) = (better, 0),
            None => self.settled += 1,
        }
        true
    }

    /// In how many ways the parts of a step, or else of the whole build, can be partly bought.
    fn states(&self, whole: Option<usize>) -> f64 {
        let parts =
            self.steps.iter().enumerate().filter(|(_, step)| step.whole == whole && !step.is_held);
        parts.map(|(at, _)| 1.0 + self.states(Some(at))).product()
    }

    fn perfect(&mut self, game: &Game, scorer: &Scorer) {
        let (mut done, mut prospects) = (self.held(), Prospects::new());
        self.prospect(game, scorer, &mut done, &mut prospects);
        self.order.clear();
        while let Some(step) = prospects[&done].1 {
            self.order.push(step);
            done[step] = true;
        }
    }

    fn prospect(
        &mut self,
        game: &Game,
        scorer: &Scorer,
        done: &mut [bool],
        prospects: &mut Prospects,
    ) -> f64 {
        if let Some(&(area, _)) = prospects.get(done) {
            return area;
        }
        let is_ready =
            |&step: &usize| !done[step] && self.steps[step].parts.clone().all(|part| done[part]);
        let ready: Vec<usize> = (0..done.len()).filter(is_ready).collect();
        let combines = ready.iter().copied().find(|&step| self.steps[step].gold == 0);
        let mut best = (0.0, None);
        for step in combines.map_or(ready, |step| vec![step]) {
            let saving = f64::from(self.steps[step].gold) * self.score(game, scorer, done);
            done[step] = true;
            let area = saving + self.prospect(game, scorer, done, prospects);
            done[step] = false;
            if best.1.is_none() || area > best.0 {
                best = (area, Some(step));
            }
        }
        prospects.insert(done.to_vec(), best);
        best.0
    }

    /// A step that moves up takes its parts along, and one that moves down what it is a part of.
    fn moved(&self, from: usize, to: usize) -> Vec<usize> {
        let mover = self.order[from];
        let leads_to =
            |part: usize, whole: usize| part == whole || self.steps[whole].parts.contains(&part);
        let mut order = self.order.clone();
        if to < from {
            order[to..=from].order_by_key(|&step| !leads_to(step, mover));
        } else {
            order[from..=to].order_by_key(|&step| leads_to(mover, step));
        }
        // Parts that need no recipe combine the moment that the last one is bought.
        for at in 0..order.len() {
            if self.steps[order[at]].gold == 0 {
                let parts = &self.steps[order[at]].parts;
                let ready = order[..at]
                    .iter()
                    .rposition(|step| parts.contains(step))
                    .map_or(0, |last| last + 1);
                order[ready..=at].rotate_right(1);
            }
        }
        order
    }

    fn area(&mut self, game: &Game, scorer: &Scorer, order: &[usize]) -> f64 {
        let mut done = self.held();
        let mut area = 0.0;
        for &step in order {
            if self.steps[step].gold > 0 {
                area += f64::from(self.steps[step].gold) * self.score(game, scorer, &done);
            }
            done[step] = true;
        }
        area
    }

    fn held(&self) -> Vec<bool> {
        self.steps.iter().map(|step| step.is_held).collect()
    }

    /// Past six items, the cheapest wait in the backpack, where they do nothing.
    fn score(&mut self, game: &Game, scorer: &Scorer, done: &[bool]) -> f64 {
        if let Some(&score) = self.scores.get(done) {
            return score;
        }
        let steps = self.steps.iter().zip(done);
        let apart = steps
            .filter(|&(step, &is_done)| is_done && step.whole.is_none_or(|whole| !done[whole]));
        let mut picks: Vec<Pick> =
            apart.map(|(step, _)| step.pick).chain(self.always.iter().copied()).collect();
        picks.order_by_key(|pick| Reverse(game.items[pick.item].cost));
        let mut slots = 0..INVENTORY_SLOTS;
        picks.retain(|&pick| !slot_kind(game, pick).takes_slot() || slots.next().is_some());
        *self.scores.entry(done.to_vec()).or_insert(scorer.score(&picks))
    }

    pub(crate) fn purchases(&mut self, game: &Game, scorer: &Scorer) -> Vec<Purchase> {
        let (order, mut done, mut spent) = (self.order.clone(), self.held(), 0);
        let purchase = |step: usize| {
            done[step] = true;
            let Step { pick, gold, toward, .. } = self.steps[step];
            spent += gold;
            let [id, toward] = [pick.item, toward].map(|item| game.items[item].id.clone());
            Purchase { id, toward, gold, spent, score: self.score(game, scorer, &done) }
        };
        order.into_iter().map(purchase).collect()
    }
}

/// Adds the steps for an item, after those for the parts that are not `held`.
fn lay_out(game: &Game, pick: Pick, toward: usize, held: &mut Vec<usize>, steps: &mut Vec<Step>) {
    let (first, mut recipe, mut parts) = (steps.len(), game.items[pick.item].cost, Vec::new());
    for part in &game.items[pick.item].parts {
        let mut options = part.iter().filter_map(|id| game.item(id));
        let in_hand = options.clone().find(|&option| take(held, option));
        let Some(item) = in_hand.or_else(|| options.next()) else { continue };
        let pick = Pick { item, mode: 0 };
        match in_hand {
            Some(_) => {
                steps.push(Step { pick, gold: 0, parts: 0..0, whole: None, toward, is_held: true });
            }
            None => lay_out(game, pick, toward, held, steps),
        }
        recipe = recipe.saturating_sub(game.items[item].cost);
        parts.push(steps.len() - 1);
    }
    let whole = steps.len();
    parts.into_iter().for_each(|part| steps[part].whole = Some(whole));
    steps.push(Step {
        pick,
        gold: recipe,
        parts: first..whole,
        whole: None,
        toward,
        is_held: false,
    });
}
