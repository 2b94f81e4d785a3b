//! Which builds are legal, and how one is changed into another.

use std::sync::Arc;

use oddsmith_core::Sort;

use super::habits::Habits;
use crate::{
    ItemKind,
    buyer::Buyer,
    data::Game,
    model::Pick,
    purchase::BIG_ITEM,
    question::{Constraints, Question, Shopping},
    slots::{modes, slot_kind, slots_taken, switchings},
    solver::SlotKind,
    trade::{less, take},
};

/// Sorted.
pub(super) type Picks = Vec<Pick>;

pub(super) struct Shop {
    pub game: Arc<Game>,
    /// Every item that a build may hold, in each mode that it may be in.
    pub offers: Vec<Pick>,
    /// What is owned and what is held.
    pub base: Picks,
    pub slots: usize,
    shopping: Shopping,
    stock: Vec<u8>,
    owned: Vec<usize>,
    /// By item, the held items that go into it.
    parts: Vec<Vec<usize>>,
    habits: Option<Habits>,
}

impl Shop {
    pub(super) fn new(question: &Question, constraints: &Constraints, buyer: &Buyer) -> Self {
        let (game, shopping) = (&question.situation.game, &question.shopping);
        let Constraints { slots, owned, .. } = constraints;
        let held = shopping.inventory.as_ref();
        let parts_of = |item| held.and_then(|held| held.plan(&[item]).bought.pop());
        let parts: Vec<_> = (0..game.items.len())
            .map(|item| parts_of(item).map_or(Vec::new(), |it| it.1))
            .collect();

        let mut base = switchings(game, owned, &shopping.switches, *slots).swap_remove(0);
        let mut unowned = held.map_or(Vec::new(), |held| less(&held.items, &held.stowed));
        owned.iter().flat_map(|&item| parts[item].iter().copied().chain([item])).for_each(|item| {
            take(&mut unowned, item);
        });
        let first_mode = |item| Pick { item, mode: modes(game, item, &shopping.switches).start };
        base.extend(unowned.into_iter().map(first_mode));
        base.order();

        // A player who looks ahead does not buy small items to sell them later.
        let is_on_path = |item: usize| {
            let it = &game.items[item];
            let lasts = it.cost >= BIG_ITEM || it.boots || it.is_always_consumed();
            lasts || it.kind != ItemKind::Shop || !parts[item].is_empty()
        };
        let in_stock = |(item, &stock): (usize, &u8)| {
            let in_hand = base.iter().filter(|pick| pick.item == item).count() as u8;
            if constraints.horizon == 0.0 || is_on_path(item) { stock } else { stock.min(in_hand) }
        };
        let stock: Vec<u8> = constraints.stock.iter().enumerate().map(in_stock).collect();
        let offers = (0..stock.len()).filter(|&item| stock[item] > 0).flat_map(|item| {
            modes(game, item, &shopping.switches).map(move |mode| Pick { item, mode })
        });
        let slotted = base.iter().filter(|&&pick| slot_kind(game, pick).takes_slot());
        let slotted: Vec<usize> = slotted.map(|pick| pick.item).collect();
        let habits = Habits::new(question, constraints, buyer, &slotted);
        Self {
            game: Arc::clone(game),
            offers: offers.collect(),
            base,
            slots: *slots,
            shopping: shopping.clone(),
            stock,
            owned: owned.clone(),
            parts,
            habits,
        }
    }

    pub(super) fn has_inventory(&self) -> bool {
        self.shopping.inventory.is_some()
    }

    pub(super) fn cost(&self, pick: Pick) -> u32 {
        self.game.items[pick.item].cost
    }

    pub(super) fn kind(&self, pick: Pick) -> SlotKind {
        slot_kind(&self.game, pick)
    }

    /// The items that are paid for.
    pub(super) fn purchase(&self, picks: &[Pick]) -> Vec<usize> {
        picks.iter().filter(|&&pick| !self.kind(pick).is_neutral()).map(|pick| pick.item).collect()
    }

    /// In the units of a budget. What stays in the backpack is not sold to pay for it.
    pub(super) fn price(&self, picks: &[Pick]) -> u32 {
        let purchase = self.purchase(picks);
        let held = self.shopping.inventory.as_ref().filter(|_| self.habits.is_some());
        self.shopping.price(&self.game, &purchase) + held.map_or(0, |it| it.idle_worth(&purchase))
    }

    pub(super) fn is_legal(&self, picks: &[Pick], budget: u32) -> bool {
        self.fits(picks, budget) && self.goes_on(picks, budget)
    }

    fn fits(&self, picks: &[Pick], budget: u32) -> bool {
        let taken = slots_taken(&self.game, picks);
        taken <= self.slots
            && self.price(picks) <= budget
            && self.is_in_stock(picks)
            && self.keeps_all(picks, taken == self.slots)
    }

    /// Whether it has no more of anything than a hero can, whatever the slots and the gold.
    pub(super) fn is_in_stock(&self, picks: &[Pick]) -> bool {
        picks.iter().enumerate().all(|(at, &pick)| {
            let copies = picks.iter().filter(|other| other.item == pick.item).count();
            copies <= self.stock[pick.item].into()
                && !picks[..at].iter().any(|&other| self.exclude_each_other(pick, other))
        })
    }

    fn exclude_each_other(&self, a: Pick, b: Pick) -> bool {
        let kind = self.kind(a);
        kind == self.kind(b) && (kind.holds_one() || (kind == SlotKind::Consumed && a == b))
    }

