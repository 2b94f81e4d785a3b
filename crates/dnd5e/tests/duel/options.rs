//! Known answers for the optional rules, and what the answer says about its scenario.

use oddsmith_dnd5e::duel::{Figures, Report};
use serde_json::{Value, json};

use crate::{
    common::{assert_close, number, solve},
    report, with,
};

fn duel(a: Value, b: Value, keys: Value) -> Report {
    report(&with(&json!({"calc": "duel", "a": a, "b": b, "simulations": 0}), keys)).unwrap()
}

fn figures(fighter: Value, ac: i32) -> Figures {
    duel(fighter, json!({"hp": 50, "ac": ac}), json!({})).fighters.a
}

#[test]
fn a_lead_in_initiative_wins_the_first_turn_so_often() {
    // With a lead of 5, 105 of the 400 pairs of rolls lose and 15 tie.
    for (lead, want) in [(0, 0.5), (5, 287.5 / 400.0), (19, 399.5 / 400.0), (20, 1.0), (-20, 0.0)] {
        let report = duel(json!({"initiative": lead}), json!({}), json!({"first": "initiative"}));
        assert_close(report.a_first, want);
    }
}

#[test]
fn each_critical_rule_has_its_mean() {
    let fighter = json!({"attacks": [{"damage": "1d2+3", "crit_dice": "1d12"}]});
    // The better of two rolls of 2d2 is 2, 3 or 4 in 1, 8 and 7 sixteenths.
    for (rule, dice) in [
        ("twice", 3.0),
        ("doubled", 3.0),
        ("rerolled", 3.375),
        ("max_plus_roll", 3.5),
        ("maximised", 4.0),
    ] {
        let report = duel(fighter.clone(), json!({}), json!({"critical": rule}));
        assert_close(report.fighters.a.attacks[0].damage_on_crit, dice + 3.0 + 6.5);
    }
}

#[test]
fn savage_attacker_keeps_the_better_of_two_rolls() {
    let fighter = json!({"savage_attacker": true, "attacks": [{"damage": "1d12", "to_hit": 20}]});
    let report = duel(fighter, json!({"hp": 50}), json!({"critical": "maximised"}));
    assert_close(report.fighters.a.damage_per_turn, 0.9 * 1222.0 / 144.0 + 0.05 * 24.0);
}

#[test]
fn the_power_attack_pays_up_to_the_armour_class_of_the_known_formula() {
    // It pays below to_hit − damage / 2 + 16.
    for (to_hit, damage, want) in [(7, "2d6+4", 17), (9, "1d10+5", 19), (0, "100", 0), (7, "1", 30)]
    {
        let attack = json!({"to_hit": to_hit, "damage": damage, "power_attack": true});
        assert_eq!(figures(json!({"attacks": [attack]}), 15).power_attack_up_to, Some(want));
    }
    assert_eq!(figures(json!({"attacks": [{"damage": "1"}]}), 15).power_attack_up_to, None);
}

#[test]
fn sustained_damage_is_without_what_runs_out() {
    let spell = json!({"damage": "30", "dc": 100, "uses": 1});
    let breath = json!({"damage": "20", "dc": 100, "recharge": 5});
    let got = figures(json!({"attacks": [{"damage": "10"}], "actions": [spell, breath]}), 11);
    assert_close(got.damage_per_turn, 30.0);
    assert_close(got.damage_three_rounds, (30.0 + 20.0 + (20.0 + 2.0 * 5.0) / 3.0) / 3.0);
    assert_close(got.damage_sustained, 5.0);
}

#[test]
fn vex_settles_where_a_hit_is_as_likely_as_advantage() {
    // p = 0.75 p + 0.5 (1 − p)
    let got = figures(json!({"attacks": [{"damage": "3", "mastery": "vex"}]}), 11);
    assert_close(got.damage_sustained, 3.0 * 2.0 / 3.0);
}

#[test]
fn untyped_damage_is_pointed_out_where_its_type_would_matter() {
    for (monster, attack, noticed) in [
        ("skeleton", json!({"damage": "2d6+4"}), true),
        ("skeleton", json!({"damage": "2d6+4 slashing"}), false),
        ("werewolf-hybrid", json!({"damage": "2d6+4", "silvered": true}), false),
    ] {
        let lines =
            duel(json!({"attacks": [attack]}), json!({"monster": monster}), json!({})).summary();
        assert_eq!(
            lines.iter().any(|line| line.code == "duel.notice.untyped"),
            noticed,
            "{monster}"
        );
    }
}

#[test]
fn a_key_without_effect_is_named() {
    for (fighter, want) in [
        (json!({"monster": "ogre", "ability": 3}), json!(["a.ability"])),
        (json!({"ability": 3, "attacks": [{"damage": "1"}]}), json!([])),
        (json!({"first_hit": "1d6", "level": 3}), json!(["a.first_hit"])),
        (json!({"attacks": [{"mastery": "push"}]}), json!(["a.mastery"])),
    ] {
        let notices = duel(fighter, json!({}), json!({})).notices;
        assert_eq!(
            notices.iter().map(|notice| notice.args["field"].clone()).collect::<Value>(),
            want
        );
    }
}

#[test]
fn what_a_duel_cannot_take_is_refused_at_its_field() {
    for (fighter, field) in [
        (json!({"hp": null}), "a.hp"),
        (json!({"monster": "ogre", "ac": null}), "a.ac"),
        (json!({"count": 2}), "a.count"),
        (json!({"class": "monk", "level": 21}), "a.level"),
        (json!({"class": "monk", "monster": "ogre"}), "a.class"),
    ] {
        assert_eq!(report(&json!({"calc": "duel", "a": fighter})).unwrap_err().field, field);
    }
}

#[test]
fn no_chance_is_above_one() {
    for dice in 1..40 {
        let spell = json!({"actions": [{"damage": format!("{dice}d6+2 fire + 1d4 cold")}]});
        let exact = duel(spell, json!({"hp": 1}), json!({})).exact;
        assert!(exact.rounds_pmf[0] <= 1.0 && exact.rounds_by_winner.a[0] <= 1.0);
    }
}

#[test]
fn a_point_of_a_curve_is_the_figure_of_its_scenario_alone() {
    let exact = json!({"monster": "knight", "attacks": [{"to_hit": 5, "damage": "2d6+3"}]});
    for a in [exact, json!({"class": "paladin", "level": 3})] {
        let scenario =
            json!({"calc": "duel", "a": a, "b": {"monster": "ogre"}, "simulations": 300});
        for watch in ["exact.win_a", "simulated.win_a", "fighters.a.damage_three_rounds"] {
            let vary = json!({"field": "b.ac", "from": 15, "to": 15, "watch": watch});
            let varied = solve(&with(&scenario, json!({"vary": vary}))).unwrap();
            let alone = with(&scenario, json!({"b": {"monster": "ogre", "ac": 15}}));
            let want = number(&solve(&alone).unwrap(), watch);
            assert_eq!(number(&varied, "vary.points.0.figure"), want, "{watch}");
        }
    }
}
