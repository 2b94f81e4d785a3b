//! How fast the duel's two methods are: `cargo bench -p oddsmith-dnd5e --bench duel`.

use std::time::{Duration, Instant};

use oddsmith_core::{Calculator, GameData, Job, Status};
use oddsmith_dnd5e::duel::Scenario;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

/// Under the plain rules, which both methods hold.
fn duel(a: &Value, b: &Value, simulations: u64) -> Value {
    json!({"calc": "duel", "a": a, "b": b, "simulations": simulations, "play": "plain"})
}

fn solve(document: &Value, data: &GameData) -> Option<Value> {
    oddsmith_testkit::solve::<Scenario>(document, data).ok()
}

/// Milliseconds from the document to the report: the best of a few, as other programs only add.
fn time(document: &Value, data: &GameData) -> f64 {
    let once = |_| {
        let start = Instant::now();
        solve(document, data).expect("the benchmark's duels have answers");
        start.elapsed()
    };
    milliseconds((0..5).map(once).min().unwrap_or_default())
}

fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1e3
}

fn row(what: &str, figure: f64, unit: &str) {
    println!("{what:<66}{figure:>9.3} {unit}");
}

/// A fighter of the core rules with up to 200 hit points.
fn random_fighter(rng: &mut Xoshiro256PlusPlus) -> Value {
    let mut up_to = |most: u64| rng.next_u64() % (most + 1);
    let mut dice = || format!("{}d{}", up_to(3), 4 + 2 * up_to(4));
    let damage = format!("{}+{}+{}", dice(), dice(), up_to(6));
    json!({
        "hp": 1 + up_to(199),
        "ac": 8 + up_to(17),
        "roll": (["normal", "advantage", "disadvantage"][up_to(2) as usize]),
        "attacks": [{"count": 1 + up_to(4), "to_hit": up_to(12), "damage": damage}],
    })
}

fn ordinary_fights(data: &GameData) {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let is_brief = |document: &Value| {
        let report = json!(solve(document, data));
        report["exact"]["rounds_mean"].as_f64().is_some_and(|rounds| rounds < 50.0)
    };
    let duels = std::iter::repeat_with(|| duel(&random_fighter(rng), &random_fighter(rng), 0));
    let mut times: Vec<f64> =
        duels.filter(is_brief).take(2_000).map(|document| time(&document, data)).collect();
    times.sort_by(f64::total_cmp);
    row("Exact, 2,000 fights of up to 200 hp and under 50 rounds: median", times[1_000], "ms");
    row("  worst", times[1_999], "ms");
}

fn growth(data: &GameData) {
    let fighter = |hp| json!({"hp": hp, "ac": 15, "attacks": [{"count": 2, "damage": "2d6+4"}]});
    for hp in [100, 1_000, 10_000] {
        row(
            &format!("Exact, {hp} hp each"),
            time(&duel(&fighter(hp), &fighter(hp), 0), data),
            "ms",
        );
    }
    let (knight, owlbear) = (json!({"monster": "knight"}), json!({"monster": "owlbear"}));
    for fights in [1_000_000, 10_000_000] {
        let time = time(&duel(&knight, &owlbear, fights), data);
        row(&format!("Simulated, knight and owlbear, {fights} fights"), time, "ms");
        row("  rate", fights as f64 / time / 1e3, "million fights a second");
    }
}

fn dragons(data: &GameData) {
    let [red, blue] =
        ["red", "blue"].map(|hue| json!({"monster": format!("ancient-{hue}-dragon")}));
    let mut exact = duel(&red, &blue, 0);
    row("Exact, ancient red and blue dragons", time(&exact, data), "ms");
    exact["insights"] = json!(true);
    row("  with insights", time(&exact, data), "ms");
    let rate = 1e4 / time(&duel(&red, &blue, 10_000_000), data);
    row("  simulated", rate, "million fights a second");
}

fn characters(data: &GameData) {
    let [paladin, wizard] = ["paladin", "wizard"].map(|class| json!({"class": class, "level": 9}));
    let mut whole = duel(&paladin, &wizard, 1_000_000);
    whole["play"] = "whole".into();
    let rate = 1e3 / time(&whole, data);
    row("Only simulated, paladin and wizard of level 9", rate, "million fights a second");
}

fn curve(data: &GameData) {
    let fighter = |hp, ac, damage| json!({"hp": hp, "ac": ac, "attacks": [{"count": 2, "to_hit": 7, "damage": damage}]});
    let mut document = duel(&fighter(44, 18, "2d6+4"), &fighter(59, 13, "2d8+5"), 100_000);
    document["vary"] = json!({"field": "b.hp", "from": 2, "to": 200, "step": 2});
    row("100 exact points, fighter and owlbear", time(&document, data), "ms");
}

/// The longest that a job goes without a chance to stop it.
fn longest_step(what: &str, fighter: &Value, data: &GameData) {
    let mut document = duel(fighter, fighter, 100);
    document["insights"] = json!(true);
    let scenario = Scenario::read(&document).expect("a duel");
    let mut job = Job::new(&scenario, data).expect("a duel within the limits");
    let (mut longest, mut working) = (Duration::ZERO, true);
    while working {
        let start = Instant::now();
        working = job.step() == Ok(Status::Working);
        longest = longest.max(start.elapsed());
    }
    row(&format!("Longest step, {what}"), milliseconds(longest), "ms");
}

fn main() {
    let data = &GameData::embedded(oddsmith_dnd5e::DATA);
    ordinary_fights(data);
    dragons(data);
    characters(data);
    curve(data);
    growth(data);
    let giant = |damage| json!({"hp": 10_000, "attacks": [{"count": 50, "damage": damage}]});
    longest_step("two vampires", &json!({"monster": "vampire-vampire"}), data);
    longest_step("10,000 hp and 50 attacks of 1d8+3", &giant("1d8+3"), data);
    longest_step("10,000 hp and 50 attacks of 200d1000", &giant("200d1000"), data);
}
