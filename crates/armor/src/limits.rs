//! How large a scenario may be. The manual states each of these.

use std::ops::RangeInclusive;

/// Pieces in the catalogue.
pub const MAX_PIECES: usize = 10_000;
/// Different slots.
pub const MAX_SLOTS: usize = 100;
/// Weapons.
pub const MAX_WEAPONS: usize = 500;
/// Limbs, and also types of damage.
pub const MAX_BODY: usize = 40;
/// Different figures of the designer's own.
pub const MAX_FIGURES: usize = 20;

/// Pieces × limbs × types of damage, and × the different penetrations that a search faces.
pub(crate) const MAX_LAYERS: usize = 4_000_000;
/// The outcomes that the flat formula tells apart, over all weapons, limbs and types of damage.
pub(crate) const MAX_OUTCOMES: f64 = 5e6;

pub(crate) const LARGEST: f64 = 1e6;
pub(crate) const AMOUNT: RangeInclusive<f64> = 0.0..=LARGEST;
pub(crate) const POINTS: RangeInclusive<f64> = -LARGEST..=LARGEST;
pub(crate) const PERCENT: RangeInclusive<f64> = -1_000.0..=100.0;
pub(crate) const COVERAGE: RangeInclusive<f64> = 0.0..=1.0;
pub(crate) const VULNERABILITY: RangeInclusive<f64> = 0.0..=2.0;
pub(crate) const FIGURE: RangeInclusive<f64> = -1e9..=1e9;
pub(crate) const INVENTORY: RangeInclusive<i64> = 0..=1_000;
pub(crate) const MIN_INVENTORY: RangeInclusive<i64> = 0..=5_000;
pub(crate) const MAX_WEIGHT: RangeInclusive<f64> = 0.0..=1e9;
pub(crate) const TOP: RangeInclusive<i64> = 1..=50;
