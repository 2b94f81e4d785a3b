//! The encounter: known answers, each rule by itself, the policy, and agreement with the exact duel.

mod abilities;
mod brawls;
mod common;
mod conditions;
mod day;
mod duels;
mod dying;
mod ends;
mod features;
mod monsters;
mod plain;
mod policy;
mod properties;
mod range;
mod ratings;
mod spells;
mod suggestions;
mod tuning;
mod turns;

use serde_json::{Value, json};

use common::{number, with};

/// The runs behind a chance that [`assert_chance`] checks.
const RUNS: u32 = 20_000;

/// The report of an encounter in which the party goes first, unless `keys` say otherwise.
#[track_caller]
fn fight(a: Value, b: Value, keys: Value) -> Value {
    let scenario = json!({"calc": "encounter", "a": a, "b": b, "first": "a", "simulations": RUNS, "range": false});
    common::solve(&with(&scenario, keys)).unwrap()
}

/// Holds if a simulated chance is within four standard errors of the true one.
#[track_caller]
fn assert_chance(report: &Value, path: &str, want: f64) {
    let (got, runs) = (number(report, path), number(report, "simulated.runs"));
    let reach = 4.0 * (want * (1.0 - want) / runs).sqrt();
    assert!((got - want).abs() <= reach, "{path} is {got}, not {want}");
}

/// An action that deals this damage without any roll.
fn sure(damage: &str) -> Value {
    json!({"damage": damage, "automatic": true})
}

/// A creature that does nothing.
fn dummy(hp: u32) -> Value {
    json!({"hp": hp})
}

/// The side, so that its fights are played with real dice even if it only attacks. With nobody in
/// front, standing at the back changes nothing else.
fn rolled(side: &Value) -> Value {
    side.as_array().unwrap().iter().map(|member| with(member, json!({"rank": "back"}))).collect()
}

/// The lines of the typical replay.
fn replay(a: Value, b: Value, keys: Value) -> Vec<Value> {
    let report = fight(a, b, with(&keys, json!({"simulations": 1, "replay": true})));
    report["replays"]["typical"]["events"].as_array().unwrap().clone()
}

/// The arguments of the lines that have this code.
fn lines<'a>(replay: &'a [Value], code: &str) -> Vec<&'a Value> {
    let texts = replay.iter().map(|event| &event["text"]);
    texts.filter(|text| text["code"] == code).map(|text| &text["args"]).collect()
}
