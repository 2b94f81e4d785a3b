//! The played fight. Its rules are checked in scenes small enough to work out from the game's texts.

mod answers;
mod builds;
mod duel;
mod rules;
mod search;
mod sense;
mod steady;
mod timing;

use oddsmith_core::Calculator;
use oddsmith_dota::{Evaluator, Event, EventKind, Report, Scenario, Scene, Side, Status};
use serde_json::{Value, json};

use crate::common::{DATA, start, with};

/// A hero of level 20 at minute 35, against the stand-in line-up unless the `keys` say otherwise.
fn scenario(hero: &str, keys: Value) -> Value {
    let usual =
        json!({"calc": "dota", "hero": hero, "level": 20, "minute": 35, "goal": {"fight": 1}});
    with(&usual, keys)
}

#[track_caller]
fn report(scenario: &Value) -> Report {
    start(scenario).unwrap().finish().unwrap()
}

fn evaluator(scenario: &Value) -> Evaluator {
    let scenario = Scenario::read(scenario).expect("a sound scenario");
    Evaluator::new(&scenario, &DATA).unwrap()
}

fn score(scenario: &Value, items: &[&str]) -> f64 {
    report(&with(scenario, json!({ "items": items }))).builds[0].score
}

fn scenes(scenario: &Value) -> Vec<Scene> {
    report(scenario).builds.swap_remove(0).fight.unwrap().scenes
}

fn line_up(heroes: &[&str]) -> Value {
    heroes.iter().map(|hero| json!({ "hero": hero })).collect()
}

fn events<'a>(
    scene: &'a Scene,
    kind: EventKind,
    source: &'a str,
) -> impl Iterator<Item = &'a Event> {
    scene.timeline.iter().filter(move |it| it.kind == kind && it.source.as_deref() == Some(source))
}

fn casts(scene: &Scene, source: &str) -> Vec<f64> {
    events(scene, EventKind::Cast, source).map(|event| event.at).collect()
}

/// When each such status of one side begins, and how long it lasts.
fn spans(scene: &Scene, side: Side, status: Status) -> Vec<(f64, f64)> {
    let borne = scene.timeline.iter().filter(|it| it.side == side && it.status == Some(status));
    borne.map(|event| (event.at, event.seconds.unwrap())).collect()
}
