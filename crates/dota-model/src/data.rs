//! `data/dota.json`, as the solver reads it. tools/import_dota/README.md says what each word means.

mod effect;
mod enemy;
mod kinds;
mod play;

pub use effect::{DamageType, Dealer, Effect, Kind, Need, Stat};
pub use enemy::EnemyPreset;
pub use kinds::{ItemKind, Offer, Primary, Upgrade};
pub use play::{
    Allies, Bounds, Dispel, Impairment, Occasion, Play, PlayedEffect, Tactic, TacticKind, Typical,
    When,
};
use std::sync::OnceLock;

use serde::Deserialize;

use crate::formula::Formula;

pub const FILE: &str = "dota.json";

#[derive(Deserialize)]
pub struct Game {
    pub patch: String,
    pub retired: Vec<String>,
    /// Sorted by id.
    pub items: Vec<Item>,
    pub heroes: Vec<Hero>,
    /// A typical enemy at each stage of a match, earliest first.
    pub enemies: Vec<EnemyPreset>,
    /// The enemies of a played fight whose scenario names none.
    pub stand_ins: Vec<String>,
    /// Stands for the allies whom a played fight does not name. By rising level, and at least two.
    pub typical: Vec<Typical>,
    /// By item. A plan asks for them thousands of times.
    #[serde(skip)]
    recipes: OnceLock<Vec<Recipe>>,
}

/// What an item is built from, by index.
struct Recipe {
    parts: Vec<Vec<usize>>,
    tree: Vec<usize>,
}

/// A game is loaded once, and is only itself.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Game {
    /// Each part of an item, followed by the items that can stand in for it.
    pub fn parts(&self, item: usize) -> impl Iterator<Item = Vec<usize>> {
        self.recipe(item).parts.iter().cloned()
    }

    /// An item and all that it is built from, with the usual part where others could stand in.
    pub fn tree(&self, item: usize) -> Vec<usize> {
        self.recipe(item).tree.clone()
    }

    /// Whether two items' trees have something in common that `counts`.
    pub fn share_a_part(&self, items: [usize; 2], counts: impl Fn(usize) -> bool) -> bool {
        let [one, other] = items.map(|item| &self.recipe(item).tree);
        one.iter().any(|part| other.contains(part) && counts(*part))
    }

    fn recipe(&self, item: usize) -> &Recipe {
        let read = |item| Recipe { parts: self.read_parts(item), tree: self.read_tree(item) };
        &self.recipes.get_or_init(|| (0..self.items.len()).map(read).collect())[item]
    }

    fn read_parts(&self, item: usize) -> Vec<Vec<usize>> {
        let known = |part: &Vec<String>| part.iter().filter_map(|id| self.item(id)).collect();
        self.items[item].parts.iter().map(known).filter(|part: &Vec<_>| !part.is_empty()).collect()
    }

    fn read_tree(&self, item: usize) -> Vec<usize> {
        let parts = self.read_parts(item).into_iter().flat_map(|part| self.read_tree(part[0]));
        [item].into_iter().chain(parts).collect()
    }

    pub fn hero(&self, id: &str) -> Option<usize> {
        self.heroes.iter().position(|hero| hero.id == id)
    }

    pub fn item(&self, id: &str) -> Option<usize> {
        self.items.binary_search_by(|item| item.id.as_str().cmp(id)).ok()
    }
}

#[derive(Deserialize)]
pub struct Hero {
    pub id: String,
    pub name: String,
    pub primary: Primary,
    #[serde(default)]
    pub melee: bool,
    /// Whether a bash of the hero's own rules out those of items.
    #[serde(default)]
    pub own_bash: bool,
    pub uptime: f64,
    pub base: Base,
    /// The basic abilities, in the order in which they are usually maxed.
    pub skill_order: Vec<usize>,
    #[serde(default)]
    pub idle_upgrades: Vec<IdleUpgrade>,
    pub talents: Vec<Talent>,
    pub abilities: Vec<Ability>,
}

