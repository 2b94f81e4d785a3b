//! The shared helpers, bound to this calculator.

use std::sync::LazyLock;

use oddsmith_armor::Scenario;
use oddsmith_core::{GameData, Job, Refusal};
pub use oddsmith_testkit::{assert_close, at, is_close, number, seeded, with};
use serde_json::Value;

pub static DATA: LazyLock<GameData> = LazyLock::new(GameData::default);

pub fn start(scenario: &Value) -> Result<Job<Scenario>, Refusal> {
    oddsmith_testkit::start(scenario, &DATA)
}

pub fn solve(scenario: &Value) -> Result<Value, Refusal> {
    oddsmith_testkit::solve::<Scenario>(scenario, &DATA)
}

pub fn check_cases(jsonl: &str) {
    oddsmith_testkit::check_cases(jsonl, solve);
}

/// The scenario that the page opens on.
pub fn starter() -> Value {
    serde_json::from_str(include_str!("../../../../engine/starters/v1/armor.json")).unwrap()
}
