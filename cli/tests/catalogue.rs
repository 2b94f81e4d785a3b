//! `oddsmith run --catalogue`.

mod common;

use common::oddsmith;
use serde_json::json;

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
