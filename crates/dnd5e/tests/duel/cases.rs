//! Duels whose answers were published, or worked out by a separate program.

use crate::common::check_cases;

#[test]
fn core_rules() {
    check_cases(include_str!("../cases/duel.jsonl"));
}

#[test]
fn table_rules() {
    check_cases(include_str!("../cases/duel-rules.jsonl"));
}
