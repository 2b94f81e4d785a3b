//! The game's rules: what a hero with some items is, and does in a fight.
//!
//! Everything is written in the solver's terms. With a given inventory those are plain numbers;
//! with items still to choose, the same formulas are what the search bounds.

mod armor;
mod bonuses;
mod fight;
mod gather;
mod sheet;
mod stacking;
mod survival;
mod working;

use std::{collections::BTreeMap, sync::Arc};

pub(crate) use gather::Setting;
pub(crate) use sheet::Sheet;
pub(crate) use survival::LEAST_TAKEN;
pub(crate) use working::notes;

use crate::{
    Buff, EnemyFigures, Rules,
    data::{Base, Game, Hero},
};

/// All that is settled before anything is bought.
#[derive(Clone)]
pub(crate) struct Situation {
    pub game: Arc<Game>,
    pub rules: Rules,
    pub hero: usize,
    pub base: Base,
    pub level: u32,
    pub training: Training,
    /// By the id of an ability or an item.
    pub stacks: BTreeMap<String, u32>,
    /// Abilities, by index.
    pub unused: Vec<usize>,
    pub buffs: Vec<Buff>,
    pub minute: f64,
    pub seconds: f64,
    /// A fraction.
    pub uptime: f64,
    pub enemy: EnemyFigures,
}

impl Situation {
    pub(crate) fn hero(&self) -> &Hero {
        &self.game.heroes[self.hero]
    }
}

/// What the hero has learned.
#[derive(Debug, Clone)]
pub(crate) struct Training {
    /// By ability, the points in it.
    pub points: Vec<u8>,
    /// By talent.
    pub talents: Vec<bool>,
    pub attribute_bonus: u8,
}

/// An item with its switch set. An item without a switch has the one mode 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pick {
    pub item: usize,
    pub mode: usize,
}
