//! Spells, and a caster's choice among them.

use oddsmith_dnd5e::fighter::spell_ids;
use serde_json::{Value, json};

use crate::{
    assert_chance,
    common::{number, with},
    dummy, fight, lines, replay, sure,
};

fn caster(slots: &[u8], spells: &[&str]) -> Value {
    let casting =
        json!({"dc": 15, "to_hit": 7, "modifier": 4, "level": 5, "slots": slots, "spells": spells});
    json!({"hp": 30, "ac": 11, "spellcasting": casting})
}

fn orcs(count: u32, hp: u32) -> Value {
    json!([{"count": count, "hp": hp, "attacks": [{"damage": "1d4"}]}])
}

/// The spells that are cast with slots, in order, each with its level.
fn cast(events: &[Value]) -> Vec<String> {
    let texts = events.iter().map(|event| &event["text"]);
    let casts = texts.filter(|text| text["code"].as_str().unwrap().starts_with("combat.casts"));
    let spell =
        |args: &Value| format!("{} {}", args["what"]["code"].as_str().unwrap(), args["level"]);
    casts.map(|text| spell(&text["args"]).replace("combat.spell.", "")).collect()
}

#[test]
fn every_spell_is_cast_in_some_fight() {
    let brutes = json!([{"count": 4, "hp": 60, "attacks": [{"to_hit": 2, "damage": "3d8"}]}]);
    let others = [
        "mage",
        "ghoul",
        "adult-red-dragon",
        "knight",
        "priest",
        "vampire-vampire",
        "succubus-incubus",
    ];
    let scenes: Vec<_> =
        [brutes].into_iter().chain(others.map(|id| json!([{"monster": id, "count": 2}]))).collect();
    let is_cast = |spell: &str, edition: &str, foes: &Value, attacks: &Value| {
        let mut me = with(
            &caster(&[], &[]),
            json!({"hp": 200, "edition": edition, "blindsight": true, "attacks": attacks}),
        );
        me["spellcasting"] =
            with(&me["spellcasting"], json!({"dc": 30, "innate": [{"spell": spell, "uses": 3}]}));
        let ally = json!({"hp": 60, "saves": {"wis": -9}, "death_saves": true, "attacks": [{"count": 3, "damage": "2d12"}]});
        let keys = json!({"simulations": 1, "replay": true, "tactics": "ruthless", "targets": {"b": "random"}});
        let replays = fight(json!([me, ally]), foes.clone(), keys)["replays"].to_string();
        replays.contains(&format!("combat.spell.{spell}\""))
    };
    let is_idle = |spell: &&str| {
        let ways = [
            ("2014", json!([])),
            ("2024", json!([{"damage": "1"}])),
            ("2024", json!([{"damage": "6d10"}])),
        ];
        !scenes.iter().any(|foes| {
            ways.iter().any(|(edition, attacks)| is_cast(spell, edition, foes, attacks))
        })
    };
    assert_eq!(spell_ids().filter(is_idle).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_fireball_is_for_a_crowd_and_a_cantrip_for_a_straggler() {
    let wizard = || json!([caster(&[4, 3, 2], &["fire-bolt", "magic-missile", "fireball"])]);
    assert_eq!(cast(&replay(wizard(), orcs(4, 15), json!({})))[0], "fireball 3");
    assert_eq!(cast(&replay(wizard(), orcs(1, 3), json!({}))), [""; 0]);
    let fiery = json!([with(&orcs(4, 15)[0], json!({"immunities": ["fire"]}))]);
    assert!(
        cast(&replay(wizard(), fiery, json!({}))).iter().all(|spell| spell.starts_with("magic"))
    );
}

#[test]
fn a_spell_deals_its_dice_and_grows_with_its_slot() {
    for (slots, mean) in [(&[0, 0, 1][..], 28.0), (&[0, 0, 0, 0, 1], 35.0)] {
        let foe = json!([{"hp": 99, "saves": {"dex": -99}, "actions": [sure("99")]}]);
        let report = fight(json!([caster(slots, &["fireball"])]), foe, json!({}));
        assert!((number(&report, "members.a.0.damage_dealt") - mean).abs() < 0.2);
    }
}

#[test]
fn shield_turns_only_the_hits_that_it_can() {
    let report = fight(
        json!([with(&caster(&[1], &["shield"]), json!({"hp": 1, "actions": [sure("99")]}))]),
        json!([{"attacks": [{"damage": "1"}]}]),
        json!({"first": "b"}),
    );
    assert_chance(&report, "simulated.win_b", 0.25);
    assert_chance(&report, "members.a.0.slots_left", 0.75);
}

#[test]
fn bless_adds_a_d4() {
    let ally = json!({"hp": 1, "attacks": [{"damage": "1"}], "actions": [{"damage": "0"}]});
    let strong = json!({"hp": 1, "attacks": [{"damage": "50"}]});
    let foes = json!([{"hp": 1, "ac": 11}, {"hp": 999, "actions": [with(&sure("99"), json!({"targets": 3}))]}]);
    let report = fight(
        json!([caster(&[1], &["bless"]), ally, strong]),
        foes,
        json!({"targets": {"a": "first"}}),
    );
    assert_chance(&report, "members.a.1.damage_dealt", 0.5 + 2.5 / 20.0);
}

#[test]
fn hold_person_takes_humanoids_and_ends_with_concentration() {
    let party = |hp: u32| {
        let mut cleric =
            with(&caster(&[0, 1], &["hold-person"]), json!({"hp": hp, "saves": {"con": -99}}));
        cleric["spellcasting"]["dc"] = 99.into();
        json!([cleric, {"hp": 999, "attacks": [{"damage": "20", "miss_damage": "20"}]}])
    };
    let boss =
        |kind: &str| json!({"hp": 180, "creature_type": kind, "attacks": [{"damage": "30"}]});
    assert_eq!(cast(&replay(party(30), json!([boss("giant")]), json!({}))), [""; 0]);
    let alone = fight(party(30), json!([boss("humanoid")]), json!({"simulations": 50}));
    assert_eq!(alone["members"]["b"][0]["damage_dealt"], 0.0);
    let helped = json!([boss("humanoid"), {"hp": 50, "actions": [sure("1")]}]);
    let events = replay(party(30), helped, json!({}));
    assert_eq!(lines(&events, "combat.loses_concentration").len(), 1);
    assert_eq!(lines(&events, "combat.recovers")[0]["condition"], "paralyzed");
}

#[test]
fn a_bonus_action_spell_leaves_only_a_cantrip() {
    let cleric = caster(&[4], &["healing-word", "guiding-bolt", "sacred-flame"]);
    let foe = json!([{"hp": 99, "actions": [with(&sure("10"), json!({"uses": 1, "targets": 2}))]}]);
    let events =
        replay(json!([cleric, {"hp": 10, "death_saves": true}]), foe, json!({"first": "b"}));
    let first_round: Vec<Value> = events.into_iter().filter(|event| event["round"] == 1).collect();
    assert_eq!(cast(&first_round), ["healing-word 1"]);
    assert!(json!(first_round).to_string().contains("sacred-flame"));
}

#[test]
fn a_healer_keeps_its_last_slot_for_an_ally() {
    let party = json!([caster(&[3], &["healing-word", "guiding-bolt", "sacred-flame"]), dummy(9)]);
    assert_eq!(cast(&replay(party, json!([dummy(150)]), json!({}))), ["guiding-bolt 1"; 2]);
}
