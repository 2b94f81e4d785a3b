//! The duel: known answers, and its methods against a brute-force twin and against each other.

mod cases;
mod characters;
#[path = "../common/mod.rs"]
mod common;
mod deadlock;
mod exact;
mod extremes;
mod fighters;
mod insights;
mod monsters;
mod options;
mod sampled;
mod statblock;
mod twin;
mod wordings;

use oddsmith_engine::{Refusal, duel::Report};
use serde_json::Value;

use common::with;

fn report(scenario: &Value) -> Result<Report, Refusal> {
    match common::start(scenario)?.finish()? {
        oddsmith_engine::Report::Duel(report) => Ok(Report::clone(&report)),
        other => panic!("a duel gave {other:?}"),
    }
}
