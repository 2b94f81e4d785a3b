//! What a report holds for the goal `plan`. Heroes and items are named by their ids.

use oddsmith_core::Phrase;
use serde::{Deserialize, Serialize};

/// What to buy, from now to the end of the match.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The position that it is for, 1 to 5.
    pub position: u8,
    /// The patch of the matches behind it.
    pub patch: String,
    /// How many matches those are.
    pub matches: usize,
    /// The starting items, then each purchase. From an inventory, only those that are still to come.
    pub steps: Vec<Step>,
    /// The items that gain most against these enemies, best first.
    pub situational: Vec<Situational>,
    /// The enemies who turn invisible, against whom to carry detection.
    pub invisible: Vec<String>,
    /// Whether the fight has had its say. Until then there are no reasons, and the steps may change.
    pub is_played: bool,
}

/// One purchase.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The item.
    pub id: String,
    /// The minute by which it is paid for. It is 0 for a starting item.
    pub minute: f64,
    /// Whether it is bought before the horn.
    pub is_starting: bool,
    /// What it costs beside the items that go into it.
    pub gold: u32,
    /// The share of this hero's players who hold it. There is none for a starting or a new item.
    pub share: Option<f64>,
    /// The held items that go into it.
    pub from: Vec<String>,
    /// What is sold to make room for it.
    pub sell: Vec<String>,
    /// The inventory after it.
    pub inventory: Vec<String>,
    /// Up to three other items that players in this place buy.
    pub alternatives: Vec<Alternative>,
    /// Why it is not the usual purchase, if it is not.
    pub reason: Option<Phrase>,
    /// What it does in the fight at its minute, for an item that is not a small one.
    pub does: Option<Phrase>,
}

/// An item to buy in place of a step's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Alternative {
    /// The item.
    pub id: String,
    /// The share of this hero's players who hold it.
    pub share: Option<f64>,
}

/// An item that is better against these enemies than against most.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Situational {
    /// The item.
    pub id: String,
    /// The enemy whom it answers most.
    pub enemy: String,
    /// By how much these enemies multiply the odds of buying it.
    pub gain: f64,
    /// The share of this hero's players who hold it.
    pub share: Option<f64>,
    /// Why.
    pub reason: Phrase,
}
