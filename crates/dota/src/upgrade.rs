//! What scenarios of an older format left to defaults that have changed since.

use oddsmith_core::numbers::to_json;
use serde_json::{Value, json};

use crate::scenario::is_played;

/// Under the four measures every hero attacked all the time, and the enemy was the same at any minute.
/// A fight that looked ahead had no income unless one was given.
pub(crate) fn from_v1(document: &mut Value) {
    if is_played(document) && document["search"]["horizon"].as_f64() > Some(0.0) {
        fill(document, "gpm", 0.0);
    }
    if !document.is_object() || is_played(document) {
        return;
    }
    fill(document, "uptime", 100.0);
    if document.get("enemy").is_none() {
        document["enemy"] = json!({});
    }
    let enemy = &mut document["enemy"];
    if enemy.is_object() && enemy["hero"].is_null() {
        for (key, figure) in [
            ("armor", 10.0),
            ("magic_resistance", 25.0),
            ("health", 2000.0),
            ("mana", 800.0),
            ("attack_damage", 150.0),
            ("attack_time", 1.0),
        ] {
            fill(enemy, key, figure);
        }
    }
}

fn fill(object: &mut Value, key: &str, figure: f64) {
    if object[key].is_null() {
        object[key] = to_json(figure);
    }
}
