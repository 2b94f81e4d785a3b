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

pub use body::{DamageType, Limb, PerLimb, PerType};
pub use report::{Layer, LimbFigures, Matchup, Outclassed, Outfit, Proof, Report};
pub use scenario::{Blow, Piece, Scenario, Search, Weapon};
pub use table::{Imported, Table};

use crate::{GameData, Refusal, calculators::Calculator, job::Work};

impl Calculator for Scenario {
    fn start(&self, _: &GameData) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(work::ArmorWork::new(check::design(self)?)))
    }
}
