//! A catalogue, a body and a blow, as the designer gives them.

use serde::{Deserialize, Serialize};

use super::{
    body::{PerLimb, PerType},
    view::{Part, view},
};

view! {
    /// What can be worn, what strikes it, and the body underneath.
    Scenario {
        /// The catalogue. Those of its pieces that are `worn` are the outfit.
        pieces: Vec<Piece>,
        /// The blow that the report follows through the layers.
        weapon: Blow,
        /// The game's weapons, each of which the report tries against the outfit.
        weapons: Vec<Weapon>,
        /// How easily each bare limb is hurt, from 0 to 2; 1 by default.
        vulnerability: PerLimb<PerType<Option<f64>>>,
        /// How often each limb is hit, relative to the others; 1 by default.
        hit_weights: PerLimb<Option<f64>>,
        /// The damage that disables each limb; 100 by default.
        limb_hp: PerLimb<Option<f64>>,
        /// The names of the pieces of a second outfit, to set beside the worn one.
        compare: Option<Vec<String>>,
        /// Asks for the best outfits from the whole catalogue.
        search: Option<Search>,
    }
}

view! {
    /// A piece of clothing or armour.
    Piece {
        /// By default its number in the catalogue, such as `#3`.
        name: String,
        /// Where it is worn; a slot holds one piece. By default the slot has the piece's name.
        slot: String,
        /// Whether it is part of the outfit, as it is by default.
        worn: bool,
        /// The inventory cells that it gives.
        inventory: i64,
        /// Its weight, in any unit.
        weight: f64,
        /// What it would divide each type of damage by, worn alone; 1 by default.
        resistance: PerType<Option<f64>>,
        /// How much of each limb it covers, from 0 to 1; 0 by default.
        coverage: PerLimb<Option<f64>>,
    }
}

view! {
    /// One of the game's weapons.
    Weapon {
        /// By default its number in the list, such as `#3`.
        name: String,
        /// The amount of each type of damage in one blow.
        damage: PerType<Option<f64>>,
        /// How often it is met in the mix, relative to the others; 1 by default.
        share: f64,
    }
}

view! {
    /// What the best outfits must meet.
    Search {
        /// The most that an outfit may weigh; no limit by default.
        max_weight: Option<f64>,
        /// The fewest inventory cells that it must give.
        min_inventory: i64,
        /// The names of pieces that it must include.
        locked: Vec<String>,
        /// Whether to face all the `weapons`, each by its `share`, in place of the one `weapon`.
        mix: bool,
        /// How many outfits to list; 10 by default.
        top: i64,
    }
}

/// A blow, given as an object of amounts or as a name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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

impl Part<oddsmith_armor::Blow> for Blow {
    fn take(whole: &mut oddsmith_armor::Blow) -> Self {
        match whole {
            oddsmith_armor::Blow::Amounts(amounts) => Self::Amounts(Part::take(amounts)),
            oddsmith_armor::Blow::Named(name) => {
                let named = Self::Named(std::mem::take(name));
                *whole = oddsmith_armor::Blow::default();
                named
            }
        }
    }

    fn put(self, whole: &mut oddsmith_armor::Blow) {
        match (self, whole) {
            (Self::Amounts(amounts), oddsmith_armor::Blow::Amounts(rest)) => amounts.put(rest),
            (Self::Amounts(_), _) => unreachable!("taking a blow leaves amounts"),
            (Self::Named(name), whole) => *whole = oddsmith_armor::Blow::Named(name),
        }
    }
}
