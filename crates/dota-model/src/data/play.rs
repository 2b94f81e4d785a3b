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
    /// Whether break switches off what it does by itself, although it can be cast too.
    pub breakable: bool,
    pub defence: bool,
    pub when: Option<When>,
    pub bounds: Option<Bounds>,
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
    Force,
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
    WeakenSpells,
    HealReduction,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Attack,
    /// A second use of the same button.
    Enemy,
}

/// The moment that a player keeps something for.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    /// Before the hero closes in.
    Afar,
    /// To close in, and for nothing else.
    Approach,
    /// When there is something on the hero to dispel.
    Debuffed,
    /// When there is something on the enemy to dispel.
    Buffed,
    /// While the enemy channels, or is far stronger for a few seconds.
    Empowered,
    /// When the enemy is low.
    Finish,
    /// As soon as the hero is hurt, and not only in danger.
    Hurt,
}

/// What keeps an enemy under a spell.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bounds {
    /// Whoever leaps or is forced out of it is rid of it.
    Area,
    /// Not even forced movement gets through.
    Wall,
}

/// The mean hero of a team at some level.
#[derive(Clone, Copy, Deserialize)]
pub struct Typical {
    pub level: f64,
    pub gold: f64,
    pub health: f64,
    pub mana: f64,
    pub armor: f64,
    pub magic_resistance: f64,
    pub attack_damage: f64,
    pub attack_time: f64,
    /// A second.
    pub spell_damage: f64,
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
