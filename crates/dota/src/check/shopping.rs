//! What may be bought, and with what gold.

use std::collections::BTreeMap;

use oddsmith_core::{Phrase, Refusal, field::Field};

use super::{
    holdings::{self, join, one_of_each_neutral},
    names::{Names, key_field},
};
use crate::{
    ItemKind, Limits, Scenario,
    data::Item,
    limits::{
        MAX_FLOOR, MAX_GOLD, MAX_GPM, MAX_HORIZON, MAX_ITEMS, MAX_LIST, MAX_MINUTE, MAX_SLOTS,
        MAX_TOP, STARTING_GOLD,
    },
    model::Situation,
    question::{Constraints, Shopping, Task},
    slots::switchings,
};

pub(super) fn check(
    scenario: &Scenario,
    situation: &Situation,
    names: &mut Names,
) -> Result<Shopping, Refusal> {
    let gpm = Field::new("gpm").number(scenario.gpm.unwrap_or(0.0), 0.0..=MAX_GPM)?;
    let switches = switches(&scenario.switches, names)?;
    let mut fixed = Vec::new();
    for (key, id, kind) in [
        ("artifact", &scenario.artifact, ItemKind::Artifact),
        ("enchantment", &scenario.enchantment, ItemKind::Enchantment),
    ] {
        fixed.extend(
            id.as_deref()
                .map(|id| neutral(Field::new(key), id, kind, names))
                .transpose()?
                .flatten(),
        );
    }
    let held = holdings::held(scenario, names)?;
    let gold = match (&held, scenario.gold) {
        (Some(_), Some(_)) => return Err(conflict("gold", "gold_in_hand")),
        (Some(_), None) => Field::new("gold_in_hand")
            .number(scenario.gold_in_hand.unwrap_or(0.0), 0.0..=MAX_GOLD)?,
        (None, Some(gold)) => Field::new("gold").number(gold, 0.0..=MAX_GOLD)?,
        (None, None) if scenario.is_plan() && gpm == 0.0 => situation.role.usual_gold.round(),
        (None, None) => STARTING_GOLD + gpm * situation.minute,
    };
    let game = &situation.game;
    let (bought, neutrals): (Vec<_>, Vec<_>) = held
        .iter()
        .flatten()
        .cloned()
        .partition(|&(_, item)| game.items[item].kind == ItemKind::Shop);
    join(game, &mut fixed, neutrals);
    let mine = scenario.mine.as_ref().map(|ids| holdings::mine(ids, names)).transpose()?;

    let task = match (&scenario.items, &scenario.search) {
        (Some(_), Some(_)) => return Err(conflict("items", "search")),
        (Some(ids), None) => {
            join(game, &mut fixed, names.items(&Field::new("items"), ids, MAX_ITEMS)?);
            Task::Evaluate(one_of_each_neutral(game, &fixed)?)
        }
        (None, limits) => {
            let limits = limits.clone().unwrap_or_default();
            // A plan waits for what the shop does not have yet.
            let opens = if scenario.is_plan() { MAX_MINUTE } else { situation.minute };
            let mut constraints =
                constraints(&limits, situation, opens, fixed, &bought, &switches, names)?;
            if let Some(mine) = mine.as_ref().filter(|_| scenario.is_played()) {
                admit(mine, &limits, situation, &mut constraints);
            }
            let horizon = if held.is_some() { constraints.horizon } else { 0.0 };
            Task::Search(Constraints { horizon, ..constraints })
        }
    };
    // A plan has the usual income minute by minute. A fight that looks ahead takes its mean.
    let looks_ahead = matches!(&task, Task::Search(it) if it.horizon > 0.0) && !scenario.is_plan();
    let gpm = if looks_ahead && scenario.gpm.is_none() { situation.role.usual_gpm } else { gpm };
    let Scenario { curve, saving, order, .. } = *scenario;
    let brief = scenario.brief && !scenario.is_played();
    let holdings = holdings::holdings(scenario, &bought, names)?;
    let inventory = held.map(|_| holdings);
    let purchases = holdings::purchases(&scenario.purchases, names)?;
    Ok(Shopping {
        gold,
        gpm,
        inventory,
        switches,
        mine,
        purchases,
        task,
        curve,
        saving,
        order,
        brief,
    })
}

