//! Items that ranked players buy far more often against one enemy, and whether the played fight
//! sees why. This yardstick judges the fight, and never enters it.

use oddsmith_core::{Calculator, GameData};
use oddsmith_dota::{
    Evaluator, Scenario,
    data::{self, Game},
    popularity::{self, Fitted, is_modelled, is_support},
};
use serde::Deserialize;
use serde_json::json;

pub const PAIRS: &str = include_str!("../cases/dota-counters.jsonl");

/// An item's gain against its enemy is set beside that against the first twelve of these who are
/// not in the pair.
const OTHERS: [&str; 14] = [
    "lion",
    "sniper",
    "mars",
    "invoker",
    "slark",
    "crystal_maiden",
    "dragon_knight",
    "rubick",
    "drow_ranger",
    "earthshaker",
    "lina",
    "undying",
    "tusk",
    "gyrocopter",
];

#[derive(Deserialize)]
struct Pair {
    item: String,
    enemy: String,
    buyers: Vec<String>,
}

pub struct Verdict {
    /// In words.
    pub pair: String,
    gain: f64,
    /// How many of the twelve others give as much.
    pub rivals: usize,
}

impl Verdict {
    pub fn agrees(&self) -> bool {
        self.gain > 0.0 && self.rivals <= 3
    }
}

/// Of each pair in a file of JSON lines.
pub fn verdicts(pairs: &str, data: &GameData) -> Vec<Verdict> {
    pairs.lines().map(|line| judge(&serde_json::from_str(line).expect("a pair"), data)).collect()
}

fn judge(Pair { item, enemy, buyers }: &Pair, data: &GameData) -> Verdict {
    let (game, buyer) = (data.get::<Game>(data::FILE).unwrap(), &buyers[0]);
    let usual = usual_items(buyer, &game, data).filter(|usual| usual != item).take(2);
    let ids = ["power_treads".to_owned()].into_iter().chain(usual).chain([item.clone()]);
    let picks: Vec<_> = ids.map(|id| switched_on(&game, &id)).collect();
    let gain_against = |enemy: &str| {
        let document = json!({
            "calc": "dota", "hero": buyer, "level": 20, "minute": 35, "goal": {"fight": 1},
            "items": [], "enemies": [{"hero": enemy}],
        });
        let evaluator = Evaluator::new(&Scenario::read(&document).unwrap(), data).unwrap();
        evaluator.score(&picks).unwrap() - evaluator.score(&picks[..3]).unwrap()
    };
    let gain = gain_against(enemy);
    let others = OTHERS.into_iter().filter(|other| other != enemy && other != buyer).take(12);
    let rivals = others.filter(|other| gain_against(other) >= gain).count();
    Verdict { pair: format!("{item} on {buyer} against {enemy}"), gain, rivals }
}

/// The big items that take a slot, boots aside, by how many hold them in the hero's usual position.
fn usual_items(hero: &str, game: &Game, data: &GameData) -> impl Iterator<Item = String> {
    let fitted = data.get::<Fitted>(popularity::FILE).unwrap();
    let figures = &fitted.heroes[hero];
    let position = (0..figures.games.len()).max_by_key(|&at| figures.games[at]).unwrap();
    let habits = figures.habits[usize::from(is_support(position))].as_ref().unwrap();
    let mut purchases = habits.purchases.clone();
    purchases.sort_by_key(|&[_, percent, _]| std::cmp::Reverse(percent));
    let ids = purchases.into_iter().map(move |[at, ..]| fitted.items[usize::from(at)].clone());
    ids.filter(|id| {
        let item = &game.items[game.item(id).unwrap()];
        is_modelled(item) && !item.boots && !item.is_always_consumed()
    })
}

fn switched_on(game: &Game, id: &str) -> (usize, usize) {
    let item = game.item(id).unwrap();
    (item, game.items[item].modes.iter().position(|mode| !mode.effects.is_empty()).unwrap_or(0))
}
