//! A scenario's own records, and keys over a class or a monster.

use oddsmith_dnd5e::fighter::{spell_ids, trait_ids};
use serde_json::{Value, json};

use crate::{
    common::{number, solve, with},
    dummy, fight,
};

#[test]
fn a_record_is_played() {
    let thorns =
        json!({"trigger": "hit_by", "if": ["melee"], "effects": [{"damage": "3 piercing"}]});
    let a = json!([{"hp": 100, "attacks": [{"to_hit": 100, "damage": "10 force"}]}]);
    let report = fight(a, json!([{"hp": 40, "abilities": [thorns]}]), json!({"simulations": 100}));
    assert_eq!(number(&report, "members.b.0.damage_dealt"), 12.0);
}

#[test]
fn a_faulty_record_is_refused_at_its_field() {
    for (record, field) in [
        (json!({"trigger": "sometimes"}), "trigger"),
        (json!({"effects": [{"damage": "lots"}]}), "effects.0.damage"),
        (json!({"spell": "fire-ball"}), "spell"),
        (json!({"like": "nothing"}), "like"),
        (json!({"cost": {"recharge": 9}}), "cost.recharge"),
        (json!({"modifiers": ["evasion"]}), "modifiers"),
    ] {
        let refusal =
            solve(&json!({"calc": "encounter", "a": [{"abilities": [record]}]})).unwrap_err();
        assert_eq!(refusal.field, format!("a.0.abilities.0.{field}"));
    }
}

#[test]
fn records_that_set_each_other_off_come_to_an_end() {
    let echo = json!({"trigger": "damaged", "targets": {"who": "other"}, "times": 50, "effects": [{"damage": "1"}, {"self": [{"heal": "5"}]}]});
    let side = json!([{"hp": 10_000, "attacks": [{"damage": "1"}], "abilities": [echo]}]);
    assert_eq!(fight(side.clone(), side, json!({"simulations": 1}))["simulated"]["runs"], 1);
}

#[test]
fn the_library_is_sound_in_both_editions() {
    for edition in ["2014", "2024"] {
        let casting =
            json!({"level": 20, "slots": vec![1; 9], "spells": spell_ids().collect::<Vec<_>>()});
        let caster = json!([{"hp": 200, "edition": edition, "spellcasting": casting, "traits": trait_ids().collect::<Vec<_>>()}]);
        assert_eq!(
            fight(caster.clone(), caster, json!({"simulations": 50}))["simulated"]["runs"],
            50
        );
    }
}

#[test]
fn a_spell_follows_its_casters_edition() {
    let dealt = |edition| {
        let casting = json!({"dc": 100, "innate": [{"spell": "flame-strike", "uses": 1}]});
        let report = fight(
            json!([{"edition": edition, "spellcasting": casting}]),
            json!([dummy(1000)]),
            json!({"simulations": 2000}),
        );
        number(&report, "members.a.0.damage_dealt").round()
    };
    assert_eq!(["2014", "2024"].map(dealt), [28.0, 35.0]);
}

#[test]
fn a_key_changes_only_what_it_names() {
    let (wizard, mage) = (json!({"class": "wizard", "level": 7}), json!({"monster": "mage"}));
    let answer = |a: &Value, b: &Value| {
        fight(json!([a]), json!([b]), json!({"simulations": 500}))["simulated"].clone()
    };
    let as_it_is = answer(&wizard, &mage);
    for own in [
        json!({"spellcasting": {"dc": 14}}),
        json!({"saves": {"int": 6}}),
        json!({"spellcasting": {}}),
    ] {
        assert_eq!(answer(&wizard, &with(&mage, own)), as_it_is);
    }
    assert_eq!(answer(&with(&wizard, json!({"spellcasting": {"level": 7}})), &mage), as_it_is);
}

#[test]
fn the_headline_says_when_a_strength_is_left_out() {
    let summary = |foe: Value| {
        let report = fight(
            json!([{"level": 1}]),
            json!([with(&foe, json!({"cr": "1"}))]),
            json!({"simulations": 1}),
        );
        crate::common::summary(&report)
    };
    assert_eq!(
        summary(json!({"not_counted": ["Doom"]}))[..2],
        ["encounter.headline.at_least", "encounter.rating_alone"]
    );
    assert_eq!(summary(json!({}))[1], "encounter.rating");
}

#[test]
fn healing_to_half_stops_there() {
    let mend = json!({"targets": {"who": "self"}, "effects": [{"heal_to_half": "90"}]});
    let keys = json!({"spent": 90, "hold_out": 1, "simulations": 1});
    let report = fight(json!([{"hp": 100, "abilities": [mend]}]), json!([dummy(9)]), keys);
    assert_eq!(report["members"]["a"][0]["hp_left"], 50.0);
}
