//! Fights of attacks alone, which are drawn from tables, against the same with every die rolled.

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use crate::{
    common::{number, seeded, with},
    fight, rolled,
};

const RUNS: f64 = 4_000.0;

fn attack() -> impl Strategy<Value = Value> {
    let damage = select(vec!["1d8+3 slashing", "2d6-3", "1d4 slashing + 2d6 fire", "5"]);
    let more = select(vec![
        json!({}),
        json!({"roll": "advantage", "crit_on": 18}),
        json!({"mastery": "graze", "to_hit_dice": "1d4"}),
        json!({"on_hit": {"damage": "2d4 fire", "dc": 12}}),
    ]);
    (0..4, 0..9, damage, more).prop_map(|(count, to_hit, damage, more)| {
        with(&more, json!({"count": count, "to_hit": to_hit, "damage": damage}))
    })
}

fn side() -> impl Strategy<Value = Value> {
    let resistances = select(vec![json!([]), json!(["fire"]), json!(["slashing"])]);
    let group = (1..4, 1..30, 8..18, -3..6, vec(attack(), 1..3), resistances).prop_map(
        |(count, hp, ac, initiative, attacks, resistances)| {
            json!({
                "count": count, "hp": hp, "ac": ac, "initiative": initiative,
                "attacks": attacks, "resistances": resistances,
            })
        },
    );
    vec(group, 1..4).prop_map(Value::from)
}

fn keys() -> impl Strategy<Value = Value> {
    let targets = || select(vec!["first", "weakest", "random"]);
    let surprised = select(vec![Value::Null, json!("a"), json!("b")]);
    (select(vec!["initiative", "a", "b", "random"]), targets(), targets(), surprised).prop_map(
        |(first, a, b, surprised)| {
            json!({
                "first": first, "targets": {"a": a, "b": b}, "simulations": RUNS,
                "surprised": surprised, "surprise_rule": "2024",
            })
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(40) })]

    #[test]
    fn every_figure_agrees(a in side(), b in side(), keys in keys()) {
        let real = fight(rolled(&a), rolled(&b), keys.clone());
        let drawn = fight(a.clone(), b.clone(), keys);
        // A figure between 0 and `most` varies no more than a coin with those two faces.
        let agrees = |path: &str, most: f64| {
            let (got, want) = (number(&drawn, path), number(&real, path));
            let share = (got + want) / 2.0 / most;
            let reach = 5.0 * (2.0 * share * (1.0 - share) / RUNS).abs().sqrt() + 4.0 / RUNS;
            prop_assert!((got - want).abs() <= most * reach, "{path} is {got}, not {want}");
            Ok(())
        };
        for chance in ["win_a", "win_b", "any_dropped_a", "any_dead_a"] {
            agrees(&format!("simulated.{chance}"), 1.0)?;
        }
        if real["simulated"]["rounds_mean"].is_number() && drawn["simulated"]["endless"] == 0.0 {
            agrees("simulated.rounds_mean", 100.0)?;
        }
        for (side, groups, foes) in [("a", &a, &b), ("b", &b, &a)] {
            let foes = foes.as_array().unwrap().iter();
            let foes_hp: f64 = foes.map(|foe| number(foe, "count") * number(foe, "hp")).sum();
            for (index, group) in groups.as_array().unwrap().iter().enumerate() {
                let hp = number(group, "hp");
                let figures = [("dropped", 1.0), ("hp_left", hp), ("damage_taken", hp), ("damage_dealt", foes_hp)];
                for (figure, most) in figures {
                    agrees(&format!("members.{side}.{index}.{figure}"), most)?;
                }
            }
        }
    }
}
