//! What the user asks the search for.

use oddsmith_core::{Phrase, Refusal, field::Field};
use serde::{Deserialize, Serialize};

use crate::{
    encounter::report::Watch,
    fighter::{Challenge, CreatureType, Edition, Fighter},
};

/// The risk that the foes are to bring, and what they may be.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Suggest {
    /// The risk in words. It stands for a `watch` and a `target`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
    /// The chance to watch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watch: Option<Watch>,
    /// What it is to be, as a fraction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<f64>,
    /// Foes that every group has. The search may raise a `count` that is left out.
    pub with: Vec<Fighter>,
    /// The user's own monsters, to draw from beside the SRD's.
    pub among: Vec<Fighter>,
    /// What kind of creature the others are.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub creature_type: Option<CreatureType>,
    /// The SRD that they are from; by default that of the monsters in `with`, or else of the party.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edition: Option<Edition>,
    /// Their lowest challenge rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_cr: Option<Challenge>,
    /// Their highest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_cr: Option<Challenge>,
    /// The most creatures in a group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most: Option<i64>,
    /// How a group is made up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// Another number draws other groups.
    pub draw: i64,
}

/// A risk as a game master would put it.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Risk {
    /// Hardly anyone drops.
    Easy,
    /// Someone may drop.
    #[default]
    Moderate,
    /// Someone probably drops.
    Hard,
    /// There is a real chance of a death.
    Deadly,
    /// It could go either way.
    Even,
}

impl Risk {
    /// The chance that it is about, and how great that is.
    pub fn figure(self) -> (Watch, f64) {
        match self {
            Self::Easy => (Watch::Drop, 0.08),
            Self::Moderate => (Watch::Drop, 0.35),
            Self::Hard => (Watch::Drop, 0.7),
            Self::Deadly => (Watch::Death, 0.2),
            Self::Even => (Watch::Win, 0.5),
        }
    }
}

/// How a group is made up.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// One creature.
    Boss,
    /// One creature that is stronger than the rest, and two to eight others.
    Minions,
    /// Two to seven creatures, with no such leader.
    Pack,
    /// Eight or more, most of them of kinds that come in numbers.
    Horde,
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) watch: Watch,
    pub(super) target: f64,
}

impl Suggest {
    pub(super) fn goal(&self) -> Result<Goal, Refusal> {
        let (watch, target) = self.risk.unwrap_or_default().figure();
        let field = Field::new("suggest.target");
        let target = match self.target {
            None if self.watch.is_some_and(|given| given != watch) => {
                return Err(field.refuse(Phrase::new("encounter.refusal.no_target")));
            }
            given => field.number(given.unwrap_or(target), 0.0..=1.0)?,
        };
        Ok(Goal { watch: self.watch.unwrap_or(watch), target })
    }
}
