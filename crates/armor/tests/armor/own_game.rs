//! The designer's own game under each formula, against the manual's formulas and every outfit.

use expect_test::expect;
use oddsmith_armor::Scenario;
use oddsmith_core::Calculator;
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{select, subsequence},
};
use serde_json::{Value, json};

use crate::common::{assert_close, check_cases, is_close, number, seeded, solve, with};

const LIMBS: [&str; 2] = ["torso", "tail"];
const TYPES: [&str; 2] = ["slash", "cold"];

fn or(value: &Value, default: f64) -> f64 {
    value.as_f64().unwrap_or(default)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The mean of what is left of `amount`, over every set of layers that it may meet.
fn flat(amount: f64, layers: &[(f64, f64)]) -> f64 {
    let Some((&(points, chance), rest)) = layers.split_first() else { return amount.max(0.0) };
    chance * flat(amount - points, rest) + (1.0 - chance) * flat(amount, rest)
}

/// One amount of one type on one limb, by the manual.
fn damage(scenario: &Value, outfit: &[&Value], (limb, kind): (&str, &str), amount: f64) -> f64 {
    let neutral = f64::from(scenario["formula"] == "divisor");
    let layer = |piece: &&Value| {
        let armour = or(&piece["resistance"][kind], neutral) - neutral;
        let left = armour * (1.0 - number(scenario, "penetration_pct") / 100.0)
            - number(scenario, "penetration");
        (if armour > 0.0 { left.max(0.0) } else { armour }, or(&piece["coverage"][limb], 0.0))
    };
    let layers: Vec<(f64, f64)> = outfit.iter().map(layer).collect();
    let shares = layers.iter().map(|(armour, coverage)| armour * coverage);
    let vulnerability = or(&scenario["vulnerability"][limb][kind], 1.0);
    match scenario["formula"].as_str().unwrap() {
        "divisor" => match 2.0 + shares.sum::<f64>() - vulnerability {
            divisor if divisor > 1e-9 => amount / divisor,
            _ => f64::INFINITY,
        },
        "percent" => amount * shares.map(|it| 1.0 - it / 100.0).product::<f64>() * vulnerability,
        _ => flat(amount, &layers) * vulnerability,
    }
}

fn sum(outfit: &[&Value], path: &str) -> f64 {
    outfit.iter().map(|piece| number(piece, path)).sum()
}

/// An outfit's expected damage, infinite if lethal, and its weight.
fn rank(scenario: &Value, outfit: &[&Value]) -> (f64, f64) {
    let mean = |(limb, kind): (&str, &str)| {
        let low = scenario["weapon"][kind].as_i64().unwrap();
        let rolls = low..=scenario["up_to"][kind].as_i64().unwrap_or(low);
        let damages = rolls.clone().map(|roll| damage(scenario, outfit, (limb, kind), roll as f64));
        damages.sum::<f64>() / rolls.count() as f64
    };
    let exposures = LIMBS.into_iter().flat_map(|limb| TYPES.map(|kind| (limb, kind)));
    (exposures.map(mean).sum::<f64>() / LIMBS.len() as f64, sum(outfit, "weight"))
}

/// The rank of every outfit within all limits but that on weight, best first.
fn brute_force(scenario: &Value) -> Vec<(f64, f64)> {
    let (search, mut outfits) = (&scenario["search"], vec![Vec::<&Value>::new()]);
    for piece in
        list(&scenario["pieces"]).iter().filter(|it| !list(&search["banned"]).contains(&it["name"]))
    {
        let clashes = |worn: &&Value| {
            list(&worn["slots"]).iter().any(|it| list(&piece["slots"]).contains(it))
        };
        let with_room = outfits.iter().filter(|outfit| !outfit.iter().any(clashes));
        outfits.extend(with_room.map(|outfit| [outfit, &[piece][..]].concat()).collect::<Vec<_>>());
    }
    outfits.retain(|outfit| {
        sum(outfit, "figures.warmth") >= or(&search["min"]["warmth"], f64::MIN)
            && sum(outfit, "figures.price") <= or(&search["max"]["price"], f64::MAX)
            && list(&search["locked"])
                .iter()
                .all(|name| outfit.iter().any(|it| it["name"] == *name))
    });
    let mut ranks: Vec<_> = outfits.iter().map(|outfit| rank(scenario, outfit)).collect();
    ranks.sort_by(|a, b| a.0.total_cmp(&b.0));
    for equals in ranks.chunk_by_mut(|a, b| is_same(a.0, b.0)) {
        equals.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    ranks
}

fn is_same(a: f64, b: f64) -> bool {
    a == b || b.is_finite() && is_close(a, b, 1e-11)
}

#[track_caller]
fn assert_ranks(scenario: &Value, outfits: &Value, want: &[(f64, f64)]) {
    assert_eq!(list(outfits).len(), want.len(), "{outfits} against {want:?}");
    for (outfit, want) in list(outfits).iter().zip(want) {
        let pieces =
            list(&outfit["positions"]).iter().map(|at| &scenario["pieces"][or(at, -1.0) as usize]);
        let told = (or(&outfit["expected_damage"], f64::INFINITY), number(outfit, "weight"));
        for got in [told, rank(scenario, &pieces.collect::<Vec<_>>())] {
            assert!(is_same(got.0, want.0) && is_same(got.1, want.1), "{got:?}, not {want:?}");
        }
    }
}

prop_compose! {
    /// Few and coarse values, so that ties, weaknesses and immunities are common.
    fn piece(resistances: &'static [f64])(
        slots in subsequence(&["hat", "shirt", "coat", "boots", "ring"][..], 1..=2).prop_shuffle(),
        weight in select(&[0.0, 0.1, 0.2, 1.0, 2.5][..]), warmth in -2..6, price in -1..9,
        resistance in vec(select(resistances), 2),
        coverage in vec(select(&[0.0, 0.4, 1.0, 1.0][..]), 2),
    ) -> Value {
        json!({"slots": slots, "worn": false, "weight": weight, "figures": {"warmth": warmth, "price": price},
               "resistance": {"slash": resistance[0], "cold": resistance[1]},
               "coverage": {"torso": coverage[0], "tail": coverage[1]}})
    }
}

prop_compose! {
    fn game(formula: &'static str, resistances: &'static [f64])(
        mut pieces in vec(piece(resistances), 2..12),
        max_weight in option::of(0..60), warmth in option::of(-2..9), price in option::of(0..20),
        locks in 0..5, bans in 0..3, top in 1..6, up_to in option::of(20..23),
        penetration in select(&[(0.0, 0), (0.0, 0), (0.5, 0), (3.0, 25)][..]),
        vulnerability in select(&[0.0, 1.0, 1.0, 1.5, 2.0][..]),
    ) -> Value {
        (0..).zip(&mut pieces).for_each(|(at, piece)| piece["name"] = format!("p{at}").into());
        let named = |name: &'static str, count: i32| Vec::from_iter((count == 0).then_some(name));
        json!({"calc": "armor", "formula": formula, "body": {"limbs": LIMBS, "types": TYPES}, "pieces": pieces,
               "weapon": {"slash": 20, "cold": 7}, "up_to": {"slash": up_to},
               "penetration": penetration.0, "penetration_pct": penetration.1,
               "vulnerability": {"tail": {"cold": vulnerability}}, "trade_off": true,
               "search": {"max_weight": max_weight.map(|it| f64::from(it) / 10.0), "top": top,
                          "min": {"warmth": warmth}, "max": {"price": price},
                          "locked": named("p0", locks), "banned": named("p1", bans)}})
    }
}

fn assert_equals_brute_force(scenario: &Value) {
    let (all, search) = (brute_force(scenario), &scenario["search"]);
    let allowed =
        all.iter().filter(|(_, weight)| *weight <= or(&search["max_weight"], f64::MAX) + 1e-9);
    let best: Vec<_> = allowed.copied().take(number(search, "top") as usize).collect();
    let report = match solve(scenario) {
        Ok(report) => report,
        Err(refusal) => {
            return assert!(best.is_empty() && refusal.field.starts_with("search"), "{refusal}");
        }
    };
    assert_eq!([&report["search"]["proven"], &report["trade_off"]["complete"]], [true, true]);
    assert_ranks(scenario, &report["outfits"], &best);

    let mut frontier: Vec<(f64, f64)> = Vec::new();
    for rank in all.into_iter().filter(|(damage, _)| damage.is_finite()) {
        if frontier.first().is_none_or(|lightest| rank.1 < lightest.1 - 1e-9) {
            frontier.insert(0, rank);
        }
    }
    assert_ranks(scenario, &report["trade_off"]["outfits"], &frontier);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_divisor_search_equals_brute_force(scenario in game("divisor", &[0.2, 0.9, 1.0, 1.5, 2.0, 9.0])) {
        assert_equals_brute_force(&scenario);
    }

    #[test]
    fn the_percent_search_equals_brute_force(scenario in game("percent", &[-50.0, -5.0, 0.0, 12.5, 50.0, 100.0])) {
        assert_equals_brute_force(&scenario);
    }

    #[test]
    fn the_flat_search_equals_brute_force(scenario in game("flat", &[-6.0, 0.0, 0.7, 3.0, 7.0, 13.0, 30.0])) {
        assert_equals_brute_force(&scenario);
    }
}

#[test]
fn known_answers() {
    check_cases(include_str!("../cases/armor-own-game.jsonl"));
}

fn action_game(keys: Value) -> Value {
    let game = json!({"calc": "armor", "formula": "flat", "body": {"limbs": ["body"], "types": ["slash"]},
                      "pieces": [{"name": "mail", "resistance": {"slash": 10}}], "weapon": {"slash": 8}});
    with(&game, keys)
}

#[test]
fn a_range_is_rolled_against_what_penetration_leaves() {
    let report = solve(&action_game(
        json!({"up_to": {"slash": 11}, "penetration_pct": 5, "penetration": 0.5}),
    ))
    .unwrap();
    // The mail stops 9, so of the rolls 8 to 11 there come through 0, 0, 1 and 2.
    assert_close(number(&report, "expected_damage"), 0.75);
    assert_eq!(report["damage_range"], json!([0.0, 2.0]));
}

#[test]
fn the_typed_scenario_carries_an_own_game_whole() {
    let scenario = action_game(
        json!({"penetration": 4, "hit_weights": {"body": 2}, "search": {"banned": ["mail"]}}),
    );
    let written = serde_json::to_value(Scenario::read(&scenario).unwrap()).unwrap();
    assert_eq!(solve(&written).unwrap(), solve(&scenario).unwrap());
    assert_eq!(solve(&written).unwrap()["limbs"]["body"]["total"], 2.0);
}

#[test]
fn the_starter_has_dead_pieces_that_nothing_outclasses() {
    let report = solve(&with(&crate::common::starter(), json!({"trade_off": true}))).unwrap();
    assert_eq!(list(&report["outclassed"]).len(), 2);
    expect![[r#"["raincoat","leather coat","wool cap","motorcycle helmet","ballistic vest","rubber boots"]"#]].assert_eq(&report["trade_off"]["dead"].to_string());
}

#[test]
fn faults_are_refused_at_their_field() {
    let many = |count: usize| (0..count).map(|at| format!("name {at}"));
    let figures: Value = many(21).map(|name| (name, 1)).collect();
    let warm = json!([{"name": "fur", "figures": {"warmth": 3}}]);
    let faults = [
        (json!({"body": {"limbs": []}}), "body.limbs", "empty_body"),
        (json!({"body": {"limbs": many(41).collect::<Value>()}}), "body.limbs", "too_many"),
        (json!({"body": {"types": ["slash", "slash"]}}), "body.types.1", "namesakes"),
        (json!({"body": {"types": ["a.b"]}}), "body.types.0", "bad_key"),
        (json!({"weapon": {"cut": 1}}), "weapon.cut", "unknown_key"),
        (json!({"up_to": {"slash": 7}}), "up_to.slash", "out_of_range"),
        (
            json!({"formula": "percent", "pieces": [{"resistance": {"slash": 101}}]}),
            "pieces.0.resistance.slash",
            "out_of_range",
        ),
        (json!({"pieces": [{"slots": ["a", "b"]}, {"slot": "b"}]}), "pieces.1.slot", "slot_taken"),
        (json!({"pieces": [{"slot": "b"}, {"slots": ["a", "b"]}]}), "pieces.1.slots", "slot_taken"),
        (json!({"pieces": [{"figures": figures}]}), "pieces.0.figures.name 9", "figures"),
        (json!({"pieces": warm, "search": {"min": {"warmth": 4}}}), "search.min.warmth", "floor"),
        (
            json!({"pieces": warm, "search": {"max": {"warmth": -1}}}),
            "search.max.warmth",
            "ceiling",
        ),
        (
            json!({"pieces": warm, "search": {"min": {"wormth": 1}}}),
            "search.min.wormth",
            "unknown_among",
        ),
        (
            json!({"search": {"locked": ["mail"], "banned": ["mail"]}}),
            "search.banned.0",
            "locked_and_banned",
        ),
    ];
    for (keys, field, code) in faults {
        let refusal = solve(&action_game(keys)).unwrap_err();
        assert_eq!(
            (refusal.field.as_str(), refusal.reason.code.rsplit('.').next()),
            (field, Some(code))
        );
    }
}
