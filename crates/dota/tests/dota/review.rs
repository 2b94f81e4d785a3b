//! A player's purchases beside the plan.

use oddsmith_dota::{Match, Report};
use serde_json::{Value, json};

use crate::common::{DATA, solve, start};

fn report(scenario: &Value) -> Report {
    start(scenario).unwrap().finish().unwrap()
}

fn recorded(hero: &str, minute: Option<u32>) -> Value {
    let played = Match::read(include_bytes!("../cases/opendota-match.json"), &DATA).unwrap();
    played.scenario(played.player(hero).unwrap(), minute).unwrap().document
}

fn sven(purchases: &[(&str, f64)]) -> Value {
    let purchases = purchases.iter().map(|(item, minute)| json!({"item": item, "minute": minute}));
    json!({
        "calc": "dota", "hero": "sven", "position": 1, "minute": 32, "gold": 16_000,
        "goal": {"plan": 1}, "purchases": purchases.collect::<Value>(),
        "enemies": [{"hero": "lina"}, {"hero": "lion"}, {"hero": "axe"}],
    })
}

#[test]
fn a_record_is_reviewed_purchase_by_purchase() {
    let report = report(&recorded("riki", None));
    let (review, plan) = (report.review.unwrap(), report.plan.unwrap());
    let bought = |id: &str| review.purchases.iter().find(|it| it.id == id);
    // It was bought at 13:08.
    let diffusal = bought("diffusal_blade").unwrap();
    let step = plan.steps.iter().find(|step| step.id == diffusal.id).unwrap();
    assert_eq!((diffusal.minute, diffusal.planned_minute), (Some(13.2), Some(step.minute)));
    assert!(bought("eagle").is_none() && bought("tpscroll").is_none());
    assert!(review.purchases.is_sorted_by_key(|it| it.minute));
    assert!(report.summary[0].code.starts_with("dota.review."));
}

#[test]
fn a_match_that_was_not_parsed_is_reviewed_by_its_final_items() {
    let review = report(&recorded("sand_king", None)).review.unwrap();
    assert!(review.purchases.len() == 5 && review.purchases.iter().all(|it| it.minute.is_none()));
}

#[test]
fn what_would_serve_better_never_scores_below_what_was_held() {
    for (goal, minute) in [("plan", 0), ("plan", 10), ("plan", 25), ("fight", 10)] {
        let mut scenario = recorded("riki", Some(minute));
        scenario["goal"] = json!({ goal: 1 });
        assert!(report(&scenario).mine.unwrap().behind > -1e-9, "{goal} at {minute}");
    }
}

#[test]
fn the_purchases_that_cost_most_are_named_with_the_plans_item() {
    let odd =
        [("aether_lens", 13.0), ("power_treads", 6.0), ("octarine_core", 22.0), ("kaya", 26.0)];
    let review = report(&sven(&odd)).review.unwrap();
    let [worst, next] = &review.costliest[..] else { panic!("{review:?}") };
    assert!(worst.loss >= next.loss && next.loss > 0.0);
    assert!(review.skipped.contains(&worst.instead) && worst.id != "power_treads");
    assert_eq!(review.purchases[0].id, "power_treads");
}

#[test]
fn one_who_follows_the_plan_makes_no_mistake() {
    let steps = report(&sven(&[("power_treads", 6.0)])).plan.unwrap().steps;
    let due = steps.iter().filter(|step| step.minute <= 32.0);
    let report = report(&sven(&due.map(|it| (it.id.as_str(), it.minute)).collect::<Vec<_>>()));
    let review = report.review.unwrap();
    assert!(review.costliest.is_empty() && review.skipped.is_empty(), "{review:?}");
    assert_eq!(report.summary[0].code, "dota.review.sound");
}

#[test]
fn an_item_that_nobody_buys_is_never_called_sound() {
    let report = report(&sven(&[("power_treads", 6.0), ("dagon", 15.0)]));
    assert!(json!(report.summary[0]).to_string().contains("Dagon"), "{:?}", report.summary[0]);
}

#[test]
fn bad_purchases_are_refused_at_their_field() {
    let field = |purchases: &[(&str, f64)]| solve(&sven(purchases)).unwrap_err().field;
    assert_eq!(field(&[("blink", 9.0), ("blinc", 9.0)]), "purchases.1.item");
    assert_eq!(field(&[("blink", -1.0)]), "purchases.0.minute");
    assert_eq!(field(&[("blink", 1.0); 101]), "purchases");
}
