//! What holds of any monsters.

use proptest::{prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    common::{number, seeded, solve},
    fight,
    monsters::bestiary,
};

const RUNS: u32 = 1_500;

fn monsters(ratings: &'static [&str]) -> impl Strategy<Value = Value> {
    let rated = bestiary()
        .into_iter()
        .filter(|entry| ratings.iter().any(|cr| entry["fighter"]["cr"] == *cr));
    select(rated.map(|entry| json!({"monster": entry["id"]})).collect::<Vec<_>>())
}

/// Within four and a half standard errors of their difference.
fn agree(one: f64, other: f64) -> bool {
    let mean = (one + other) / 2.0;
    (one - other).abs() <= 4.5 * (2.0 * mean * (1.0 - mean) / f64::from(RUNS)).sqrt() + 1e-3
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_order_of_either_list_changes_nothing(foes in prop::collection::vec(monsters(&["2", "3", "4", "5"]), 3), turn in 1..4_usize) {
        let party = ["fighter", "cleric", "rogue", "wizard"].map(|class| json!({"class": class, "level": 5}));
        let (mut other_party, mut other_foes) = (party.clone(), foes.clone());
        other_party.rotate_left(turn);
        other_foes.reverse();
        let keys = json!({"first": "initiative", "simulations": RUNS});
        let [one, other] = [(party, foes), (other_party, other_foes)].map(|(a, b)| fight(json!(a), json!(b), keys.clone()));
        for path in ["simulated.win_a", "simulated.any_dropped_a", "simulated.any_dead_a"] {
            prop_assert!(agree(number(&one, path), number(&other, path)), "{path}");
        }
    }

    #[test]
    fn the_point_at_a_fields_own_value_is_the_headline(
        entry in select(bestiary().into_iter().filter(|it| it["fighter"]["spellcasting"]["dc"].is_number()).collect::<Vec<_>>()),
        key in select(&["hp", "ac", "saves.cha", "saves.wis", "spellcasting.dc", "scores.str"]),
    ) {
        let own = oddsmith_core::path::get(&entry["fighter"], key).as_i64().unwrap_or(if key == "scores.str" { 10 } else { 0 });
        let vary = json!({"field": format!("b.0.{key}"), "from": own, "to": own, "watch": "members.b.0.damage_dealt"});
        let keys = json!({"first": "initiative", "simulations": 30, "vary": vary});
        let report = fight(json!([{"class": "paladin", "level": 8}, {"class": "bard", "level": 8}]), json!([{"monster": entry["id"]}]), keys);
        prop_assert_eq!(&report["vary"]["points"][0]["figure"], &report["members"]["b"][0]["damage_dealt"]);
    }

    /// Where the duel is exact, this also holds the exact method to the dice.
    #[test]
    fn a_duel_is_an_encounter_of_two_under_a_low_ceiling(a in monsters(&["1", "2", "3"]), b in monsters(&["1", "2", "3"]), play in select(&["whole", "plain"])) {
        let duel = solve(&json!({"calc": "duel", "a": a, "b": b, "play": play, "simulations": RUNS, "cross_check": false})).unwrap();
        let keys = json!({"first": "random", "ceiling": "low", "play": play, "simulations": RUNS, "seed": 2});
        let group = fight(json!([a]), json!([b]), keys);
        prop_assume!(number(&group, "simulated.endless") == 0.0);
        prop_assert!(agree(number(&duel, "exact.win_a"), number(&group, "simulated.win_a")));
    }
}
