//! The plain rules, ranks, surprise, the report and its limits.

use oddsmith_core::{Calculator, Status};
use oddsmith_dnd5e::encounter::Scenario;
use serde_json::{Value, json};

use crate::{
    assert_chance,
    common::{self, check_cases, number, with},
    dummy, fight, lines, replay, sure,
};

#[test]
fn the_answers_of_an_independent_model() {
    check_cases(include_str!("../cases/encounter.jsonl"));
}

/// One hit point, and an action that drops as much.
fn duellist() -> Value {
    json!({"hp": 1, "actions": [sure("1")]})
}

#[test]
fn initiative_is_rolled_with_each_bonus_and_ties_fall_at_random() {
    let quick = with(&duellist(), json!({"initiative": 5}));
    let report = fight(json!([quick]), json!([duellist()]), json!({"first": "initiative"}));
    // Of 400 pairs of d20, 280 are won and 15 are tied.
    assert_chance(&report, "simulated.win_a", 287.5 / 400.0);
}

#[test]
fn surprise_costs_a_turn_in_2014_and_initiative_in_2024() {
    let surprised = |rule: &str| {
        let keys = json!({"first": "initiative", "surprised": "a", "surprise_rule": rule});
        fight(json!([duellist()]), json!([duellist()]), keys)
    };
    assert_chance(&surprised("2014"), "simulated.win_a", 0.0);
    // The lower of two d20 averages 7.175, and beats or ties a third in proportion.
    assert_chance(&surprised("2024"), "simulated.win_a", (7.175 - 0.5) / 20.0);
}

/// The share of one attacker's blows that each of three foes takes, before a last foe drops it.
fn struck(attack: Value, foes: [Value; 3], targeting: &str) -> [f64; 3] {
    let attack = with(&attack, json!({"damage": "1", "miss_damage": "1"}));
    let [first, second, third] = foes;
    let foes = json!([first, second, with(&third, json!({"actions": [sure("1")]}))]);
    let keys = json!({"targets": {"a": targeting}});
    let report = fight(json!([{"hp": 1, "attacks": [attack]}]), foes, keys);
    [0, 1, 2].map(|foe| {
        (number(&report, &format!("members.b.{foe}.damage_taken")) * 10.0).round() / 10.0
    })
}

#[test]
fn targets_are_the_first_the_weakest_or_any() {
    let foes = || [dummy(9), dummy(5), dummy(6)];
    assert_eq!(struck(json!({}), foes(), "first"), [1.0, 0.0, 0.0]);
    assert_eq!(struck(json!({}), foes(), "weakest"), [0.0, 1.0, 0.0]);
    assert_eq!(struck(json!({}), foes(), "random"), [0.3, 0.3, 0.3]);
    assert_eq!(struck(json!({"count": 7}), foes(), "weakest"), [0.0, 5.0, 2.0]);
    // Of equals, the one that does harm.
    assert_eq!(struck(json!({}), [dummy(9), dummy(5), dummy(5)], "weakest"), [0.0, 0.0, 1.0]);
}

#[test]
fn melee_reaches_the_back_only_once_the_front_has_dropped() {
    let foes = || [json!({"hp": 2, "rank": "back"}), dummy(3), json!({"hp": 9, "rank": "back"})];
    for targeting in ["first", "weakest", "random"] {
        assert_eq!(struck(json!({"count": 3}), foes(), targeting), [0.0, 3.0, 0.0]);
    }
    assert_eq!(struck(json!({"count": 4}), foes(), "first"), [1.0, 3.0, 0.0]);
    assert_eq!(struck(json!({"ranged": true}), foes(), "weakest"), [1.0, 0.0, 0.0]);
    assert_eq!(struck(json!({"ranged": true}), foes(), "random"), [0.3, 0.3, 0.3]);
}

#[test]
fn an_area_rolls_once_and_falls_on_the_first_who_stand() {
    let blast = with(&sure("3d20"), json!({"targets": 2}));
    let keys = json!({"targets": {"a": "first"}});
    let events = replay(json!([{"actions": [blast]}]), json!([{"hp": 100, "count": 3}]), keys);
    let [first, second, ..] = lines(&events, "combat.automatic")[..] else { panic!("no blast") };
    assert_eq!(first["harm"], second["harm"]);
    assert_eq!([first, second].map(|line| &line["foe"]["args"]["number"]), [1, 2]);
}

