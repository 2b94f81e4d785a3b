//! The one best purchase for a Dota 2 hero at one moment of a match, proven.
//!
//! ```
//! use oddsmith_engine::{GameData, Job, Report, Scenario};
//!
//! let scenario: Scenario = r#"{
//!     "calc": "dota", "hero": "sven", "level": 18, "goal": {"physical": 1},
//!     "inventory": ["lesser_crit"], "gold_in_hand": 3200,
//!     "search": {"pool": ["greater_crit", "platemail"]}
//! }"#
//! .parse()?;
//! let Report::Dota(report) = Job::new(&scenario, &GameData::bundled())?.finish()? else {
//!     unreachable!("a Dota scenario gives a Dota report");
//! };
//! assert_eq!(report.builds[0].items, ["greater_crit"]);
//! assert!(report.search.is_some_and(|search| search.proven));
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```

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

use crate::{GameData, Refusal, calculators::Calculator, job::Work};

impl Calculator for Scenario {
    fn start(&self, data: &GameData) -> Result<Box<dyn Work>, Refusal> {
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
