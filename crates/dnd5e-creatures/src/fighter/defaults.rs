//! What a fighter's keys stand for when they are left out, where that is not 0 or nothing.

use super::CreatureType;

/// Hit points.
pub const HP: i64 = 10;
/// Armour class.
pub const AC: i64 = 10;
/// A ready character's level.
pub const LEVEL: i64 = 1;
/// Legendary actions in a round.
pub const LEGENDARY_ACTIONS: i64 = 3;
/// How many of those the legendary attacks cost.
pub const LEGENDARY_COST: i64 = 1;
/// The kind of creature.
pub const CREATURE_TYPE: CreatureType = CreatureType::Humanoid;
/// Each ability score.
pub const SCORE: i64 = 10;
/// The feet walked in a turn.
pub const SPEED: i64 = 30;
/// The spell save DC.
pub const SPELL_DC: i64 = 10;
/// How many fights of a day a Rage lasts for.
pub const RAGES: i64 = 1;
/// What a Rage adds to each melee hit.
pub const RAGE_DAMAGE: i64 = 2;
