//! Which slot an item takes, and the ways to set the switches of some items.

use std::{cmp::Reverse, collections::BTreeMap};

use oddsmith_core::Sort;

use crate::{ItemKind, data::Game, model::Pick, solver::SlotKind, trade::less};

pub(crate) const INVENTORY_SLOTS: usize = 6;
/// What is in them does nothing.
pub(crate) const BACKPACK_SLOTS: usize = 3;

/// Whether it is the Town Portal Scroll.
pub(crate) fn has_own_slot(game: &Game, item: usize) -> bool {
    game.items[item].id == "tpscroll"
}

/// Of some items, those that a player keeps out of the six slots, dearest first: all boots but the
/// best, and the cheapest of the rest.
pub(crate) fn crowded_out(game: &Game, items: &[usize]) -> Vec<usize> {
    let needs_slot = |&(at, &item): &(usize, &usize)| {
        let takes_slot = |mode| slot_kind(game, Pick { item, mode }).takes_slot();
        let is_copy = items[..at].contains(&item);
        let mut modes = modes(game, item, &BTreeMap::new());
        // Only one copy can be consumed.
        if is_copy { modes.any(takes_slot) } else { modes.all(takes_slot) }
    };
    let mut slotted: Vec<usize> =
        items.iter().enumerate().filter(needs_slot).map(|it| *it.1).collect();
    slotted.order_by_key(|&item| Reverse(game.items[item].cost));
    let boots =
        slotted.iter().position(|&item| game.items[item].boots).map(|at| slotted.remove(at));
    let others = slotted.extract_if(.., |&mut item| !game.items[item].boots);
    others.take(INVENTORY_SLOTS - usize::from(boots.is_some())).for_each(drop);
    slotted
}

/// The same items without those.
pub(crate) fn worn(game: &Game, items: &[usize]) -> Vec<usize> {
    less(items, &crowded_out(game, items))
}

pub(crate) fn slot_kind(game: &Game, pick: Pick) -> SlotKind {
    let item = &game.items[pick.item];
    match item.kind {
        ItemKind::Artifact => SlotKind::Artifact,
        ItemKind::Enchantment => SlotKind::Enchantment,
        _ if item.is_consumed(pick.mode) || has_own_slot(game, pick.item) => SlotKind::Consumed,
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
