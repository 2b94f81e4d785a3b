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

pub use oddsmith_army::{
    Army, ArmyOutcome, Band, Battle, Chance, Cheapest, Losses, Measure, Raid, Report, Resources,
    Rolls, Round, Scenario, Search, Server, Simulated, Stack, StackOutcome, Stores, Strike,
    Weights, Winner,
};
