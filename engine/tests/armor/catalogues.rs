//! Seeded catalogues, for the tests and the benchmark of the armour search.

use oddsmith_engine::armor::{DamageType, Limb};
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
