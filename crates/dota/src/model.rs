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
mod working;

pub(crate) use armor::physical_taken;
pub(crate) use effect::{Action, Damage, Effect};
pub(crate) use kit::{Kit, Source};
pub(crate) use notes::{enemy_notes, notes};
pub(crate) use scope::Setting;
pub(crate) use sheet::{Sheet, number};
pub(crate) use situation::{Pick, Situation, Training};
pub(crate) use survival::LEAST_TAKEN;
