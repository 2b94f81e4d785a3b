//! How often the played fight agrees with players' counters, how alike its best builds are, and how
//! long they take to find. A path to other counter pairs, in JSON lines, judges those and no more.

#[path = "../tests/dota/counters.rs"]
mod counters;
#[path = "../tests/dota/shop.rs"]
mod shop;

use std::{cmp::Reverse, collections::BTreeMap, time::Instant};

use oddsmith_core::{Calculator, GameData, Job};
use oddsmith_dota::{Evaluator, Scenario};
use serde_json::json;
use shop::{INDEX, ITEMS, item};

struct Run {
    /// Boots aside.
    items: Vec<String>,
    seconds: f64,
}

fn main() {
    let data = GameData::embedded(oddsmith_dota::DATA);
    let path = std::env::args().skip(1).find(|it| it.ends_with(".jsonl"));
    let given = path.map(|path| std::fs::read_to_string(path).expect("a file of pairs"));
    judge(given.as_deref().unwrap_or(counters::PAIRS), &data);
    if given.is_some() {
        return;
    }
    let mut runs: Vec<Run> = INDEX.heroes.iter().map(|hero| run(&hero.id, &data)).collect();
    let heroes = runs.len();

    println!("| Dota, the played fight, {heroes} heroes | Result |\n|---|--:|");
    for (id, holders) in most_held(&runs).into_iter().take(5) {
        println!("| Builds that hold {id} | {} |", share(holders, heroes));
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let [median, worst] = [heroes / 2, heroes - 1].map(|at| runs[at].seconds);
    println!("| The search: median, worst | {median:.2} s, {worst:.2} s |");
}

fn judge(pairs: &str, data: &GameData) {
    let verdicts = counters::verdicts(pairs, data);
    let missed: Vec<_> = verdicts.iter().filter(|verdict| !verdict.agrees()).collect();
    println!("Counter pairs that agree: {}", share(verdicts.len() - missed.len(), verdicts.len()));
    for verdict in missed {
        println!("- {}: {} of 12 others give as much", verdict.pair, verdict.rivals);
    }
    println!();
}

fn run(hero: &str, data: &GameData) -> Run {
    let document = json!({
        "calc": "dota", "hero": hero, "level": 20, "minute": 35, "goal": {"fight": 1},
        "search": {"top": 1},
    });
    let mut scenario = Scenario::read(&document).expect("a hero");
    scenario.gold = Evaluator::new(&scenario, data).ok().map(|it| it.usual_gold());
    let start = Instant::now();
    let Ok(mut report) = Job::new(&scenario, data).and_then(Job::finish) else {
        unreachable!("every hero has a best build");
    };
    let seconds = start.elapsed().as_secs_f64();
    let mut items = report.builds.swap_remove(0).items;
    items.retain(|id| !ITEMS[item(id)].boots);
    Run { items, seconds }
}

fn most_held(runs: &[Run]) -> Vec<(&String, usize)> {
    let mut holders = BTreeMap::new();
    runs.iter().flat_map(|run| &run.items).for_each(|id| *holders.entry(id).or_default() += 1);
    let mut ranked: Vec<_> = holders.into_iter().collect();
    ranked.sort_by_key(|&(_, holders)| Reverse(holders));
    ranked
}

fn share(part: usize, whole: usize) -> String {
    format!("{:.1}% ({part} of {whole})", 100.0 * part as f64 / whole as f64)
}
