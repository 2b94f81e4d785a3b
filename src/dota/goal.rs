//! What the player wants of the build.

use oddsmith_dota::{GoalPreset, Report, Scenario, limits::MAX_GPM};

use super::{
    aside::Excerpt,
    game, lineup,
    purse::{self, Start},
    word,
};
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

/// Each weight's share in the goal, in millionths. Goals with the same shares give the same score.
pub fn shares(goal: &Value) -> Value {
    let weights =
        || goal.as_object().into_iter().flatten().filter_map(|(key, it)| Some((key, it.as_f64()?)));
    let total: f64 = weights().map(|(_, weight)| weight).sum();
    let counted = weights().filter(|&(_, weight)| weight > 0.0);
    counted.map(|(key, weight)| (key, (1e6 * weight / total).round())).collect()
}

/// How a build is chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Plan,
    Fight,
    Measures,
}

impl Way {
    pub fn of(goal: &Value) -> Self {
        let has = |key: &str| goal[key].as_f64().is_some_and(|weight| weight > 0.0);
        [Self::Plan, Self::Fight].into_iter().find(|way| has(way.key())).unwrap_or(Self::Measures)
    }

    fn key(self) -> &'static str {
        match self {
            Self::Plan => "plan",
            Self::Fight => "fight",
            Self::Measures => "measures",
        }
    }
}

pub fn way() -> Memo<Way> {
    let goal = draft().watch("goal");
    Memo::new(move |_| Way::of(&goal.read()))
}

/// The measures are as they were left, or else the hero's usual ones. The line-up stays.
fn change_way(scenario: &mut Value, new: Way, report: Option<&Report>) {
    match Way::of(&scenario["goal"]) {
        Way::Measures => Excerpt::of(scenario, &["goal"]).put_aside("measures"),
        Way::Plan => lend_moment(scenario, report),
        Way::Fight => report.into_iter().for_each(|it| lineup::forget_usual_items(scenario, it)),
    }
    scenario["goal"] = json!({new.key(): 1});
    if new == Way::Measures {
        if let Some(goal) = Excerpt::take_back("measures", scenario) {
            return goal.restore(scenario);
        }
        let hero = game::own_hero(&scenario["hero"]);
        scenario["goal"] = weights(hero.map_or(GoalPreset::Damage, |hero| hero.goal));
        purse::keep_core_items(scenario, &[]);
    } else if new == Way::Plan {
        Excerpt::take_back("lent", scenario).inspect(|moment| moment.withdraw(scenario));
    }
}

/// The other goals need a level, a minute and an income, which a plan works out for itself. A plan
/// for the whole match gives them its middle.
fn lend_moment(scenario: &mut Value, report: Option<&Report>) {
    const MIDDLE: (u32, f64) = (18, 30.0);
    let Some((report, plan)) = report.and_then(|it| Some((it, it.plan.as_ref()?))) else { return };
    let is_in_match = Start::of(scenario) == Start::InMatch;
    let (level, minute) = match report.minute {
        0.0 if !is_in_match => MIDDLE,
        minute => (report.level, minute),
    };
    let since = if is_in_match { minute } else { 0.0 };
    let steps = || plan.steps.iter().filter(|step| !step.is_starting);
    let spent: f64 = steps().map(|step| f64::from(step.gold)).sum();
    let minutes = steps().next_back().map_or(0.0, |last| last.minute - since);
    let gpm = if minutes < 1.0 { 0.0 } else { (spent / minutes / 10.0).round() * 10.0 };
    let mut lent = Vec::new();
    for (key, value) in [("level", level.into()), ("minute", minute), ("gpm", gpm.min(MAX_GPM))] {
        if scenario[key].is_null() {
            scenario[key] = json_number(value);
            lent.push(key);
        }
    }
    Excerpt::of(scenario, &lent).put_aside("lent");
}

#[component]
pub fn GoalCard(answer: Answer<Report>) -> impl IntoView {
    let (draft, goal, way) = (draft(), draft().watch("goal"), way());
    // The sliders should show the goal that a scenario without one has.
    Effect::new(move || {
        if goal.read().is_null() {
            draft.restate("goal", weights(GoalPreset::Damage));
        }
    });
    let choice = move |choice: Way| {
        let pressed = Signal::derive(move || way.get() == choice);
        let press = move || {
            if !pressed.get_untracked() {
                let report = untrack(|| answer.get());
                draft.edit(|scenario| change_way(scenario, choice, report.as_deref()));
            }
        };
        view! { <Button label=word(&format!("goal.{}", choice.key())) class="pill" pressed on_press=press /> }
    };
    view! {
        <Card title=word("goal")>
            <div class="chips" role="group" aria-label=word("goal")>
                {[Way::Plan, Way::Fight, Way::Measures].map(choice)}
            </div>
            <p class="hint">{move || word(&format!("goal.{}_hint", way.get().key()))}</p>
            {dynamic(move || (way.get() == Way::Measures).then(|| untrack(measures)))}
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
    let hero = draft.watch("hero");
    let uptime = Signal::derive(move || {
        game::own_hero(&hero.read()).map(|hero| hero.uptime.round()).unwrap_or_default()
    });
    view! {
        <div class="chips" role="group" aria-label=word("presets")>{GoalPreset::ALL.iter().copied().map(preset).collect_view()}</div>
        <div class="weights">{MEASURES.map(slider)}</div>
        <Row>
            <NumberField path="seconds" label=word("seconds") kind=Kind::Decimal default=default.seconds />
            <NumberField path="uptime" label=word("uptime") kind=Kind::Decimal default=uptime />
        </Row>
    }
    .into_any()
}
