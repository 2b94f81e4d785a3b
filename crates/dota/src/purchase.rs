//! What of an item to buy with less gold than it costs.

use oddsmith_core::Sort;

use crate::{Deal, NextItem, data::Game, trade::sale};

/// What a player calls a big item costs at least this.
pub(crate) const BIG_ITEM: u32 = 2000;

impl NextItem {
    /// For an item that the held `parts` go into, with some items `sold` on the way. `gold` and
    /// `slots` are what is free before those sales. It does not say when the rest is paid for.
    pub(crate) fn new(
        game: &Game,
        item: usize,
        parts: &[usize],
        sold: &[usize],
        gold: f64,
        slots: usize,
    ) -> Self {
        let price =
            game.items[item].cost - parts.iter().map(|&it| game.items[it].cost).sum::<u32>();
        let sell: Vec<Deal> = sold.iter().map(|&item| sale(game, item)).collect();
        let gold = gold + sell.iter().map(|deal| deal.gold).sum::<f64>();
        let buy_now = match f64::from(price) <= gold {
            true => vec![item],
            false => parts_within(game, item, parts, gold, slots + sold.len()),
        };
        let id = |item: usize| game.items[item].id.clone();
        let buy_now = buy_now.into_iter().map(id).collect();
        Self { id: id(item), gold: price, sell, buy_now, minutes: None }
    }

    /// What is still to be earned for it, beside the `gold` that is free and the sales.
    pub(crate) fn lacking(&self, gold: f64) -> f64 {
        (f64::from(self.gold) - gold - self.sell.iter().map(|deal| deal.gold).sum::<f64>()).max(0.0)
    }
}

/// The parts of an item to buy with some gold and free slots, dearest first. A part that is too
/// dear gives way to its own parts. Those that are `held` count toward the parts that they go into.
pub(crate) fn parts_within(
    game: &Game,
    item: usize,
    held: &[usize],
    mut gold: f64,
    mut slots: usize,
) -> Vec<usize> {
    let mut wanted = missing_parts(game, item, &mut held.to_vec());
    let mut parts = Vec::new();
    loop {
        wanted.order_by_key(|part| part.price);
        let Some(part) = wanted.pop() else { return parts };
        let needs_slot = usize::from(part.price == game.items[part.item].cost);
        if f64::from(part.price) <= gold && needs_slot <= slots {
            (gold, slots) = (gold - f64::from(part.price), slots - needs_slot);
            parts.push(part.item);
        } else {
            wanted.extend(part.missing);
        }
    }
}

struct Part {
    item: usize,
    /// What it costs beside the held items that go into it.
    price: u32,
    missing: Vec<Part>,
}

fn missing_parts(game: &Game, item: usize, held: &mut Vec<usize>) -> Vec<Part> {
    let worth = |held: &[usize]| held.iter().map(|&item| game.items[item].cost).sum::<u32>();
    let missing = |options: Vec<usize>| {
        if options.iter().any(|&option| crate::trade::take(held, option)) {
            return None;
        }
        let (item, before) = (options[0], worth(held));
        let missing = missing_parts(game, item, held);
        Some(Part { item, price: game.items[item].cost - (before - worth(held)), missing })
    };
    game.parts(item).filter_map(missing).collect()
}
