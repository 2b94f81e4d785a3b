//! What the data says of an ability or an item for the played fight alone.

use serde::Deserialize;

use super::effect::{Effect, Need};
use crate::{Status, formula::Formula};

/// How something is cast, whom it reaches, and the effects that the sheet has no figure for.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Play {
    pub fight: Vec<PlayedEffect>,
    /// Whether `fight` stands in place of the sheet's effects.
    pub replaces: bool,
    pub passive: bool,
    pub defence: bool,
    pub targeted: bool,
    pub channelled: bool,
    pub pierces_immunity: bool,
    pub dispelled_by: Option<Dispel>,
    pub allies: Option<Allies>,
    pub cast_range: Option<Formula>,
    pub cast_point: Option<Formula>,
    pub channel_time: Option<Formula>,
    pub fight_cooldown: Option<Formula>,
    pub radius: Option<Formula>,
    pub targets: Option<Formula>,
    pub delay: Option<Formula>,
    pub summon_health: Option<Formula>,
    /// The name of a cooldown that it shares with other items.
    pub shares_cooldown: Option<String>,
    pub unplayed: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum PlayedEffect {
    Tactic(Tactic),
    /// Of a kind that the sheet knows too.
    Plain(Effect),
}

/// A control, a state or a movement.
#[derive(Deserialize)]
pub struct Tactic {
    pub kind: TacticKind,
    pub amount: Formula,
    pub duration: Option<Formula>,
    pub chance: Option<Formula>,
    pub cooldown: Option<Formula>,
    pub on: Option<Occasion>,
    pub needs: Option<Need>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TacticKind {
    ManaBurn,
    Purge,
    Pull,
    Push,
    Leap,
    Blink,
    Dispel,
    Revive,
    #[serde(untagged)]
    Status(Status),
    #[serde(untagged)]
    Impair(Impairment),
}

/// A debuff that has a size.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, strum::EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Impairment {
    Slow,
    AttackSlow,
    Blind,
    Weaken,
    HealReduction,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Attack,
}

/// Weakest first. No dispel is as strong as `Nothing` calls for.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dispel {
    Basic,
    Strong,
    Nothing,
}

/// Whom a heal, a save or a buff can go to.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Allies {
    /// The hero or one ally.
    One,
    /// One ally, and never the hero.
    Other,
    /// The hero and the allies around.
    All,
}
