//! What a report holds for a player's own `purchases`.

use oddsmith_core::Phrase;
use serde::{Deserialize, Serialize};

/// What a player bought, beside the plan for the same draft.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// The finished items, in the order of purchase.
    pub purchases: Vec<Reviewed>,
    /// The big items that the plan has by now, and that the player did not buy.
    pub skipped: Vec<String>,
    /// The one or two purchases that cost most, if any cost much.
    pub costliest: Vec<Mistake>,
}

/// One of the player's purchases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reviewed {
    /// The item.
    pub id: String,
    /// When the player finished it, if that is known.
    pub minute: Option<f64>,
    /// When the plan does, if it buys the item at all.
    pub planned_minute: Option<f64>,
    /// The share of this hero's players who hold it.
    pub share: Option<f64>,
}

/// A purchase that did less in the fight than the one that the plan had next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mistake {
    /// The item that was bought.
    pub id: String,
    /// When, if that is known.
    pub minute: Option<f64>,
    /// The plan's item.
    pub instead: String,
    /// The share of the fight's score that the same gold would have added more.
    pub loss: f64,
    /// All of that in a sentence, with what the plan's item would have done.
    pub reason: Phrase,
}
