//! The search for the best outfit, against trying every outfit.

use expect_test::expect;
use oddsmith_armor::{DamageType, Limb};
use oddsmith_core::Status;
use proptest::{collection::vec, option, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    catalogues::{action_game, balanced, catalogue},
    common::{assert_close, is_close, number, seeded, solve, start},
};

/// An outfit's expected damage, infinite if lethal, and its weight.
type Rank = (f64, f64);

fn or(value: &Value, default: f64) -> f64 {
    value.as_f64().unwrap_or(default)
}

/// The manual's formula, straight from the document.
fn rank(scenario: &Value, outfit: &[&Value]) -> Rank {
    let (mut damage, mut hits) = (0.0, 0.0);
    for limb in Limb::ALL.iter().map(|limb| limb.key()) {
        let hit_weight = or(&scenario["hit_weights"][limb], 1.0);
        hits += hit_weight;
        for kind in DamageType::ALL.iter().map(|kind| kind.key()) {
            let amount = hit_weight * or(&scenario["weapon"][kind], 0.0);
            if amount > 0.0 {
                let adds = |piece: &&Value| {
                    (or(&piece["resistance"][kind], 1.0) - 1.0) * or(&piece["coverage"][limb], 0.0)
                };
                let protection = 1.0 + outfit.iter().map(adds).sum::<f64>();
                let divisor = protection - or(&scenario["vulnerability"][limb][kind], 1.0) + 1.0;
                damage += if divisor > 1e-9 { amount / divisor } else { f64::INFINITY };
            }
        }
    }
    (damage / hits, outfit.iter().map(|piece| or(&piece["weight"], 0.0)).sum())
}

fn is_allowed(search: &Value, outfit: &[&Value]) -> bool {
    let sum = |key: &str| outfit.iter().map(|piece| or(&piece[key], 0.0)).sum::<f64>();
    let mut locked = search["locked"].as_array().into_iter().flatten();
    sum("weight") <= or(&search["max_weight"], f64::MAX) + 1e-9
        && sum("inventory") >= or(&search["min_inventory"], 0.0)
        && locked.all(|name| outfit.iter().any(|piece| piece["name"] == *name))
}

fn brute_force(scenario: &Value) -> Vec<Rank> {
    let mut outfits: Vec<Vec<&Value>> = vec![Vec::new()];
    for piece in scenario["pieces"].as_array().unwrap() {
        let with_room =
            outfits.iter().filter(|outfit| outfit.iter().all(|worn| worn["slot"] != piece["slot"]));
        outfits.extend(with_room.map(|outfit| [outfit, &[piece][..]].concat()).collect::<Vec<_>>());
    }
    outfits.retain(|outfit| is_allowed(&scenario["search"], outfit));
    let mut ranks: Vec<Rank> = outfits.iter().map(|outfit| rank(scenario, outfit)).collect();
    ranks.sort_by(|a, b| a.0.total_cmp(&b.0));
    for equals in ranks.chunk_by_mut(|a, b| is_same(a.0, b.0)) {
        equals.sort_by(|a, b| a.1.total_cmp(&b.1));
    }
    ranks.truncate(or(&scenario["search"]["top"], 10.0) as usize);
    ranks
}

fn is_same(a: f64, b: f64) -> bool {
    a == b || b.is_finite() && is_close(a, b, 1e-12)
}

fn assert_equals_brute_force(scenario: &Value) {
    let want = brute_force(scenario);
    let report = match solve(scenario) {
        Ok(report) => report,
        Err(refusal) => return assert!(want.is_empty(), "{refusal}"),
    };
    assert_eq!(report["search"]["proven"], true);
    let outfits = report["outfits"].as_array().unwrap();
    assert_eq!(outfits.len(), want.len());
    for (place, (outfit, want)) in outfits.iter().zip(want).enumerate() {
        let positions = outfit["positions"].as_array().unwrap().iter();
        let pieces: Vec<_> =
            positions.map(|at| &scenario["pieces"][or(at, -1.0) as usize]).collect();
        let told = (or(&outfit["expected_damage"], f64::INFINITY), number(outfit, "weight"));
        for got in [told, rank(scenario, &pieces)] {
            assert!(
                is_same(got.0, want.0) && is_same(got.1, want.1),
                "{place}: {got:?}, not {want:?}"
            );
        }
        assert!(is_allowed(&scenario["search"], &pieces));
        assert!(!outfits[..place].contains(outfit));
    }
}

