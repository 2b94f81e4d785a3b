//! The rules and solvers behind Oddsmith's calculators.
//!
//! Every question goes one way: a JSON document is read into a [`Scenario`], a [`Job`] checks and
//! solves it in short steps, and a [`Report`] comes out. What cannot be answered is a [`Refusal`].
//!
//! ```
//! use oddsmith_engine::{GameData, Job, Report, Scenario};
//!
//! let scenario: Scenario = r#"{
//!     "calc": "duel",
//!     "a": {"hp": 7, "ac": 15, "attacks": [{"to_hit": 4, "damage": "1d6+2"}]},
//!     "b": {"hp": 15, "ac": 13, "attacks": [{"to_hit": 5, "damage": "1d12+3"}]}
//! }"#
//! .parse()?;
//! let Report::Duel(report) = Job::new(&scenario, &GameData::bundled())?.finish()? else {
//!     unreachable!("a duel gives a duel's report");
//! };
//! assert!(report.exact.win_b > 0.88);
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```
//!
//! The engine knows no browser, clock, thread or human language. Its caller drives the steps,
//! brings the [`GameData`], and puts each [`Phrase`] into words.

#![warn(missing_docs, unreachable_pub)]

mod arrange;
mod calculators;
mod data;
pub mod dice;
mod field;
pub mod files;
mod job;
pub mod link;
pub mod numbers;
mod phrase;
mod reader;
mod refusal;
mod sampling;

pub mod armor;
pub mod army;
pub mod dota;
pub mod duel;

pub use calculators::{Report, Scenario};
pub use data::GameData;
pub use job::{Job, Share, Status};
pub use phrase::{Language, Phrase};
pub use refusal::Refusal;
pub use sampling::{Interval, Tally};