/// Lets a search start from `mine`: its neutral items are in every build, and its other items are
/// in stock unless the limits name them.
fn admit(mine: &[usize], limits: &Limits, situation: &Situation, constraints: &mut Constraints) {
    let items = &situation.game.items;
    for &index in mine {
        let item = &items[index];
        let is_named = |ids: &Vec<String>| ids.contains(&item.id);
        let is_limited = limits.banned.as_ref().is_some_and(is_named)
            || limits.copies.contains_key(&item.id)
            || item.kind == ItemKind::Shop && !limits.pool.as_ref().is_none_or(is_named);
        let is_fixed = constraints.owned.iter().any(|&owned| items[owned].kind == item.kind);
        if is_limited || item.kind != ItemKind::Shop && (is_fixed || !is_open(item, situation)) {
            continue;
        }
        let count = mine.iter().filter(|&&other| other == index).count() as u8;
        constraints.stock[index] = constraints.stock[index].max(count);
        constraints.owned.extend((item.kind != ItemKind::Shop).then_some(index));
    }
}

fn conflict(key: &str, other: &str) -> Refusal {
    Field::new(key)
        .refuse(Phrase::new("dota.refusal.conflict").with("key", key).with("other", other))
}

fn neutral(
    field: Field,
    id: &str,
    kind: ItemKind,
    names: &mut Names,
) -> Result<Option<(Field, usize)>, Refusal> {
    let game = names.game;
    let of_kind = game.items.iter().filter(|item| item.kind == kind);
    let found = names.find(&field, id, of_kind.map(|item| item.id.as_str()))?;
    Ok(found.and(game.item(id)).map(|item| (field, item)))
}

fn switches(
    written: &BTreeMap<String, String>,
    names: &mut Names,
) -> Result<BTreeMap<usize, usize>, Refusal> {
    let game = names.game;
    let mut switches = BTreeMap::new();
    for (id, mode) in written {
        let field = key_field(&Field::new("switches"), id);
        let switching = game.items.iter().filter(|item| !item.modes.is_empty());
        let found = names.find(&field, id, switching.map(|item| item.id.as_str()))?;
        if let Some(item) = found.and(game.item(id)) {
            let modes = game.items[item].modes.iter().map(|mode| mode.id.as_str());
            switches.extend(names.find(&field, mode, modes)?.map(|mode| (item, mode)));
        }
    }
    Ok(switches)
}

fn constraints(
    limits: &Limits,
    situation: &Situation,
    opens: f64,
    mut owned: Vec<(Field, usize)>,
    held: &[(Field, usize)],
    switches: &BTreeMap<usize, usize>,
    names: &mut Names,
) -> Result<Constraints, Refusal> {
    let (field, game) = (Field::new("search"), &situation.game);
    let slots = field.at("slots").whole(limits.slots, 0..=MAX_SLOTS)?;
    let mut copies = copies(limits, names)?;
    let locked = names.items(&field.at("owned"), &limits.owned, MAX_ITEMS)?;
    note_idle_bans(limits, &locked, &[held, &owned].concat(), names);
    join(game, &mut owned, locked);
    for (field, item) in held {
        let count = held.iter().filter(|(_, other)| other == item).count();
        copies[*item] = copies[*item].max(count.min(MAX_SLOTS as usize) as u8);
        // What has been consumed cannot be sold.
        let is_eaten = switches.get(item).is_some_and(|&mode| game.items[*item].is_consumed(mode));
        if (is_eaten || game.items[*item].is_always_consumed())
            && owned.iter().all(|(_, other)| other != item)
        {
            owned.push((field.clone(), *item));
        }
    }
    check_owned(situation, &owned, &copies)?;
    let owned = one_of_each_neutral(game, &owned)?;
    if switchings(game, &owned, switches, slots).is_empty() {
        return Err(field
            .at("owned")
            .refuse(Phrase::new("dota.refusal.owned_slots").with("slots", slots)));
    }

    let on_sale = on_sale(limits, situation, opens, names)?;
    let stock = (0..game.items.len()).map(|item| {
        let held = held.iter().filter(|&&(_, other)| other == item).count();
        let in_hand = held.max(owned.iter().filter(|&&other| other == item).count());
        if on_sale[item] { copies[item] } else { copies[item].min(in_hand as u8) }
    });
    let floors = limits.min.iter().map(|(&figure, &floor)| {
        let floor = field.at("min").at(figure.key()).number(floor, -MAX_FLOOR..=MAX_FLOOR)?;
        Ok((figure, if figure.is_share() { floor / 100.0 } else { floor }))
    });
    Ok(Constraints {
        slots,
        stock: stock.collect(),
        floors: floors.collect::<Result<_, Refusal>>()?,
        top: field.at("top").whole(limits.top, 1..=MAX_TOP)?,
        skills: limits.skills,
        horizon: field.at("horizon").number(limits.horizon, 0.0..=MAX_HORIZON)?,
        reserve: field.at("reserve").number(limits.reserve, 0.0..=MAX_GOLD)?,
        sell: limits.sell,
        owned,
    })
}

