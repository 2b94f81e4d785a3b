//! The duel: known answers, and its methods against a brute-force twin and against each other.

mod cases;
mod characters;
mod class_damage;
mod common;
mod deadlock;
mod dice;
mod exact;
mod extremes;
mod fighters;
mod insights;
mod misread;
mod monsters;
mod options;
mod records;
mod sampled;
mod statblock;
mod twin;
mod wordings;

use oddsmith_core::Refusal;
use oddsmith_dnd5e::duel::Report;
use serde_json::Value;

use common::with;

fn report(scenario: &Value) -> Result<Report, Refusal> {
    common::start(scenario)?.finish()
}