prop_compose! {
    /// Few and coarse values, so that ties, copies and divisors of exactly 0 are common.
    fn piece()(
        slot in 0..5, weight in select(&[0.0, 0.1, 0.2, 0.3, 1.0, 2.5][..]), inventory in 0..4,
        resistance in vec(select(&[0.1, 0.5, 0.9, 1.0, 1.0, 1.01, 1.5, 2.0, 40.0][..]), 2),
        coverage in vec(select(&[0.0, 0.0, 0.5, 1.0][..]), 3),
    ) -> Value {
        json!({"slot": slot, "worn": false, "weight": weight, "inventory": inventory,
               "resistance": {"cut": resistance[0], "tear": resistance[1]},
               "coverage": {"head": coverage[0], "chest": coverage[1], "left_leg": coverage[2]}})
    }
}

prop_compose! {
    fn awkward_scenario()(
        mut pieces in vec(piece(), 1..13), copies in 0..4usize, lock in option::weighted(0.3, 0..13usize),
        blow in vec(select(&[0, 7, 30][..]), 2), head_weight in 0..3,
        vulnerability in vec(select(&[0.0, 1.0, 1.0, 1.5, 1.9, 2.0][..]), 3),
        max_weight in option::of(select(&[0.0, 0.3, 0.6, 1.3, 3.0][..])),
        min_inventory in select(&[0, 0, 2, 5, 9][..]), top in select(&[1, 3, 10, 50][..]),
    ) -> Value {
        pieces.extend_from_within(..copies.min(pieces.len()));
        let locked = Vec::from_iter(lock.map(|at| format!("#{}", at % pieces.len())));
        for (at, piece) in pieces.iter_mut().enumerate() {
            piece["name"] = format!("#{at}").into();
        }
        json!({"calc": "armor", "pieces": pieces, "weapon": {"cut": blow[0], "tear": blow[1]},
               "hit_weights": {"head": head_weight},
               "vulnerability": {"head": {"cut": vulnerability[0]},
                                 "chest": {"cut": vulnerability[1], "tear": vulnerability[2]}},
               "search": {"max_weight": max_weight, "min_inventory": min_inventory,
                          "locked": locked, "top": top}})
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn equals_brute_force_with_harmful_pieces_ties_and_lethal_limbs(scenario in awkward_scenario()) {
        assert_equals_brute_force(&scenario);
    }
}

#[test]
fn equals_brute_force_on_ordinary_catalogues() {
    for seed in 0..30 {
        assert_equals_brute_force(&catalogue(seed, 6, 4, 1 + seed as usize % 6));
    }
}

#[test]
fn ten_slots_of_twenty_take_few_nodes() {
    let nodes =
        [0, 1, 2].map(|seed| number(&solve(&catalogue(seed, 10, 20, 6)).unwrap(), "search.nodes"));
    expect!["[1029.0, 370.0, 398.0]"].assert_eq(&format!("{nodes:?}"));
}

#[test]
fn balanced_tables_are_proven() {
    let tables = [
        action_game(0, 4, 200, "percent"),
        action_game(0, 4, 200, "flat"),
        balanced(catalogue(0, 4, 200, 6)),
        balanced(catalogue(0, 10, 20, 6)),
    ];
    let nodes = tables.map(|table| {
        let report = solve(&table).unwrap();
        assert_eq!(report["search"]["proven"], true);
        number(&report, "search.nodes")
    });
    expect!["[339.0, 1408.0, 3528.0, 50950.0]"].assert_eq(&format!("{nodes:?}"));
}

#[test]
fn ties_do_not_multiply_the_work() {
    let copies = |weapon: Value, vulnerability: f64| {
        let piece = |at: u32| {
            json!({"slot": at / 30, "worn": false, "weight": 1 + at / 30, "inventory": at / 30 % 3,
                   "resistance": {"cut": 1.1 + f64::from(at / 30 % 5)}, "coverage": {"chest": 1}})
        };
        json!({"calc": "armor", "pieces": (0..360).map(piece).collect::<Vec<_>>(), "weapon": weapon,
               "vulnerability": {"head": {"cut": vulnerability}},
               "search": {"max_weight": 40.5, "min_inventory": 7}})
    };
    let (cut, blunt) = (json!({"cut": 9}), json!({"blunt": 9}));
    for scenario in [copies(cut.clone(), 1.0), copies(blunt, 1.0), copies(cut, 2.0)] {
        let report = solve(&scenario).unwrap();
        assert_eq!(report["search"]["proven"], true);
        assert!(number(&report, "search.nodes") < 2_000.0, "{}", report["search"]);
    }
}

#[test]
fn a_stopped_search_says_truly_how_far_off_it_may_be() {
    let mut job = start(&catalogue(1, 10, 40, 6)).unwrap();
    let mut floors = Vec::new();
    while job.step().unwrap() == Status::Working {
        let report = serde_json::to_value(job.report()).unwrap();
        assert_eq!(report["search"]["proven"], false);
        floors.push(number(&report, "outfits.0.expected_damage") - number(&report, "search.gap"));
    }
    let best = number(&serde_json::to_value(job.report()).unwrap(), "outfits.0.expected_damage");
    assert!(floors.len() > 1);
    assert!(floors.iter().all(|&floor| floor > 0.8 * best && floor <= best + 1e-9), "{floors:?}");
}

#[test]
fn a_mix_weighs_each_weapon_by_its_share() {
    let vest = |kind: &str| json!({"name": kind, "slot": "vest", "worn": false, "resistance": {kind: 2}, "coverage": {"chest": 1}});
    let report = solve(&json!({"calc": "armor", "pieces": [vest("bullet"), vest("cut")],
        "weapon": "pistol", "search": {"mix": true},
        "weapons": [{"name": "pistol", "damage": {"bullet": 28}},
                    {"name": "knife", "damage": {"cut": 14}, "share": 3}]}))
    .unwrap();
    assert_eq!(report["outfits"][0]["pieces"], json!(["cut"]));
    assert_close(number(&report, "outfits.0.expected_damage"), (28.0 + 3.0 * 13.0) / 4.0);
    assert_close(number(&report, "search.worn_damage"), (28.0 + 3.0 * 14.0) / 4.0);
}

#[test]
fn limits_that_nothing_meets_are_named() {
    let refused = |search: Value| {
        let pieces =
            json!([{"name": "pack", "weight": 2, "inventory": 6}, {"name": "plate", "weight": 9}]);
        let refusal =
            solve(&json!({"calc": "armor", "pieces": pieces, "search": search})).unwrap_err();
        let args = &refusal.reason.args;
        json!([refusal.field, refusal.reason.code, args.get("least").or(args.get("most"))])
    };
    assert_eq!(
        refused(json!({"max_weight": 8, "locked": ["plate"]})),
        json!(["search.max_weight", "armor.refusal.locked_too_heavy", 9.0])
    );
    assert_eq!(
        refused(json!({"min_inventory": 7})),
        json!(["search.min_inventory", "armor.refusal.too_few_cells", 6.0])
    );
    assert_eq!(
        refused(json!({"max_weight": 10, "min_inventory": 1, "locked": ["plate"]})),
        json!(["search.min_inventory", "armor.refusal.limits_clash", 11.0])
    );
}

#[test]
fn a_sum_that_the_figures_cannot_make_is_refused_at_once() {
    let piece = |n: u32| {
        json!({"slot": format!("slot {}", n % 12), "worn": false, "figures": {"price": 10 * (1 + n * 7 % 23)},
               "resistance": {"cut": 1.0 + f64::from(n % 17) / 9.0}, "coverage": {"head": 1}})
    };
    let scenario = json!({"calc": "armor", "pieces": Vec::from_iter((0..240).map(piece)), "weapon": {"cut": 9},
                          "search": {"min": {"price": 905}, "max": {"price": 905}}});
    let mut job = start(&scenario).unwrap();
    let refusal = (0..5).find_map(|_| job.step().err()).unwrap();
    assert_eq!(refusal.reason.code, "armor.refusal.limits_unmet");
}

#[test]
fn limits_that_nothing_meets_may_leave_the_rest_of_the_report() {
    let scenario = json!({"calc": "armor", "weapon": {"cut": 9}, "search": {"min_inventory": 7}, "allow_unmet": true});
    let report = solve(&scenario).unwrap();
    assert_eq!(report["limbs"]["head"]["total"], 9.0);
    assert_eq!(
        (&report["unmet"]["field"], &report["outfits"]),
        (&json!("search.min_inventory"), &json!([]))
    );
}
