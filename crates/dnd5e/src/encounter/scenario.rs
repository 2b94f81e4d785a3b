//! An encounter as the user gives it.

use serde::{Deserialize, Serialize};

use crate::{
    combat::{Ceiling, SurpriseRule, Targeting},
    fighter::{Fighter, Play},
    rules::Critical,
};

/// A party, its foes, and how their fight is played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The party. Each member is a duel's fighter, with a `count`.
    pub a: Vec<Fighter>,
    /// Its foes.
    pub b: Vec<Fighter>,
    /// The side that is surprised, if one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surprised: Option<Side>,
    /// The day's later encounters, in order.
    pub then: Vec<Later>,
    /// How much of each creature is played.
    pub play: Play,
    /// The opening gap between the sides, in feet.
    pub distance: i64,
    /// Whether fliers have room to stay out of reach.
    pub ceiling: Ceiling,
    /// The order of turns.
    pub first: First,
    /// How each side picks its targets.
    pub targets: Targets,
    /// What being surprised costs.
    pub surprise_rule: SurpriseRule,
    /// Whether the dying are still attacked, and caught in areas.
    pub strike_fallen: bool,
    /// Whether a total that only meets the armour class hits, as in 5E.
    pub ties_hit: bool,
    /// What a critical hit does to the damage dice.
    pub critical: Critical,
    /// How many fights, or days, to simulate.
    pub simulations: i64,
    /// Seeds the simulation and the replays.
    pub seed: i64,
    /// Whether to play three fights, roll by roll, for the report's `replays`.
    pub replay: bool,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            a: vec![Fighter::default()],
            b: vec![Fighter::default()],
            surprised: None,
            then: Vec::new(),
            play: Play::Whole,
            distance: 0,
            ceiling: Ceiling::Open,
            first: First::Initiative,
            targets: Targets::default(),
            surprise_rule: SurpriseRule::LostTurn,
            strike_fallen: false,
            ties_hit: true,
            critical: Critical::Twice,
            simulations: 10_000,
            seed: 1,
            replay: false,
        }
    }
}

/// An encounter that the party meets with what the earlier ones have left it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Later {
    /// Whether the party takes a short rest first.
    pub rest: bool,
    /// The foes.
    pub b: Vec<Fighter>,
    /// The side that is surprised, if one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surprised: Option<Side>,
}

/// How each side picks the target of an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Targets {
    /// The party's way.
    pub a: Targeting,
    /// The foes' way.
    pub b: Targeting,
}

impl Default for Targets {
    fn default() -> Self {
        Self { a: Targeting::Weakest, b: Targeting::Random }
    }
}

/// The order of turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum First {
    /// Each creature rolls its own initiative, once a fight. Ties fall at random.
    Initiative,
    /// The party goes first, and each side in the order listed.
    A,
    /// The foes go first.
    B,
    /// A coin decides which side goes first.
    Random,
}

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Side {
    /// The party.
    A,
    /// The foes.
    B,
}
