//! A player's items and gold as the minutes pass.

use super::{Buyer, Offer};
use crate::trade::take;

#[derive(Clone, Default)]
pub(crate) struct Purse {
    pub items: Vec<usize>,
    /// What has been sold is not bought again.
    pub sold: Vec<usize>,
    /// In hand.
    pub gold: f64,
    pub minute: f64,
}

/// One purchase, and the purse after it.
#[derive(Clone)]
pub(crate) struct Bought {
    pub offer: Offer,
    pub sold: Vec<usize>,
    pub purse: Purse,
}

impl Buyer {
    /// What is bought before the horn.
    pub(crate) fn starting(&self) -> Vec<usize> {
        let mut items = self.popularity.starting(self.hero, self.position);
        // Consumables are left out of searches by default, yet nobody starts without them.
        items.retain(|&item| self.on_sale[item] || self.game().items[item].banned);
        items.truncate(self.slots);
        items
    }

    /// The purse at the horn, without what is soon used up. The spare gold has gone on such things.
    pub(crate) fn start(&self) -> Purse {
        let mut items = self.starting();
        items.retain(|&item| !self.game().items[item].banned);
        Purse { items, ..Purse::default() }
    }

    /// The gold earned between two minutes.
    pub(crate) fn income(&self, from: f64, to: f64) -> f64 {
        let usual = || self.growth.gold_at(to) - self.growth.gold_at(from);
        self.gpm.map_or_else(usual, |gpm| gpm * (to - from))
    }

    /// The minute by which so much more gold has been earned.
    pub(super) fn minute_after(&self, from: f64, gold: f64) -> f64 {
        match self.gpm {
            _ if gold <= 0.0 => from,
            Some(gpm) => from + gold / gpm,
            None => self.growth.minute_of_gold(self.growth.gold_at(from) + gold).max(from),
        }
    }

    pub(crate) fn free_slots(&self, items: &[usize]) -> isize {
        let in_slots = items.iter().filter(|&&item| !self.game().items[item].is_always_consumed());
        self.slots as isize - in_slots.count() as isize
    }

    /// The items with an offer in place of its parts, and those that are sold to make room for it:
    /// the cheapest small ones, never a core one. There is nothing if that does not make room.
    pub(super) fn make_room(&self, held: &[usize], offer: &Offer) -> Option<[Vec<usize>; 2]> {
        let (mut items, mut sold) = (held.to_vec(), Vec::new());
        offer.from.iter().for_each(|&part| _ = take(&mut items, part));
        items.push(offer.item);
        // What was in the backpack before stays there.
        while self.free_slots(&items) < self.free_slots(held).min(0) {
            let is_spare = |&item: &usize| {
                let is_cheaper = self.cost(&[item]) < self.cost(&[offer.item]);
                is_cheaper && !self.is_core(item) && !self.game().items[item].is_always_consumed()
            };
            let cheapest =
                items.iter().copied().filter(is_spare).min_by_key(|&it| self.cost(&[it]))?;
            take(&mut items, cheapest);
            sold.push(cheapest);
        }
        Some([items, sold])
    }

    /// Waits for the gold, and buys.
    pub(crate) fn buy(&self, purse: &Purse, offer: Offer) -> Option<Bought> {
        let [items, sold] = self.make_room(&purse.items, &offer)?;
        let left = purse.gold + f64::from(self.cost(&sold)) / 2.0 - f64::from(offer.price);
        let paid = self.minute_after(purse.minute, self.reserve - left);
        let minute = paid.max(self.game().items[offer.item].from_minute);
        let gold = left + self.income(purse.minute, minute);
        let purse = Purse { items, sold: [&purse.sold[..], &sold].concat(), gold, minute };
        Some(Bought { offer, sold, purse })
    }
}
