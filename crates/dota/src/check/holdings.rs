//! The items that a scenario says the player has: the inventory, `mine` and the purchases.

use oddsmith_core::{Phrase, Refusal, Sort, field::Field};

use super::names::Names;
use crate::{
    Acquired, ItemKind, Scenario,
    data::Game,
    limits::{MAX_ITEMS, MAX_MINUTE, MAX_PURCHASES},
    slots::{crowded_out, has_own_slot},
    trade::{Holdings, less, take},
};

/// Each item with the field that names it.
pub(super) type Named = Vec<(Field, usize)>;

/// In a match, all that is held but the Town Portal Scroll, which no build competes with.
pub(super) fn held(scenario: &Scenario, names: &mut Names) -> Result<Option<Named>, Refusal> {
    if scenario.inventory.is_none() && scenario.gold_in_hand.is_none() {
        return Ok(None);
    }
    let ids = scenario.inventory.as_deref().unwrap_or_default();
    let mut held = names.items(&Field::new("inventory"), ids, MAX_ITEMS)?;
    held.retain(|&(_, item)| !has_own_slot(names.game, item));
    Ok(Some(held))
}

/// The `bought` items, of which those that `search.keep` lists and those that no shop buys back are
/// not for sale.
pub(super) fn holdings(
    scenario: &Scenario,
    bought: &[(Field, usize)],
    names: &mut Names,
) -> Result<Holdings, Refusal> {
    let (game, held) = (names.game, bought.iter().map(|&(_, item)| item).collect::<Vec<_>>());
    let keep = scenario.search.as_ref().map_or(&[][..], |limits| &limits.keep);
    let (mut kept, mut others) = (Vec::new(), held.clone());
    for (field, item) in names.items(&Field::new("search.keep"), keep, MAX_ITEMS)? {
        if take(&mut others, item) {
            kept.push(item);
        } else if game.items[item].kind == ItemKind::Shop && !has_own_slot(game, item) {
            let reason = Phrase::new("dota.refusal.not_held");
            return Err(field.refuse(reason.with("item", game.items[item].name.as_str())));
        }
    }
    kept.extend(others.into_iter().filter(|&item| game.items[item].unsellable));
    let holdings = Holdings::new(game, held, kept);
    Ok(if scenario.is_played() { holdings.stowing() } else { holdings })
}

/// As much of `mine` as a hero can wear.
pub(super) fn mine(ids: &[String], names: &mut Names) -> Result<Vec<usize>, Refusal> {
    let game = names.game;
    let items = one_of_each_neutral(game, &names.items(&Field::new("mine"), ids, MAX_ITEMS)?)?;
    let stowed = crowded_out(game, &items);
    names.notice("dota.notice.mine_stowed", stowed.iter().copied());
    Ok(less(&items, &stowed))
}

/// In the order of purchase. Those without a minute come last.
pub(super) fn purchases(
    purchases: &[Acquired],
    names: &mut Names,
) -> Result<Vec<(usize, Option<f64>)>, Refusal> {
    let found = Field::new("purchases").list(purchases, MAX_PURCHASES, |field, purchase| {
        let minute = purchase.minute.map(|it| field.at("minute").number(it, 0.0..=MAX_MINUTE));
        let minute = minute.transpose()?;
        Ok(names.item(&field.at("item"), &purchase.item)?.map(|item| (item, minute)))
    });
    let mut found: Vec<_> = found?.into_iter().flatten().collect();
    found.retain(|&(item, _)| names.game.items[item].kind == ItemKind::Shop);
    found.order_by(|a, b| a.1.unwrap_or(f64::MAX).total_cmp(&b.1.unwrap_or(f64::MAX)));
    Ok(found)
}

pub(super) fn one_of_each_neutral(
    game: &Game,
    items: &[(Field, usize)],
) -> Result<Vec<usize>, Refusal> {
    for (at, (field, item)) in items.iter().enumerate() {
        let kind = game.items[*item].kind;
        if kind != ItemKind::Shop
            && items[..at].iter().any(|(_, other)| game.items[*other].kind == kind)
        {
            return Err(field.refuse(Phrase::new("dota.refusal.one_neutral")));
        }
    }
    Ok(items.iter().map(|&(_, item)| item).collect())
}

/// Adds `more` to some items. A neutral item that is there already is the same one, named again.
pub(super) fn join(game: &Game, items: &mut Named, mut more: Named) {
    more.retain(|&(_, new)| {
        game.items[new].kind == ItemKind::Shop || items.iter().all(|&(_, old)| old != new)
    });
    items.extend(more);
}
