//! `oddsmith run --catalogue`.

mod common;

use common::oddsmith;
use serde_json::{Value, json};

const SCENARIO: &str = r#"{"calc": "armor", "weapon": {"cut": 14}, "search": {"max_weight": 2},
                           "pieces": [{"name": "old", "resistance": {"cut": 9}, "coverage": {"head": 1}}]}"#;

/// Runs [`SCENARIO`] with `csv` as its catalogue.
fn run(name: &str, csv: &str, options: &[&str]) -> common::Outcome {
    let path = format!("{}/{name}.csv", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, csv).unwrap();
    oddsmith(&[&["run", "-", "--catalogue", &path], options].concat(), SCENARIO)
}

#[test]
fn the_file_replaces_the_pieces_and_the_limits_stay() {
    let csv =
        "Название;Слот;Вес;Режущий;Голова;Цена\nшлем;голова;2,5;4;1;90\nкаска;голова;1,5;2;1;30";
    let outcome = run("replaces", csv, &["--json"]);
    assert_eq!(
        (outcome.status, outcome.err.trim()),
        (0, "oddsmith: Columns that were not used: Цена.")
    );
    let report = &outcome.lines()[0];
    assert_eq!(report["limbs"]["head"]["total"], 14.0);
    assert_eq!(report["outfits"][0]["pieces"], json!(["каска"]));
    assert_eq!(report["outfits"][0]["totals"]["head"], 7.0);
}

#[test]
fn a_bad_cell_is_named() {
    let outcome = run("bad-cell", "name,slot,head\ncap,hat,1\nhood,hat,50", &[]);
    assert_eq!((outcome.status, outcome.out.as_str()), (1, ""));
    assert_eq!(
        outcome.err.trim(),
        "oddsmith: Row 3, column C (head) holds “50”. This must be from 0 to 1."
    );
}

#[test]
fn a_missing_file_and_another_calculator_are_refused() {
    let missing = oddsmith(&["run", "?calc=armor", "--catalogue", "no-such.csv"], "");
    assert!(
        missing.status == 1 && missing.err.contains("Cannot read no-such.csv"),
        "{}",
        missing.err
    );
    let duel = oddsmith(&["run", "?calc=duel", "--json", "--catalogue", "-"], "name,slot\na,b");
    assert_eq!(duel.lines()[0]["error"]["field"], "calc");
}

#[test]
fn the_manuals_samples_are_the_starter() {
    let sample = |name| format!("{}/../docs/samples/{name}", env!("CARGO_MANIFEST_DIR"));
    let outcome =
        oddsmith(&["run", &sample("armor.json"), "--catalogue", &sample("pieces.csv")], "");
    let starter = oddsmith(&["run", "?calc=armor"], "");
    assert_eq!(outcome.out, starter.out.replace("A blow of the heavy axe", "The blow"));
    assert!(outcome.out.starts_with("The blow deals 47.9 damage on average"), "{}", outcome.out);
}

/// Runs a search in a game of these types and this formula, on one of the tables from real games.
fn run_table(file: &str, formula: &str, weapon: Value, options: &[&str]) -> common::Outcome {
    let types: Vec<&String> = weapon.as_object().unwrap().keys().collect();
    let scenario = json!({"calc": "armor", "formula": formula, "weapon": weapon,
        "body": {"limbs": ["body"], "types": types}, "search": {"max_weight": 15}});
    let path = format!("{}/../crates/armor/tests/cases/tables/{file}", env!("CARGO_MANIFEST_DIR"));
    oddsmith(
        &[&["run", "-", "--json", "--catalogue", &path], options].concat(),
        scenario.to_string(),
    )
}

#[test]
fn headings_are_matched_to_the_games_types() {
    let outcome = run_table("percent-with-sections.csv", "percent", json!({"frost": 100}), &[]);
    let best = &outcome.lines()[0]["outfits"][0];
    assert_eq!(best["pieces"], json!(["Felt Cap", "Waxed Jack", "Thatcher Gloves", "Marsh Boots"]));
    assert!((best["expected_damage"].as_f64().unwrap() - 94.0 * 0.86 * 0.97 * 0.92).abs() < 1e-9);
}

#[test]
fn a_named_column_wins_over_a_guess() {
    let best = |options: &[&str]| {
        let outcome = run_table("points-by-position.csv", "flat", json!({"fire": 100}), options);
        outcome.lines()[0]["outfits"][0]["expected_damage"].clone()
    };
    assert_eq!(best(&["--column", "position=slot"]), 48.0);
    assert_eq!(best(&["--column", "position=slot", "--column", "magic=fire"]), 45.0);
}

#[test]
fn a_column_that_is_not_there_and_a_table_of_another_game_are_refused() {
    let message = |outcome: common::Outcome| outcome.lines()[0]["error"]["message"].to_string();
    let run =
        |weapon, options| message(run_table("percent-by-type.csv", "percent", weapon, options));
    assert!(run(json!({"fire": 9}), &["--column", "Tpye=slot"]).contains("“Type”"));
    assert!(run(json!({"acid": 9}), &[]).contains("No piece of this table would protect anything"));
}

#[test]
fn a_workbook_reads_as_its_largest_sheet() {
    let tables = |file| run_table(file, "percent", json!({"fire": 9, "slash": 20}), &[]);
    let workbook = tables("../../../../../cli/tests/percent-by-type.xlsx");
    assert_eq!((workbook.status, workbook.out), (0, tables("percent-by-type.csv").out));
    assert!(workbook.err.contains("only the largest was read: “Armour”"), "{}", workbook.err);
}
