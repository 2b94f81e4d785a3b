//! The exact solver against the brute-force twin.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{
    common::{assert_close, seeded},
    fighters::{duels, plain, seasoned, stalling},
    report,
    twin::{self, Rules},
};

fn agrees_with_the_twin(scenario: &Value) {
    let walk = twin::walk(scenario);
    let report = match report(scenario) {
        Ok(report) => report,
        Err(refusal) => return assert!(walk.undecided > 1e-3, "a short fight got {refusal:?}"),
    };
    let exact = &report.exact;
    let by_round = [&exact.rounds_by_winner.a, &exact.rounds_by_winner.b];
    for (got, want) in by_round.into_iter().zip(&walk.wins) {
        let listed = if exact.unlisted > 0.0 { got.len() } else { want.len() };
        for (round, want) in want.iter().enumerate().take(listed) {
            let got = got.get(round).unwrap_or(&0.0);
            assert!((got - want).abs() < 1e-12, "round {}: {got} is not {want}", round + 1);
        }
    }
    let [win_a, win_b] = [0, 1].map(|side| walk.wins[side].iter().sum::<f64>());
    for (got, want) in [(exact.win_a, win_a), (exact.win_b, win_b), (exact.endless, walk.endless)] {
        assert!((got - want).abs() < walk.undecided + 1e-11, "{got} is not {want}");
    }
    assert!((exact.win_a > 0.0 || win_a < 1e-14) && (exact.win_b > 0.0 || win_b < 1e-14));
    if walk.undecided < 1e-14 && walk.endless == 0.0 {
        let ends = walk.wins.iter().flat_map(|wins| (1..).zip(wins));
        assert_close(exact.rounds_mean.unwrap(), ends.map(|(n, p)| f64::from(n) * p).sum());
    }
    assert!(walk.endless < 1e-12 || exact.rounds_mean.is_none());
    for (side, figures) in [&report.fighters.a, &report.fighters.b].into_iter().enumerate() {
        assert_close(figures.damage_per_turn, twin::mean(&Rules::new(scenario).first_turn(side)));
        let three_turns = Rules::new(scenario).turn_means(side, 3);
        assert_close(figures.damage_three_rounds, three_turns.iter().sum::<f64>() / 3.0);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn under_the_core_rules(scenario in duels(plain())) {
        agrees_with_the_twin(&scenario);
    }

    #[test]
    fn under_the_table_rules(scenario in duels(seasoned(8))) {
        agrees_with_the_twin(&scenario);
    }

    #[test]
    fn when_a_fight_may_never_end(scenario in duels(stalling())) {
        agrees_with_the_twin(&scenario);
    }
}

#[test]
fn a_regenerator_that_no_round_can_drop_is_safe_whoever_goes_first() {
    let fighter = json!({
        "hp": 15,
        "regeneration": {"hp": 10},
        "attacks": [{"damage": "8"}],
        "riders": [{"damage": "1", "uses": 2}],
    });
    for first in ["a", "b", "random"] {
        let scenario = json!({"calc": "duel", "a": fighter, "b": fighter, "first": first});
        let report = report(&scenario).unwrap();
        assert_close(report.exact.endless, 1.0);
        assert_eq!(report.simulated.unwrap().endless, 1.0);
    }
}

#[test]
fn a_first_hit_that_cancels_the_only_attack_makes_it_harmless() {
    let fighter = json!({"attacks": [{"damage": "1"}], "first_hit": "-1"});
    let report = report(&json!({"calc": "duel", "a": fighter, "b": fighter})).unwrap();
    assert_eq!(report.exact.endless, 1.0);
}

#[test]
fn only_a_win_that_the_dice_allow_has_a_chance() {
    let caster = json!({"hp": 1, "actions": [{"damage": "20d20", "uses": 2}]});
    for (hp, possible) in [(800, true), (801, false)] {
        let foe = json!({"hp": hp, "attacks": [{"damage": "1"}]});
        let exact = report(&json!({"calc": "duel", "a": caster, "b": foe})).unwrap().exact;
        assert_eq!((exact.win_a > 0.0, exact.win_b < 1.0), (possible, possible));
    }
}

#[test]
fn two_casters_who_run_dry_may_fight_for_ever() {
    // The spell drops a foe who fails a save of one in two. Only the first caster is sure to cast.
    let spell = json!({"damage": "10", "dc": 11, "on_save": "none", "uses": 1});
    let caster = json!({"hp": 10, "actions": [spell]});
    let exact =
        report(&json!({"calc": "duel", "a": caster, "b": caster, "first": "a"})).unwrap().exact;
    assert_eq!([exact.win_a, exact.win_b, exact.endless], [0.5, 0.25, 0.25]);
    assert_eq!(exact.rounds_mean, None);
}
