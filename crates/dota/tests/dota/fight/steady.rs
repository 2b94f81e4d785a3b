//! The score does not hang on how a question is put, and does not fall as a hero gets stronger.

use rand::{
    RngExt, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use super::{evaluator, line_up, report, scenario};
use crate::{
    common::solve,
    shop::{INDEX, cost, item},
};

#[test]
fn any_order_of_enemies_and_allies_gives_the_same_report() {
    for seed in 0..12 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut heroes: Vec<_> = INDEX.heroes.sample(&mut rng, 8).map(|it| &it.id).collect();
        let hero = heroes.pop().unwrap();
        let mut players: Vec<_> = heroes.iter().map(|hero| json!({ "hero": hero })).collect();
        // A twin leaves the positions tied.
        players[1] = json!({"hero": heroes[0], "level": 12, "items": ["blink"]});
        let (enemies, allies) = players.split_at_mut(rng.random_range(3..=5));
        let mut answer = || {
            enemies.shuffle(&mut rng);
            allies.shuffle(&mut rng);
            let items = ["power_treads", "blink", "black_king_bar"];
            solve(&scenario(hero, json!({"items": items, "enemies": enemies, "allies": allies})))
        };
        let first = answer().unwrap();
        assert!((0..3).all(|_| answer().unwrap() == first), "seed {seed}");
    }
}

#[test]
fn naming_the_stand_ins_is_the_same_as_leaving_them_out() {
    let named = line_up(&["lion", "centaur", "sven", "skywrath_mage", "lina"]);
    let [left_out, named] =
        [json!({"items": ["blink"]}), json!({"items": ["blink"], "enemies": named})]
            .map(|keys| report(&scenario("axe", keys)));
    assert_eq!((left_out.builds, left_out.lineup), (named.builds, named.lineup));
}

#[test]
fn without_a_minute_enemies_are_dressed_for_their_level() {
    for (ours, theirs) in
        [(json!(25), json!(null)), (json!(null), json!(25)), (json!(6), json!(25))]
    {
        let keys = json!({
            "calc": "dota", "hero": "axe", "level": ours, "items": [], "goal": {"fight": 1},
            "enemies": [{"hero": "luna", "level": theirs}],
        });
        let items = report(&keys).lineup.unwrap().enemies.swap_remove(0).items;
        assert!(cost(&items.iter().map(|id| item(id)).collect::<Vec<_>>()) > 15_000, "{items:?}");
    }
}

#[test]
fn more_gold_never_lowers_the_best_score_by_a_percent() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let drawn: Vec<_> = INDEX.heroes.sample(&mut rng, 3).map(|it| it.id.as_str()).collect();
    let starts = drawn.into_iter().map(|hero| (hero, rng.random_range(3_000..14_000)));
    for (hero, least) in starts.chain([("juggernaut", 6000)]) {
        let mut most = 0.0_f64;
        for gold in (least..).step_by(250).take(4) {
            let keys = json!({"gold": gold, "search": {"top": 1}});
            let score = report(&scenario(hero, keys)).builds[0].score;
            assert!(score > 0.99 * most, "{hero} with {gold}: {score} after {most}");
            most = most.max(score);
        }
    }
}

#[test]
fn more_health_armour_or_damage_never_costs_a_percent() {
    for (hero, items) in [
        ("axe", &["phase_boots", "blink", "blade_mail"][..]),
        ("lion", &["tranquil_boots", "force_staff", "glimmer_cape"]),
        ("juggernaut", &["power_treads", "manta", "satanic"]),
        ("sniper", &["power_treads", "hurricane_pike", "black_king_bar"]),
        ("storm_spirit", &["orchid", "aeon_disk"]),
        ("crystal_maiden", &[]),
    ] {
        for (stat, step) in [("health", 75.0), ("armor", 1.0), ("damage", 10.0)] {
            let mut most = 0.0_f64;
            for steps in 0..12 {
                let buffed = json!({"items": [], "effects": [{ stat: step * f64::from(steps) }]});
                let picks: Vec<_> = items.iter().map(|id| (item(id), 0)).collect();
                let score = evaluator(&scenario(hero, buffed)).score(&picks).unwrap();
                assert!(score > 0.99 * most, "{hero}, {steps} of {stat}: {score} after {most}");
                most = most.max(score);
            }
        }
    }
}
