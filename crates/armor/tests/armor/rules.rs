//! The formula, the balance views and the refusals, on answers worked out apart from the engine.

use oddsmith_armor::{Report, Scenario};
use oddsmith_core::Calculator;
use serde_json::{Value, json};

use crate::common::{assert_close, check_cases, number, solve};

fn armor(mut scenario: Value) -> Value {
    scenario["calc"] = "armor".into();
    scenario
}

fn report(scenario: Value) -> Value {
    solve(&armor(scenario)).unwrap()
}

fn summary(scenario: Value) -> Vec<String> {
    let report: Report = serde_json::from_value(report(scenario)).unwrap();
    report.summary().into_iter().map(|line| line.code).collect()
}

fn helmet(name: &str, cut: f64, coverage: f64, weight: f64) -> Value {
    json!({"name": name, "slot": "head", "worn": false, "weight": weight,
           "resistance": {"cut": cut}, "coverage": {"head": coverage}})
}

#[test]
fn known_answers() {
    check_cases(include_str!("../cases/armor.jsonl"));
}

#[test]
fn the_name_alone_runs() {
    assert_eq!(report(json!({}))["expected_damage"], 0.0);
    assert_eq!(report(json!({"search": {}}))["outfits"][0]["pieces"], json!([]));
}

#[test]
fn the_starter_is_a_heavy_axe_on_a_jacket() {
    let starter = crate::common::starter();
    let report = solve(&starter).unwrap();
    assert_close(number(&report, "limbs.chest.damage.chop"), 40.0 / 1.1);
    assert_close(number(&report, "limbs.left_arm.damage.chop"), 40.0 / 1.05);
    assert_eq!(report["search"]["proven"], true);
    let written = serde_json::to_value(Scenario::read(&starter).unwrap()).unwrap();
    assert_eq!(solve(&written).unwrap(), report);
}

#[test]
fn the_working_lists_the_layers_that_cover_a_limb() {
    let report = report(json!({"weapon": {"cut": 30}, "vulnerability": {"head": {"cut": 1.25}},
        "pieces": [{"name": "hood", "resistance": {"cut": 3}, "coverage": {"head": 0.5}},
                   {"name": "boots", "resistance": {"cut": 9}, "coverage": {"left_leg": 1}},
                   {"name": "wire", "resistance": {"cut": 0.75}, "coverage": {"head": 1}}]}));
    let head = &report["limbs"]["head"];
    let layers = head["layers"].as_array().unwrap().iter();
    let layers: Vec<_> =
        layers.map(|layer| json!([layer["piece"], layer["adds"]["cut"]])).collect();
    assert_eq!(layers, [json!(["hood", 1.0]), json!(["wire", -0.25])]);
    assert_eq!(
        [&head["protection"]["cut"], &head["divisor"]["cut"], &head["total"]],
        [1.75, 1.5, 20.0]
    );
}

#[test]
fn a_divisor_of_zero_is_lethal_however_it_rounds() {
    for tenths in 1..10 {
        let (resistance, vulnerability) = (f64::from(tenths) / 10.0, f64::from(10 + tenths) / 10.0);
        let report = report(json!({"weapon": {"cut": 1},
            "vulnerability": {"head": {"cut": vulnerability}},
            "pieces": [{"resistance": {"cut": resistance}, "coverage": {"head": 1}}]}));
        assert_eq!(report["limbs"]["head"]["lethal"], true, "{resistance} − {vulnerability} + 1");
        assert_eq!(report["limbs"]["head"]["hits_to_disable"], 1);
    }
}

#[test]
fn a_weak_spot_counts_only_where_a_blow_can_meet_it() {
    let weak = json!({"head": {"cut": 2}});
    let other_type = report(json!({"weapon": {"cut": 0, "blunt": 7}, "vulnerability": weak}));
    assert_eq!(other_type["limbs"]["head"]["total"], 7.0);
    let unhit = json!({"weapon": {"cut": 6}, "vulnerability": weak, "hit_weights": {"head": 0}});
    assert_close(number(&report(unhit.clone()), "expected_damage"), 6.0);
    assert_eq!(summary(unhit)[..2], ["armor.headline.damage", "armor.summary.lethal_unhit"]);
}

#[test]
fn a_divisor_below_a_tenth_is_warned_of() {
    let warned = [1.9, 1.91, 2.0].map(|vulnerability| {
        let scenario =
            json!({"weapon": {"cut": 1}, "vulnerability": {"head": {"cut": vulnerability}}});
        summary(scenario).contains(&"armor.summary.fragile".to_owned())
    });
    assert_eq!(warned, [false, true, false]);
}

