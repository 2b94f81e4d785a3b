//! The shared helpers, bound to this calculator.

use std::sync::LazyLock;

use oddsmith_army::Scenario;
use oddsmith_core::{GameData, Job, Refusal};
pub use oddsmith_testkit::{assert_close, at, number, seeded, with};
use serde_json::Value;

pub static DATA: LazyLock<GameData> = LazyLock::new(|| GameData::embedded(oddsmith_army::DATA));

pub fn start(scenario: &Value) -> Result<Job<Scenario>, Refusal> {
    oddsmith_testkit::start(scenario, &DATA)
}

pub fn solve(scenario: &Value) -> Result<Value, Refusal> {
    oddsmith_testkit::solve::<Scenario>(scenario, &DATA)
}

pub fn check_cases(jsonl: &str) {
    oddsmith_testkit::check_cases(jsonl, solve);
}
