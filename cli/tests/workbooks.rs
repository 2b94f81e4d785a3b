//! Tables whose cells are not what they seem: percentages, dates, formulas, merged and empty cells.

mod common;

use std::io::{Cursor, Write};

use common::oddsmith;
use serde_json::{Value, json};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/workbooks");

fn run(path: &str, scenario: &Value, options: &[&str]) -> Value {
    let arguments = [&["run", "-", "--json", "--catalogue", path], options].concat();
    oddsmith(&arguments, scenario.to_string()).lines().remove(0)
}

fn game() -> Value {
    json!({"calc": "armor", "formula": "percent", "body": {"limbs": ["head"], "types": ["fire", "slash"]},
           "weapon": {"fire": 100}})
}

/// Runs one of the workbooks with some text of its sheet replaced.
fn run_changed(file: &str, old: &str, new: &str) -> Value {
    let mut source =
        ZipArchive::new(Cursor::new(std::fs::read(format!("{FOLDER}/{file}")).unwrap())).unwrap();
    let path = format!("{}/{}-{file}", env!("CARGO_TARGET_TMPDIR"), new.len());
    let mut changed = ZipWriter::new(std::fs::File::create(&path).unwrap());
    for index in 0..source.len() {
        let part = source.by_index(index).unwrap();
        changed
            .start_file(
                part.name().unwrap(),
                SimpleFileOptions::default().compression_level(Some(1)),
            )
            .unwrap();
        let text = std::io::read_to_string(part).unwrap();
        changed.write_all(text.replace(old, new).as_bytes()).unwrap();
    }
    changed.finish().unwrap();
    run(&path, &game(), &[])
}

#[test]
fn each_is_read_as_it_shows_or_is_refused_with_the_cause() {
    let causes = [
        ("a formula has no saved value", "formula whose value was not saved"),
        ("a weight is a date", "This is a date"),
        ("one piece has no weight, and the search has a limit on weight", "“helm” has no weight"),
        ("1 may be 1% or 100%", "1 may be 1% or 100%"),
    ];
    for line in include_str!("workbooks/expected.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let report =
            run(&format!("{FOLDER}/{}", case["file"].as_str().unwrap()), &case["scenario"], &[]);
        if let Some((_, words)) = causes.iter().find(|(cause, _)| case["refused"] == *cause) {
            assert!(report["error"]["message"].to_string().contains(words), "{report}");
            continue;
        }
        for (path, want) in case["expect"].as_object().unwrap() {
            let got =
                report.pointer(&format!("/{}", path.replace('.', "/"))).and_then(Value::as_f64);
            let is_close = |got: f64| (got - want.as_f64().unwrap()).abs() < 1e-9;
            assert!(got.is_some_and(is_close), "{}: {got:?} {}", case["file"], report["error"]);
        }
    }
}

#[test]
fn the_scale_of_small_percentages_can_be_named() {
    let mut scenario = game();
    scenario["search"] = json!({"banned": ["cap"]});
    for (scale, damage) in [("fractions", 50.0), ("percents", 99.5)] {
        let report =
            run(&format!("{FOLDER}/small-percents.csv"), &scenario, &["--resistances", scale]);
        assert_eq!(report["outfits"][0]["expected_damage"], damage);
    }
}

#[test]
fn a_merge_of_the_whole_sheet_and_a_swollen_cell_are_refused() {
    let merged = run_changed("merged-number.xlsx", "E2:E3", "E2:XFD1048576");
    assert!(
        merged["error"]["message"].to_string().contains("more cells than the header"),
        "{merged}"
    );
    let swollen = run_changed("merged-number.xlsx", "Hood", &"o".repeat(41 << 20));
    assert!(
        swollen["error"]["message"].to_string().contains("unpacks to more than 40 MB"),
        "{swollen}"
    );
}
