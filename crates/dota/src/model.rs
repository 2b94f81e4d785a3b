//! The game's rules: what a hero with some items is, and does over a fight of a given length.
//!
//! A `Kit` reads the data into typed effects, `average` spreads those over the fight, and a
//! [`Sheet`] applies the game's formulas. The formulas are written in the solver's terms. With a
//! given inventory those are plain numbers; with items still to choose, they are what it bounds.

mod armor;
mod average;
mod bonuses;
mod damage;
mod effect;
mod kit;
mod notes;
mod scope;
mod sheet;
mod situation;
mod stacking;
mod survival;
mod working;

pub(crate) use notes::notes;
pub(crate) use scope::Setting;
pub(crate) use sheet::Sheet;
pub(crate) use situation::{Pick, Situation, Training};
pub(crate) use survival::LEAST_TAKEN;
