//! Each condition, against the chances that its effects give.

use serde_json::{Value, json};

use crate::{
    assert_chance,
    common::{number, with},
    dummy, fight, lines, replay, sure,
};

/// An even chance, and the same with advantage and with disadvantage.
const EVEN: f64 = 0.5;
const HELPED: f64 = 0.75;
const HINDERED: f64 = 0.25;

/// A creature that, as a bonus action, puts its foe in the condition for the whole fight.
fn imposing(condition: &str) -> Value {
    let action = json!({"condition": condition, "automatic": true, "until": "end", "takes": "bonus", "uses": 1});
    json!({"hp": 1, "ac": 11, "actions": [action]})
}

/// A fight that a bystander ends after one round, unless the foe has dropped by then.
fn one_round(me: Value, foe: Value) -> Value {
    let bystander = json!({"hp": 99, "actions": [sure("1000")]});
    fight(json!([me]), json!([foe, bystander]), json!({"targets": {"a": "first"}}))
}

/// Checks the chances that attacks on a creature in the condition hit, in melee and from afar,
/// that a melee attack is critical, and that the creature fails a Dexterity save.
#[track_caller]
fn assert_exposure(condition: &str, [melee, ranged, critical, fails]: [f64; 4]) {
    let attacked = |attack: Value, hp: u32| {
        one_round(
            with(&imposing(condition), json!({"attacks": [attack]})),
            json!({"hp": hp, "ac": 11}),
        )
    };
    let dropped = "members.b.0.dropped";
    assert_chance(&attacked(json!({"damage": "1"}), 1), dropped, melee);
    assert_chance(&attacked(json!({"damage": "1", "ranged": true}), 1), dropped, ranged);
    assert_chance(&attacked(json!({"damage": "1d1"}), 2), dropped, critical);
    let mut blaster = imposing(condition);
    let blast = json!({"damage": "1", "save": "dex", "dc": 11, "on_save": "none"});
    blaster["actions"].as_array_mut().unwrap().push(blast);
    assert_chance(&one_round(blaster, dummy(1)), dropped, fails);
}

/// Checks the chance that a creature in the condition hits on its next turn.
#[track_caller]
fn assert_hits(condition: &str, chance: f64) {
    let mut me = imposing(condition);
    me["hp"] = 1_001.into();
    let foe = json!({"attacks": [{"damage": "1"}]});
    let bystander = json!({"actions": [with(&sure("1000"), json!({"uses": 1}))]});
    me["actions"].as_array_mut().unwrap().push(with(&sure("5"), json!({"targets": 2})));
    assert_chance(
        &fight(json!([me]), json!([foe, bystander]), json!({"targets": {"a": "first"}})),
        "simulated.win_b",
        chance,
    );
}

const CRITICAL: f64 = 0.05;
const CRITICAL_HELPED: f64 = 1.0 - 0.95 * 0.95;

#[test]
fn prone() {
    assert_exposure("prone", [HELPED, HINDERED, CRITICAL_HELPED, EVEN]);
    // It stands up first.
    assert_hits("prone", EVEN);
}

#[test]
fn poisoned() {
    assert_exposure("poisoned", [EVEN, EVEN, CRITICAL, EVEN]);
    assert_hits("poisoned", HINDERED);
}

#[test]
fn frightened() {
    assert_exposure("frightened", [EVEN, EVEN, CRITICAL, EVEN]);
    assert_hits("frightened", HINDERED);
}

#[test]
fn blinded() {
    assert_exposure("blinded", [HELPED, HELPED, CRITICAL_HELPED, EVEN]);
    assert_hits("blinded", HINDERED);
}

#[test]
fn restrained() {
    assert_exposure("restrained", [HELPED, HELPED, CRITICAL_HELPED, HELPED]);
    assert_hits("restrained", HINDERED);
}

#[test]
fn incapacitated() {
    assert_exposure("incapacitated", [EVEN, EVEN, CRITICAL, EVEN]);
    assert_hits("incapacitated", 0.0);
}

#[test]
fn stunned() {
    assert_exposure("stunned", [HELPED, HELPED, CRITICAL_HELPED, 1.0]);
    assert_hits("stunned", 0.0);
}

#[test]
fn paralyzed() {
    assert_exposure("paralyzed", [HELPED, HELPED, HELPED, 1.0]);
    assert_hits("paralyzed", 0.0);
}

#[test]
fn unconscious() {
    // It lies prone too, which cancels the advantage from afar.
    assert_exposure("unconscious", [HELPED, EVEN, HELPED, 1.0]);
    assert_hits("unconscious", 0.0);
}

#[test]
fn a_condition_lasts_until_a_save_a_number_of_rounds_or_the_end() {
    let freed = |until: Value, immunities: Value| {
        let mut me = imposing("stunned");
        me["actions"][0] =
            with(&me["actions"][0], json!({"until": until, "save": "con", "dc": 16}));
        let foe = json!({"actions": [sure("1")], "condition_immunities": immunities});
        fight(json!([me]), json!([foe]), json!({"simulations": 2_000}))
    };
    assert_eq!(freed(json!(3), json!([]))["simulated"]["rounds_mean"], 4.0);
    assert_eq!(freed(json!("end"), json!([]))["simulated"]["endless"], 1.0);
    assert_eq!(freed(json!("end"), json!(["stunned"]))["simulated"]["rounds_mean"], 1.0);
    let by_save = freed(json!("save"), json!([]));
    assert_eq!(number(&by_save, "simulated.rounds_pmf.0"), 0.0);
    assert_chance(&by_save, "simulated.rounds_pmf.1", 0.25);
}

#[test]
fn legendary_resistance_turns_a_condition_away() {
    let hold = json!({"condition": "paralyzed", "save": "wis", "dc": 99, "until": "end"});
    let events = replay(
        json!([{"hp": 9, "actions": [hold]}]),
        json!([{"legendary_resistance": 2, "actions": [sure("1")]}]),
        json!({}),
    );
    assert_eq!(lines(&events, "combat.resists").len(), 2);
    assert_eq!(lines(&events, "combat.automatic").len(), 2);
}