impl Hero {
    /// Why the upgrade changes no figure of this hero's, if it does not.
    pub fn idle(&self, upgrade: Upgrade) -> Option<&String> {
        self.idle_upgrades.iter().find(|idle| idle.upgrade == upgrade).map(|idle| &idle.reason)
    }
}

#[derive(Deserialize)]
pub struct IdleUpgrade {
    upgrade: Upgrade,
    reason: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub struct Base {
    pub attributes: [f64; 3],
    pub gains: [f64; 3],
    pub health: f64,
    pub health_regen: f64,
    pub mana: f64,
    pub mana_regen: f64,
    pub armor: f64,
    pub magic_resistance: f64,
    pub damage: [f64; 2],
    pub attack_speed: f64,
    pub attack_time: f64,
    pub move_speed: f64,
    pub turn_rate: f64,
    pub attack_range: f64,
    pub attack_point: f64,
}

#[derive(Deserialize)]
pub struct Talent {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub usual: bool,
    #[serde(default)]
    pub counted: bool,
    #[serde(default)]
    pub fight_only: bool,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

#[derive(Deserialize)]
pub struct Ability {
    pub id: String,
    pub name: String,
    /// The hero level that each rank needs. Without any, the ability is not learned but given.
    #[serde(default)]
    pub levels: Vec<u32>,
    #[serde(default)]
    pub ultimate: bool,
    pub follows: Option<usize>,
    pub needs: Option<Upgrade>,
    #[serde(flatten)]
    pub power: Power,
}

#[derive(Deserialize)]
pub struct Item {
    pub id: String,
    pub name: String,
    pub kind: ItemKind,
    pub cost: u32,
    #[serde(default)]
    pub offers: Vec<Offer>,
    /// Each part, followed by the items that can stand in for it.
    #[serde(default)]
    pub parts: Vec<Vec<String>>,
    #[serde(default)]
    pub boots: bool,
    #[serde(default)]
    pub banned: bool,
    #[serde(default)]
    pub unsellable: bool,
    /// The minute from which the shop has it.
    #[serde(default)]
    pub from_minute: f64,
    consumed: Option<String>,
    family: Option<String>,
    pub grants: Option<Upgrade>,
    #[serde(default)]
    pub stats: Vec<Effect>,
    #[serde(default)]
    pub modes: Vec<Mode>,
    #[serde(flatten)]
    pub power: Power,
}

impl Item {
    /// The name of the cooldown that it shares with its upgrades.
    pub fn family(&self) -> &str {
        self.family.as_ref().unwrap_or(&self.id)
    }

    /// Whether the item is consumed in this mode. An item without modes has the one mode 0.
    pub fn is_consumed(&self, mode: usize) -> bool {
        self.consumed
            .as_ref()
            .is_some_and(|when| self.modes.get(mode).is_none_or(|mode| mode.id == *when))
    }

    /// Whether it is used up soon after it is bought, as a Tango or a ward is.
    pub fn is_consumable(&self) -> bool {
        self.banned && !self.unsellable
    }

    pub fn is_always_consumed(&self) -> bool {
        self.modes.is_empty() && self.is_consumed(0)
    }

    /// The highest rank in which a neutral item is open to a hero by a minute.
    pub fn open_rank(&self, primary: Primary, minute: f64) -> Option<usize> {
        let open = self.offers.iter().filter(|offer| offer.is_open(primary, minute));
        open.map(|offer| offer.rank.into()).max()
    }
}

#[derive(Deserialize)]
pub struct Mode {
    pub id: String,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// What an ability or an item does.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Power {
    pub effects: Vec<Effect>,
    pub cooldown: Option<Formula>,
    pub mana: Option<Formula>,
    pub charges: Option<Formula>,
    pub channel: Option<Formula>,
    pub not_refreshed: bool,
    pub max_stacks: u32,
    pub assume: Vec<Assumption>,
    pub skip: Vec<String>,
    #[serde(flatten)]
    pub play: Play,
}

#[derive(Deserialize)]
pub struct Assumption {
    pub code: String,
    pub value: Option<Formula>,
}
