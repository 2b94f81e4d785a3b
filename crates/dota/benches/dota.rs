//! How long the Dota search takes over all heroes, and how enumeration and greedy choice compare.

#[path = "../tests/dota/shop.rs"]
mod support;

use std::time::Instant;

use oddsmith_core::{Calculator, GameData, Job, Status};
use oddsmith_dota::{Evaluator, HeroEntry, ItemKind, Report, Scenario};
use serde_json::{Value, json};
use support::{GOALS, INDEX, ITEMS, Pick, every_build, fits, modes, open, usual};

/// A level, a minute and the gold per minute.
const MOMENTS: [[u32; 3]; 4] = [[8, 10, 400], [18, 30, 600], [25, 45, 700], [30, 65, 900]];

/// Times are in milliseconds.
#[derive(Clone)]
struct Run {
    time: f64,
    longest_step: f64,
    nodes: u64,
    builds: u64,
    proven: bool,
    greedy_time: f64,
    /// The share of the best score by which greedy choice falls short.
    greedy_short: f64,
}

fn main() {
    let data = GameData::embedded(oddsmith_dota::DATA);
    // The first job parses the data.
    solve(&json!({"calc": "dota"}), &data);

    println!(
        "| Dota, whole shop and neutrals, top 10 | Runs | Median | Worst | Most nodes | Longest step | Unproven | Greedy: median | Greedy: short at the median, at worst |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut all = Vec::new();
    for goal in GOALS {
        let moments = INDEX.heroes.iter().flat_map(|hero| MOMENTS.map(|moment| (hero, moment)));
        let runs: Vec<_> =
            moments.map(|(hero, moment)| run(hero, moment, json!({ goal: 1 }), &data)).collect();
        row(goal, &runs);
        all.extend(runs);
    }
    row("all four goals", &all);
    let own_goal = |hero: &HeroEntry| run(hero, MOMENTS[1], json!(hero.goal.weights()), &data);
    row("each hero's usual mix, minute 30", &INDEX.heroes.iter().map(own_goal).collect::<Vec<_>>());

    enumeration(median(&all, |run| run.builds as f64), &data);
    if let Some(peak) = peak_memory() {
        println!("Peak memory of the whole benchmark: {peak:.0} MB.");
    }
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

/// The report, the time, and the longest step's time.
fn solve(document: &Value, data: &GameData) -> (Report, f64, f64) {
    let scenario = Scenario::read(document).expect("a sound scenario");
    let (start, mut longest_step, mut status) = (Instant::now(), 0.0, Status::Working);
    let mut job = Job::new(&scenario, data).expect("a sound scenario");
    while status == Status::Working {
        let step = Instant::now();
        status = job.step().expect("limits that can be met");
        longest_step = milliseconds(step).max(longest_step);
    }
    let report = job.report().expect("the job is done");
    (report, milliseconds(start), longest_step)
}

fn evaluator(document: &Value, data: &GameData) -> Evaluator {
    let scenario = Scenario::read(document).expect("a sound scenario");
    Evaluator::new(&scenario, data).expect("a sound scenario")
}

/// All that the search may choose from.
fn shop(hero: &HeroEntry, minute: u32) -> Vec<usize> {
    let kinds = [ItemKind::Shop, ItemKind::Artifact, ItemKind::Enchantment].into_iter();
    let items = kinds.flat_map(|kind| open(kind, hero, minute.into()));
    items.filter(|&item| !INDEX.items[item].banned).collect()
}

fn run(hero: &HeroEntry, [level, minute, gpm]: [u32; 3], goal: Value, data: &GameData) -> Run {
    let document = usual(hero, level, minute, gpm, goal);
    let (report, time, longest_step) = solve(&document, data);
    let proof = report.search.expect("a search was asked for");
    let start = Instant::now();
    let score = greedy(&evaluator(&document, data), &shop(hero, minute), report.gold as u32);
    Run {
        time,
        longest_step,
        nodes: proof.nodes,
        builds: proof.builds,
        proven: proof.proven,
        greedy_time: milliseconds(start),
        greedy_short: 1.0 - score / report.builds[0].score,
    }
}

/// The score reached by adding whatever raises it most, until nothing does.
fn greedy(evaluator: &Evaluator, shop: &[usize], mut gold: u32) -> f64 {
    let (mut build, mut score) = (Vec::<Pick>::new(), 0.0);
    loop {
        let within = shop.iter().filter(|&&item| ITEMS[item].cost <= gold);
        let legal = within.flat_map(|&item| modes(item)).filter(|&pick| fits(&build, pick, 6, 1));
        let scored = legal
            .filter_map(|pick| Some((evaluator.score(&[&build[..], &[pick]].concat())?, pick)));
        let best = scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > score);
        let Some((better, pick)) = best else { return score };
        (score, gold) = (better, gold - ITEMS[pick.0].cost);
        build.push(pick);
    }
}

/// Scores every build of a pool that is small enough, and scales the time up to `all_builds`.
fn enumeration(all_builds: f64, data: &GameData) {
    let hero = INDEX.heroes.iter().find(|hero| hero.id == "phantom_assassin").expect("a hero");
    let bought = shop(hero, 30).into_iter().filter(|&item| ITEMS[item].kind == ItemKind::Shop);
    let pool: Vec<usize> = bought.step_by(7).collect();
    let mut document = usual(hero, 18, 30, 0, json!({"damage": 1}));
    document["gold"] = 1_000_000.into();
    document["search"] = json!({"pool": support::ids(&pool)});

    let (evaluator, start) = (evaluator(&document, data), Instant::now());
    let (mut builds, mut best) = (0.0, 0.0_f64);
    every_build(&pool.iter().map(|&item| (item, 1)).collect::<Vec<_>>(), 6, &mut |build| {
        builds += 1.0;
        best = best.max(evaluator.score(build).unwrap_or(0.0));
    });
    let time = milliseconds(start);
    let (report, search_time, _) = solve(&document, data);
    assert!((report.builds[0].score / best - 1.0).abs() < 1e-9, "both find the same best");
    let years = time / builds * all_builds / (1e3 * 3600.0 * 24.0 * 365.0);
    println!(
        "\nEnumeration of {} items, {builds} builds: {time:.0} ms, and the search {search_time:.1} ms.",
        pool.len()
    );
    println!(
        "Extrapolated to the median run's {all_builds:.1e} builds, at any price: {years:.0} years."
    );
}

fn median(runs: &[Run], figure: impl Fn(&Run) -> f64) -> f64 {
    let mut figures: Vec<f64> = runs.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn row(name: &str, runs: &[Run]) {
    let most = |figure: fn(&Run) -> f64| runs.iter().map(figure).fold(0.0, f64::max);
    println!(
        "| {name} | {} | {:.1} ms | {:.0} ms | {} | {:.1} ms | {} | {:.1} ms | {:.1}%, {:.0}% |",
        runs.len(),
        median(runs, |run| run.time),
        most(|run| run.time),
        most(|run| run.nodes as f64),
        most(|run| run.longest_step),
        runs.iter().filter(|run| !run.proven).count(),
        median(runs, |run| run.greedy_time),
        100.0 * median(runs, |run| run.greedy_short),
        100.0 * most(|run| run.greedy_short),
    );
}

/// In megabytes, where the system tells it.
fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(kilobytes.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
