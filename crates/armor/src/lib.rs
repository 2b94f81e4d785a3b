//! How much of a blow gets through layers of clothing, limb by limb, and which outfit stops most.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

mod body;
mod check;
mod figures;
mod formula;
mod outclassed;
mod report;
mod scenario;
mod search;
mod slots;
mod summary;
mod table;
mod work;

use oddsmith_core::{Calculator, GameData, Phrase, Refusal, job::Work, reader};
use serde_json::Value;

pub use body::{DamageType, Limb, PerLimb, PerType};
pub use report::{Layer, LimbFigures, Matchup, Outclassed, Outfit, Proof, Report};
pub use scenario::{Blow, Piece, Scenario, Search, Weapon};
pub use table::{Imported, Table};

impl Calculator for Scenario {
    type Report = Report;

    fn read(document: &Value) -> Result<Self, Refusal> {
        reader::scenario(document)
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn headline(&self) -> &'static str {
        "expected_damage"
    }

    fn start(&self, _: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        Ok(Box::new(work::ArmorWork::new(check::design(self)?)))
    }
}
