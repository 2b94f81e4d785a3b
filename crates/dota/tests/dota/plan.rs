//! The plan for a whole match.

mod enemies;
mod habits;
mod heroes;
mod questions;

use oddsmith_core::Status;
use oddsmith_dota::{Plan, Report, Step};
use serde_json::{Value, json};

use crate::common::{start, with};

/// Stuns and nukes, with no threat that stands out.
const ORDINARY: [&str; 5] = ["sven", "lina", "centaur", "skywrath_mage", "lion"];

fn scenario(hero: &str, enemies: &[&str], keys: Value) -> Value {
    let enemies: Value = enemies.iter().map(|hero| json!({ "hero": hero })).collect();
    with(&json!({"calc": "dota", "hero": hero, "goal": {"plan": 1}, "enemies": enemies}), keys)
}

#[track_caller]
fn report(scenario: &Value) -> Report {
    start(scenario).unwrap().finish().unwrap()
}

#[track_caller]
fn plan(scenario: &Value) -> Plan {
    report(scenario).plan.unwrap()
}

/// The report that comes before any item is tried in the fight.
#[track_caller]
fn first_report(scenario: &Value) -> Report {
    let mut job = start(scenario).unwrap();
    assert_eq!(job.step().unwrap(), Status::Working);
    job.report().unwrap()
}

fn purchases(plan: &Plan) -> impl Iterator<Item = &Step> {
    plan.steps.iter().filter(|step| !step.is_starting)
}

fn lines(jsonl: &str) -> impl Iterator<Item = Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap())
}
