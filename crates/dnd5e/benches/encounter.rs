//! How fast encounters are played: `cargo bench -p oddsmith-dnd5e --bench encounter`.

use std::time::Instant;

use oddsmith_core::GameData;
use oddsmith_dnd5e::encounter::Scenario;
use serde_json::{Value, json};

/// The runs that give any chance within ±0.5 points, and within ±1.
const FINE: u32 = 40_000;
const COARSE: u32 = 10_000;

/// The seconds from the document to its report, at the best of three, and the report.
fn time(mut document: Value, data: &GameData) -> (f64, Value) {
    document["calc"] = "encounter".into();
    let once = |_| {
        let start = Instant::now();
        let report = oddsmith_testkit::solve::<Scenario>(&document, data);
        (start.elapsed().as_secs_f64(), report.expect("within the limits"))
    };
    (0..3).map(once).min_by(|a, b| a.0.total_cmp(&b.0)).expect("three runs")
}

fn row(what: &str, figure: f64, unit: &str) {
    println!("{what:<66}{figure:>9.1} {unit}");
}

fn ready_characters(data: &GameData) {
    let classes = ["fighter", "rogue", "cleric", "wizard"];
    let mut document = json!({
        "a": classes.map(|class| json!({"class": class, "level": 5})),
        "b": [{"monster": "goblin", "count": 6}, {"monster": "ogre"}],
        "simulations": FINE,
    });
    let what = "Four of level 5, six goblins and an ogre, ±0.5 points";
    row(what, 1e3 * time(document.clone(), data).0, "ms");
    document["simulations"] = COARSE.into();
    document["vary"] = json!({"field": "b.0.count", "from": 1, "to": 20, "step": 1});
    row("  1 to 20 goblins, each ±1 point", 1e3 * time(document, data).0, "ms");
}

/// Every attack deals exactly 1, so the damage dealt counts the attacks made.
fn growth(data: &GameData) {
    // At the back, with nobody in front, the same fight is played with every die rolled.
    let ways = [("front", "From tables"), ("back", "Every die rolled")];
    for ((rank, way), count) in ways.into_iter().flat_map(|way| [2, 20, 200].map(|n| (way, n))) {
        let attack = json!({"damage": "1", "miss_damage": "1"});
        let side = json!([{"count": count, "hp": 10, "rank": rank, "attacks": [attack]}]);
        let runs = 400_000 / count;
        let (seconds, report) = time(json!({"a": side, "b": side, "simulations": runs}), data);
        let dealt = ["a", "b"].map(|side| report["members"][side][0]["damage_dealt"].as_f64());
        let attacks = f64::from(runs * count) * dealt.into_iter().flatten().sum::<f64>();
        row(&format!("{way}, {count} a side"), 1e9 * seconds / attacks, "ns an attack");
    }
}

fn main() {
    let data = &GameData::embedded(oddsmith_dnd5e::DATA);
    ready_characters(data);
    growth(data);
}
