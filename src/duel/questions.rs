//! What can be pinned and charted, and the questions that are one click away.

use oddsmith_core::vary::round_step;
use oddsmith_engine::duel::Report;

use super::{SIDES, damage::MEANS, fighters, names};
use crate::{
    fighter::{FIRST_LEVEL, is_character},
    ui::prelude::*,
};

/// The share of fights that a boss is made to win.
const BOSS_WINS: f64 = 0.3;

pub fn watched(report: &Report) -> Vec<Watch> {
    let sides = || SIDES.into_iter().zip(names(report));
    let wins = sides().map(|(side, name)| {
        Watch::chance(
            format!("exact.win_{side}"),
            say(&Phrase::new("duel.wins").with("name", name)),
        )
        .of(side, "wins")
    });
    let mut figures: Vec<Watch> = wins.collect();
    figures.push(Watch::number("exact.rounds_mean", t("duel.rounds_mean")));
    for (side, name) in sides() {
        figures.extend(MEANS.map(|(key, _)| {
            let label = Phrase::new(format!("duel.watch.{key}")).with("name", name.as_str());
            Watch::number(format!("fighters.{side}.{key}"), say(&label)).of(side, key)
        }));
    }
    figures
}

pub fn ready(report: &Report) -> Vec<ReadyQuestion> {
    let [a, b] = names(report);
    let character = fighters(report).iter().position(|fighter| fighter.title.is_some());
    let by_level = match character {
        Some(side) => Phrase::new("duel.ask.by_level").with("name", names(report)[side].as_str()),
        None => Phrase::new("duel.ask.fighter_by_level"),
    };
    let question = |label, ask| ReadyQuestion { label: say(&label), ask };
    vec![
        question(Phrase::new("duel.ask.by_ac").with("name", a), by_armour_class),
        question(by_level, self::by_level),
        question(Phrase::new("duel.ask.boss").with("name", b).with("chance", BOSS_WINS), boss),
    ]
}

fn by_armour_class(scenario: &mut Value) {
    let watch = "fighters.a.damage_three_rounds";
    scenario["vary"] = json!({"field": "b.ac", "from": 10, "to": 25, "step": 1, "watch": watch});
}

/// Only a ready character has levels. If neither side is one, a fighter takes the first's place.
fn by_level(scenario: &mut Value) {
    let side = SIDES.into_iter().find(|side| is_character(&scenario[side])).unwrap_or_else(|| {
        scenario["a"] = json!({"class": "fighter", "level": FIRST_LEVEL});
        "a"
    });
    let (field, watch) = (format!("{side}.level"), format!("fighters.{side}.damage_three_rounds"));
    scenario["vary"] = json!({"field": field, "from": 1, "to": 20, "step": 1, "watch": watch});
}

/// The range goes past both sides' hit points, as a weak boss may need more than its foe has.
fn boss(scenario: &mut Value) {
    /// For a fighter whose hit points are not in the scenario, as a ready character's are not.
    const TYPICAL_HP: f64 = 100.0;
    let [a, b] = SIDES.map(|side| scenario[side]["hp"].as_f64().unwrap_or(TYPICAL_HP));
    let step = round_step(2.0 * a.max(b), true);
    scenario["vary"] = json!({
        "field": "b.hp",
        "from": json_number(step),
        "to": json_number(30.0 * step),
        "step": json_number(step),
        "watch": "exact.win_b",
        "target": BOSS_WINS,
    });
}
