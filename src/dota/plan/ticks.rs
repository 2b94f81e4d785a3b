//! Ticking a purchase puts it in the scenario's inventory, and moves the minute on.

use std::cell::RefCell;

use oddsmith_dota::{Plan, Step};

use crate::{
    dota::{TRAINING, aside::Excerpt, forget, game, purse},
    ui::prelude::*,
};

/// All that a tick changes.
const CHANGED: [&str; 11] = [
    "position",
    "minute",
    "level",
    "skills",
    "talents",
    "attribute_bonus",
    "gold",
    "inventory",
    "gold_in_hand",
    "search.keep",
    "search.horizon",
];

/// A step, with what it needs of its plan to be taken out of turn.
#[derive(Clone)]
pub struct Purchase {
    step: Step,
    position: u8,
    /// What a plan from the horn starts with.
    starting: Option<Vec<String>>,
    /// The minute of the step before it, unless it is the first.
    after: Option<f64>,
}

#[derive(Clone)]
struct Tick {
    id: String,
    /// The held items that went into it, or were sold for it.
    gone: Vec<String>,
    minutes: f64,
    before: Excerpt,
    after: Excerpt,
}

thread_local! {
    static TICKS: RefCell<Vec<Tick>> = RefCell::default();
}

impl Purchase {
    pub fn of(plan: &Plan, at: usize) -> Self {
        let starting = plan.steps.iter().rfind(|step| step.is_starting);
        Self {
            step: plan.steps[at].clone(),
            position: plan.position,
            starting: starting.map(|step| step.inventory.clone()),
            after: plan.steps[..at].last().filter(|it| !it.is_starting).map(|it| it.minute),
        }
    }
}

pub fn tick(scenario: &mut Value, Purchase { step, position, starting, after }: &Purchase) {
    let before = Excerpt::of(scenario, &CHANGED);
    if purse::Start::of(scenario) != purse::Start::InMatch {
        // A level that goes with a later moment would be far too high for this one.
        if !scenario["minute"].is_null() || !scenario["gold"].is_null() {
            forget(scenario, &[&TRAINING[..], &["level"]].concat());
        }
        purse::enter_match(scenario);
        scenario["minute"] = 0.into();
        scenario["inventory"] = starting.clone().unwrap_or_default().into();
    }
    let mut held = game::ids(&scenario["inventory"]);
    // Out of turn, the slots are not yet as full as the step expects.
    let sold = step.sell.iter().filter(|_| after.is_none());
    let gone = step.from.iter().chain(sold).filter(|id| take(&mut held, id)).cloned().collect();
    held.push(step.id.clone());
    purse::set_inventory(scenario, held);

    let number = |at: &str| path::get(scenario, at).as_f64();
    let [gold, reserve] = ["gold_in_hand", "search.reserve"].map(|at| number(at).unwrap_or(0.0));
    let left = gold - f64::from(step.gold);
    let now = number("minute");
    let minutes =
        now.filter(|_| left < reserve).map_or(0.0, |now| step.minute - after.unwrap_or(now));
    scenario["gold_in_hand"] = json_number(left.max(reserve.min(gold)));
    // Where the minute is left out, the engine tells it from the items.
    add_minutes(scenario, minutes);
    scenario["position"] = (*position).into();
    let after = Excerpt::of(scenario, &CHANGED);
    TICKS.with_borrow_mut(|all| {
        all.push(Tick { id: step.id.clone(), gone, minutes, before, after });
    });
}

/// The latest tick is undone whole. An earlier one gives back its parts and its minutes.
pub fn untick(scenario: &mut Value, id: &str) {
    let last = |is_it: &dyn Fn(&Tick) -> bool| {
        TICKS.with_borrow(|all| all.iter().rfind(|tick| tick.id == id && is_it(tick)).cloned())
    };
    if let Some(latest) = last(&|tick| tick.after.is_of(scenario)) {
        return latest.before.restore(scenario);
    }
    let mut held = game::ids(&scenario["inventory"]);
    take(&mut held, id);
    if let Some(earlier) = last(&|tick| tick.after.is_of_hero(scenario)) {
        held.extend(earlier.gone);
        add_minutes(scenario, -earlier.minutes);
    }
    purse::set_inventory(scenario, held);
}

/// Undoes the ticks that led to the scenario, as they were made for its hero.
pub fn untick_all(scenario: &mut Value) {
    for tick in TICKS.with_borrow(Clone::clone).iter().rev() {
        if tick.after.is_of(scenario) {
            tick.before.restore(scenario);
        }
    }
}

fn add_minutes(scenario: &mut Value, minutes: f64) {
    if let Some(now) = scenario["minute"].as_f64().filter(|_| minutes != 0.0) {
        scenario["minute"] = json_number((10.0 * (now + minutes)).round().max(0.0) / 10.0);
    }
}

/// Removes one copy of an item, if there is one.
fn take(held: &mut Vec<String>, id: &str) -> bool {
    held.iter().position(|other| other == id).map(|at| held.remove(at)).is_some()
}
