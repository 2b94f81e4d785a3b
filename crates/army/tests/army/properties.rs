//! What holds for every battle, and what the simulation must agree with.

use oddsmith_army::{ArmyOutcome, Band, Report, Scenario, StackOutcome};
use oddsmith_core::{Calculator, Job, Status};
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::common::{DATA, number, seeded, solve};

const UNITS: &[&str] =
    &["carrier", "warrior", "cavalry", "airborne", "archer", "healer", "mercenary", "mage"];
const RACES: &[&str] = &[
    "knights",
    "elves",
    "wizards",
    "demons",
    "drow",
    "undead",
    "elementals",
    "chimeras",
    "monsters",
];
const TERRAINS: &[&str] = &["steppe", "mountains", "underground", "dead_land", "holy_land"];

fn stack() -> impl Strategy<Value = Value> {
    let count = prop_oneof![0..4u32, 0..3000u32, Just(100), Just(1_000_000_000)];
    (select(UNITS), 1..=4, count, select(&[0, 0, 0, 30][..])).prop_map(|(unit, level, count, bonus)| {
        json!({"unit": unit, "level": level, "count": count, "attack_pct": bonus})
    })
}

fn armies() -> impl Strategy<Value = Vec<Value>> {
    let army = (select(RACES), 0..150u32, -100..100, vec(stack(), 0..9));
    let army = army.prop_map(|(race, retreat, health, stacks)| {
        json!({"race": race, "retreat": retreat.min(100), "health_pct": health, "stacks": stacks})
    });
    vec(army, 1..4)
}

fn scenario() -> impl Strategy<Value = Value> {
    let buildings = (vec(1..=8, 0..4), vec(1..=8, 0..2), vec(1..=8, 0..2));
    let rolls = select(&["worst", "mean", "best", "random"][..]);
    (armies(), armies(), buildings, select(TERRAINS), rolls).prop_map(
        |(attackers, defenders, (fortifications, towers, magic_towers), terrain, rolls)| {
            json!({
                "calc": "army", "attackers": attackers, "defenders": defenders,
                "fortifications": fortifications, "towers": towers, "magic_towers": magic_towers,
                "terrain": terrain, "rolls": rolls, "simulations": 20,
            })
        },
    )
}

/// The report as the page reads it, which fails if a NaN or an infinity was written as `null`.
fn report(scenario: &Value) -> Report {
    serde_json::from_value(solve(scenario).unwrap()).unwrap()
}

fn stacks(armies: &[ArmyOutcome]) -> impl Iterator<Item = &StackOutcome> {
    armies.iter().flat_map(|army| &army.stacks)
}

