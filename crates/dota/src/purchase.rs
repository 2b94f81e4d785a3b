//! What a hero has bought by some minute, when a scenario does not say.

use oddsmith_core::Sort;

use crate::data::{Game, Hero};
pub(crate) use crate::fight::usual_gold;

/// For each hero, the best build found against the stand-in line-up in its order of purchase, and
/// what it adds later. A test keeps the file in step with the fight.
const BUILDS: &str = include_str!("../data/dota-builds.txt");

/// The hero's items in the order of purchase.
pub(crate) fn usual_order(game: &Game, hero: &Hero) -> Vec<usize> {
    let own = BUILDS.lines().find_map(|line| line.strip_prefix(&hero.id)?.strip_prefix(':'));
    own.into_iter().flat_map(str::split_whitespace).filter_map(|id| game.item(id)).collect()
}

/// As much of an order as the gold pays for, and then parts of the next item. The cheapest item
/// makes room when the slots are full, unless it is the boots.
pub(crate) fn bought(game: &Game, order: &[usize], mut gold: f64) -> Vec<usize> {
    let items = &game.items;
    let takes_slot = |item: &usize| !items[*item].is_always_consumed();
    let free_slots = |held: &[usize]| {
        crate::slots::INVENTORY_SLOTS - held.iter().filter(|item| takes_slot(item)).count()
    };
    let mut held = Vec::new();
    for &item in order {
        if f64::from(items[item].cost) > gold {
            held.extend(parts_within(game, item, &[], gold, free_slots(&held)));
            break;
        }
        if takes_slot(&item) && free_slots(&held) == 0 {
            let spare = held.iter().copied().filter(|it| takes_slot(it) && !items[*it].boots);
            let cheapest = spare.min_by_key(|&it| items[it].cost);
            held.retain(|&it| Some(it) != cheapest);
        }
        gold -= f64::from(items[item].cost);
        held.push(item);
    }
    held.retain(|&item| !items[item].banned);
    held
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
