//! Fights that regeneration draws out, against the closed form of a walk on the wounds.

use serde_json::{Value, json};

use crate::{
    common::{assert_close, is_close},
    report, with,
};

/// It deals 2 on a hit and heals 1 a turn, so its foe's wounds go one up or one down each round.
fn walker(hp: i32, ac: i32) -> Value {
    json!({"hp": hp, "ac": ac, "regeneration": {"hp": 1}, "attacks": [{"damage": "2"}]})
}

/// The mean number of attacks, each of which hits with the chance `hit`, that drop a walker.
fn attacks_to_drop(hp: i32, hit: f64) -> f64 {
    // A step up takes one attack, and after a miss the climb back from the step below too.
    let steps = (1..hp).scan(0.0, |step, _| {
        *step = (1.0 + (1.0 - hit) * *step) / hit;
        Some(*step)
    });
    steps.sum()
}

fn duel(a: Value, b: Value) -> Value {
    json!({"calc": "duel", "a": a, "b": b, "first": "a"})
}

#[test]
fn a_lone_attacker_wins_in_the_mean_time_of_the_walk() {
    // The first is short enough to list, and the last takes 10¹²⁶ rounds.
    for (hp, ac, hit) in [(6, 16, 0.25), (12, 16, 0.25), (40, 13, 0.4), (100, 20, 0.05)] {
        let target = with(&walker(hp, ac), json!({"attacks": []}));
        let scenario = with(&duel(walker(1, 10), target), json!({"simulations": 0}));
        let exact = report(&scenario).unwrap().exact;
        assert_eq!((exact.win_a, exact.unlisted > 0.0), (1.0, hp > 6));
        assert_close(exact.rounds_mean.unwrap(), attacks_to_drop(hp, hit));
        assert_close(exact.rounds_pmf.iter().sum::<f64>() + exact.unlisted, 1.0);
    }
}

#[test]
fn of_two_rare_events_each_comes_first_by_its_rate() {
    let scenario = with(&duel(walker(30, 16), walker(24, 17)), json!({"insights": true}));
    let report = report(&scenario).unwrap();
    let [a, b] = [attacks_to_drop(24, 0.2), attacks_to_drop(30, 0.25)].map(f64::recip);
    assert_close(report.exact.win_a, a / (a + b));
    assert_close(report.exact.rounds_mean.unwrap(), 1.0 / (a + b));

    assert_eq!(report.simulated, None);
    let codes: Vec<_> = report.summary().into_iter().map(|line| line.code).collect();
    assert_eq!(codes, ["duel.headline.ages", "duel.deadlock"]);
    // A has just healed, so its wounds are a geometric count with the odds of a hit, 1 to 3.
    let left = report.insights.unwrap().a.hp_left_mean.unwrap();
    assert!(is_close(left, 30.0 - 0.5, 1e-9), "{left}");
}

#[test]
fn a_win_too_rare_for_floating_point_counts_as_endless() {
    let [wight, mist] = ["wight", "vampire-mist"].map(|id| json!({ "monster": id }));
    for scenario in
        [duel(walker(400, 20), walker(400, 20)), with(&duel(wight, mist), json!({"play": "plain"}))]
    {
        let report = report(&scenario).unwrap();
        assert_close(report.exact.endless, 1.0);
        assert!(
            json!(report.summary()[0]).to_string().contains("duel.headline.as_good_as_endless")
        );
    }
}
