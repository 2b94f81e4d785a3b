//! What a blow does to an outfit, and what the catalogue could do better.
//!
//! Throughout, damage that is `None` is lethal: the blow met a divisor of 0 or less.

use std::collections::BTreeMap;

use oddsmith_core::{Phrase, Refusal};
use serde::{Deserialize, Serialize};

use crate::{Body, Formula};

/// A value for each limb, each type of damage or each figure.
pub type ByName<T> = BTreeMap<String, T>;

/// The answer to an armour [`Scenario`](super::Scenario).
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The limbs and the types of damage, in their order.
    #[serde(default)]
    pub body: Body,
    /// What the resistances are.
    #[serde(default)]
    pub formula: Formula,
    /// The name of the weapon, if the scenario chose it by name.
    pub weapon: Option<String>,
    /// The mean amount of each type of damage in the blow.
    pub blow: ByName<f64>,
    /// What the blow does to each limb, with the working.
    pub limbs: ByName<LimbFigures>,
    /// The limbs' totals, averaged by hit weight; `None` if a limb that can be hit is lethal.
    pub expected_damage: Option<f64>,
    /// The same at the lowest rolls and at the highest, if the blow has a range and is not lethal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage_range: Option<[f64; 2]>,
    /// The expected damage with nothing worn.
    pub bare_damage: Option<f64>,
    /// The inventory cells that the outfit gives.
    pub inventory: u32,
    /// The outfit's weight.
    pub weight: f64,
    /// The sums of the designer's own figures.
    #[serde(default, skip_serializing_if = "ByName::is_empty")]
    pub figures: ByName<f64>,
    /// Each of the scenario's `weapons` against the outfit.
    pub weapons: Vec<Matchup>,
    /// The scenario's `compare` outfit against the same blow.
    pub compared: Option<Outfit>,
    /// The pieces that are never worth wearing, in the catalogue's order.
    pub outclassed: Vec<Outclassed>,
    /// The best outfits within the limits of the scenario's `search`, best first.
    pub outfits: Vec<Outfit>,
    /// How sure the `outfits` are, if the scenario has a `search`.
    pub search: Option<Proof>,
    /// The limits that no outfit meets, if the scenario has `allow_unmet`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unmet: Option<Refusal>,
    /// The best outfit at every weight, if the scenario asks for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trade_off: Option<TradeOff>,
    /// What was assumed, or is likely not meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notices: Vec<Phrase>,
}

/// What each unit of weight buys, within all limits of the search but that on weight.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TradeOff {
    /// Lightest first. No outfit that weighs as little as one of these takes less damage.
    pub outfits: Vec<Outfit>,
    /// Whether the list has the best outfit for every weight at which one is not lethal.
    pub complete: bool,
    /// The pieces that may be worn and are in no best outfit, once the list is complete.
    pub dead: Vec<String>,
}

/// A blow on one limb.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LimbFigures {
    /// The worn pieces that cover the limb.
    pub layers: Vec<Layer>,
    /// All layers together: a factor, the percentage stopped, or the mean points, by the formula.
    pub protection: ByName<f64>,
    /// The bare limb's vulnerability.
    pub vulnerability: ByName<f64>,
    /// What the blow's amount is divided by. Only the divisor formula has it.
    pub divisor: ByName<f64>,
    /// What gets through.
    pub damage: ByName<Option<f64>>,
    /// The damage of all types together.
    pub total: Option<f64>,
    /// Whether some of the blow meets a divisor of 0 or less.
    pub lethal: bool,
    /// Whether some of the blow meets a divisor above 0 but below 0.1.
    pub fragile: bool,
    /// The chance that a blow lands here.
    pub hit_chance: f64,
    /// How many blows disable the limb; `None` if no number does.
    pub hits_to_disable: Option<u64>,
}

/// One piece's part in a limb's protection.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// The piece's name.
    pub piece: String,
    /// How much of the limb it covers.
    pub coverage: f64,
    /// Its resistance.
    pub resistance: ByName<f64>,
    /// What penetration leaves of its resistance above the neutral one, times its coverage.
    pub adds: ByName<f64>,
}

/// One weapon against the worn outfit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matchup {
    /// The weapon's name.
    pub weapon: String,
    /// The totals, averaged by hit weight.
    pub expected_damage: Option<f64>,
    /// The damage of a blow on each limb.
    pub totals: ByName<Option<f64>>,
    /// How many blows disable each limb; `None` if no number does.
    pub hits_to_disable: ByName<Option<u64>>,
}

/// Pieces that can be worn together, and how they fare.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outfit {
    /// The pieces' names, in the catalogue's order.
    pub pieces: Vec<String>,
    /// Their positions in the catalogue, from 0, since two pieces may share a name.
    pub positions: Vec<usize>,
    /// The totals, averaged by hit weight.
    pub expected_damage: Option<f64>,
    /// The damage of a blow on each limb.
    pub totals: ByName<Option<f64>>,
    /// The weight of all the pieces.
    pub weight: f64,
    /// The inventory cells that they give.
    pub inventory: u32,
    /// The sums of the designer's own figures.
    #[serde(default, skip_serializing_if = "ByName::is_empty")]
    pub figures: ByName<f64>,
}

/// A piece that another in its slots equals or beats in weight, in inventory, in every figure, and
/// on every limb against every type of damage. Of identical pieces, the first is not listed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outclassed {
    /// The piece's name.
    pub piece: String,
    /// The name of one that is at least as good, and is not itself outclassed.
    pub by: String,
}

/// Where the search for the best outfits stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof {
    /// Whether every outfit that is not listed has been ruled out.
    pub proven: bool,
    /// The most by which any outfit's expected damage could be below the first one's.
    /// `None` while only lethal outfits are known and others may exist.
    pub gap: Option<f64>,
    /// Whether the outfits faced the mix of all weapons.
    pub mix: bool,
    /// The worn outfit's expected damage against what they faced.
    pub worn_damage: Option<f64>,
    /// How many partial outfits were examined.
    pub nodes: u64,
}
