//! What a report holds for the goal `fight`, beside the scenes.

use serde::{Deserialize, Serialize};

use crate::Deal;

/// Who took part, beside the hero.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lineup {
    /// The minute at which the fight is played: that of the best build.
    pub minute: f64,
    /// The hero's level then.
    pub level: u32,
    /// The scenario's, or else those who stand in for them.
    pub enemies: Vec<Participant>,
    /// The scenario's.
    pub allies: Vec<Participant>,
}

/// An enemy or an ally, as played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Participant {
    /// The hero.
    pub hero: String,
    /// Its position, 1 to 5.
    pub position: u8,
    /// Its level.
    pub level: u32,
    /// Its items.
    pub items: Vec<String>,
    /// Whether the scenario left the items to us or, under the goal `fight`, names the usual ones.
    pub items_assumed: bool,
}

/// In a match: the next big item on the way to the best build, and what to do about it now.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NextItem {
    /// The item.
    pub id: String,
    /// What it still costs.
    pub gold: u32,
    /// What is sold on the way to it. `buy_now` and `minutes` count on that gold.
    pub sell: Vec<Deal>,
    /// What to buy now: the item itself, or parts of it. With nothing here, save.
    pub buy_now: Vec<String>,
    /// The minutes of income until it is paid for. There are none without an income.
    pub minutes: Option<f64>,
}
