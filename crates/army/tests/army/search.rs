//! The search for the cheapest army, against trying every army as a scenario of its own.

use oddsmith_army::{ArmyOutcome, Cheapest, Report, Winner};
use oddsmith_core::Status;
use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::common::{seeded, start, with};

const STARTER: &str = include_str!("../../../../engine/starters/v1/army.json");

fn report(scenario: &Value) -> Report {
    start(scenario).unwrap().finish().unwrap()
}

fn search(scenario: &Value, search: Value) -> Cheapest {
    let mut scenario = scenario.clone();
    scenario["search"] = search;
    report(&scenario).cheapest.unwrap()
}

/// The report on sending `counts`, with no search.
fn send(scenario: &Value, counts: &[u32]) -> Report {
    let mut scenario = scenario.clone();
    scenario["search"] = Value::Null;
    for (i, &count) in counts.iter().enumerate() {
        scenario["attackers"][0]["stacks"][i]["count"] = count.into();
    }
    report(&scenario)
}

fn every_army(scenario: &Value) -> Vec<Report> {
    let stacks = scenario["attackers"][0]["stacks"].as_array().unwrap().iter();
    let armies = stacks.fold(vec![Vec::new()], |armies: Vec<Vec<u32>>, stack| {
        let counts = 0..=stack["count"].as_u64().unwrap() as u32;
        counts.flat_map(|n| armies.iter().map(move |army| [&army[..], &[n]].concat())).collect()
    });
    armies.iter().map(|counts| send(scenario, counts)).collect()
}

fn least(prices: impl Iterator<Item = f64>) -> Option<f64> {
    prices.min_by(f64::total_cmp)
}

fn stack(unit: &str, level: u32, count: u32) -> Value {
    json!({"unit": unit, "level": level, "count": count})
}

