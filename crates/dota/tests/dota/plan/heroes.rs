//! Each hero's usual plan, pinned in a file that a player can review.

use std::fmt::Write;

use expect_test::expect_file;
use oddsmith_dota::{HeroEntry, Step};
use serde_json::json;

use super::{first_report, purchases};
use crate::shop::INDEX;

const HEADING: &str = "\
# Each hero's plan in its usual position, against no enemies in particular: the starting items, then
# each purchase with its minute. `./dev snapshots` writes this file, and nothing reads it but its test.
";

fn name(id: &str) -> &'static str {
    &INDEX.items.iter().find(|item| item.id == id).unwrap().name
}

fn paragraph(hero: &HeroEntry) -> String {
    let scenario = json!({"calc": "dota", "hero": hero.id, "goal": {"plan": 1}});
    let plan = first_report(&scenario).plan.unwrap();
    let starting = plan.steps.iter().filter(|step| step.is_starting).map(|step| name(&step.id));
    let starting = starting.collect::<Vec<_>>().join(", ");
    let mut text = format!("\n{}, position {}: {starting}\n ", hero.name, plan.position);
    for Step { minute, id, .. } in purchases(&plan) {
        write!(text, " {minute:.0} {}.", name(id)).unwrap();
    }
    text + "\n"
}

#[test]
fn each_heros_plan_is_pinned() {
    let plans: String = INDEX.heroes.iter().map(paragraph).collect();
    expect_file!["../../plans.txt"].assert_eq(&(HEADING.to_owned() + &plans));
}
