//! Which slot an item takes, and the ways to set the switches of some items.

use std::collections::BTreeMap;

use crate::{ItemKind, data::Game, model::Pick, solver::SlotKind};

pub(crate) const INVENTORY_SLOTS: usize = 6;

pub(crate) fn slot_kind(game: &Game, pick: Pick) -> SlotKind {
    let item = &game.items[pick.item];
    match item.kind {
        ItemKind::Artifact => SlotKind::Artifact,
        ItemKind::Enchantment => SlotKind::Enchantment,
        _ if item.is_consumed(pick.mode) => SlotKind::Consumed,
        _ if item.boots => SlotKind::Boots,
        _ => SlotKind::Slot,
    }
}

pub(crate) fn slots_taken(game: &Game, picks: &[Pick]) -> usize {
    picks.iter().filter(|&&pick| slot_kind(game, pick).takes_slot()).count()
}

pub(crate) fn modes(
    game: &Game,
    item: usize,
    switches: &BTreeMap<usize, usize>,
) -> std::ops::Range<usize> {
    switches.get(&item).map_or(0..game.items[item].modes.len().max(1), |&mode| mode..mode + 1)
}

/// Every way to set the free switches of some items that fits in the slots.
pub(crate) fn switchings(
    game: &Game,
    items: &[usize],
    switches: &BTreeMap<usize, usize>,
    slots: usize,
) -> Vec<Vec<Pick>> {
    let mut ways = vec![Vec::new()];
    for &item in items {
        let extend = |way: Vec<Pick>| {
            let picks = modes(game, item, switches).map(move |mode| Pick { item, mode });
            picks.filter_map(move |pick| {
                // Copies are alike, so their modes are kept in order. Only one can be consumed.
                let repeats = |earlier: &Pick| {
                    earlier.item == item
                        && (earlier.mode > pick.mode
                            || (*earlier == pick && slot_kind(game, pick) == SlotKind::Consumed))
                };
                (!way.iter().any(repeats)).then(|| [&way[..], &[pick]].concat())
            })
        };
        ways = ways.into_iter().flat_map(extend).collect();
    }
    ways.retain(|way| slots_taken(game, way) <= slots);
    ways
}