fn small_scenario() -> impl Strategy<Value = Value> {
    let units = &["carrier", "warrior", "cavalry", "airborne", "archer", "healer", "mercenary"][..];
    let stacks = |most: u32, kinds| {
        vec((select(units), 2..=3u32, 1..=most).prop_map(|(u, l, n)| stack(u, l, n)), kinds)
    };
    let rolls = select(&["worst", "mean", "best"][..]);
    (stacks(9, 2..4), stacks(3, 0..2), stacks(5, 1..3), select(&[30, 60, 100][..]), rolls).prop_map(
        |(own, allied, garrison, retreat, rolls)| {
            json!({
                "calc": "army", "rolls": rolls,
                "attackers": [{"stacks": own, "retreat": retreat}, {"stacks": allied}],
                "defenders": [{"stacks": garrison}],
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_matches_brute_force(scenario in small_scenario()) {
        let all = every_army(&scenario);
        let winners = all.iter().filter(|report| report.battle.winner == Winner::Attacker);
        let winners = winners.map(|report| &report.battle.attackers[0]);

        let by_army = search(&scenario, json!({"by": "army"}));
        prop_assert_eq!(by_army.price, least(winners.clone().map(|army| army.price)));
        let by_losses = search(&scenario, json!({"by": "losses"}));
        prop_assert_eq!(by_losses.losses_price, least(winners.map(|army| army.losses_price)));
        for found in [by_army, by_losses] {
            prop_assert!(found.proven);
            if let Some(counts) = &found.counts {
                let battle = send(&scenario, counts).battle;
                prop_assert_eq!(battle.winner, Winner::Attacker);
                prop_assert_eq!(Some(battle.attackers[0].losses_price), found.losses_price);
            }
        }
    }

    #[test]
    fn it_matches_brute_force_under_a_cap_a_margin_and_loot(
        mut scenario in small_scenario(),
        cap in select(&[20, 50, 100][..]),
        gold in 1..500,
    ) {
        scenario["attackers"][0]["stacks"][0] = stack("carrier", 4, 7);
        scenario["resources"] = json!({ "gold": gold });
        let all = every_army(&with(&scenario, json!({"garrison_pct": 130})));
        let fit = all.iter().filter(|report| {
            let (raid, own) = (report.raid.unwrap(), &report.battle.attackers[0].stacks);
            let sent: u32 = own.iter().map(|stack| stack.count).sum();
            let dead = sent - own.iter().map(|stack| stack.survivors).sum::<u32>();
            let won = report.battle.winner == Winner::Attacker;
            won && raid.carried == raid.share && 100 * dead <= cap * sent
        });
        let asked = json!({"max_losses_pct": cap, "margin_pct": 30, "carry_loot": true});
        let found = search(&scenario, asked);
        prop_assert_eq!(found.price, least(fit.map(|report| report.battle.attackers[0].price)));
        prop_assert!(found.proven);
    }
}

fn starter() -> Value {
    serde_json::from_str(STARTER).unwrap()
}

#[test]
fn a_search_at_mean_rolls_gives_the_real_chance_and_says_that_it_falls_short() {
    let mut scenario = with(&starter(), json!({"rolls": "mean"}));
    let is_warned =
        |report: &Report| report.summary().iter().any(|line| line.code == "army.cheapest.short");
    let at_mean = report(&scenario);
    let found = at_mean.cheapest.clone().unwrap();
    let real = send(&starter(), &found.counts.unwrap()).simulated.unwrap().win.chance;
    assert!(real < 0.9 && (found.confirmed.unwrap().chance - real).abs() < 0.03, "{real}");
    assert!(is_warned(&at_mean));

    scenario["search"]["rolls"] = "random".into();
    let at_random = report(&scenario);
    assert!(!is_warned(&at_random) && at_random.simulated.is_none());
    assert!(at_random.cheapest.unwrap().confirmed.unwrap().chance >= 0.95);
}

#[test]
fn an_army_found_under_every_condition_meets_them_on_other_seeds() {
    let mut scenario = with(&starter(), json!({"resources": {"gold": 60_000, "iron": 40_000}}));
    let own = scenario["attackers"][0]["stacks"].as_array_mut().unwrap();
    own.push(stack("carrier", 3, 0));
    own.iter_mut().for_each(|stack| stack["available"] = 20_000.into());
    let found =
        search(&scenario, json!({"max_losses_pct": 20, "margin_pct": 5, "carry_loot": true}));
    assert!(found.fulfilled.unwrap().chance >= 0.95);

    let counts = found.counts.unwrap();
    let sent = send(&with(&scenario, json!({"garrison_pct": 105})), &counts);
    let (simulated, raid) = (sent.simulated.unwrap(), sent.raid.unwrap());
    assert!(simulated.win.chance > 0.94 && raid.carried > 0.94 * 50_000.0, "{raid:?}");
    let lost = simulated.attackers.units / f64::from(counts.iter().sum::<u32>());
    assert!((0.15..=0.2).contains(&lost), "{lost}");
}

#[test]
fn too_few_carriers_are_named_as_the_reason() {
    let scenario = with(&starter(), json!({"resources": {"gold": 2}}));
    let found = search(&scenario, json!({"carry_loot": true}));
    assert!(found.lacks_carriers && found.proven && found.counts.is_none());
}

#[test]
fn it_matches_brute_force_at_random_rolls_and_claims_no_proof() {
    let scenario = json!({
        "calc": "army", "rolls": "random", "simulations": 3000,
        "attackers": [{"stacks": [stack("warrior", 3, 14), stack("archer", 1, 6)]}],
        "defenders": [{"stacks": [stack("airborne", 2, 6), stack("cavalry", 1, 5)]}],
    });
    let all = every_army(&scenario);
    for chance in [30.0, 90.0] {
        let cheapest_above = |chance: f64| {
            let wins =
                |report: &&Report| report.simulated.as_ref().unwrap().win.chance >= chance / 100.0;
            least(all.iter().filter(wins).map(|report| report.battle.attackers[0].price)).unwrap()
        };
        let found = search(&scenario, json!({ "chance": chance }));
        let within_error = cheapest_above(chance - 3.0)..=cheapest_above(chance + 3.0);
        assert!(within_error.contains(&found.price.unwrap()), "{found:?}, {within_error:?}");
        assert!(!found.proven && found.confirmed.unwrap().chance >= chance / 100.0);
    }
}

#[test]
fn fewer_troops_can_win_where_all_of_them_lose() {
    // Mercenaries die so fast that they take the army past its limit.
    let scenario = json!({
        "calc": "army",
        "attackers": [{"retreat": 40, "stacks": [stack("airborne", 4, 30_000), stack("mercenary", 1, 30_000)]}],
        "defenders": [{"stacks": [stack("warrior", 4, 20_000)]}],
    });
    assert_eq!(report(&scenario).battle.winner, Winner::Defender);
    let found = search(&scenario, json!({}));
    assert_eq!(send(&scenario, &found.counts.unwrap()).battle.winner, Winner::Attacker);
    assert!(!found.proven);
}

#[test]
fn it_may_take_what_is_available_beyond_the_count() {
    let scenario = |available: u32| {
        let own = json!({"count": 1, "available": available, "attack_min": 1, "health": 1});
        json!({
            "calc": "army", "rolls": "mean",
            "attackers": [{"stacks": [own]}],
            "defenders": [{"stacks": [{"count": 1000, "health": 1}]}],
        })
    };
    let [enough, too_few] = [500, 49].map(|available| search(&scenario(available), json!({})));
    assert_eq!((enough.counts, enough.proven), (Some(vec![50]), true));
    assert_eq!((too_few.counts, too_few.proven), (None, true));
}

#[test]
fn a_large_search_keeps_its_promise_on_other_seeds_in_short_steps() {
    let mut scenario = starter();
    for i in 0..5 {
        scenario["attackers"][0]["stacks"][i]["available"] = 5000.into();
    }
    let mut job = start(&scenario).unwrap();
    let steps =
        std::iter::from_fn(|| (job.step().unwrap() == Status::Working).then_some(())).count();
    assert!((20..400).contains(&steps), "{steps} steps");

    scenario["simulations"] = 40_000.into();
    for (by, chance) in [("army", 50.0), ("army", 95.0), ("army", 100.0), ("losses", 95.0)] {
        let found = search(&scenario, json!({"by": by, "chance": chance}));
        let win = send(&scenario, &found.counts.unwrap()).simulated.unwrap().win.chance;
        assert!(win > chance / 100.0 - 0.01, "{win} for {chance}");
        assert!(by == "losses" || win < chance / 100.0 + 0.04, "{win} is wasteful for {chance}");
    }
}

/// With too many armies to try them all, the search must still come close to the best of a fine grid.
#[test]
fn exploring_is_no_worse_than_a_grid() {
    let own = [stack("warrior", 3, 4000), stack("archer", 3, 4000), stack("carrier", 3, 4000)];
    let garrison = [stack("cavalry", 3, 700), stack("airborne", 3, 400), stack("archer", 2, 300)];
    let scenario = json!({
        "calc": "army", "attackers": [{"stacks": own}], "defenders": [{"stacks": garrison}],
        "fortifications": [3], "towers": [3], "rolls": "mean",
    });
    let steps = || (0..=4000).step_by(200);
    let grid = steps().flat_map(|a| steps().flat_map(move |b| steps().map(move |c| [a, b, c])));
    let battles = grid.map(|counts| send(&scenario, &counts).battle);
    let winners: Vec<_> = battles.filter(|battle| battle.winner == Winner::Attacker).collect();
    let best = |price: fn(&ArmyOutcome) -> f64| {
        least(winners.iter().map(|battle| price(&battle.attackers[0]))).unwrap()
    };
    assert!(search(&scenario, json!({})).price.unwrap() <= best(|army| army.price));
    let by_losses = search(&scenario, json!({"by": "losses"}));
    assert!(by_losses.losses_price.unwrap() <= best(|army| army.losses_price));
}
