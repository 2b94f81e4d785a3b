//! Which builds are legal, and how one is changed into another.

use std::sync::Arc;

use oddsmith_core::Sort;

use crate::{
    ItemKind,
    data::Game,
    model::Pick,
    purchase::BIG_ITEM,
    question::{Constraints, Question, Shopping},
    slots::{modes, slot_kind, slots_taken, switchings},
    solver::SlotKind,
    trade::take,
};

/// Sorted.
pub(super) type Picks = Vec<Pick>;

#[derive(Clone, Copy, PartialEq)]
enum Selling {
    Never,
    /// Only to make room.
    WhenFull,
    Freely,
}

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
    selling: Selling,
}

impl Shop {
    pub(super) fn new(question: &Question, constraints: &Constraints) -> Self {
        let (game, shopping) = (&question.situation.game, &question.shopping);
        let Constraints { slots, owned, .. } = constraints;
        let held = shopping.inventory.as_ref();
        let parts_of = |item| held.and_then(|held| held.plan(&[item]).bought.pop());
        let parts: Vec<_> = (0..game.items.len())
            .map(|item| parts_of(item).map_or(Vec::new(), |it| it.1))
            .collect();

        let mut base = switchings(game, owned, &shopping.switches, *slots).swap_remove(0);
        let mut unowned = held.map_or(Vec::new(), |held| held.items.clone());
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
        let pairs = base.iter().filter(|pick| game.items[pick.item].boots).count();
        let selling = match slots_taken(game, &base) {
            _ if constraints.sell => Selling::Freely,
            taken if taken < *slots && pairs <= 1 => Selling::Never,
            _ => Selling::WhenFull,
        };
        Self {
            game: Arc::clone(game),
            offers: offers.collect(),
            base,
            slots: *slots,
            shopping: shopping.clone(),
            stock,
            owned: owned.clone(),
            parts,
            selling,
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

    /// In the units of a budget.
    pub(super) fn price(&self, picks: &[Pick]) -> u32 {
        self.shopping.price(&self.game, &self.purchase(picks))
    }

    pub(super) fn is_legal(&self, picks: &[Pick], budget: u32) -> bool {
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
        let Some(held) = &self.shopping.inventory else { return true };
        let purchase = self.purchase(picks);
        let may_sell = |&item: &usize| match self.selling {
            Selling::Never => false,
            Selling::WhenFull => {
                let is_boots = |&item: &usize| self.game.items[item].boots;
                is_full || (is_boots(&item) && purchase.iter().any(is_boots))
            }
            Selling::Freely => true,
        };
        self.shopping.keeps(&purchase) && held.plan(&purchase).left_over.iter().all(may_sell)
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
            let mut unused = held.plan(&self.purchase(&picks)).left_over;
            let freed = self.parts[old.item].iter().filter(|&&part| take(&mut unused, part));
            picks.extend(freed.filter_map(|&part| self.offers.iter().find(|it| it.item == part)));
            picks.order();
        }
        picks
    }

    /// What is owned and held, and then each of the `wishes` that still fits. Where the hero holds
    /// more than fits, the cheapest items go first.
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
        for new in wishes {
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
