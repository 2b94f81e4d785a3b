//! The shared helpers, bound to this calculator.

use std::sync::LazyLock;

use oddsmith_core::{GameData, Job, Refusal};
use oddsmith_dota::Scenario;
pub use oddsmith_testkit::{assert_close, is_close, number, with};
use serde_json::{Value, json};

pub static DATA: LazyLock<GameData> = LazyLock::new(|| GameData::embedded(oddsmith_dota::DATA));

pub fn start(scenario: &Value) -> Result<Job<Scenario>, Refusal> {
    oddsmith_testkit::start(scenario, &DATA)
}

pub fn solve(scenario: &Value) -> Result<Value, Refusal> {
    oddsmith_testkit::solve::<Scenario>(scenario, &DATA)
}

/// An enemy with round figures, for a scenario that names no hero as its enemy.
pub fn against_plain_enemy(mut scenario: Value) -> Value {
    let plain = json!({
        "armor": 10, "magic_resistance": 25, "health": 2000, "mana": 800,
        "attack_damage": 150, "attack_time": 1,
    });
    if scenario["enemy"].is_null() {
        scenario["enemy"] = plain;
    } else if scenario["enemy"]["hero"].is_null() {
        scenario["enemy"] = with(&plain, scenario["enemy"].take());
    }
    scenario
}

pub fn check_cases(jsonl: &str) {
    oddsmith_testkit::check_cases(jsonl, solve);
}
