//! The enemy that the four measures assume.

use serde::Deserialize;

/// Figures for the scenario's `enemy`, under the same keys.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct EnemyPreset {
    /// The minute that the figures are typical of.
    pub minute: f64,
    pub armor: f64,
    pub magic_resistance: f64,
    pub health: f64,
    pub mana: f64,
    pub attack_damage: f64,
    pub attack_time: f64,
}

impl EnemyPreset {
    /// The one of some presets that is typical of a minute: of two as near, the earlier.
    pub fn nearest(presets: &[Self], minute: f64) -> Option<&Self> {
        let distance = |preset: &Self| (preset.minute - minute).abs();
        presets.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
