//! The keys of a scenario that the rules read as they are written.

use serde::{Deserialize, Serialize};

/// A set of formulas for the sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// Those of the data's patch.
    Current,
    /// Those of about patch 7.22, applied to today's heroes and items.
    Classic,
}

/// A critical strike.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Crit {
    /// In percent.
    pub chance: f64,
    /// In percent: 200 doubles the damage.
    pub multiplier: f64,
}

/// A buff or a debuff. A negative figure lowers what it names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Buff {
    pub strength: f64,
    pub agility: f64,
    pub intelligence: f64,
    pub health: f64,
    pub health_regen: f64,
    pub mana: f64,
    pub mana_regen: f64,
    pub armor: f64,
    pub magic_resistance: f64,
    pub evasion: f64,
    pub status_resistance: f64,
    pub damage: f64,
    /// Percent of base damage.
    pub damage_pct: f64,
    pub attack_speed: f64,
    pub lifesteal: f64,
    pub move_speed: f64,
    pub move_speed_pct: f64,
    /// A negative slow quickens the turn.
    pub turn_slow: f64,
    pub spell_amp: f64,
    pub crit: Option<Crit>,
}

/// How the fight is played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Fight {
    /// How far from the enemy the hero starts, in the scenes that the hero opens.
    pub distance: f64,
    /// The length of a scene.
    pub seconds: f64,
    /// Whether the other heroes of both sides take part. Without them it is one against one.
    pub team: bool,
}

impl Default for Fight {
    fn default() -> Self {
        Self { distance: 1200.0, seconds: 20.0, team: true }
    }
}