#[test]
fn every_weapon_is_tried_against_the_outfit() {
    let report = report(json!({"weapon": "knife", "limb_hp": {"head": 100, "chest": 101},
        "pieces": [{"resistance": {"cut": 3}, "coverage": {"head": 1, "chest": 1}}],
        "weapons": [{"name": "feather"}, {"name": "knife", "damage": {"cut": 100}}]}));
    assert_eq!(report["weapon"], "knife");
    let [feather, knife] = [0, 1].map(|row| &report["weapons"][row]);
    assert_eq!(feather["hits_to_disable"]["head"], Value::Null);
    assert_eq!(["head", "chest", "abdomen"].map(|limb| &knife["hits_to_disable"][limb]), [3, 4, 1]);
    assert_close(number(knife, "expected_damage"), (500.0 + 200.0 / 3.0) / 7.0);
}

#[test]
fn a_second_outfit_faces_the_same_blow() {
    let pieces =
        [helmet("cap", 2.0, 1.0, 0.1), json!({"name": "bag", "weight": 0.2, "inventory": 5})];
    let report =
        report(json!({"weapon": {"cut": 14}, "pieces": pieces, "compare": ["bag", "cap"]}));
    assert_close(number(&report, "expected_damage"), 14.0);
    assert_close(number(&report, "compared.expected_damage"), 13.0);
    assert_eq!(report["compared"]["weight"], 0.3);
}

#[test]
fn a_piece_is_outclassed_by_what_it_adds_and_only_within_its_slot() {
    let mut roomy = helmet("roomy", 1.1, 1.0, 9.0);
    roomy["inventory"] = 1.into();
    let mut elsewhere = helmet("elsewhere", 1.1, 0.1, 9.0);
    elsewhere["slot"] = "neck".into();
    let pieces = [
        helmet("heavy", 1.1, 1.0, 3.0),
        helmet("first", 1.1, 1.0, 2.0),
        helmet("its equal", 1.2, 0.5, 2.0),
        helmet("narrow harm", 0.5, 0.5, 1.0),
        helmet("wide harm", 0.5, 1.0, 1.0),
        roomy,
        elsewhere,
    ];
    let outclassed = json!([{"piece": "heavy", "by": "first"}, {"piece": "its equal", "by": "first"},
                            {"piece": "wide harm", "by": "narrow harm"}]);
    assert_eq!(report(json!({"pieces": pieces}))["outclassed"], outclassed);
}

#[test]
fn a_slot_is_one_however_it_is_spelled() {
    for other in ["Café", "cafe.", "cafe\u{301}", "ｃａｆé"] {
        let pieces = json!([{"slot": "café"}, {"slot": other}]);
        assert_eq!(solve(&armor(json!({"pieces": pieces}))).unwrap_err().field, "pieces.1.slot");
    }
}

#[test]
fn faults_are_refused_at_their_field() {
    let caps = [helmet("a", 2.0, 1.0, 1.0), helmet("b", 2.0, 1.0, 1.0), helmet("b", 2.0, 1.0, 1.0)];
    let unhit = json!({"head": 0, "chest": 0, "abdomen": 0, "right_arm": 0, "left_arm": 0,
                       "right_leg": 0, "left_leg": 0});
    let faults = [
        (
            json!({"pieces": [{"resistance": {"cut": 0}}]}),
            "pieces.0.resistance.cut",
            "not_positive",
        ),
        (json!({"pieces": [{"coverage": {"hed": 1}}]}), "pieces.0.coverage.hed", "unknown_key"),
        (json!({"pieces": [{"weight": -1}]}), "pieces.0.weight", "out_of_range"),
        (json!({"pieces": [{"inventory": 1.5}]}), "pieces.0.inventory", "not_whole"),
        (json!({"pieces": [{"name": "a"}, {"slot": "a"}]}), "pieces.1.slot", "slot_taken"),
        (json!({"pieces": vec![json!({}); 101]}), "pieces.100.slot", "slots"),
        (json!({"pieces": vec![json!({}); 10_001]}), "pieces", "too_many"),
        (json!({"weapon": {"chopp": 1}}), "weapon.chopp", "unknown_key"),
        (json!({"weapon": {"chop": -1}}), "weapon.chop", "out_of_range"),
        (json!({"weapon": "ax", "weapons": [{"name": "axe"}]}), "weapon", "unknown_among"),
        (json!({"weapons": [{"damage": {"cut": 1e300}}]}), "weapons.0.damage.cut", "out_of_range"),
        (json!({"hit_weights": unhit}), "hit_weights", "no_target"),
        (json!({"limb_hp": {"head": 0}}), "limb_hp.head", "not_positive"),
        (json!({"pieces": caps, "compare": ["b"]}), "compare.0", "namesakes"),
        (
            json!({"pieces": caps[..2], "search": {"locked": ["a", "b"]}}),
            "search.locked.1",
            "slot_taken",
        ),
        (json!({"pieces": caps, "search": {"locked": ["c"]}}), "search.locked.0", "unknown_among"),
        (json!({"search": {"mix": true}}), "search.mix", "empty_mix"),
        (json!({"search": {"top": 0}}), "search.top", "out_of_range"),
    ];
    for (scenario, field, code) in faults {
        let refusal = solve(&armor(scenario)).unwrap_err();
        assert_eq!(
            (refusal.field.as_str(), refusal.reason.code.rsplit('.').next()),
            (field, Some(code))
        );
    }
}
