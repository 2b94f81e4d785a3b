//! What all of Oddsmith's calculators share: strict reading, refusals, jobs and links.
//!
//! A game's crate implements [`Calculator`] for its scenario, and a [`Job`] then solves it in short
//! steps. This crate knows no game, and its interface may change in any release: programs use
//! `oddsmith-engine`.

#![warn(unreachable_pub)]

mod calculator;
mod data;
pub mod field;
pub mod files;
pub mod forecast;
pub mod job;
pub mod link;
pub mod names;
pub mod numbers;
pub mod path;
mod phrase;
pub mod reader;
mod refusal;
pub mod sampling;
mod sort;
pub mod vary;
pub mod version;
mod work;

pub use calculator::Calculator;
pub use data::{Embedded, GameData, Reading, Text};
pub use job::{Job, Share, Status};
pub use phrase::{Language, Phrase};
pub use refusal::Refusal;
pub use sampling::{Interval, Tally};
pub use sort::Sort;
