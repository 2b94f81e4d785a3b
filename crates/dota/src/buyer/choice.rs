//! The inventory for a given gold.
//!
//! Of the sets of items that the gold and the slots allow, the one with the most expected matches
//! is found, and its likeliest item is taken. The odds are then worked out again with that item
//! known, so that items which replace each other are not taken together. As the item is only
//! likely, the odds move half of the way.

use oddsmith_core::Sort;

use super::{Buyer, Offer, Purse};
use crate::purchase::{BIG_ITEM, parts_within};

/// Gold stays unspent sooner than go on an item that is less likely than this.
const LEAST_CHANCE: f64 = 0.02;
/// An upgrade is worth its chance less this, since the item that it uses up was likely too.
const UPGRADE: f64 = 0.45;
/// An item that is not a big one is worth this share of its chance.
const SMALL: f64 = 0.4;
/// The offers that the sets are made of.
const IN_SETS: usize = 11;

impl Buyer {
    /// `first` are in it whatever their odds.
    pub(crate) fn inventory_for(
        &self,
        gold: f64,
        minute: f64,
        first: &[usize],
        lift: &[f64],
    ) -> Vec<usize> {
        let mut purse = Purse { items: first.to_vec(), ..Purse::default() };
        let left = |items: &[usize]| gold - f64::from(self.cost(items));
        let at_first = self.offers(&purse, gold, minute, lift);
        loop {
            let mut offers = self.offers(&purse, gold, minute, lift);
            for offer in offers.iter_mut().filter(|offer| offer.from.is_empty()) {
                let before = at_first.iter().find(|it| it.item == offer.item).unwrap_or(offer);
                offer.log_odds = offer.log_odds.midpoint(before.log_odds);
            }
            offers.order_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
            offers.retain(|it| f64::from(it.price) <= left(&purse.items));
            let boots = self.boots_among(&offers, lift);
            offers = match boots.filter(|_| self.free_slots(&purse.items) > 0) {
                Some(at) => vec![Offer { log_odds: f64::MAX, ..offers.swap_remove(at) }],
                None => offers.into_iter().filter(|it| worth(it) >= LEAST_CHANCE).collect(),
            };
            offers.truncate(IN_SETS);
            let (_, set) = best_set(&offers, left(&purse.items), self.free_slots(&purse.items));
            let Some(offer) = offers.get(set.trailing_zeros() as usize) else { break };
            purse.items.retain(|held| !offer.from.contains(held));
            purse.items.push(offer.item);
        }
        // What is left goes on a big part of the next item, and then on habits.
        let mut small = self.small_habits(&purse).into_iter().map(|habit| habit.item);
        let part = self.next(&purse, &[], lift).and_then(|next| {
            self.big_part(&purse.items, &next, left(&purse.items)).filter(|&it| self.on_sale[it])
        });
        for item in part.into_iter().chain(small.by_ref()) {
            let more = [&purse.items[..], &[item]].concat();
            let it = &self.game().items[item];
            let is_timely = it.is_always_consumed() && it.from_minute <= minute
                || !it.is_always_consumed() && self.free_slots(&more) > 0
                || Some(item) == part;
            if is_timely && left(&more) >= 0.0 && self.free_slots(&more) >= 0 {
                purse.items = more;
            }
        }
        purse.items
    }

    /// The place of the likeliest first pair. Where the hero's players go barefoot, the odds of a
    /// rich player say only that dear boots go with wealth, so the pair is that of the early game.
    fn boots_among(&self, offers: &[Offer], lift: &[f64]) -> Option<usize> {
        let is_pair = |it: &Offer| self.is_boots(it.item) && it.from.is_empty();
        let likeliest = offers.iter().position(is_pair)?;
        if self.share(offers[likeliest].item) != Some(0.0) {
            return Some(likeliest);
        }
        let early = self.offers_ahead(&Purse::default(), lift).into_iter().find(is_pair);
        let early = early.and_then(|early| offers.iter().position(|it| it.item == early.item));
        early.or(Some(likeliest))
    }

    /// The dearest part of an offer that some gold buys, if it is a big item itself.
    pub(crate) fn big_part(&self, held: &[usize], offer: &Offer, gold: f64) -> Option<usize> {
        let slots = self.free_slots(held).max(0) as usize;
        let part = *parts_within(self.game(), offer.item, &offer.from, gold, slots).first()?;
        let is_whole = self.offer(held, part, 0.0).from.is_empty();
        (is_whole && self.cost(&[part]) >= BIG_ITEM && !self.is_shunned(part)).then_some(part)
    }
}

fn worth(offer: &Offer) -> f64 {
    match offer.from.is_empty() {
        true if offer.price < BIG_ITEM => SMALL * offer.chance(),
        true => offer.chance(),
        false => offer.chance() - UPGRADE,
    }
}

/// A knapsack, by enumeration: the largest sum of worths, and its offers as bits.
fn best_set(offers: &[Offer], gold: f64, slots: isize) -> (f64, u32) {
    let Some((first, others)) = offers.split_first() else { return (0.0, 0) };
    let (without, set) = best_set(others, gold, slots);
    let (gold, slots) = (gold - f64::from(first.price), slots - 1 + first.from.len() as isize);
    let with = (gold >= 0.0 && slots >= 0).then(|| best_set(others, gold, slots));
    match with.map(|(sum, set)| (sum + worth(first), set << 1 | 1)) {
        Some(with) if with.0 >= without => with,
        _ => (without, set << 1),
    }
}
