//! The game's rules: what a hero with some items is, and does over a fight of a given length.
//!
//! A `Kit` reads the data into typed effects, `average` spreads those over the fight, and a
//! [`Sheet`] applies the game's formulas. Those are written in `expression`'s terms, so that one
//! formula serves a given inventory and the search's bound.

mod armor;
mod average;
mod bonuses;
mod damage;
mod effect;
mod kit;
mod notes;
mod procs;
mod scope;
mod sheet;
mod situation;
mod stacking;
mod survival;
mod training;
mod working;

pub use armor::physical_taken;
pub use effect::{Action, Damage, Effect};
pub use kit::{Kit, Source};
pub use notes::{enemy_notes, notes};
pub use scope::Setting;
pub use sheet::{Sheet, number};
pub use situation::{Pick, Role, Situation};
pub use survival::LEAST_TAKEN;
pub use training::{MAX_ATTRIBUTE_BONUS, TALENT_LEVELS, Training, usual_points, usual_talents};
