//! What the player wants of the build.

use oddsmith_engine::dota::GoalPreset;

use super::word;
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

#[component]
pub fn GoalCard() -> impl IntoView {
    let draft = draft();
    let goal = draft.watch("goal");
    // The sliders should show the goal that a scenario without one has.
    Effect::new(move || {
        if goal.read().is_null() {
            draft.restate("goal", weights(GoalPreset::Damage));
        }
    });
    let preset = move |(preset, key): (GoalPreset, &str)| {
        let pressed = Signal::derive(move || is_preset(&goal.read(), preset));
        let press = move || draft.set("goal", weights(preset));
        view! { <Button label=word(&format!("goal.{key}")) class="pill" pressed on_press=press /> }
    };
    let slider = |key: &str| {
        view! { <Slider path=format!("goal.{key}") label=word(&format!("goal.{key}")) max=5.0 step=0.5 /> }
    };
    view! {
        <Card title=word("goal")>
            <div class="chips" role="group" aria-label=word("presets")>{GoalPreset::ALL.iter().copied().map(preset).collect_view()}</div>
            <div class="weights">{MEASURES.map(slider)}</div>
            <Refused path="goal" label=word("weights") />
            <Row>
                <NumberField path="seconds" label=word("seconds") kind=Kind::Decimal default="10" />
                <NumberField path="uptime" label=word("uptime") kind=Kind::Decimal default="100" />
            </Row>
        </Card>
    }
}
