//! Whether a My Lands army takes a city, at what loss, and how few troops would do.
//!
//! ```
//! use oddsmith_engine::{GameData, Job, Report, Scenario, army::Winner};
//!
//! let scenario: Scenario = r#"{
//!     "calc": "army",
//!     "attackers": [{"stacks": [{"unit": "cavalry", "level": 3, "count": 1000}]}],
//!     "defenders": [{"stacks": [{"unit": "warrior", "level": 3, "count": 1000}]}],
//!     "rolls": "worst"
//! }"#
//! .parse()?;
//! let Report::Army(report) = Job::new(&scenario, &GameData::bundled())?.finish()? else {
//!     unreachable!("a battle gives a battle's report");
//! };
//! assert_eq!(report.battle.winner, Winner::Attacker);
//! assert_eq!(report.battle.attackers[0].survivors["cavalry"], 689);
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```

mod battlefield;
mod check;
mod chronicle;
mod fight;
mod figures;
mod force;
mod luck;
mod recruit;
mod report;
mod scenario;
mod search;
mod simulation;
mod summary;
mod work;

pub use report::{
    ArmyOutcome, Band, Battle, Chance, Cheapest, Losses, Report, Round, Simulated, StackOutcome,
    Strike, Winner,
};
pub use scenario::{Army, Measure, Resources, Rolls, Scenario, Search, Stack, Weights};

use crate::{GameData, Refusal, calculators::Calculator, job::Work};

impl Calculator for Scenario {
    fn start(&self, data: &GameData) -> Result<Box<dyn Work>, Refusal> {
        let figures = data.get::<figures::Figures>(figures::FILE)?;
        Ok(Box::new(work::ArmyWork::new(self, &figures)?))
    }

    fn data_files(&self) -> &'static [&'static str] {
        &[figures::FILE]
    }
}
