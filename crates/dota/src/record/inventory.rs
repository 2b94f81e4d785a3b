//! What a hero held at a moment, as far as a log of purchases tells.

use std::cmp::Reverse;

use oddsmith_core::Sort;

use super::{ids::Ids, opendota::Purchase};
use crate::{ItemKind, data::Game, limits::MAX_SLOTS};

/// The items bought by this second, with parts gone into what they built.
pub(super) fn held_at(second: f64, log: &[Purchase], game: &Game, ids: &Ids) -> Vec<usize> {
    let mut bought: Vec<(f64, usize)> = log
        .iter()
        .filter(|purchase| purchase.time <= second && !ids.consumables.contains(&purchase.key))
        .filter_map(|purchase| Some((purchase.time, game.item(&purchase.key)?)))
        .filter(|&(_, item)| game.items[item].kind == ItemKind::Shop)
        .collect();
    // Within a second the log may name an item before its last part.
    let cost = |item: usize| game.items[item].cost;
    bought.order_by(|a, b| a.0.total_cmp(&b.0).then(cost(a.1).cmp(&cost(b.1))));
    let mut held = Vec::new();
    for (_, item) in bought {
        use_parts(item, &mut held, game);
        held.push(item);
    }
    fit_slots(held, game)
}

fn use_parts(item: usize, held: &mut Vec<usize>, game: &Game) {
    for options in &game.items[item].parts {
        match held.iter().position(|&part| options.contains(&game.items[part].id)) {
            Some(at) => drop(held.remove(at)),
            // The log skips a part that was built and used up in one purchase.
            None => {
                if let Some(part) = options.first().and_then(|id| game.item(id)) {
                    use_parts(part, held, game);
                }
            }
        }
    }
}

/// The log has no sales, so the hero is taken to keep the best boots and the dearest other items.
fn fit_slots(mut held: Vec<usize>, game: &Game) -> Vec<usize> {
    held.order_by_key(|&item| Reverse(game.items[item].cost));
    let (mut consumed, slotted): (Vec<usize>, Vec<usize>) =
        held.into_iter().partition(|&item| game.items[item].is_always_consumed());
    consumed.dedup();
    let (boots, others): (Vec<usize>, Vec<usize>) =
        slotted.into_iter().partition(|&item| game.items[item].boots);
    boots.into_iter().take(1).chain(others).take(MAX_SLOTS as usize).chain(consumed).collect()
}
