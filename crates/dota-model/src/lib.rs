//! Dota 2's rules and their inner loops: the sheet, the played fight, and branch and bound.
//!
//! They are apart from `oddsmith-dota`, which reads scenarios and writes reports, so that a worker
//! compiles only them for speed. This crate's interface may change in any release.

pub mod data;
pub mod expression;
pub mod fight;
mod figure;
pub mod formula;
pub mod model;
mod report;
mod settings;
pub mod solver;

pub use data::{EnemyPreset, ItemKind, Offer, Primary, Upgrade};
pub use figure::Figure;
pub use report::{
    EnemyFigures, Event, EventKind, ItemEffect, Note, Part, Played, Points, Scene, Side, Status,
};
pub use settings::{Buff, Crit, Fight, Rules};
