//! Solves a scenario of any calculator, as a program does.

use std::sync::LazyLock;

use oddsmith_engine::{GameData, Job, Refusal, Scenario};
pub use oddsmith_testkit::{at, faults, seeded, with};
use serde_json::Value;

pub static DATA: LazyLock<GameData> = LazyLock::new(GameData::bundled);

pub fn start(scenario: &Value) -> Result<Job, Refusal> {
    Job::new(&Scenario::from_document(scenario)?, &DATA)
}

/// The scenario's report, as JSON.
pub fn solve(scenario: &Value) -> Result<Value, Refusal> {
    Ok(serde_json::to_value(start(scenario)?.finish()?).unwrap())
}
