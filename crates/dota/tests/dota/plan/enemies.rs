//! How the enemies change a plan.

use oddsmith_dota::Plan;
use serde_json::{Value, json};

use super::{ORDINARY, lines, plan, purchases, report, scenario};

/// The cases whose advice holds nothing of `any_of`, or something of `none_of`.
fn senseless(jsonl: &str) -> Vec<String> {
    let fault = |case: Value| {
        let items = report(&case["scenario"]).builds.swap_remove(0).items;
        let holds = |key: &str| {
            case[key].as_array().map(|ids| items.iter().any(|item| ids.contains(&json!(item))))
        };
        let is_senseless = holds("any_of") == Some(false) || holds("none_of") == Some(true);
        is_senseless.then(|| format!("{}: {}", case["name"], items.join(" ")))
    };
    lines(jsonl).filter_map(fault).collect()
}

#[test]
fn common_sense() {
    let faults = senseless(include_str!("../../cases/dota-sense.jsonl"));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn more_common_sense() {
    let faults = senseless(include_str!("../../cases/dota-sense-more.jsonl"));
    assert!(faults.is_empty(), "{faults:#?}");
}

/// How much a plan makes of an item: more for being bought, and sooner, than for being situational.
fn standing(plan: &Plan, item: &str) -> (f64, f64) {
    let bought = purchases(plan).find(|step| step.id == item).map_or(0.0, |it| 100.0 - it.minute);
    (bought, plan.situational.iter().find(|it| it.id == item).map_or(0.0, |it| it.gain))
}

fn raises(enemy: &str, item: &str, buyer: &str) -> bool {
    let others = ["mars", "invoker", "tusk", "rubick", "gyrocopter", "undying"];
    let mut enemies: Vec<_> =
        others.into_iter().filter(|it| ![enemy, buyer].contains(it)).take(4).collect();
    let before = standing(&plan(&scenario(buyer, &enemies, json!({}))), item);
    enemies.push(enemy);
    let after = standing(&plan(&scenario(buyer, &enemies, json!({}))), item);
    after.0 > before.0 || after.1 > before.1
}

/// A pair's commonest buyer may buy it only outside its usual position, as Undying does a Halberd.
#[test]
fn an_enemy_raises_the_item_that_players_buy_against_it() {
    let mut for_others = Vec::new();
    for pair in lines(include_str!("../../cases/dota-counters.jsonl")) {
        let [item, enemy] = [&pair["item"], &pair["enemy"]].map(|it| it.as_str().unwrap());
        let mut buyers = pair["buyers"].as_array().unwrap().iter();
        match buyers.position(|buyer| raises(enemy, item, buyer.as_str().unwrap())) {
            Some(0) => {}
            Some(_) => for_others.push(pair),
            None => panic!("nobody buys {item} against {enemy}"),
        }
    }
    assert!(for_others.len() <= 3, "{for_others:?}");
}

#[test]
fn a_departure_names_the_threat_and_who_has_it() {
    let evasive = ["phantom_assassin", "windrunner", "axe", "lion", "crystal_maiden"];
    let plan = plan(&scenario("drow_ranger", &evasive, json!({})));
    let step = purchases(&plan).find(|step| step.id == "monkey_king_bar").unwrap();
    let reason = json!(step.reason).to_string();
    assert!(reason.contains("threat.evasion") && reason.contains("Phantom Assassin"), "{reason}");
}

#[test]
fn a_situational_item_is_one_that_the_hero_would_buy_as_an_answer() {
    for hero in ["pudge", "rubick", "phantom_lancer"] {
        let enemies = ["mars", "invoker", "tusk", "gyrocopter", "ursa"];
        let situational = plan(&scenario(hero, &enemies, json!({}))).situational;
        let listed = json!(situational).to_string();
        assert!(!situational.is_empty(), "{hero}");
        assert!(!listed.contains("hand_of_midas") && !listed.contains("why.fight"), "{listed}");
    }
}

#[test]
fn an_early_staple_stays_and_no_answer_comes_absurdly_soon() {
    let enemies = ["windrunner", "lina", "necrolyte", "lion", "crystal_maiden"];
    let plan = plan(&scenario("phantom_assassin", &enemies, json!({})));
    let minute = |item| purchases(&plan).find(|step| step.id == item).unwrap().minute;
    assert!(minute("bfury") < 18.0 && minute("black_king_bar") < minute("monkey_king_bar"));
    assert!(minute("monkey_king_bar") > 25.0 && minute("nullifier") > 25.0);
}

#[test]
fn a_hero_who_cannot_be_attacked_is_not_said_to_evade() {
    let plan = plan(&scenario("luna", &["dark_willow", "phantom_assassin"], json!({})));
    let answer = plan.situational.iter().find(|it| it.id == "monkey_king_bar").unwrap();
    assert!(!json!(answer).to_string().contains("Dark Willow"), "{answer:?}");
}

#[test]
fn without_enemies_nothing_departs_from_the_usual() {
    let plan = plan(&json!({"calc": "dota", "hero": "drow_ranger", "goal": {"plan": 1}}));
    assert!(plan.steps.iter().all(|step| step.reason.is_none()) && plan.situational.is_empty());
}

#[test]
fn the_order_of_the_enemies_changes_nothing() {
    let mut reversed = ORDINARY;
    reversed.reverse();
    let [one, other] = [ORDINARY, reversed].map(|it| plan(&scenario("puck", &it, json!({}))));
    assert_eq!(one, other);
}

#[test]
fn invisible_enemies_call_for_detection() {
    let plan = plan(&scenario("lich", &["riki", "axe", "bounty_hunter"], json!({})));
    let has = |hero: &str| plan.invisible.iter().any(|it| it == hero);
    assert!(has("riki") && has("bounty_hunter") && !has("axe"), "{:?}", plan.invisible);
}
