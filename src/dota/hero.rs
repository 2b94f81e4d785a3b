//! The hero and the level, and what follows them when they change.

use oddsmith_dota::{Report, limits::MAX_LEVEL};

use super::{
    TRAINING,
    drafting::Position,
    forget, game,
    goal::{self, Way},
    lineup,
    pictures::picture,
    plan::ticks,
    skills::Skills,
    word,
};
use crate::ui::prelude::*;

const LEVELS: [f64; 2] = [1.0, MAX_LEVEL as f64];

/// For the played fight and the measures. A plan has the draft in its place.
#[component]
pub fn HeroCard(answer: Answer<Report>) -> impl IntoView {
    let (draft, way) = (draft(), goal::way());
    let pick = move |id: String| draft.edit(|scenario| change(scenario, &id));
    // The measures have no line-up in view.
    let taken = lineup::taken("hero".into());
    let taken =
        Signal::derive(move || if way.get() == Way::Fight { taken.get() } else { Vec::new() });
    view! {
        <Card title=word("hero")>
            <Row>
                <HeroPicker taken on_pick=pick />
                <Level answer />
                {dynamic(move || (way.get() == Way::Fight).then(|| view! { <Position answer /> }))}
            </Row>
            <OwnSkills answer />
        </Card>
    }
}

#[component]
pub fn HeroPicker(
    taken: Signal<Vec<String>>,
    #[prop(into)] on_pick: Callback<String>,
) -> impl IntoView {
    let id = draft().watch("hero");
    let id = Memo::new(move |_| {
        game::own_hero(&id.read()).map_or_else(|| plain(&id.read()), |it| it.id.clone())
    });
    let shown = Signal::derive(move || game::name(&id.read()));
    view! {
        <div class="slot">
            <Picker path="hero" label=word("hero") candidates=game::hero_candidates() except=taken shown on_pick />
            {dynamic(move || picture(&id.read()))}
        </div>
    }
}

#[component]
pub fn Level(answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    // A link spells the usual build out. It should still follow the level, as it did for its sender.
    let is_current = run().is_current;
    let is_usual = answer.map(move |report| report.usual_build && is_current.get());
    let on_change = Callback::new(move |level: Value| {
        draft.amend("level", |scenario| {
            follow_level(scenario, is_usual.get_untracked());
            path::set(scenario, "level", level);
        });
    });
    let placeholder = answer.map(|report| report.level.to_string());
    view! { <Input path="level".into() label=word("level") kind=Some(Kind::Whole) value=draft.watch("level") on_change placeholder class="narrow" is_bound=true span=LEVELS /> }
}

/// Lets the skills follow the level: of all who have none of their own, and `with_own` the hero's.
pub fn follow_level(scenario: &mut Value, with_own: bool) {
    if with_own {
        forget(scenario, &TRAINING);
    }
    if let Some(enemy) = scenario.get_mut("enemy").filter(|enemy| enemy["level"].is_null()) {
        forget(enemy, &TRAINING);
    }
    lineup::follow_level(scenario);
}

#[component]
pub fn OwnSkills(answer: Answer<Report>) -> impl IntoView {
    let (id, way) = (draft().watch("hero"), goal::way());
    dynamic(move || {
        let is_fight = way.get() != Way::Measures;
        game::own_hero(&id.read()).map(|hero| view! { <Skills hero is_fight answer /> })
    })
}

/// The level of the enemy or the ally at the path `of`, whose skills become the usual ones for it.
#[component]
pub fn OthersLevel(of: String, answer: Answer<Report>) -> impl IntoView {
    let (draft, path, way) = (draft(), format!("{of}.level"), goal::way());
    let (value, target) = (draft.watch(&path), path.clone());
    let placeholder = answer.map(move |report| match way.get() {
        Way::Plan => word("usual"),
        Way::Fight | Way::Measures => report.level.to_string(),
    });
    let on_change = Callback::new(move |level: Value| {
        draft.amend(&target, |scenario| {
            forget(path::entry(scenario, &of), &TRAINING);
            path::set(scenario, &target, level);
        });
    });
    view! { <Input path label=word("level") kind=Some(Kind::Whole) value on_change placeholder class="narrow" is_bound=true span=LEVELS /> }
}

/// The goal and the uptime become the new hero's usual ones, unless the user has set their own.
pub fn change(scenario: &mut Value, id: &str) {
    let old = game::own_hero(&scenario["hero"]);
    let Some(new) = game::hero(&id.into()).filter(|&new| Some(new) != old) else { return };
    ticks::untick_all(scenario);
    if old.is_some_and(|old| scenario["uptime"] == old.uptime) {
        forget(scenario, &["uptime"]);
    }
    let is_usual = old.is_none_or(|old| goal::is_preset(&scenario["goal"], old.goal));
    if is_usual && Way::of(&scenario["goal"]) == Way::Measures {
        scenario["goal"] = goal::weights(new.goal);
    }
    forget(scenario, &TRAINING);
    forget(scenario, &["position", "purchases", "unused", "base"]);
    if let Some(stacks) = scenario.get_mut("stacks").and_then(Value::as_object_mut) {
        stacks.retain(|id, _| game::item(id).is_some());
    }
    scenario["hero"] = new.id.as_str().into();
}
