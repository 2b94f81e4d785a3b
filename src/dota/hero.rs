//! The hero and the level, and what follows them when they change.

use oddsmith_engine::dota::{HeroEntry, Report, Scenario};

use super::{forget, game, goal, skills::Skills, word};
use crate::ui::prelude::*;

/// The keys that say what a hero has learned. Without them it is the usual build for the level.
pub const TRAINING: [&str; 3] = ["skills", "talents", "attribute_bonus"];

#[component]
pub fn HeroCard(answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    let id = draft.watch("hero");
    let hero = Memo::new(move |_| named(&id.read()));
    let shown = Signal::derive(move || match hero.get() {
        Some(hero) => hero.name.clone(),
        None => id.read().as_str().unwrap_or_default().to_owned(),
    });
    let pick = move |id: String| {
        if let Some(new) = game::hero(&id.into()).filter(|&new| Some(new) != hero.get_untracked()) {
            draft.edit(|scenario| change_hero(scenario, new));
        }
    };
    // A link spells the usual build out. It should still follow the level, as it did for its sender.
    let is_current = run().is_current;
    let is_usual = answer.map(move |report| report.usual_build && is_current.get());
    let on_change = Callback::new(move |level: Value| {
        draft.amend("level", |scenario| {
            if is_usual.get_untracked() {
                forget(scenario, &TRAINING);
            }
            if let Some(enemy) = scenario.get_mut("enemy").filter(|enemy| enemy["level"].is_null())
            {
                forget(enemy, &TRAINING);
            }
            path::set(scenario, "level", level);
        });
    });
    view! {
        <Card title=word("hero")>
            <Row>
                <Picker path="hero" label=word("hero") candidates=game::hero_candidates() shown on_pick=pick />
                <Input path="level".into() label=word("level") kind=Some(Kind::Whole) value=draft.watch("level") on_change placeholder="1" class="narrow" />
            </Row>
            {dynamic(move || hero.get().map(|hero| view! { <Skills hero answer /> }))}
        </Card>
    }
}

/// The hero at a scenario's `hero` key.
fn named(id: &Value) -> Option<&'static HeroEntry> {
    game::hero(&if id.is_null() { Scenario::default().hero.into() } else { id.clone() })
}

/// The goal and the uptime become the new hero's usual ones, unless the user has set their own.
fn change_hero(scenario: &mut Value, new: &HeroEntry) {
    let old = named(&scenario["hero"]);
    if old.is_none_or(|old| goal::is_preset(&scenario["goal"], old.goal)) {
        scenario["goal"] = goal::weights(new.goal);
    }
    if old.is_none_or(|old| scenario["uptime"].as_f64().is_none_or(|own| own == old.uptime)) {
        scenario["uptime"] = json_number(new.uptime);
    }
    forget(scenario, &TRAINING);
    forget(scenario, &["unused", "base"]);
    if let Some(stacks) = scenario.get_mut("stacks").and_then(Value::as_object_mut) {
        stacks.retain(|id, _| game::item(id).is_some());
    }
    scenario["hero"] = new.id.as_str().into();
}
