//! Scenes of one against one, small enough to work out by hand.

use oddsmith_dota::Scene;
use serde_json::{Value, json};

use super::{scenario, scenes};
use crate::common::with;

/// A hero of level 20 who has learned just these skills, and holds these items.
pub fn player(hero: &str, skills: Value, items: &[&str]) -> Value {
    json!({"hero": hero, "level": 20, "skills": skills, "talents": [], "items": items})
}

/// One who only attacks, and has no innate that changes how.
pub fn dummy(items: &[&str]) -> Value {
    player("lion", json!({}), items)
}

pub fn duel(hero: Value, enemy: Value, distance: u32) -> Value {
    let fight = json!({"team": false, "distance": distance, "seconds": 60});
    with(&scenario("", json!({"enemies": [enemy], "fight": fight})), hero)
}

/// The first scene that the hero opens: at the stated distance, with all ready, and with an enemy
/// who reacts in half a second.
pub fn opened(scenario: &Value) -> Scene {
    scenes(scenario).swap_remove(0)
}

pub fn caught(scenario: &Value) -> Scene {
    scenes(scenario).swap_remove(1)
}

/// The hero's and the enemy's share of health.
pub fn health_at(scene: &Scene, second: f64) -> [f64; 2] {
    let next = scene.health.partition_point(|point| point[0] <= second);
    let (before, after) = (scene.health[next - 1], scene.health[next]);
    let part = (second - before[0]) / (after[0] - before[0]);
    [1, 2].map(|at| before[at] + part * (after[at] - before[at]))
}

pub fn first_hurt(scene: &Scene) -> f64 {
    scene.health.iter().take_while(|point| point[2] == 1.0).last().unwrap()[0]
}

#[track_caller]
pub fn assert_near(got: f64, want: f64, tolerance: f64) {
    assert!((got - want).abs() <= tolerance, "got {got}, want {want}");
}

/// The shares of their health that the hero and the enemy lose in the second from this one.
pub fn lost_at(scene: &Scene, second: f64) -> [f64; 2] {
    [0, 1].map(|side| health_at(scene, second)[side] - health_at(scene, second + 1.0)[side])
}
