//! How much of a blow gets through layers of clothing, limb by limb, and which outfit stops most.
//!
//! ```
//! use oddsmith_engine::{GameData, Job, Report, Scenario};
//!
//! let scenario: Scenario = r#"{
//!     "calc": "armor",
//!     "pieces": [{"name": "mail", "resistance": {"cut": 3}, "coverage": {"left_arm": 0.5}}],
//!     "weapon": {"cut": 30}
//! }"#
//! .parse()?;
//! let Report::Armor(report) = Job::new(&scenario, &GameData::bundled())?.finish()? else {
//!     unreachable!("armour gives armour's report");
//! };
//! // Half of the arm is under mail, so its protection is 1 + (3 − 1) · 0.5.
//! assert_eq!(report.limbs.left_arm.total, Some(15.0));
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```
//!
//! The types here have the default body's limbs and types of damage as fields. A designer's own
//! game is read and written as JSON: the types carry all of it, and a field for a limb or a type
//! that the game lacks holds its default.

mod body;
mod report;
mod scenario;
mod view;

pub use oddsmith_armor::{
    DamageType, Limb, Outclassed, Proof,
    table::{Imported, Table},
};
use oddsmith_core::{
    Calculator, GameData, Phrase, Refusal, Tally,
    job::{Step, Work},
};
use serde_json::Value;

pub use self::{
    body::{PerLimb, PerType},
    report::{Layer, LimbFigures, Matchup, Outfit, Report},
    scenario::{Blow, Piece, Scenario, Search, Weapon},
};

impl Calculator for Scenario {
    type Report = Report;

    fn read(document: &Value) -> Result<Self, Refusal> {
        Calculator::read(document).map(Self::of)
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn headline(&self) -> &'static str {
        oddsmith_armor::Scenario::default().headline()
    }

    fn trim(document: &mut Value, watch: &str) {
        oddsmith_armor::Scenario::trim(document, watch);
    }

    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        Ok(Box::new(Viewed(self.clone().whole().start(data)?)))
    }
}

/// The crate's work, whose reports are seen through the view.
struct Viewed(Box<dyn Work<oddsmith_armor::Report>>);

impl Work<Report> for Viewed {
    fn step(&mut self) -> Result<Step, Refusal> {
        self.0.step()
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        self.0.report(tally).map(Report::of)
    }
}
