//! A Dota 2 match record in place of a scenario.

mod common;

use common::oddsmith;

const RECORD: &str = include_str!("../../crates/dota/tests/cases/opendota-match.json");

#[test]
fn a_record_without_a_player_asks_for_one() {
    let run = oddsmith(&["run", "-"], RECORD);
    assert_eq!((run.status, run.out.as_str()), (1, ""));
    assert!(run.err.contains("--player"), "{}", run.err);
}

#[test]
fn a_cut_off_record_is_refused() {
    let run = oddsmith(&["run", "-", "--player", "luna"], &RECORD[..RECORD.len() / 2]);
    assert_eq!((run.status, run.out.as_str(), run.err.lines().count()), (1, "", 1), "{}", run.err);
}
