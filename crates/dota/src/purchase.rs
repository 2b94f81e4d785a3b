//! What of an item to buy with less gold than it costs.

use oddsmith_core::Sort;

use crate::data::Game;

/// What a player calls a big item costs at least this.
pub(crate) const BIG_ITEM: u32 = 2000;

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
