//! The duel's methods against a brute-force twin and against each other, on random fighters.

#[path = "../common/mod.rs"]
mod common;
mod exact;
mod extremes;
mod fighters;
mod insights;
mod sampled;
mod twin;

use oddsmith_engine::{Refusal, duel::Report};
use serde_json::Value;

fn report(scenario: &Value) -> Result<Report, Refusal> {
    match common::start(scenario)?.finish()? {
        oddsmith_engine::Report::Duel(report) => Ok(Report::clone(&report)),
        #[allow(unreachable_patterns, reason = "other calculators have other reports")]
        other => panic!("a duel gave {other:?}"),
    }
}

/// The scenario with some keys replaced.
fn with(scenario: &Value, keys: Value) -> Value {
    let mut scenario = scenario.clone();
    scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    scenario
}
