//! The sizes that a scenario may reach.

pub use crate::model::{MAX_ATTRIBUTE_BONUS, TALENT_LEVELS};

/// The highest level of a hero.
pub const MAX_LEVEL: i64 = 30;
/// The gold that a match starts with.
pub const STARTING_GOLD: f64 = 600.0;
/// The slots of an inventory.
pub const MAX_SLOTS: i64 = 6;
/// Six slots, three in the backpack, three consumed and two neutrals.
pub const MAX_ITEMS: usize = 14;
/// The most purchases to review.
pub const MAX_PURCHASES: usize = 100;
/// The latest minute.
pub const MAX_MINUTE: f64 = 300.0;
/// The longest fight.
pub const MAX_SECONDS: f64 = 600.0;
/// The most gold.
pub const MAX_GOLD: f64 = 1_000_000.0;
/// The most gold a minute.
pub const MAX_GPM: f64 = 3_000.0;
/// The most builds that are listed.
pub const MAX_TOP: i64 = 50;
/// The most buffs and debuffs.
pub const MAX_BUFFS: usize = 50;
/// The largest weight of a measure.
pub const MAX_WEIGHT: f64 = 1e6;
/// The largest floor.
pub const MAX_FLOOR: f64 = 1e9;
/// The largest figure of a hero or a buff.
pub const MAX_FIGURE: f64 = 100_000.0;
/// The longest list of ids.
pub const MAX_LIST: usize = 300;
/// The most enemies in a played fight.
pub const MAX_ENEMIES: usize = 5;
/// The most allies in a played fight.
pub const MAX_ALLIES: usize = 4;
/// The farthest that a played fight starts.
pub const MAX_DISTANCE: f64 = 5_000.0;
/// The longest scene of a played fight.
pub const MAX_SCENE_SECONDS: f64 = 120.0;
/// The most minutes of income to look ahead.
pub const MAX_HORIZON: f64 = 60.0;
