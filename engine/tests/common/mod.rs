//! What the tests of all calculators share.
#![allow(dead_code, reason = "each test file uses a part")]

use std::sync::LazyLock;

use oddsmith_engine::{GameData, Job, Refusal, Scenario};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

pub static DATA: LazyLock<GameData> = LazyLock::new(GameData::bundled);

/// Property tests that run the same `cases` cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}

pub fn start(scenario: &Value) -> Result<Job, Refusal> {
    Job::new(&Scenario::from_document(scenario)?, &DATA)
}

/// The scenario's report, as JSON.
pub fn solve(scenario: &Value) -> Result<Value, Refusal> {
    Ok(serde_json::to_value(start(scenario)?.finish()?).unwrap())
}

/// The object with some keys replaced.
pub fn with(object: &Value, keys: Value) -> Value {
    let mut object = object.clone();
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

/// The value at a dotted path.
pub fn at<'a>(report: &'a Value, path: &str) -> Option<&'a Value> {
    report.pointer(&format!("/{}", path.replace('.', "/")))
}

#[track_caller]
pub fn number(report: &Value, path: &str) -> f64 {
    let value = at(report, path);
    value.and_then(Value::as_f64).unwrap_or_else(|| panic!("{path} is {value:?}"))
}

pub fn is_close(got: f64, want: f64, tolerance: f64) -> bool {
    (got - want).abs() <= tolerance * want.abs().max(1.0)
}

#[track_caller]
pub fn assert_close(got: f64, want: f64) {
    assert!(is_close(got, want, 1e-9), "got {got}, want {want}");
}

/// Runs a file of cases: a JSON object a line, with `name`, `scenario`, `expect` and `tolerance`.
pub fn check_cases(jsonl: &str) {
    let cases: Vec<Value> = jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    let faults: Vec<String> =
        cases.iter().flat_map(|case| faults(case, &case["scenario"])).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Where the report of `scenario` differs from what `case` expects.
pub fn faults(case: &Value, scenario: &Value) -> Vec<String> {
    let report = solve(scenario).unwrap_or_else(|refusal| json!({ "error": refusal }));
    let tolerance = case["tolerance"].as_f64().unwrap_or(0.0);
    let holds = |got: &Value, want: &Value| match (got.as_f64(), want.as_f64()) {
        (Some(got), Some(want)) => is_close(got, want, tolerance),
        _ => got == want,
    };
    let expected = case["expect"].as_object().unwrap().iter();
    expected
        .filter(|(path, want)| !at(&report, path).is_some_and(|got| holds(got, want)))
        .map(|(path, want)| {
            let got = at(&report, path).unwrap_or(&report["error"]);
            format!("{}: {path} is {got}, not {want}", case["name"])
        })
        .collect()
}
