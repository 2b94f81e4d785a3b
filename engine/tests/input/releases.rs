//! What people have kept from each release still opens, and still gets its answer.
//!
//! A release adds a folder to `releases/`. Nothing in such a folder is ever changed.

use std::iter::{repeat, zip};

use expect_test::expect_file;
use oddsmith_engine::{armor::Table, files, link, version};
use serde_json::{Value, json};

use crate::common::{DATA, faults, solve, start, with};

/// Each release's format, and a case a line: its `name`, `link`, `scenario`, and the answers that we
/// `expect` of it.
const LINKS: [(u32, &str); 3] = [
    (1, include_str!("../releases/v1/links.jsonl")),
    (1, include_str!("../releases/v1.1/links.jsonl")),
    (2, include_str!("../releases/v2/links.jsonl")),
];

/// By a case's name, the answers that a game's patch or a corrected rule has changed since, those that
/// are `gone`, and why.
const CHANGED: &str = include_str!("../releases/changed.json");

fn cases() -> impl Iterator<Item = Value> {
    let changed: Value = serde_json::from_str(CHANGED).unwrap();
    let lines = LINKS.into_iter().flat_map(|(format, text)| zip(repeat(format), text.lines()));
    lines.map(move |(format, line)| {
        let mut case: Value = serde_json::from_str(line).unwrap();
        case["format"] = format.into();
        if let Some(change) = changed.get(case["name"].as_str().unwrap()) {
            case["expect"] = with(&case["expect"], change["expect"].clone());
            let is_gone =
                |path: &str| change["gone"].as_array().into_iter().flatten().any(|it| it == path);
            case["expect"].as_object_mut().unwrap().retain(|path, _| !is_gone(path));
        }
        case
    })
}

pub fn scenarios() -> impl Iterator<Item = Value> {
    cases().map(|case| upgraded(&case))
}

/// A case's scenario as it opens today.
fn upgraded(case: &Value) -> Value {
    let format = serde_json::from_value(case["format"].clone()).unwrap();
    version::upgrade(version::marked(case["scenario"].clone(), format)).unwrap()
}

fn case(name: &str) -> Value {
    cases().find(|case| case["name"] == name).expect(name)
}

#[test]
fn every_link_opens_as_its_scenario() {
    for case in cases() {
        let opened = link::decode(case["link"].as_str().unwrap());
        assert_eq!(opened, Ok(upgraded(&case)), "{}", case["name"]);
    }
}

#[test]
fn every_scenario_gets_its_answer() {
    let faults: Vec<_> = cases().flat_map(|case| faults(&case, solve(&upgraded(&case)))).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// A Dota case can only expect what no patch changes, which is little. So all that a user would read
/// first is pinned too, and a change to it has to be seen and accepted.
#[test]
fn headlines_change_only_on_purpose() {
    fn rounded(value: &Value) -> String {
        match value {
            Value::Number(number) => format!("{:.3}", number.as_f64().unwrap()),
            Value::Array(list) => list.iter().map(rounded).collect::<Vec<_>>().join(" "),
            Value::Object(object) => object.values().map(rounded).collect::<Vec<_>>().join(" "),
            other => other.to_string(),
        }
    }
    let line = |case: Value| {
        let report = start(&upgraded(&case)).unwrap().finish().unwrap();
        let best = &json!(report)["builds"][0];
        let figures = json!([report.summary()[0].args, best["items"], best["score"]]);
        format!("{}: {}\n", case["name"], rounded(&figures).trim_end_matches(" null null"))
    };
    expect_file!["../releases/headlines.txt"].assert_eq(&cases().map(line).collect::<String>());
}

#[test]
fn files_open_as_their_scenarios() {
    let scenario = case("armor: every key")["scenario"].take();
    assert_eq!(files::documents(include_bytes!("../releases/v1/scenario.json")), [Ok(scenario)]);

    let lines = files::documents(include_bytes!("../releases/v1/scenarios.jsonl"));
    let names = ["duel: table rules", "dota: a given inventory", "armor: a mix", "army: a castle"];
    assert_eq!(lines, names.map(|name| Ok(case(name)["scenario"].take())));

    let saved = files::documents(include_bytes!("../releases/v2/scenario.json")).remove(0);
    let encounter = case("encounter: an ally, a latecomer and other ends");
    assert_eq!(saved.and_then(version::upgrade), Ok(upgraded(&encounter)));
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
fn a_table_of_an_own_game_opens_as_its_pieces() {
    for (name, file) in [
        ("armor: an own game", &include_bytes!("../releases/v1.1/pieces.csv")[..]),
        ("armor: a recorded game", include_bytes!("../releases/v2/pieces.csv")),
    ] {
        let scenario = case(name)["scenario"].take();
        let table = Table::Pieces.import(&with(&scenario, json!({"pieces": []})), file);
        assert_eq!(solve(&table.unwrap().document), solve(&scenario));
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
