//! An encounter as the user gives it.

use serde::{Deserialize, Serialize};

use super::suggest::Suggest;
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
    /// The party also wins by standing to the end of this round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold_out: Option<i64>,
    /// The foes flee once this percentage of them has dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flee_at: Option<i64>,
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
    /// How well the foes are played.
    pub tactics: Tactics,
    /// The percentage of its hit points, slots and uses that the party has already lost.
    pub spent: i64,
    /// How each side picks its targets.
    pub targets: Targets,
    /// What being surprised costs.
    pub surprise_rule: SurpriseRule,
    /// Whether the dying are still attacked, and caught in areas; by default as `tactics` have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strike_fallen: Option<bool>,
    /// Whether a total that only meets the armour class hits, as in 5E.
    pub ties_hit: bool,
    /// What a critical hit does to the damage dice.
    pub critical: Critical,
    /// How many fights, or days, to simulate.
    pub simulations: i64,
    /// Fewer are played if they put each chance within so many points either way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<f64>,
    /// Seeds the simulation and the replays.
    pub seed: i64,
    /// Whether to play three fights, roll by roll, for the report's `replays`.
    pub replay: bool,
    /// Whether to play it under the other tactics too, rested and spent, for the report's `range`.
    pub range: bool,
    /// Asks for groups of foes that would give a certain risk in the place of `b`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggest: Option<Suggest>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            a: vec![Fighter::default()],
            b: vec![Fighter::default()],
            surprised: None,
            hold_out: None,
            flee_at: None,
            then: Vec::new(),
            tactics: Tactics::Sensible,
            spent: 0,
            play: Play::Whole,
            distance: 0,
            ceiling: Ceiling::Open,
            first: First::Initiative,
            targets: Targets::default(),
            surprise_rule: SurpriseRule::LostTurn,
            strike_fallen: None,
            ties_hit: true,
            critical: Critical::Twice,
            simulations: 10_000,
            within: None,
            seed: 1,
            replay: false,
            range: true,
            suggest: None,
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
    /// The party also wins by standing to the end of this round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold_out: Option<i64>,
    /// The foes flee once this percentage of them has dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flee_at: Option<i64>,
}

/// How well the foes are played.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Tactics {
    /// They attack the front first, and use their powers as they come.
    Careless,
    /// They attack anyone, and use their powers where they pay.
    Sensible,
    /// They focus, go for casters and healers, and strike the fallen.
    Ruthless,
}

impl Tactics {
    pub(super) fn targeting(self) -> Targeting {
        match self {
            Self::Careless => Targeting::Front,
            Self::Sensible => Targeting::Random,
            Self::Ruthless => Targeting::Casters,
        }
    }

    /// Whether such foes strike the fallen, unless the scenario says.
    pub fn strike_fallen(self) -> bool {
        self == Self::Ruthless
    }
}

/// How each side picks the target of an attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Targets {
    /// The party's way.
    pub a: Targeting,
    /// The foes' way; by default that of their `tactics`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<Targeting>,
}

impl Default for Targets {
    fn default() -> Self {
        Self { a: Targeting::Weakest, b: None }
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
