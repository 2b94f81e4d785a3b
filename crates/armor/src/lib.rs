//! How much of a blow gets through layers of clothing, limb by limb, and which outfit stops most.
//!
//! A [`Scenario`] is checked into a design, whose limbs, types of damage and pieces are positions in
//! lists. The rules are in `formula`; the report and the search both ask them.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

mod body;
mod check;
mod design;
mod formula;
pub mod limits;
mod outclassed;
mod rename;
mod report;
mod scenario;
mod search;
mod slots;
mod summary;
pub mod table;
mod trim;
mod work;
mod working;

use oddsmith_core::{Calculator, GameData, Phrase, Refusal, job::Work, reader};
use serde_json::Value;

pub use body::{Body, DamageType, Limb};
pub use formula::Formula;
pub use rename::Names;
pub use report::{
    ByName, Layer, LimbFigures, Matchup, Outclassed, Outfit, Proof, Report, TradeOff,
};
pub use scenario::{Blow, Given, Numbers, Piece, Scenario, Search, Weapon, defaults};
pub use slots::Slots;

impl Calculator for Scenario {
    type Report = Report;

    // Inlined, so that a worker compiles the reader with its own code, for size.
    #[inline]
    fn read(document: &Value) -> Result<Self, Refusal> {
        let scenario = reader::scenario(document)?;
        check::keys(&scenario)?;
        Ok(scenario)
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn headline(&self) -> &'static str {
        "expected_damage"
    }

    fn trim(document: &mut Value, watch: &str) {
        trim::trim(document, watch);
    }

    fn start(&self, _: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        Ok(Box::new(work::ArmorWork::new(check::design(self)?)))
    }
}
