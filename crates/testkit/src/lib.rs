//! What the tests and benchmarks of all calculators share. It knows no game, so a game's tests
//! build without the others.

use oddsmith_core::{
    Calculator, GameData, Job, Refusal, Status,
    vary::{Sweep, Vary},
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// Property tests that run the same `cases` cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() }
}

/// The job of the scenario itself, without its `vary`.
pub fn start<C: Calculator>(document: &Value, data: &GameData) -> Result<Job<C>, Refusal> {
    Job::new(&C::read(document)?, data)
}

/// The scenario's report as JSON, with the curve that its `vary` asks for.
pub fn solve<C>(document: &Value, data: &GameData) -> Result<Value, Refusal>
where
    C: Calculator,
{
    let mut sweep = Sweep::new(&C::read(document)?, Vary::of(document)?.as_ref(), data)?;
    while sweep.step()? == Status::Working {}
    let mut report = json!(sweep.report());
    if let Some(curve) = sweep.curve() {
        report["vary"] = json!(curve);
    }
    Ok(report)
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
pub fn check_cases(jsonl: &str, solve: fn(&Value) -> Result<Value, Refusal>) {
    let cases: Vec<Value> = jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    let faults: Vec<String> =
        cases.iter().flat_map(|case| faults(case, solve(&case["scenario"]))).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Where an answer differs from what `case` expects.
pub fn faults(case: &Value, answer: Result<Value, Refusal>) -> Vec<String> {
    let report = answer.unwrap_or_else(|refusal| json!({ "error": refusal }));
    let tolerance = case["tolerance"].as_f64().unwrap_or(0.0);
    let holds = |got: &Value, want: &Value| match (got.as_f64(), want.as_f64()) {
        (Some(got), Some(want)) => is_close(got, want, tolerance),
        (Some(got), None) if want["from"].is_number() => {
            (number(want, "from")..=number(want, "to")).contains(&got)
        }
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
