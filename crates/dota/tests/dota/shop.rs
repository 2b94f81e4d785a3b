//! The game's lists and plain enumeration, for the tests and the benchmark of the Dota search.
#![allow(dead_code, reason = "each user takes a part")]

use std::sync::LazyLock;

use oddsmith_dota::{HeroEntry, Index, ItemKind};
use serde::Deserialize;
use serde_json::{Value, json};

pub const FILE: &str = include_str!("../../data/dota.json");
pub const GOALS: [&str; 4] = ["physical", "magic", "damage", "survival"];

pub static INDEX: LazyLock<Index> = LazyLock::new(|| serde_json::from_str(FILE).unwrap());

/// In the order of the index.
pub static ITEMS: LazyLock<Vec<Item>> = LazyLock::new(|| {
    let mut file: Value = serde_json::from_str(FILE).unwrap();
    serde_json::from_value(file["items"].take()).unwrap()
});

/// An item's position in the index, and its mode.
pub type Pick = (usize, usize);

#[derive(Deserialize)]
pub struct Item {
    pub id: String,
    pub kind: ItemKind,
    pub cost: u32,
    #[serde(default)]
    pub boots: bool,
    #[serde(default)]
    pub modes: Vec<Value>,
    pub consumed: Option<String>,
    #[serde(default)]
    pub unsellable: bool,
    #[serde(default)]
    pub from_minute: f64,
    #[serde(default)]
    pub parts: Vec<Vec<String>>,
}

pub fn item(id: &str) -> usize {
    ITEMS.binary_search_by(|item| item.id.as_str().cmp(id)).unwrap()
}

/// The items that a list of ids names. Anything else names none.
pub fn items(ids: &Value) -> Vec<usize> {
    ids.as_array().into_iter().flatten().map(|id| item(id.as_str().unwrap())).collect()
}

pub fn ids(items: &[usize]) -> Value {
    items.iter().map(|&item| ITEMS[item].id.as_str()).collect()
}

pub fn cost(items: &[usize]) -> u32 {
    items.iter().map(|&item| ITEMS[item].cost).sum()
}

/// The items and neutrals of a report's build.
pub fn picks(build: &Value) -> Vec<Pick> {
    let pick = |held: &Value| {
        let item = item(held["id"].as_str().unwrap());
        (item, ITEMS[item].modes.iter().position(|mode| mode["id"] == held["mode"]).unwrap_or(0))
    };
    build["holdings"].as_array().unwrap().iter().map(pick).collect()
}

pub fn modes(item: usize) -> impl Iterator<Item = Pick> {
    (0..ITEMS[item].modes.len().max(1)).map(move |mode| (item, mode))
}

/// The items of one kind that a hero can have by a minute.
pub fn open(kind: ItemKind, hero: &HeroEntry, minute: f64) -> Vec<usize> {
    let is_open = |&at: &usize| {
        let mut offers = INDEX.items[at].offers.iter();
        ITEMS[at].kind == kind
            && ITEMS[at].from_minute <= minute
            && (kind == ItemKind::Shop || offers.any(|offer| offer.is_open(hero.primary, minute)))
    };
    (0..ITEMS.len()).filter(is_open).collect()
}

fn is_consumed((item, mode): Pick) -> bool {
    let Item { id, consumed, modes, .. } = &ITEMS[item];
    id == "tpscroll"
        || consumed.as_ref().is_some_and(|when| when == "always" || modes[mode]["id"] == **when)
}

/// Whether a build can take one more pick.
pub fn fits(build: &[Pick], pick: Pick, slots: usize, copies: usize) -> bool {
    let new = &ITEMS[pick.0];
    let held = || build.iter().map(|&(item, _)| &ITEMS[item]);
    if new.kind != ItemKind::Shop {
        return held().all(|held| held.kind != new.kind);
    }
    let in_slot = |&&pick: &&Pick| ITEMS[pick.0].kind == ItemKind::Shop && !is_consumed(pick);
    let has_room = match is_consumed(pick) {
        true => !build.contains(&pick),
        false => build.iter().filter(in_slot).count() < slots,
    };
    has_room
        && build.iter().filter(|held| held.0 == pick.0).count() < copies
        && !(new.boots && held().any(|held| held.boots))
}

/// Visits every build of the `stock`, which has items with their most copies, whatever it costs.
pub fn every_build(stock: &[(usize, usize)], slots: usize, visit: &mut impl FnMut(&[Pick])) {
    fn extend(
        build: &mut Vec<Pick>,
        rest: &[(Pick, usize)],
        slots: usize,
        visit: &mut impl FnMut(&[Pick]),
    ) {
        visit(build);
        for (at, &(pick, copies)) in rest.iter().enumerate() {
            if fits(build, pick, slots, copies) {
                build.push(pick);
                extend(build, &rest[at..], slots, visit);
                build.pop();
            }
        }
    }
    let picks =
        stock.iter().flat_map(|&(item, copies)| modes(item).map(move |pick| (pick, copies)));
    extend(&mut Vec::new(), &picks.collect::<Vec<_>>(), slots, visit);
}

/// The whole shop and the neutrals, against the enemy that is usual at that minute.
pub fn usual(hero: &HeroEntry, level: u32, minute: u32, gpm: u32, goal: Value) -> Value {
    let enemy = INDEX.enemies.iter().rfind(|enemy| enemy.minute <= minute.into()).unwrap();
    json!({
        "calc": "dota", "hero": hero.id, "level": level, "minute": minute, "gpm": gpm,
        "uptime": hero.uptime, "goal": goal, "search": {"neutrals": true},
        "enemy": {
            "armor": enemy.armor, "magic_resistance": enemy.magic_resistance,
            "health": enemy.health, "mana": enemy.mana,
            "attack_damage": enemy.attack_damage, "attack_time": enemy.attack_time,
        },
    })
}
