//! Seeded catalogues, for the tests and the benchmark of the armour search.

use oddsmith_armor::{DamageType, Limb};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

/// `slots` × `each` pieces that cover any one to four limbs and resist any four types, against a
/// blow of `types` types. The weight limit allows about half of an average outfit.
pub fn catalogue(seed: u64, slots: u64, each: u64, types: usize) -> Value {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |end: u64| random.next_u64() % end;
    let mut pieces = Vec::new();
    for number in 0..slots * each {
        let mut piece = json!({
            "name": format!("piece {number}"),
            "slot": format!("slot {}", number / each),
            "worn": false,
            "weight": (3 + below(78)) as f64 / 10.0,
            "inventory": 2 * below(3),
        });
        for _ in 0..6 {
            let kind = DamageType::ALL[below(6) as usize].key();
            piece["resistance"][kind] = ((8 + below(23)) as f64 / 10.0).into();
        }
        for _ in 0..=below(4) {
            let limb = Limb::ALL[below(7) as usize].key();
            piece["coverage"][limb] = [0.25, 0.5, 1.0][below(3) as usize].into();
        }
        pieces.push(piece);
    }
    let search = json!({"max_weight": 5 * slots / 2, "min_inventory": slots});
    let mut scenario = json!({"calc": "armor", "pieces": pieces, "search": search});
    for kind in &DamageType::ALL[..types] {
        scenario["weapon"][kind.key()] = (5 + below(50)).into();
    }
    for limb in Limb::ALL {
        scenario["hit_weights"][limb.key()] = (1 + below(9)).into();
    }
    scenario
}

/// The hard case: every piece is about as good for its weight as any other.
pub fn balanced(mut scenario: Value) -> Value {
    for piece in scenario["pieces"].as_array_mut().into_iter().flatten() {
        let sum = |key: &str, less: f64| -> f64 {
            let figures = piece[key].as_object().into_iter().flat_map(|figures| figures.values());
            figures.filter_map(Value::as_f64).map(|figure| figure - less).sum()
        };
        let protection = sum("resistance", 1.0) * sum("coverage", 0.0);
        piece["weight"] = ((10.0 * protection).round().max(1.0) / 10.0).into();
    }
    scenario
}

/// The hard case as real tables have it: one limb and six types, where a piece's resistances rise
/// with its weight and lean by up to 30% towards some types. The limit allows an average outfit.
pub fn action_game(seed: u64, slots: u64, each: u64, formula: &str) -> Value {
    const TYPES: [&str; 6] = ["strike", "slash", "pierce", "magic", "fire", "holy"];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |end: u64| (random.next_u64() % end) as f64;
    let mut pieces = Vec::new();
    for number in 0..slots * each {
        let weight = (5.0 + below(100)) / 10.0;
        let mut piece = json!({"name": format!("piece {number}"), "slot": number / each,
                               "worn": false, "weight": weight});
        for kind in TYPES {
            let tenths = (weight * (70.0 + below(61)) / 8.0).round();
            let resistance =
                if formula == "divisor" { 1.0 + tenths / 200.0 } else { tenths / 10.0 };
            piece["resistance"][kind] = resistance.into();
        }
        pieces.push(piece);
    }
    let mut scenario = json!({"calc": "armor", "formula": formula, "pieces": pieces,
        "body": {"limbs": ["body"], "types": TYPES}, "search": {"max_weight": 5 * slots}});
    for kind in TYPES {
        scenario["weapon"][kind] = (slots as f64 * (5.0 + below(10))).into();
    }
    scenario
}
