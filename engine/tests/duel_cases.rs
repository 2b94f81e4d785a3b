//! Duels whose answers were published, or worked out by a separate program.

mod common;

#[test]
fn core_rules() {
    common::check_cases(include_str!("cases/duel.jsonl"));
}

#[test]
fn table_rules() {
    common::check_cases(include_str!("cases/duel-rules.jsonl"));
}
