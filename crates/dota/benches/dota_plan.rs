//! How long each hero's plan takes: the first one, and the finished one with its reasons.

#[path = "../tests/dota/shop.rs"]
mod shop;

use std::time::Instant;

use oddsmith_core::{Calculator, GameData, Job, Refusal};
use oddsmith_dota::Scenario;
use serde_json::{Value, json};
use shop::INDEX;

fn main() -> Result<(), Refusal> {
    let data = GameData::embedded(oddsmith_dota::DATA);
    let heroes = &INDEX.heroes;
    let mut times = [Vec::new(), Vec::new()];
    for (at, hero) in heroes.iter().enumerate() {
        let enemy = |step: usize| json!({"hero": heroes[(at + 23 * step) % heroes.len()].id});
        let enemies: Value = (1..=5).map(enemy).collect();
        let draft =
            json!({"calc": "dota", "hero": hero.id, "goal": {"plan": 1}, "enemies": enemies});
        let start = Instant::now();
        let mut job = Job::new(&Scenario::read(&draft)?, &data)?;
        job.step()?;
        times[0].push(start.elapsed());
        job.finish()?;
        times[1].push(start.elapsed());
    }
    println!("| Dota, the plan, {} drafts | Median | Worst |\n|---|--:|--:|", heroes.len());
    for (name, mut times) in ["The first", "The finished"].into_iter().zip(times) {
        times.sort();
        println!("| {name} | {:.1?} | {:.1?} |", times[times.len() / 2], times[times.len() - 1]);
    }
    Ok(())
}
