//! What people have kept from each release still opens, and still gets its answer.
//!
//! A release adds to `releases/`. Nothing there is ever changed.

use oddsmith_engine::{armor::Table, files, link};
use serde_json::{Value, json};

use crate::common::{DATA, faults, solve, with};

/// A case a line: its `name`, `link`, `scenario`, and the answers that we `expect` of it.
const V1: &str = include_str!("../releases/v1/links.jsonl");

fn cases() -> impl Iterator<Item = Value> {
    V1.lines().map(|line| serde_json::from_str(line).unwrap())
}

pub fn scenarios() -> impl Iterator<Item = Value> {
    cases().map(|mut case| case["scenario"].take())
}

fn case(name: &str) -> Value {
    cases().find(|case| case["name"] == name).expect(name)
}

#[test]
fn every_link_opens_as_its_scenario() {
    for case in cases() {
        let opened = link::decode(case["link"].as_str().unwrap());
        assert_eq!(opened.as_ref(), Ok(&case["scenario"]), "{}", case["name"]);
    }
}

#[test]
fn every_scenario_gets_its_answer() {
    let faults: Vec<_> = cases().flat_map(|case| faults(&case, &case["scenario"])).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn files_open_as_their_scenarios() {
    let scenario = case("armor: every key")["scenario"].take();
    assert_eq!(files::documents(include_bytes!("../releases/v1/scenario.json")), [Ok(scenario)]);

    let lines = files::documents(include_bytes!("../releases/v1/scenarios.jsonl"));
    let names = ["duel: table rules", "dota: a given inventory", "armor: a mix", "army: a castle"];
    assert_eq!(lines, names.map(|name| Ok(case(name)["scenario"].take())));
}

#[test]
fn tables_open_as_their_lists() {
    let starter = case("armor: the starter")["scenario"].take();
    for (table, file) in [
        (Table::Pieces, &include_bytes!("../releases/v1/pieces.csv")[..]),
        (Table::Weapons, include_bytes!("../releases/v1/weapons.csv")),
    ] {
        let imported = table.import(&json!({"calc": "armor"}), file).unwrap();
        assert_eq!(imported.document[table.key()], starter[table.key()]);
    }
}

#[test]
fn a_dota_link_records_its_patch_and_says_so_under_another() {
    let is_about_patch = |notice: &&Value| notice["code"] == "dota.notice.patch";
    let link = link::encode_checked(&json!({"calc": "dota", "items": []}), &DATA).unwrap();
    let scenario = link::decode(&link).unwrap();
    let report = solve(&scenario).unwrap();
    assert!(scenario["patch"].is_string() && scenario["patch"] == report["patch"]);
    assert_eq!(report["notices"].as_array().unwrap().iter().find(is_about_patch), None);

    let older = link::encode_checked(&with(&scenario, json!({"patch": "7.00"})), &DATA).unwrap();
    let report = solve(&link::decode(&older).unwrap()).unwrap();
    let notice = report["notices"].as_array().unwrap().iter().find(is_about_patch).unwrap();
    assert_eq!(notice["args"], json!({"made": "7.00", "patch": scenario["patch"]}));
}
