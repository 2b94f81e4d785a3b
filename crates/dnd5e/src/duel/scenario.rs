//! A duel as the user gives it.

use serde::{Deserialize, Serialize};

use crate::{
    fighter::{Fighter, Play},
    rules::Critical,
};

/// Two fighters, and how their fight is to be worked out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// One fighter.
    pub a: Fighter,
    /// The other.
    pub b: Fighter,
    /// How much of each is played.
    pub play: Play,
    /// Who takes the first turn of every round.
    pub first: First,
    /// Whether a total that only meets the armour class hits, as in 5E.
    pub ties_hit: bool,
    /// What a critical hit does to the damage dice.
    pub critical: Critical,
    /// How many fights to simulate.
    pub simulations: i64,
    /// Whether to simulate a fight that the exact method has solved.
    pub cross_check: bool,
    /// Seeds the simulation and the replay.
    pub seed: i64,
    /// Whether to work out the report's `insights`.
    pub insights: bool,
    /// Whether to play one fight, roll by roll, for the report's `replay`.
    pub replay: bool,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            a: Fighter::default(),
            b: Fighter::default(),
            play: Play::Whole,
            first: First::Random,
            ties_hit: true,
            critical: Critical::Twice,
            simulations: 10_000,
            cross_check: true,
            seed: 1,
            insights: false,
            replay: false,
        }
    }
}

/// Who takes the first turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum First {
    /// Either, by a fair coin tossed once a fight.
    Random,
    /// Fighter `a`.
    A,
    /// Fighter `b`.
    B,
    /// The one who rolls higher for initiative. A tie falls at random.
    Initiative,
}
