//! The shared helpers, bound to this calculator.

use std::sync::LazyLock;

use oddsmith_core::{Calculator, GameData, Job, Refusal};
use oddsmith_dnd5e::encounter::Scenario;
pub use oddsmith_testkit::{number, seeded, with};
use serde_json::Value;

pub static DATA: LazyLock<GameData> = LazyLock::new(|| GameData::embedded(oddsmith_dnd5e::DATA));

pub fn start(scenario: &Value) -> Result<Job<Scenario>, Refusal> {
    oddsmith_testkit::start(scenario, &DATA)
}

/// Some tests hold the duel and the encounter to each other.
pub fn solve(scenario: &Value) -> Result<Value, Refusal> {
    if scenario["calc"] == "duel" {
        return oddsmith_testkit::solve::<oddsmith_dnd5e::duel::Scenario>(scenario, &DATA);
    }
    oddsmith_testkit::solve::<Scenario>(scenario, &DATA)
}

pub fn check_cases(jsonl: &str) {
    oddsmith_testkit::check_cases(jsonl, solve);
}

/// The codes of a report's summary.
pub fn summary(report: &Value) -> Vec<String> {
    let lines = Scenario::summary(&serde_json::from_value(report.clone()).unwrap());
    lines.into_iter().map(|line| line.code).collect()
}
