//! How long the armour job takes, and how that grows with the catalogue.

#[path = "../tests/armor/catalogues.rs"]
mod support;

use std::time::{Duration, Instant};

use oddsmith_armor::Scenario;
use oddsmith_core::{
    Calculator, GameData, Status,
    vary::{Sweep, Vary},
};
use serde_json::{Value, json};

/// A search that takes longer is stopped, as a user would stop it.
const PATIENCE: Duration = Duration::from_secs(3);

struct Run {
    time: Duration,
    longest_step: Duration,
    nodes: u64,
    /// The gap as a fraction of the best damage, if the search was stopped.
    gap: Option<f64>,
}

fn main() {
    println!("| Armour | Runs | Median | Worst | Most nodes | Longest step | Unproven |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let starter: Value =
        serde_json::from_str(include_str!("../../../engine/starters/v1/armor.json"))
            .expect("the starter");
    row("the starter, with its search", &vec![starter.clone(); 9]);
    for each in [20, 200] {
        let mut scenario = support::catalogue(0, 10, each, 2);
        scenario["search"] = Value::Null;
        row(&format!("10 slots of {each}, no search"), &vec![scenario; 9]);
    }
    for (slots, each, runs) in [(10, 20, 21), (10, 200, 5), (20, 100, 3)] {
        for types in [2, 6] {
            let scenario = |seed| support::catalogue(seed, slots, each, types);
            let name = format!("{slots} slots of {each}, {types} types of damage, top 10");
            row(&name, &(0..runs).map(scenario).collect::<Vec<_>>());
        }
    }
    for (slots, each) in [(4, 200), (10, 20)] {
        let scenario = |seed| support::balanced(support::catalogue(seed, slots, each, 6));
        let name = format!("{slots} slots of {each}, 6 types, weight in step with protection");
        row(&format!("{name}, 7 limbs"), &(0..5).map(scenario).collect::<Vec<_>>());
        for formula in ["divisor", "percent", "flat"] {
            let scenario = |seed| support::action_game(seed, slots, each, formula);
            row(&format!("{name}, 1 limb, {formula}"), &(0..5).map(scenario).collect::<Vec<_>>());
        }
    }
    let mut trade_off = starter.clone();
    trade_off["trade_off"] = true.into();
    row("the starter, with its trade-off", &vec![trade_off; 9]);
    let mut varied = starter;
    varied["vary"] =
        json!({"field": "pieces.0.resistance.chop", "from": 1, "to": 5.95, "step": 0.05});
    row("the starter, with 100 points of one resistance", &vec![varied; 9]);
}

fn row(name: &str, scenarios: &[Value]) {
    let mut runs: Vec<Run> = scenarios.iter().map(run).collect();
    runs.sort_by_key(|run| run.time);
    let gaps: Vec<f64> = runs.iter().filter_map(|run| run.gap).collect();
    let unproven = match gaps.iter().copied().reduce(f64::max) {
        Some(gap) => format!("{}, within {:.1}%", gaps.len(), 100.0 * gap),
        None => "0".to_owned(),
    };
    println!(
        "| {name} | {} | {:.1?} | {:.1?} | {} | {:.1?} | {unproven} |",
        runs.len(),
        runs[runs.len() / 2].time,
        runs[runs.len() - 1].time,
        runs.iter().map(|run| run.nodes).max().unwrap_or_default(),
        runs.iter().map(|run| run.longest_step).max().unwrap_or_default(),
    );
}

/// From the document to the report.
fn run(document: &Value) -> Run {
    let data = GameData::default();
    let start = Instant::now();
    let scenario = Scenario::read(document).expect("a scenario");
    let vary = Vary::of(document).expect("a sound what-if");
    let mut job = Sweep::new(&scenario, vary.as_ref(), &data).expect("a sound scenario");
    let (mut status, mut longest_step) = (Status::Working, Duration::ZERO);
    while status == Status::Working && start.elapsed() < PATIENCE {
        let before = Instant::now();
        status = job.step().expect("limits that can be met");
        longest_step = longest_step.max(before.elapsed());
    }
    let (report, time) = (job.report().expect("a report"), start.elapsed());
    let nodes = report.search.as_ref().map_or(0, |proof| proof.nodes);
    let stopped = report.search.as_ref().filter(|proof| !proof.proven);
    let gap = stopped.and_then(|proof| Some(proof.gap? / report.outfits.first()?.expected_damage?));
    Run { time, longest_step, nodes, gap }
}
