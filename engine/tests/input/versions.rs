//! A scenario of an older format keeps its meaning, from a link and from a file.

use oddsmith_engine::{link, version};
use serde_json::{Value, json};

use crate::{
    common::{DATA, solve, with},
    links::packed_apart,
};

fn raid() -> Value {
    json!({
        "calc": "army",
        "attackers": [{"stacks": [{"unit": "warrior", "count": 60}]}],
        "defenders": [{"stacks": [{"unit": "warrior", "count": 30}]}],
        "search": {},
    })
}

fn rolls_searched(scenario: &Value) -> Value {
    solve(scenario).unwrap()["cheapest"]["asked"]["rolls"].take()
}

#[test]
fn an_old_link_keeps_the_default_of_its_time() {
    let old = link::decode(&packed_apart(&raid().to_string()).replace("duel", "army")).unwrap();
    assert_eq!(rolls_searched(&old), "mean");
    assert_eq!(link::decode(&link::encode(&old).unwrap()), Ok(old));

    let new = link::decode(&link::encode(&raid()).unwrap()).unwrap();
    assert_eq!(rolls_searched(&new), "random");
}

#[test]
fn a_file_says_its_version_or_is_current() {
    assert_eq!(rolls_searched(&raid()), "random");
    assert_eq!(rolls_searched(&version::marked(raid(), version::CURRENT)), "random");

    let old = version::marked(raid(), 1);
    assert_eq!(rolls_searched(&old), "mean");
    assert_eq!(rolls_searched(&with(&old, json!({"rolls": "worst"}))), "worst");
    let linked = link::decode(&link::encode_checked(&old, &DATA).unwrap());
    assert_eq!(linked, version::upgrade(old));
}

#[test]
fn an_old_dota_fight_looks_ahead_without_an_income() {
    let lion = json!({
        "calc": "dota", "hero": "lion", "level": 12, "minute": 20, "goal": {"fight": 1},
        "inventory": ["boots"], "search": {"horizon": 10, "pool": ["blink"]},
    });
    let old = solve(&version::marked(lion.clone(), 1));
    assert_eq!(old, solve(&with(&lion, json!({"gpm": 0}))));
    assert_ne!(old, solve(&lion));
}

#[test]
fn an_old_dota_scenario_keeps_its_uptime_and_its_enemy() {
    let lion =
        json!({"calc": "dota", "hero": "lion", "level": 18, "minute": 30, "items": ["kaya"]});
    let old = |keys| solve(&version::marked(with(&lion, keys), 1));
    let enemy = json!({
        "armor": 10, "magic_resistance": 25, "health": 2000, "mana": 800,
        "attack_damage": 150, "attack_time": 1,
    });
    assert_eq!(old(json!({})), solve(&with(&lion, json!({"uptime": 100, "enemy": enemy}))));
    assert_ne!(old(json!({})), solve(&lion));

    let armored = json!({"uptime": 40, "enemy": with(&enemy, json!({"armor": 3}))});
    assert_eq!(old(json!({"uptime": 40, "enemy": {"armor": 3}})), solve(&with(&lion, armored)));
    let real = json!({"uptime": 40, "enemy": {"hero": "axe"}});
    assert_eq!(old(real.clone()), solve(&with(&lion, real)));
    assert_eq!(old(json!({"enemy": 5})).unwrap_err().field, "enemy");
}

#[test]
fn a_dota_fights_link_records_the_enemies_items_and_plays_the_same() {
    let scenario = json!({
        "calc": "dota", "hero": "sven", "level": 15, "minute": 20, "gpm": 500, "goal": {"fight": 1},
        "enemies": [{"hero": "lion"}, {"hero": "axe", "items": []}],
        "inventory": [], "search": {"horizon": 10, "pool": ["blink"]},
    });
    let linked = link::decode(&link::encode_checked(&scenario, &DATA).unwrap()).unwrap();
    let counts = [0, 1].map(|at| linked["enemies"][at]["items"].as_array().unwrap().len());
    assert!(counts[0] > 1 && counts[1] == 0, "{linked}");
    assert_eq!(solve(&linked), solve(&scenario));
}

#[test]
fn a_version_that_there_is_not_is_refused() {
    for (version, code) in [
        (json!(version::CURRENT + 1), "refusal.scenario_newer"),
        (json!(0), "refusal.out_of_range"),
        (json!("first"), "refusal.not_a_number"),
    ] {
        let refusal = solve(&with(&raid(), json!({"v": version}))).unwrap_err();
        assert_eq!((&*refusal.field, &*refusal.reason.code), ("v", code));
    }
}

#[test]
fn a_link_whose_version_was_changed_is_damaged() {
    let changed = link::encode(&raid()).unwrap().replacen("v=2", "v=1", 1);
    assert_eq!(link::decode(&changed).unwrap_err().reason.code, "refusal.link_damaged");
}
