//! The hero and the level, and what follows them when they change.

use oddsmith_dota::{HeroEntry, Report, Scenario};

use super::{TRAINING, forget, game, goal, lineup, skills::Skills, word};
use crate::ui::prelude::*;

#[component]
pub fn HeroCard(answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    let (id, is_fight) = (draft.watch("hero"), goal::is_fight());
    let hero = Memo::new(move |_| game::own_hero(&id.read()));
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
            lineup::follow_level(scenario);
            path::set(scenario, "level", level);
        });
    });
    view! {
        <Card title=word("hero")>
            <Row>
                <Picker path="hero" label=word("hero") candidates=game::hero_candidates() shown on_pick=pick />
                <Input path="level".into() label=word("level") kind=Some(Kind::Whole) value=draft.watch("level") on_change placeholder=Scenario::default().level.to_string() class="narrow" />
            </Row>
            {dynamic(move || hero.get().map(|hero| view! { <Skills hero is_fight=is_fight.get() answer /> }))}
        </Card>
    }
}

/// The level of the enemy or the ally at the path `of`, whose skills become the usual ones for it.
#[component]
pub fn OthersLevel(of: String) -> impl IntoView {
    let (draft, path) = (draft(), format!("{of}.level"));
    let (ours, value, target) = (draft.watch("level"), draft.watch(&path), path.clone());
    let placeholder = Signal::derive(move || {
        ours.read().as_i64().unwrap_or_else(|| Scenario::default().level).to_string()
    });
    let on_change = Callback::new(move |level: Value| {
        draft.amend(&target, |scenario| {
            forget(path::entry(scenario, &of), &TRAINING);
            path::set(scenario, &target, level);
        });
    });
    view! { <Input path label=word("level") kind=Some(Kind::Whole) value on_change placeholder class="narrow" /> }
}

/// The goal and the uptime become the new hero's usual ones, unless the user has set their own.
fn change_hero(scenario: &mut Value, new: &HeroEntry) {
    let old = game::own_hero(&scenario["hero"]);
    if old.is_none_or(|old| scenario["uptime"].as_f64().is_none_or(|own| own == old.uptime)) {
        scenario["uptime"] = json_number(new.uptime);
    }
    let is_usual = old.is_none_or(|old| goal::is_preset(&scenario["goal"], old.goal));
    if is_usual && !goal::plays_fight(&scenario["goal"]) {
        scenario["goal"] = goal::weights(new.goal);
    }
    forget(scenario, &TRAINING);
    forget(scenario, &["unused", "base"]);
    if let Some(stacks) = scenario.get_mut("stacks").and_then(Value::as_object_mut) {
        stacks.retain(|id, _| game::item(id).is_some());
    }
    scenario["hero"] = new.id.as_str().into();
}
