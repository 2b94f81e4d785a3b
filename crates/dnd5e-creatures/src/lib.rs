//! What a 5E creature is, the ways to write one, and the rules of its rolls.
//!
//! This is apart from `oddsmith-dnd5e`, which plays the fights, so that a worker compiles the
//! reading for size and the fights for speed. This crate's interface may change in any release.

#![warn(unreachable_pub)]

pub mod ability;
pub mod bestiary;
pub mod character;
pub mod check;
pub mod creature;
pub mod dice;
pub mod fighter;
pub mod lookup;
pub mod rules;
pub mod statblock;