fn each_army(scenario: &mut Value, change: impl Fn(&mut Value)) {
    for side in ["attackers", "defenders"] {
        scenario[side].as_array_mut().unwrap().iter_mut().for_each(&change);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn counts_only_fall_and_healers_never_exceed_the_start(scenario in scenario()) {
        let battle = report(&scenario).battle;
        for stack in stacks(&battle.attackers).chain(stacks(&battle.defenders)) {
            prop_assert_eq!(stack.by_round.len(), battle.rounds as usize + 1);
            prop_assert!(stack.by_round[0] <= stack.count);
            prop_assert!(stack.by_round.is_sorted_by(|before, after| before >= after));
            prop_assert!((stack.by_round[battle.rounds as usize]..=stack.count).contains(&stack.survivors));
        }
        let killed: u64 = battle.log.iter().map(|round| round.defenders.killed).sum();
        let revived: u64 = stacks(&battle.attackers).map(|stack| u64::from(stack.revived)).sum();
        prop_assert_eq!(killed - revived, battle.dead()[0]);
    }

    #[test]
    fn fortifications_kill_their_figure_and_never_a_mercenary(scenario in scenario()) {
        let levels = scenario["fortifications"].as_array().unwrap().iter();
        let figure: u64 = levels.map(|level| if level == 8 { 300 } else { 30 * level.as_u64().unwrap() }).sum();
        let battle = report(&scenario).battle;
        let (exempt, exposed): (Vec<_>, Vec<_>) =
            stacks(&battle.attackers).partition(|stack| stack.unit == "mercenary");
        let heads: u64 = exposed.iter().map(|stack| u64::from(stack.count)).sum();
        let killed = |stack: &&StackOutcome| u64::from(stack.count - stack.by_round[0]);
        prop_assert_eq!(exposed.iter().map(killed).sum::<u64>(), figure.min(heads));
        prop_assert_eq!(exempt.iter().map(killed).sum::<u64>(), 0);
        for stack in &exposed {
            let quota = (figure.min(heads) * u64::from(stack.count)) as f64 / heads.max(1) as f64;
            prop_assert!((killed(stack) as f64 - quota).abs() < 1.0);
        }
    }

    #[test]
    fn the_order_of_stacks_changes_nothing(mut scenario in scenario()) {
        let sorted = |scenario: &Value| {
            let mut report = solve(scenario).unwrap();
            for battle in ["battle", "worst", "best"] {
                each_army(&mut report[battle], |army| {
                    army["stacks"].as_array_mut().unwrap().sort_by_key(Value::to_string);
                });
            }
            report
        };
        let before = sorted(&scenario);
        each_army(&mut scenario, |army| army["stacks"].as_array_mut().unwrap().reverse());
        prop_assert_eq!(before, sorted(&scenario));
    }

    #[test]
    fn defence_of_50_and_of_80_give_the_same_battle(mut scenario in scenario()) {
        let [fifty, eighty] = [50, 80].map(|defence| {
            each_army(&mut scenario, |army| army["defence"] = defence.into());
            report(&scenario)
        });
        prop_assert_eq!(&fifty.battle.log, &eighty.battle.log);
        prop_assert_eq!(fifty.battle.dead(), eighty.battle.dead());
        prop_assert_eq!(fifty.simulated, eighty.simulated);
        prop_assert!(stacks(&eighty.battle.defenders).all(|stack| stack.defence_cut));
    }

    #[test]
    fn the_distribution_of_losses_is_whole_and_holds_its_mean(mut scenario in scenario()) {
        scenario["rolls"] = "random".into();
        let simulated = report(&scenario).simulated.unwrap();
        for losses in [simulated.attackers, simulated.defenders] {
            let mean = |end: fn(&Band) -> u64| -> f64 {
                losses.distribution.iter().map(|band| band.chance * end(band) as f64).sum()
            };
            let slack = 1e-9 * (1.0 + losses.units);
            prop_assert!((mean(|_| 1) - 1.0).abs() < 1e-9);
            prop_assert!(mean(|band| band.from) <= losses.units + slack);
            prop_assert!(mean(|band| band.to) >= losses.units - slack);
            prop_assert!(losses.low <= losses.high && losses.distribution.len() <= 40);
        }
    }
}

/// The attackers roll 0 to 1 each, and the defenders leave on losing 700 of their 1,000, which
/// takes a roll above 0.6995. There is no second chance: the attackers lose 499 in the first
/// round, and reach their own limit in the next.
fn one_roll(simulations: u32) -> Value {
    let unit = |min: f64, max: f64| json!([{"count": 1000, "attack_min": min, "attack_max": max, "health": 1}]);
    json!({
        "calc": "army", "rolls": "random", "simulations": simulations,
        "attackers": [{"retreat": 50, "stacks": unit(0.0, 1.0)}],
        "defenders": [{"retreat": 70, "stacks": unit(0.499, 0.499)}],
    })
}

#[test]
fn the_simulation_finds_a_chance_that_is_known() {
    let win = report(&one_roll(200_000)).simulated.unwrap().win;
    assert!((win.chance - 0.3005).abs() < 0.004, "{win:?}");
    assert!(win.interval.high - win.interval.low < 0.005, "{win:?}");
}

#[test]
fn the_simulation_finds_losses_that_are_known() {
    let mut scenario = one_roll(100_000);
    scenario["defenders"][0]["retreat"] = 0.into();
    let losses = report(&scenario).simulated.unwrap().defenders;
    assert!((losses.units - 500.0).abs() < 4.0, "{}", losses.units);
    assert!(losses.low.abs_diff(50) < 6 && losses.high.abs_diff(950) < 6, "{losses:?}");
}

#[test]
fn the_seed_decides_the_report_and_the_number_of_helpers_does_not() {
    let mut document = one_roll(150_000);
    let scenario = Scenario::read(&document).unwrap();
    let mut job = Job::new(&scenario, &DATA).unwrap();
    assert_eq!(job.step().unwrap(), Status::Working);
    assert!(matches!(job.report(), Some(early) if early.battle.rounds == 2));
    let shares = job.delegate(3);
    assert_eq!(shares.len(), 3);
    for share in shares {
        share.play(&scenario, &DATA).unwrap().for_each(|tally| job.absorb(&tally));
    }
    let shared = serde_json::to_value(job.finish().unwrap()).unwrap();
    assert_eq!(shared, solve(&document).unwrap());
    document["seed"] = 2.into();
    let chance = |report: &Value| number(report, "simulated.win.chance");
    assert_ne!(chance(&shared), chance(&solve(&document).unwrap()));
}

#[test]
fn only_a_battle_that_no_roll_can_change_reads_as_certain() {
    let mut scenario = one_roll(100);
    scenario["attackers"][0]["stacks"][0]["attack_min"] = 0.9.into();
    let likely = report(&scenario);
    let win = likely.simulated.as_ref().unwrap().win;
    assert!(win.chance == 1.0 && !win.certain && win.estimate() < 0.99, "{win:?}");
    assert_eq!(likely.summary()[0].code, "army.headline.wins_all");

    scenario["attackers"][0]["stacks"][0]["attack_min"] = 1.into();
    let win = report(&scenario).simulated.unwrap().win;
    assert!(win.certain && win.estimate() == 1.0, "{win:?}");
}
