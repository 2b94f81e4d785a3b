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
//! The engine uses no browser, clock or thread, and words nothing itself: its caller drives the
//! steps, brings the [`GameData`], and puts each [`Phrase`] into words. It does read English and
//! Russian, where people paste them.
//!
//! Each game's rules and solvers are in a crate of their own. This crate lists the calculators, and
//! is the only one whose paths later releases keep.

#![warn(missing_docs, unreachable_pub)]

mod calculators;
mod data;
mod job;
pub mod link;

pub mod armor;
pub mod army;
pub mod dota;
pub mod duel;
pub mod encounter;

/// Dice expressions as people write them.
pub mod dice {
    pub use oddsmith_dnd5e::dice::{DamageType, Dice};
}

/// Files as people save them: scenarios in, and tables out.
pub mod files {
    pub use oddsmith_core::files::{MAX_BYTES, documents, text, write_csv};
}

/// Numbers as people type and paste them.
pub mod numbers {
    pub use oddsmith_core::numbers::{Kind, parse};
}

/// One figure of a report, charted against a number of its scenario.
pub mod vary {
    pub use oddsmith_core::vary::{Curve, Point, Vary};

    pub use crate::calculators::Varied;
}

/// The version of the scenario format, which goes up when a default changes.
pub mod version {
    pub use oddsmith_core::version::{CURRENT, marked};
    use serde_json::Value;

    use crate::{Refusal, calculators::STARTERS};

    /// A file's scenario in the current version, and without its `v`. One that has none is current.
    pub fn upgrade(document: Value) -> Result<Value, Refusal> {
        oddsmith_core::version::upgrade_file(document, STARTERS)
    }
}

pub use calculators::{Report, Scenario};
pub use data::GameData;
pub use job::{Job, Share};
pub use oddsmith_core::{Interval, Language, Phrase, Refusal, Status, Tally};
