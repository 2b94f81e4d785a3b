//! The one best purchase for a Dota 2 hero at one moment of a match, proven.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

mod appraisal;
mod check;
mod data;
mod figure;
mod formula;
mod hunt;
mod index;
mod model;
mod order;
mod outlook;
mod report;
mod scales;
mod scenario;
mod solver;
mod stall;
mod summary;
mod trade;
mod work;

use oddsmith_core::{Calculator, DataFile, GameData, Phrase, Refusal, job::Work, reader};
use serde_json::Value;

pub use figure::Figure;
pub use index::{
    AbilityEntry, EnemyPreset, GoalPreset, HeroEntry, Index, ItemEntry, ItemKind, ModeEntry, Offer,
    Primary, TalentEntry, Upgrade,
};
pub use report::{
    Build, Deal, EnemyFigures, Holding, Note, Outlook, Part, Proof, Purchase, Report, Trade,
};
#[doc(hidden)]
pub use scales::Scales;
pub use scenario::{BaseFigures, Buff, Crit, Enemy, Goal, Limits, Rules, Scenario};

/// The game data, for a program that embeds it.
pub const DATA: &[DataFile] = &[(data::FILE, include_str!("../data/dota.json"))];

impl Calculator for Scenario {
    type Report = Report;

    fn read(document: &Value) -> Result<Self, Refusal> {
        reader::scenario(document)
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        let question = check::check(self, &data.get(data::FILE)?)?;
        Ok(Box::new(work::Solving::new(question)?))
    }

    fn data_files(&self) -> &'static [&'static str] {
        &[data::FILE]
    }

    fn spell_out(&self, data: &GameData, document: &mut Value) -> Result<(), Refusal> {
        check::spell_out(self, &data.get(data::FILE)?, document)
    }
}
