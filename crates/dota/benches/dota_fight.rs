//! How the played fight's best builds compare with what each hero usually buys, and how long they
//! take to find. Nothing else reads that yardstick: it judges the model, and never enters it.

#[path = "../tests/dota/shop.rs"]
mod shop;

use std::{cmp::Reverse, collections::BTreeMap, time::Instant};

use oddsmith_core::{Calculator, GameData, Job};
use oddsmith_dota::Scenario;
use serde::Deserialize;
use serde_json::json;
use shop::{ITEMS, item};

/// The yardstick lists no item that costs less, no boots, and none of these.
const COSTLY: u32 = 2000;
const PLAIN_COMPONENTS: [&str; 8] = [
    "demon_edge",
    "eagle",
    "hyperstone",
    "mystic_staff",
    "reaver",
    "relic",
    "soul_booster",
    "ultimate_orb",
];

#[derive(Deserialize)]
struct Yardstick {
    heroes: BTreeMap<String, Usual>,
}

#[derive(Deserialize)]
struct Usual {
    position: u8,
    items: Vec<String>,
}

struct Run {
    hero: String,
    /// Boots aside.
    items: Vec<String>,
    costly: usize,
    /// Of the costly ones.
    usual: usize,
    seconds: f64,
}

fn main() {
    let yardstick: Yardstick =
        serde_json::from_str(include_str!("dota-usual-items.json")).expect("a sound yardstick");
    let data = GameData::embedded(oddsmith_dota::DATA);
    let mut runs: Vec<Run> =
        yardstick.heroes.into_iter().map(|(hero, usual)| run(hero, &usual, &data)).collect();
    let heroes = runs.len();

    let (usual, costly) = runs.iter().fold((0, 0), |sum, it| (sum.0 + it.usual, sum.1 + it.costly));
    println!("| Dota, the played fight, {heroes} heroes | Result |\n|---|--:|");
    println!("| Costly picks that are usual | {} |", share(usual, costly));
    for (id, holders) in most_held(&runs).into_iter().take(5) {
        println!("| Builds that hold {id} | {} |", share(holders, heroes));
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let [median, worst] = [heroes / 2, heroes - 1].map(|at| runs[at].seconds);
    println!("| The search: median, worst | {median:.2} s, {worst:.2} s |");

    println!("\nThe ten oddest builds:");
    runs.sort_by_key(|run| (Reverse(run.costly - run.usual), run.hero.clone()));
    runs.iter().take(10).for_each(|run| println!("- {}: {}", run.hero, run.items.join(" ")));
}

fn run(hero: String, usual: &Usual, data: &GameData) -> Run {
    let document = json!({
        "calc": "dota", "hero": hero, "level": 20, "minute": 35, "goal": {"fight": 1},
        "gold": if usual.position >= 4 { 9000 } else { 16_000 }, "search": {"top": 1},
    });
    let (scenario, start) = (Scenario::read(&document).expect("a hero"), Instant::now());
    let Ok(mut report) = Job::new(&scenario, data).and_then(Job::finish) else {
        unreachable!("every hero has a best build");
    };
    let seconds = start.elapsed().as_secs_f64();
    let mut items = report.builds.swap_remove(0).items;
    items.retain(|id| !ITEMS[item(id)].boots);
    let costly = items
        .iter()
        .filter(|id| ITEMS[item(id)].cost >= COSTLY && !PLAIN_COMPONENTS.contains(&id.as_str()));
    let usual = costly.clone().filter(|id| usual.items.contains(id)).count();
    Run { hero, costly: costly.count(), usual, items, seconds }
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
