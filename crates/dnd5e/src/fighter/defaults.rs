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
