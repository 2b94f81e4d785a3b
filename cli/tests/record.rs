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

#[test]
fn a_record_is_reviewed_up_to_a_minute_on_the_clock() {
    let run = oddsmith(&["run", "-", "--player", "riki", "--minute", "25:30"], RECORD);
    assert_eq!(run.status, 0, "{}", run.err);
    assert!(
        run.out.contains("Bought at minute 13: Diffusal Blade (the plan has it"),
        "{}",
        run.out
    );
    assert!(!run.out.contains("Bought at minute 29"), "{}", run.out);
}

#[test]
fn a_matchs_link_is_answered_with_where_its_record_is() {
    let run = oddsmith(&["run", "https://stratz.com/matches/81", "--player", "luna"], "");
    assert!(run.status == 1 && run.err.contains("opendota.com/api/matches/81 "), "{}", run.err);
}