#[test]
fn otherwise_it_falls_at_random_and_on_the_front_twice_as_often() {
    let foes = json!([dummy(1), {"hp": 1, "rank": "back"}, {"hp": 1, "rank": "back"}]);
    let report = fight(json!([{"actions": [sure("1")]}]), foes, json!({"hold_out": 1}));
    for (foe, chance) in [0.5, 0.25, 0.25].into_iter().enumerate() {
        assert_chance(&report, &format!("members.b.{foe}.dropped"), chance);
    }
}

#[test]
fn a_fight_past_a_hundred_rounds_is_endless() {
    let lasting = |hp| fight(json!([duellist()]), json!([dummy(hp)]), json!({"simulations": 10}));
    assert_eq!(lasting(100)["simulated"]["rounds_mean"], 100.0);
    assert_eq!(lasting(101)["simulated"]["endless"], 1.0);
    assert_eq!(lasting(101)["simulated"]["rounds_mean"], Value::Null);
    assert_eq!(common::solve(&json!({"calc": "encounter"})).unwrap()["simulated"]["endless"], 1.0);
}

#[test]
fn the_difficulty_as_played_follows_what_befalls_the_party() {
    let played = |damage: &str| {
        let blow = with(&sure(damage), json!({"targets": 2}));
        let document = json!({
            "calc": "encounter", "first": "b", "simulations": 100,
            "a": [{"hp": 10, "death_saves": true}, {"hp": 50, "actions": [sure("10")]}], "b": [{"actions": [blow]}],
        });
        let report = common::start(&document).unwrap().finish().unwrap();
        <&str>::from(report.simulated.difficulty())
    };
    assert_eq!(["9", "10", "20", "50"].map(played), ["low", "moderate", "high", "above_high"]);
}

#[test]
fn a_refusal_names_its_field() {
    let on_hit = |keys| json!({"a": [{"attacks": [{"on_hit": keys}]}]});
    for (keys, field) in [
        (json!({"a": []}), "a"),
        (json!({"b": [{"count": 0}]}), "b"),
        (json!({"b": [{"count": 150}, {"count": 51}]}), "b.1.count"),
        (json!({"b": [{"monster": "gobin"}]}), "b.0.monster"),
        (json!({"b": [{"cr": "1/3"}]}), "b.0.cr"),
        (json!({"then": [{"b": [{"hp": 0}]}]}), "then.0.b.0.hp"),
        (json!({"then": vec![json!({"b": [{}]}); 8]}), "then"),
        (json!({"targets": {"a": "strongest"}}), "targets.a"),
        (json!({"simulations": 100_000_001}), "simulations"),
        (json!({"spent": 101}), "spent"),
        (json!({"hold_out": 0}), "hold_out"),
        (json!({"within": 0}), "within"),
        (json!({"then": [{"b": [{}], "flee_at": 0}]}), "then.0.flee_at"),
        (json!({"a": [{"arrives": 2}]}), "a.0.arrives"),
        (json!({"a": [{"spellcasting": {"spells": ["wish"]}}]}), "a.0.spellcasting.spells.0"),
        (on_hit(json!({"condition": "sad"})), "a.0.attacks.0.on_hit.condition"),
        (on_hit(json!({"until": "dawn"})), "a.0.attacks.0.on_hit.until"),
        (on_hit(json!({"until": 0})), "a.0.attacks.0.on_hit.until"),
    ] {
        let refusal = common::solve(&with(&json!({"calc": "encounter"}), keys)).unwrap_err();
        assert_eq!(refusal.field, field);
    }
}

#[test]
fn the_report_is_the_same_however_the_work_is_shared() {
    let document = json!({
        "calc": "encounter", "simulations": 20_000,
        "a": [{"class": "cleric", "level": 3, "count": 3}], "b": [{"monster": "orc", "count": 6}],
    });
    let scenario = Scenario::read(&document).unwrap();
    let mut job = common::start(&document).unwrap();
    assert_eq!(job.step(), Ok(Status::Working));
    let shares = job.delegate(2);
    assert_eq!(shares.len(), 2);
    for share in shares {
        share.play(&scenario, &common::DATA).unwrap().for_each(|tally| job.absorb(&tally));
    }
    assert_eq!(json!(job.finish().unwrap()), common::solve(&document).unwrap());
}

#[test]
fn the_replays_run_from_a_bad_fight_to_a_good_one() {
    let side = json!([{"monster": "orc", "count": 3}]);
    let keys = json!({"first": "initiative", "replay": true, "simulations": 1});
    let replays = &fight(side.clone(), side, keys)["replays"];
    assert_eq!([&replays["good"]["winner"], &replays["bad"]["winner"]], ["a", "b"]);
}