/// A ban only keeps an item from being bought, so it does nothing about one that is there already.
fn note_idle_bans(
    limits: &Limits,
    locked: &[(Field, usize)],
    held: &[(Field, usize)],
    names: &mut Names,
) {
    let (game, banned) = (names.game, limits.banned.as_deref().unwrap_or_default());
    let banned = (0..game.items.len()).filter(|&item| banned.contains(&game.items[item].id));
    let is_in = |list: &[(Field, usize)], item: usize| list.iter().any(|&(_, other)| other == item);
    names.notice("dota.notice.banned_owned", banned.clone().filter(|&item| is_in(locked, item)));
    let only_held = banned.filter(|&item| is_in(held, item) && !is_in(locked, item));
    names.notice("dota.notice.banned_held", only_held);
}

/// By item, the most copies that the limits allow.
fn copies(limits: &Limits, names: &mut Names) -> Result<Vec<u8>, Refusal> {
    let field = Field::new("search");
    let mut copies = vec![
        field.at("max_copies").whole(limits.max_copies, 1..=MAX_SLOTS)?;
        names.game.items.len()
    ];
    for (id, &count) in &limits.copies {
        let field = key_field(&field.at("copies"), id);
        if let Some(item) = names.item(&field, id)? {
            copies[item] = field.whole(count, 0..=MAX_SLOTS)?;
        }
    }
    for (count, item) in copies.iter_mut().zip(&names.game.items) {
        if item.kind != ItemKind::Shop || item.is_always_consumed() {
            *count = 1.min(*count);
        }
    }
    Ok(copies)
}

fn check_owned(
    situation: &Situation,
    owned: &[(Field, usize)],
    copies: &[u8],
) -> Result<(), Refusal> {
    let items = &situation.game.items;
    for (at, (field, index)) in owned.iter().enumerate() {
        let (item, earlier) = (&items[*index], || owned[..at].iter().map(|&(_, other)| other));
        let refuse = |code: &str| {
            let reason = Phrase::new(code).with("item", item.name.as_str());
            Err(field.refuse(reason.with("max", copies[*index]).with("minute", situation.minute)))
        };
        if item.boots && earlier().any(|other| items[other].boots) {
            return refuse("dota.refusal.one_pair");
        } else if earlier().filter(|other| other == index).count() >= copies[*index].into() {
            return refuse("dota.refusal.owned_copies");
        } else if item.kind != ItemKind::Shop && !is_open(item, situation) {
            return refuse("dota.refusal.not_open");
        }
    }
    Ok(())
}

fn is_open(item: &Item, situation: &Situation) -> bool {
    item.open_rank(situation.hero().primary, situation.minute).is_some()
}

/// By item, whether the search may add it. The shop has what it `opens` by that minute.
fn on_sale(
    limits: &Limits,
    situation: &Situation,
    opens: f64,
    names: &mut Names,
) -> Result<Vec<bool>, Refusal> {
    let items = &situation.game.items;
    let mut read = |key: &str, ids: &Option<Vec<String>>| {
        let found =
            ids.as_ref().map(|ids| names.items(&Field::new("search").at(key), ids, MAX_LIST));
        Ok::<_, Refusal>(
            found.transpose()?.map(|list| list.iter().map(|&(_, item)| item).collect::<Vec<_>>()),
        )
    };
    let (banned, pool) = (read("banned", &limits.banned)?, read("pool", &limits.pool)?);
    let is_on_sale = |(at, item): (usize, &Item)| {
        let is_bought = item.kind == ItemKind::Shop;
        let limits_kind = |pool: &&Vec<usize>| {
            is_bought || pool.iter().any(|&other| items[other].kind == item.kind)
        };
        (is_bought || (limits.neutrals && is_open(item, situation)))
            && item.from_minute <= opens
            && pool.as_ref().filter(limits_kind).is_none_or(|pool| pool.contains(&at))
            && !banned.as_ref().map_or(item.banned, |banned| banned.contains(&at))
    };
    Ok(items.iter().enumerate().map(is_on_sale).collect())
}
