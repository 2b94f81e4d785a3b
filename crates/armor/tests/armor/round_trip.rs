//! An export, imported on a fresh page, gives the same game and the same answers.

use oddsmith_armor::table::{self, Table};
use proptest::{
    collection::{btree_set, vec},
    prelude::*,
    sample::{select, subsequence},
};
use serde_json::{Value, json};

use crate::{
    common::{seeded, solve, starter, with},
    real_tables::adopted,
};

const SLOTS: [&str; 8] = ["head", "neck", "head/neck", "a + b", "+", "ring, left", "7", "плащ"];

fn names(default: Value) -> impl Strategy<Value = Vec<String>> {
    let own = btree_set("(fire|Fire|weight|name|head|kg|яд|[a-c]{1,2} ?%|[a-c],[a-c])", 1..4);
    prop_oneof![Just(serde_json::from_value(default).unwrap()), own.prop_map(Vec::from_iter)]
}

fn by_name(names: &[String], values: &'static [f64]) -> impl Strategy<Value = Value> + use<> {
    let names = names.to_vec();
    vec(proptest::option::of(select(values)), names.len()).prop_map(move |values| {
        names.iter().zip(values).filter_map(|(name, value)| Some((name.clone(), value?))).collect()
    })
}

fn games() -> impl Strategy<Value = Value> {
    let body = json!(oddsmith_armor::Body::default());
    let formulas = select(vec![
        ("divisor", &[0.5, 1.125, 2.0, 40.0][..]),
        ("percent", &[-20.0, 0.5, 1.0, 30.0]),
        ("flat", &[-1.0, 0.5, 2.5, 12.0]),
    ]);
    let parts =
        (formulas, names(body["limbs"].clone()), names(body["types"].clone()), any::<bool>());
    parts.prop_flat_map(|((formula, resistances), limbs, types, covers_all)| {
        let piece = (
            subsequence(&SLOTS[..], 1..3),
            select(&[0.0, 1.25, 3.0][..]),
            by_name(&types, resistances),
            by_name(if covers_all { &[] } else { &limbs }, &[0.3, 1.0]),
            by_name(&["price".into()], &[5.0, 1200.0]),
        );
        let anatomy = (by_name(&limbs, &[1.0, 4.0]), by_name(&limbs, &[35.0]), by_name(&types, &[0.5, 1.5]));
        (vec(piece, 0..5), anatomy).prop_map(move |(pieces, (hit_weights, limb_hp, vulnerability))| {
            let piece = |(slots, weight, resistance, coverage, figures), number| {
                json!({"name": format!("piece {number}"), "slots": slots, "worn": false, "weight": weight,
                       "resistance": resistance, "coverage": coverage, "figures": figures})
            };
            let mut pieces: Vec<Value> = pieces.into_iter().zip(1..).map(|(it, n)| piece(it, n)).collect();
            let coverage = if covers_all { json!({}) } else { json!({&limbs[0]: 1}) };
            pieces.push(json!({"name": "worn", "slot": "head", "coverage": coverage,
                               "resistance": {&types[0]: resistances[2]}}));
            json!({"calc": "armor", "formula": formula, "body": {"limbs": limbs, "types": types},
                   "pieces": pieces, "full_coverage": covers_all, "hit_weights": hit_weights,
                   "limb_hp": limb_hp, "vulnerability": {&limbs[0]: vulnerability}})
        })
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_game_comes_back(game in games()) {
        let export = Table::Pieces.export(&game).unwrap();
        let types = game["body"]["types"].as_array().unwrap().iter();
        let blow: Value = types.map(|kind| (kind.as_str().unwrap(), 15)).collect();
        let question = json!({"weapon": blow, "weapons": [], "search": {"max_weight": 4}});
        let answer = |scenario: &Value| solve(&with(scenario, question.clone())).unwrap();
        prop_assert_eq!(answer(&adopted(&starter(), export.as_bytes())), answer(&game), "{}", export);
        let in_command = table::import(&game, export.as_bytes(), &[], None).unwrap().document;
        prop_assert_eq!(answer(&in_command), answer(&game), "{}", export);
    }
}

#[test]
fn an_export_of_another_formula_is_refused_where_the_formula_stands() {
    let export = Table::Pieces.export(&with(&starter(), json!({"formula": "flat"}))).unwrap();
    let refusal = table::import(&starter(), export.as_bytes(), &[], None).unwrap_err();
    assert_eq!(refusal.reason.code, "armor.csv.other_formula");
}
