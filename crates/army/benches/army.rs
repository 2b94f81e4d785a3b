//! How fast battles are simulated and searched on one core: `cargo bench --bench army`.

use std::time::{Duration, Instant};

use oddsmith_army::{Report, Scenario};
use oddsmith_core::{Calculator, GameData, Job, Status};
use serde_json::{Value, json};

const UNITS: [&str; 8] =
    ["carrier", "warrior", "cavalry", "airborne", "archer", "healer", "mercenary", "mage"];
const BATTLES: u32 = 200_000;

/// Eight stacks a side, about evenly matched, of which the attacker has three times as many.
fn siege(count: u32) -> Value {
    let stacks = |count: u32| {
        UNITS.map(|unit| json!({"unit": unit, "level": 3, "count": count, "available": 3 * count}))
    };
    json!({
        "calc": "army", "rolls": "random", "simulations": 0,
        "attackers": [{"race": "knights", "stacks": stacks(count / 10 * 11)}],
        "defenders": [{"race": "demons", "stacks": stacks(count)}],
        "fortifications": [3, 3], "towers": [2],
    })
}

/// The report, with the time and the number of steps of the fastest of three runs.
fn time(document: &Value, data: &GameData) -> (Report, Duration, u32) {
    let scenario = Scenario::read(document).expect("a sound scenario");
    let run = || {
        let (start, mut steps) = (Instant::now(), 1);
        let mut job = Job::new(&scenario, data).expect("a sound scenario");
        while job.step() == Ok(Status::Working) {
            steps += 1;
        }
        let report = job.report().expect("the job is done");
        (report, start.elapsed(), steps)
    };
    (0..3).map(|_| run()).min_by_key(|&(_, time, _)| time).expect("three runs")
}

fn main() {
    let data = GameData::embedded(oddsmith_army::DATA);
    println!("| Units a stack | Rounds a battle | Battles a second |\n|---|---|---|");
    for count in [1_000, 1_000_000] {
        let mut scenario = siege(count);
        scenario["simulations"] = BATTLES.into();
        let (report, time, _) = time(&scenario, &data);
        let rounds = report.simulated.map_or(0.0, |simulated| simulated.rounds);
        println!("| {count} | {rounds:.1} | {:.0} |", f64::from(BATTLES) / time.as_secs_f64());
    }

    println!(
        "\n| Search | Armies tried | Price | Of losses | ms | ms a step |\n|---|---|---|---|---|---|"
    );
    for count in [1_000, 1_000_000] {
        let to_send = json!({"max_losses_pct": 50, "margin_pct": 5, "carry_loot": true});
        for (name, search) in [
            ("mean rolls, by army", json!({"rolls": "mean"})),
            ("random rolls, by army", json!({})),
            ("random rolls, by losses", json!({"by": "losses"})),
            ("random rolls, with a cap, a margin and loot", to_send),
        ] {
            let mut scenario = siege(count);
            scenario["resources"] = json!({"gold": 100 * count});
            scenario["search"] = search;
            let (report, time, steps) = time(&scenario, &data);
            let found = report.cheapest.expect("a search was asked for");
            let [price, losses] = [found.price, found.losses_price].map(Option::unwrap_or_default);
            let ms = time.as_secs_f64() * 1e3;
            println!(
                "| {count} a stack, {name} | {} | {price:.0} | {losses:.0} | {ms:.0} | {:.1} |",
                found.candidates,
                ms / f64::from(steps),
            );
        }
    }
}