    /// Whether it holds what is owned, and uses what may not be sold.
    pub(super) fn keeps_all(&self, picks: &[Pick], is_full: bool) -> bool {
        let mut items: Vec<usize> = picks.iter().map(|pick| pick.item).collect();
        if !self.owned.iter().all(|&item| take(&mut items, item)) {
            return false;
        }
        let purchase = self.purchase(picks);
        self.shopping.keeps(&purchase)
            && self.habits.as_ref().is_none_or(|habits| habits.allow_sales(&purchase, is_full))
    }

    /// The items that are half built, of which a build finishes one.
    pub(super) fn begun(&self) -> &[usize] {
        self.habits.as_ref().map_or(&[], |habits| &habits.begun)
    }

    pub(super) fn finishes(&self, pick: Pick) -> bool {
        self.habits.as_ref().is_some_and(|habits| habits.finishes(pick.item))
    }

    /// The offer of the likeliest item that is half built.
    fn to_finish(&self) -> Option<Pick> {
        self.offers.iter().rfind(|pick| Some(&pick.item) == self.begun().first()).copied()
    }

    /// Whether it finishes what is begun, or else goes on with it because that is out of reach.
    fn goes_on(&self, picks: &[Pick], budget: u32) -> bool {
        let (Some(habits), Some(begun)) = (&self.habits, self.to_finish()) else { return true };
        picks.iter().any(|&pick| self.finishes(pick))
            || habits.only_continues(&self.purchase(picks))
                && !self.fits(&self.with(&self.base, begun), budget)
    }

    /// Whether a build can hold only one of the two.
    pub(super) fn are_rivals(&self, a: Pick, b: Pick) -> bool {
        self.exclude_each_other(a, b) || (a.item == b.item && self.stock[a.item] == 1)
    }

    /// The build with one more pick, in place of its rival and of the held parts that go into it.
    pub(super) fn with(&self, picks: &[Pick], new: Pick) -> Picks {
        let rival = picks.iter().find(|&&old| self.are_rivals(old, new) && old.item != new.item);
        let mut picks = rival.map_or_else(|| picks.to_vec(), |&old| self.without(picks, old));
        let mut parts = self.parts[new.item].clone();
        picks.retain(|&old| !self.are_rivals(old, new) && !take(&mut parts, old.item));
        swapped(&picks, None, Some(new))
    }

    /// The build less one pick, whose held parts come back.
    pub(super) fn without(&self, picks: &[Pick], old: Pick) -> Picks {
        let mut picks = swapped(picks, Some(old), None);
        if let Some(held) =
            self.shopping.inventory.as_ref().filter(|_| !self.parts[old.item].is_empty())
        {
            let mut unused = held.displaced(&held.plan(&self.purchase(&picks)));
            let freed = self.parts[old.item].iter().filter(|&&part| take(&mut unused, part));
            picks.extend(freed.filter_map(|&part| self.offers.iter().find(|it| it.item == part)));
            picks.order();
        }
        picks
    }

    /// What is owned and held, what is begun, and then each of the `wishes` that still fits. Where
    /// the hero holds more than fits, the cheapest items go first.
    pub(super) fn filled(&self, wishes: impl IntoIterator<Item = Pick>, budget: u32) -> Picks {
        let mut picks = self.base.clone();
        let mut spare = picks.clone();
        spare.order_by_key(|&pick| self.cost(pick));
        for old in spare {
            let fewer = swapped(&picks, Some(old), None);
            let is_in_the_way = (self.kind(old).takes_slot()
                && slots_taken(&self.game, &picks) > self.slots)
                || fewer.iter().any(|&other| self.exclude_each_other(old, other));
            if is_in_the_way && self.keeps_all(&fewer, true) {
                picks = fewer;
            }
        }
        for new in self.to_finish().into_iter().chain(wishes) {
            let is_upgrade = |old: &Pick| self.parts[new.item].contains(&old.item);
            let more = self.with(&picks, new);
            let is_taken = picks.iter().any(|old| self.are_rivals(*old, new) && !is_upgrade(old));
            if !is_taken && self.is_legal(&more, budget) {
                picks = more;
            }
        }
        picks
    }

    /// Every legal build, unless finding them takes a look at more than `most`.
    pub(super) fn every_build(&self, budget: u32, most: usize) -> Option<Vec<Picks>> {
        let mut builds: Vec<Picks> = vec![Vec::new()];
        let mut next = 0;
        while let Some(picks) = builds.get(next).cloned() {
            let later =
                self.offers.iter().filter(|&offer| picks.last().is_none_or(|last| last <= offer));
            let larger = later.map(|&offer| [&picks[..], &[offer]].concat());
            builds.extend(larger.filter(|more| {
                slots_taken(&self.game, more) <= self.slots
                    && self.is_in_stock(more)
                    && self.price(more) <= budget
            }));
            if builds.len() > most {
                return None;
            }
            next += 1;
        }
        builds.retain(|picks| self.is_legal(picks, budget));
        Some(builds)
    }
}

/// The build with nothing changed but one pick out, one in, or both.
pub(super) fn swapped(picks: &[Pick], old: Option<Pick>, new: Option<Pick>) -> Picks {
    let mut picks = picks.to_vec();
    if let Some(at) = picks.iter().position(|&pick| Some(pick) == old) {
        picks.remove(at);
    }
    if let Some(new) = new {
        picks.insert(picks.partition_point(|&pick| pick < new), new);
    }
    picks
}
