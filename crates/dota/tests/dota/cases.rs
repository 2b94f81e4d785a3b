//! Known answers for the Dota calculator.

use crate::common;

#[test]
fn sheet_cases() {
    common::check_cases(include_str!("../cases/dota-sheet.jsonl"));
}

#[test]
fn search_cases() {
    common::check_cases(include_str!("../cases/dota-search.jsonl"));
}

#[test]
fn game_cases() {
    common::check_cases(include_str!("../cases/dota-game.jsonl"));
}
