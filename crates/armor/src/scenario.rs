//! A catalogue, a body and a blow, as the designer gives them.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{PerLimb, PerType};

/// What can be worn, what strikes it, and the body underneath.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The catalogue. Those of its pieces that are `worn` are the outfit.
    pub pieces: Vec<Piece>,
    /// The blow that the report follows through the layers.
    pub weapon: Blow,
    /// The game's weapons, each of which the report tries against the outfit.
    pub weapons: Vec<Weapon>,
    /// How easily each bare limb is hurt, from 0 to 2; 1 by default.
    pub vulnerability: PerLimb<PerType<Option<f64>>>,
    /// How often each limb is hit, relative to the others; 1 by default.
    pub hit_weights: PerLimb<Option<f64>>,
    /// The damage that disables each limb; 100 by default.
    pub limb_hp: PerLimb<Option<f64>>,
    /// The names of the pieces of a second outfit, to set beside the worn one.
    pub compare: Option<Vec<String>>,
    /// Asks for the best outfits from the whole catalogue.
    pub search: Option<Search>,
}

/// A piece of clothing or armour.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Piece {
    /// By default its number in the catalogue, such as `#3`.
    pub name: String,
    /// Where it is worn; a slot holds one piece. By default the slot has the piece's name.
    pub slot: String,
    /// Whether it is part of the outfit, as it is by default.
    pub worn: bool,
    /// The inventory cells that it gives.
    pub inventory: i64,
    /// Its weight, in any unit.
    pub weight: f64,
    /// What it would divide each type of damage by, worn alone; 1 by default.
    pub resistance: PerType<Option<f64>>,
    /// How much of each limb it covers, from 0 to 1; 0 by default.
    pub coverage: PerLimb<Option<f64>>,
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            name: String::new(),
            slot: String::new(),
            worn: true,
            inventory: 0,
            weight: 0.0,
            resistance: PerType::default(),
            coverage: PerLimb::default(),
        }
    }
}

/// One of the game's weapons.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Weapon {
    /// By default its number in the list, such as `#3`.
    pub name: String,
    /// The amount of each type of damage in one blow.
    pub damage: PerType<Option<f64>>,
    /// How often it is met in the mix, relative to the others; 1 by default.
    pub share: f64,
}

impl Default for Weapon {
    fn default() -> Self {
        Self { name: String::new(), damage: PerType::default(), share: 1.0 }
    }
}

/// A blow, given as an object of amounts or as a name.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Blow {
    /// The amount of each type of damage.
    Amounts(PerType<Option<f64>>),
    /// The name of one of the scenario's `weapons`.
    Named(String),
}

impl Default for Blow {
    fn default() -> Self {
        Self::Amounts(PerType::default())
    }
}

// A derived `untagged` would lose the path of a fault among the amounts.
impl<'de> Deserialize<'de> for Blow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Blow;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("amounts of damage, or a weapon's name")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Blow, E> {
                Ok(Blow::Named(name.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, amounts: A) -> Result<Blow, A::Error> {
                PerType::deserialize(MapAccessDeserializer::new(amounts)).map(Blow::Amounts)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

/// What the best outfits must meet.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Search {
    /// The most that an outfit may weigh; no limit by default.
    pub max_weight: Option<f64>,
    /// The fewest inventory cells that it must give.
    pub min_inventory: i64,
    /// The names of pieces that it must include.
    pub locked: Vec<String>,
    /// Whether to face all the `weapons`, each by its `share`, in place of the one `weapon`.
    pub mix: bool,
    /// How many outfits to list; 10 by default.
    pub top: i64,
}

impl Default for Search {
    fn default() -> Self {
        Self { max_weight: None, min_inventory: 0, locked: Vec::new(), mix: false, top: 10 }
    }
}
