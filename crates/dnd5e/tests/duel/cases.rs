//! Duels whose answers were published, or worked out by a separate program.

use crate::common::check_cases;

#[test]
fn core_rules() {
    // Only the engine has the list of calculators, so its tests run that case.
    let cases = include_str!("../cases/duel.jsonl").lines();
    let own: Vec<_> = cases.filter(|case| !case.contains("unknown calculator")).collect();
    check_cases(&own.join("\n"));
}

#[test]
fn table_rules() {
    check_cases(include_str!("../cases/duel-rules.jsonl"));
}
