//! What the player wants of the build.

use oddsmith_dota::{GoalPreset, Scenario};

use super::{enemy, game, word};
use crate::ui::prelude::*;

const MEASURES: [&str; 4] = ["physical", "magic", "damage", "survival"];

/// A preset as the scenario's `goal`.
pub fn weights(preset: GoalPreset) -> Value {
    let goal = preset.weights();
    let weights = MEASURES.into_iter().zip([goal.physical, goal.magic, goal.damage, goal.survival]);
    weights
        .filter(|&(_, weight)| weight > 0.0)
        .map(|(key, weight)| (key, json_number(weight)))
        .collect()
}

pub fn is_preset(goal: &Value, preset: GoalPreset) -> bool {
    let preset = weights(preset);
    MEASURES
        .iter()
        .all(|key| goal[key].as_f64().unwrap_or(0.0) == preset[key].as_f64().unwrap_or(0.0))
}

pub fn plays_fight(goal: &Value) -> bool {
    goal["fight"].as_f64().is_some_and(|weight| weight > 0.0)
}

/// Whether the draft's goal is the played fight, and not the four measures.
pub fn is_fight() -> Memo<bool> {
    let draft = draft();
    Memo::new(move |_| draft.with(|scenario| plays_fight(&scenario["goal"])))
}

/// The measures start from what is usual for the hero. The line-up stays, for the way back.
fn use_measures(scenario: &mut Value) {
    let hero = game::own_hero(&scenario["hero"]);
    scenario["goal"] = weights(hero.map_or(GoalPreset::Damage, |hero| hero.goal));
    if let Some(hero) = hero.filter(|_| scenario["uptime"].is_null()) {
        scenario["uptime"] = json_number(hero.uptime);
    }
    enemy::fill_in(scenario);
}

#[component]
pub fn GoalCard() -> impl IntoView {
    let (draft, goal, is_fight) = (draft(), draft().watch("goal"), is_fight());
    // The sliders should show the goal that a scenario without one has.
    Effect::new(move || {
        if goal.read().is_null() {
            draft.restate("goal", weights(GoalPreset::Damage));
        }
    });
    let way = move |(fight, key): (bool, &str)| {
        let pressed = Signal::derive(move || is_fight.get() == fight);
        let press = move || match (pressed.get_untracked(), fight) {
            (true, _) => {}
            (false, true) => draft.set("goal", json!({"fight": 1})),
            (false, false) => draft.edit(use_measures),
        };
        view! { <Button label=word(key) class="pill" pressed on_press=press /> }
    };
    view! {
        <Card title=word("goal")>
            <div class="chips" role="group" aria-label=word("goal")>
                {[(true, "goal.fight"), (false, "goal.measures")].map(way)}
            </div>
            <p class="hint">{move || word(if is_fight.get() { "goal.fight_hint" } else { "goal.measures_hint" })}</p>
            {dynamic(move || (!is_fight.get()).then(|| untrack(measures)))}
            <Refused path="goal" label=word("weights") />
        </Card>
    }
}

fn measures() -> AnyView {
    let (draft, goal, default) = (draft(), draft().watch("goal"), Scenario::default());
    let preset = move |(preset, key): (GoalPreset, &str)| {
        let pressed = Signal::derive(move || is_preset(&goal.read(), preset));
        let press = move || draft.set("goal", weights(preset));
        view! { <Button label=word(&format!("goal.{key}")) class="pill" pressed on_press=press /> }
    };
    let slider = |key: &str| {
        view! { <Slider path=format!("goal.{key}") label=word(&format!("goal.{key}")) max=5.0 step=0.5 /> }
    };
    view! {
        <div class="chips" role="group" aria-label=word("presets")>{GoalPreset::ALL.iter().copied().map(preset).collect_view()}</div>
        <div class="weights">{MEASURES.map(slider)}</div>
        <Row>
            <NumberField path="seconds" label=word("seconds") kind=Kind::Decimal default=default.seconds />
            <NumberField path="uptime" label=word("uptime") kind=Kind::Decimal default=default.uptime />
        </Row>
    }
    .into_any()
}
