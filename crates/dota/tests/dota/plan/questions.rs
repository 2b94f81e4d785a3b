//! The three questions, and the limits of a search.

use serde_json::json;

use super::{ORDINARY, plan, purchases, report, scenario};
use crate::common::solve;

#[test]
fn after_the_draft_the_build_is_the_end_of_the_plan() {
    let mut report = report(&scenario("antimage", &ORDINARY, json!({"position": 1})));
    let plan = report.plan.unwrap();
    assert!(plan.is_played && plan.steps[0].is_starting);
    let first = purchases(&plan).find(|step| step.gold > 2000).unwrap();
    assert_eq!(first.id, "bfury");
    assert!((10.0..18.0).contains(&first.minute) && first.share > Some(0.8), "{first:?}");
    assert!(first.does.is_some());
    let build = report.builds.swap_remove(0).items;
    assert!(plan.steps.last().unwrap().inventory.iter().all(|item| build.contains(item)));
}

#[test]
fn without_a_position_the_gold_tells_a_core_from_a_support() {
    let position = |gold: u32| {
        let keys = json!({"gold": gold, "minute": 35, "level": 20});
        plan(&scenario("windrunner", &ORDINARY, keys)).position
    };
    assert!(position(20_000) <= 3 && position(7_000) >= 4);
}

#[test]
fn a_support_is_poorer_than_a_core() {
    let gold = |position: u8| {
        let plan = plan(&scenario("windrunner", &ORDINARY, json!({ "position": position })));
        purchases(&plan).map(|step| step.gold).sum::<u32>()
    };
    assert!(gold(5) * 3 < gold(1) * 2);
}

#[test]
fn from_an_inventory_the_plan_goes_on_with_what_is_not_held() {
    let keys = json!({"minute": 15, "level": 12, "inventory": ["power_treads", "bfury"]});
    let report = report(&scenario("antimage", &ORDINARY, keys));
    let steps = report.plan.unwrap().steps;
    assert!(steps.iter().all(|it| !it.is_starting && it.minute >= 15.0 && it.id != "bfury"));
    assert_eq!(report.next.unwrap().id, steps[0].id);
    assert!(steps.iter().take(2).any(|step| step.id == "manta"), "{steps:?}");
}

#[test]
fn bans_and_locks_hold() {
    let search = json!({"banned": ["bfury"], "owned": ["radiance"]});
    for keys in [json!({}), json!({"gold": 16_000, "minute": 30, "level": 20})] {
        let mut scenario = scenario("antimage", &ORDINARY, keys);
        scenario["search"] = search.clone();
        let report = report(&scenario);
        assert!(report.builds[0].items.contains(&"radiance".into()));
        assert!(report.plan.unwrap().steps.iter().all(|step| step.id != "bfury"));
    }
}

#[test]
fn a_sixth_position_is_refused() {
    let refusal = solve(&scenario("antimage", &ORDINARY, json!({"position": 6}))).unwrap_err();
    assert_eq!(json!(refusal)["field"], "position");
}
