//! What a blow does to an outfit, and what the catalogue could do better.
//!
//! Throughout, damage that is `None` is lethal: the blow met a divisor of 0 or less.

use oddsmith_armor::{Outclassed, Proof};

use super::{
    body::{PerLimb, PerType},
    view::{Part, view},
};
use crate::Phrase;

view! {
    /// The answer to an armour [`Scenario`](super::Scenario).
    Report {
        /// The name of the weapon, if the scenario chose it by name.
        weapon: Option<String>,
        /// The amount of each type of damage in the blow.
        blow: PerType<f64>,
        /// What the blow does to each limb, with the working.
        limbs: PerLimb<LimbFigures>,
        /// The limbs' totals, averaged by hit weight; `None` if a limb that can be hit is lethal.
        expected_damage: Option<f64>,
        /// The same with nothing worn.
        bare_damage: Option<f64>,
        /// The inventory cells that the outfit gives.
        inventory: u32,
        /// The outfit's weight.
        weight: f64,
        /// Each of the scenario's `weapons` against the outfit.
        weapons: Vec<Matchup>,
        /// The scenario's `compare` outfit against the same blow.
        compared: Option<Outfit>,
        /// The pieces that are never worth wearing, in the catalogue's order.
        outclassed: Vec<Outclassed>,
        /// The best outfits within the limits of the scenario's `search`, best first.
        outfits: Vec<Outfit>,
        /// How sure the `outfits` are, if the scenario has a `search`.
        search: Option<Proof>,
    }
}

view! {
    /// A blow on one limb: `damage = amount / divisor`, `divisor = protection − vulnerability + 1`.
    LimbFigures {
        /// The worn pieces that cover the limb.
        layers: Vec<Layer>,
        /// 1, and what each layer adds.
        protection: PerType<f64>,
        /// The bare limb's vulnerability.
        vulnerability: PerType<f64>,
        /// What the blow's amount is divided by.
        divisor: PerType<f64>,
        /// What gets through.
        damage: PerType<Option<f64>>,
        /// The damage of all types together.
        total: Option<f64>,
        /// Whether some of the blow meets a divisor of 0 or less.
        lethal: bool,
        /// Whether some of the blow meets a divisor above 0 but below 0.1.
        fragile: bool,
        /// The chance that a blow lands here.
        hit_chance: f64,
        /// How many blows disable the limb; `None` if no number does.
        hits_to_disable: Option<u64>,
    }
}

view! {
    /// One piece's part in a limb's protection.
    Layer {
        /// The piece's name.
        piece: String,
        /// How much of the limb it covers.
        coverage: f64,
        /// Its resistance.
        resistance: PerType<f64>,
        /// `(resistance − 1) · coverage`.
        adds: PerType<f64>,
    }
}

view! {
    /// One weapon against the worn outfit.
    Matchup {
        /// The weapon's name.
        weapon: String,
        /// The totals, averaged by hit weight.
        expected_damage: Option<f64>,
        /// The damage of a blow on each limb.
        totals: PerLimb<Option<f64>>,
        /// How many blows disable each limb; `None` if no number does.
        hits_to_disable: PerLimb<Option<u64>>,
    }
}

view! {
    /// Pieces that can be worn together, and how they fare.
    Outfit {
        /// The pieces' names, in the catalogue's order.
        pieces: Vec<String>,
        /// Their positions in the catalogue, from 0, since two pieces may share a name.
        positions: Vec<usize>,
        /// The totals, averaged by hit weight.
        expected_damage: Option<f64>,
        /// The damage of a blow on each limb.
        totals: PerLimb<Option<f64>>,
        /// The weight of all the pieces.
        weight: f64,
        /// The inventory cells that they give.
        inventory: u32,
    }
}

impl Report {
    /// The answer in one sentence, then warnings, then what the search found.
    pub fn summary(&self) -> Vec<Phrase> {
        self.clone().whole().summary()
    }
}
