//! A catalogue, a body and a blow, as the designer gives them.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{Body, Formula};

/// What stands for a limb or a type of damage that a scenario leaves out.
pub mod defaults {
    /// A blow's amount of one type.
    pub const AMOUNT: f64 = 0.0;
    /// A piece's coverage of a limb.
    pub const COVERAGE: f64 = 0.0;
    /// A piece's figure.
    pub const FIGURE: f64 = 0.0;
    /// A limb's vulnerability to one type.
    pub const VULNERABILITY: f64 = 1.0;
    /// How often a limb is hit.
    pub const HIT_WEIGHT: f64 = 1.0;
    /// The damage that disables a limb.
    pub const LIMB_HP: f64 = 100.0;
}

/// Values under the names of some of the limbs, types of damage or figures.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Given<T>(pub BTreeMap<String, T>);

/// Numbers by name, where `null` is as good as none.
pub type Numbers = Given<Option<f64>>;

impl Numbers {
    pub(crate) fn get(&self, name: &str) -> Option<f64> {
        *self.0.get(name)?
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&String, f64)> + Clone {
        self.0.iter().filter_map(|(name, value)| Some((name, (*value)?)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }
}

/// What can be worn, what strikes it, and the body underneath.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The game's limbs and types of damage.
    pub body: Body,
    /// What a resistance is.
    pub formula: Formula,
    /// The catalogue. Those of its pieces that are `worn` are the outfit.
    pub pieces: Vec<Piece>,
    /// Whether a piece that gives no coverage covers every limb.
    pub full_coverage: bool,
    /// The blow that the report follows through the layers.
    pub weapon: Blow,
    /// As [`Weapon::up_to`], for a `weapon` that is given as amounts.
    pub up_to: Numbers,
    /// As [`Weapon::penetration`], for a `weapon` that is given as amounts.
    pub penetration: f64,
    /// As [`Weapon::penetration_pct`], for a `weapon` that is given as amounts.
    pub penetration_pct: f64,
    /// The game's weapons, each of which the report tries against the outfit.
    pub weapons: Vec<Weapon>,
    /// How easily each bare limb is hurt by each type of damage.
    pub vulnerability: Given<Numbers>,
    /// How often each limb is hit, relative to the others.
    pub hit_weights: Numbers,
    /// The damage that disables each limb.
    pub limb_hp: Numbers,
    /// The names of the pieces of a second outfit, to set beside the worn one.
    pub compare: Option<Vec<String>>,
    /// Asks for the best outfits from the whole catalogue.
    pub search: Option<Search>,
    /// Asks for the best outfit at every weight, and the pieces that are in none.
    pub trade_off: bool,
    /// Whether limits that no outfit meets are named in the report, and not refused.
    pub allow_unmet: bool,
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
    /// All the slots that it takes, in place of the one `slot`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub slots: Vec<String>,
    /// Whether it is part of the outfit, as it is by default.
    pub worn: bool,
    /// The inventory cells that it gives.
    pub inventory: i64,
    /// Its weight, in any unit.
    pub weight: f64,
    /// Its resistance to each type of damage, in the formula's unit.
    pub resistance: Numbers,
    /// How much of each limb it covers, from 0 to 1.
    pub coverage: Numbers,
    /// The designer's own figures, which add up over an outfit.
    #[serde(skip_serializing_if = "Numbers::is_empty")]
    pub figures: Numbers,
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            name: String::new(),
            slot: String::new(),
            slots: Vec::new(),
            worn: true,
            inventory: 0,
            weight: 0.0,
            resistance: Numbers::default(),
            coverage: Numbers::default(),
            figures: Numbers::default(),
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
    /// The amount of each type of damage in one blow, or the low end of its range.
    pub damage: Numbers,
    /// The high end of the range, for the types that have one.
    pub up_to: Numbers,
    /// What it takes off each layer's resistance, in the formula's unit.
    pub penetration: f64,
    /// The percentage of each layer's resistance that it ignores.
    pub penetration_pct: f64,
    /// How often it is met in the mix, relative to the others.
    pub share: f64,
}

impl Default for Weapon {
    fn default() -> Self {
        Self {
            name: String::new(),
            damage: Numbers::default(),
            up_to: Numbers::default(),
            penetration: 0.0,
            penetration_pct: 0.0,
            share: 1.0,
        }
    }
}

/// A blow, given as an object of amounts or as a name.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Blow {
    /// The amount of each type of damage.
    Amounts(Numbers),
    /// The name of one of the scenario's `weapons`.
    Named(String),
}

impl Default for Blow {
    fn default() -> Self {
        Self::Amounts(Numbers::default())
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
                Numbers::deserialize(MapAccessDeserializer::new(amounts)).map(Blow::Amounts)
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
    /// Floors on the sums of the designer's figures.
    pub min: Numbers,
    /// Ceilings on them.
    pub max: Numbers,
    /// The names of pieces that it must include.
    pub locked: Vec<String>,
    /// The names of pieces that it must not include.
    pub banned: Vec<String>,
    /// Whether to face all the `weapons`, each by its `share`, in place of the one `weapon`.
    pub mix: bool,
    /// How many outfits to list.
    pub top: i64,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            max_weight: None,
            min_inventory: 0,
            min: Numbers::default(),
            max: Numbers::default(),
            locked: Vec::new(),
            banned: Vec::new(),
            mix: false,
            top: 10,
        }
    }
}
