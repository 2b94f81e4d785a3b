//! What a blow does to an outfit, and what the catalogue could do better.
//!
//! Throughout, damage that is `None` is lethal: the blow met a divisor of 0 or less.

use serde::{Deserialize, Serialize};

use crate::{PerLimb, PerType};

/// The answer to an armour [`Scenario`](super::Scenario).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The name of the weapon, if the scenario chose it by name.
    pub weapon: Option<String>,
    /// The amount of each type of damage in the blow.
    pub blow: PerType<f64>,
    /// What the blow does to each limb, with the working.
    pub limbs: PerLimb<LimbFigures>,
    /// The limbs' totals, averaged by hit weight; `None` if a limb that can be hit is lethal.
    pub expected_damage: Option<f64>,
    /// The same with nothing worn.
    pub bare_damage: Option<f64>,
    /// The inventory cells that the outfit gives.
    pub inventory: u32,
    /// The outfit's weight.
    pub weight: f64,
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
}

/// A blow on one limb: `damage = amount / divisor`, `divisor = protection − vulnerability + 1`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LimbFigures {
    /// The worn pieces that cover the limb.
    pub layers: Vec<Layer>,
    /// 1, and what each layer adds.
    pub protection: PerType<f64>,
    /// The bare limb's vulnerability.
    pub vulnerability: PerType<f64>,
    /// What the blow's amount is divided by.
    pub divisor: PerType<f64>,
    /// What gets through.
    pub damage: PerType<Option<f64>>,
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
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// The piece's name.
    pub piece: String,
    /// How much of the limb it covers.
    pub coverage: f64,
    /// Its resistance.
    pub resistance: PerType<f64>,
    /// `(resistance − 1) · coverage`.
    pub adds: PerType<f64>,
}

/// One weapon against the worn outfit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Matchup {
    /// The weapon's name.
    pub weapon: String,
    /// The totals, averaged by hit weight.
    pub expected_damage: Option<f64>,
    /// The damage of a blow on each limb.
    pub totals: PerLimb<Option<f64>>,
    /// How many blows disable each limb; `None` if no number does.
    pub hits_to_disable: PerLimb<Option<u64>>,
}

/// Pieces that can be worn together, and how they fare.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outfit {
    /// The pieces' names, in the catalogue's order.
    pub pieces: Vec<String>,
    /// Their positions in the catalogue, from 0, since two pieces may share a name.
    pub positions: Vec<usize>,
    /// The totals, averaged by hit weight.
    pub expected_damage: Option<f64>,
    /// The damage of a blow on each limb.
    pub totals: PerLimb<Option<f64>>,
    /// The weight of all the pieces.
    pub weight: f64,
    /// The inventory cells that they give.
    pub inventory: u32,
}

/// A piece that another in its slot equals or beats in weight, in inventory, and in what it adds
/// to every limb against every type of damage. Of identical pieces, the first is not listed.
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
