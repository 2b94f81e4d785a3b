//! The answer to an encounter.

use oddsmith_core::{Interval, Phrase};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    range::Variant,
    rating::{Difficulty, Rating},
    scenario::Side,
    suggest::{Search, Suggestion},
};
use crate::fighter::{Challenge, Rank};

/// How the party fares. With later encounters, its figures are those of the whole day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The outcome of the fights simulated so far.
    pub simulated: Outcome,
    /// The party, and the foes of the first encounter, in the scenario's order.
    pub members: Sides<Vec<Member>>,
    /// The first encounter's official rating, if the party has levels and the foes have ratings.
    pub rating: Option<Rating>,
    /// Each encounter of a day. It is empty if there is only one.
    pub day: Vec<Stage>,
    /// The chances under each of the tactics, rested and spent, as far as they are played.
    pub range: Vec<Variant>,
    /// What was found for the scenario's `suggest`.
    #[serde(default)]
    pub suggestions: Vec<Suggestion>,
    /// How the search for them went, if there was one.
    pub search: Option<Search>,
    /// Three fights, roll by roll, if the scenario asks for them.
    pub replays: Option<Replays>,
    /// What the user should know about how the scenario was read.
    pub notices: Vec<Phrase>,
}

/// A chance that a game master may watch, by its path in the report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Watch {
    /// The party wins.
    #[serde(rename = "simulated.win_a")]
    Win,
    /// Its foes win.
    #[serde(rename = "simulated.win_b")]
    Defeat,
    /// Some character drops.
    #[serde(rename = "simulated.any_dropped_a")]
    Drop,
    /// Some character dies.
    #[serde(rename = "simulated.any_dead_a")]
    Death,
}

/// Something of each side's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sides<T> {
    /// The party's.
    pub a: T,
    /// The foes'.
    pub b: T,
}

/// How the fight ends.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The chance that the party wins.
    pub win_a: f64,
    /// The chance that its foes win.
    pub win_b: f64,
    /// The chance that both sides still stand after 100 rounds.
    pub endless: f64,
    /// The chance that some character drops at some time.
    pub any_dropped_a: f64,
    /// The chance that some character dies. One without `death_saves` dies as it drops.
    pub any_dead_a: f64,
    /// The mean number of rounds; `None` if some fight was endless.
    pub rounds_mean: Option<f64>,
    /// The chance that the fight ends in each round, from the first.
    pub rounds_pmf: Vec<f64>,
    /// The same, split by winner.
    pub rounds_by_winner: Sides<Vec<f64>>,
    /// How many simulated fights this rests on.
    pub runs: u64,
    /// The 95% interval of each chance.
    pub interval: Intervals,
}

/// The 95% intervals of an [`Outcome`].
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Intervals {
    /// Of `win_a`.
    pub a: Interval,
    /// Of `win_b`.
    pub b: Interval,
    /// Of `any_dropped_a`.
    pub any_dropped_a: Interval,
    /// Of `any_dead_a`.
    pub any_dead_a: Interval,
}

/// How one creature of a group fares, on average.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Its name, or a phrase that stands for one.
    pub name: Value,
    /// How many there are of it.
    pub count: usize,
    /// Whether it is with the party without being a character, so that its fall is not the party's risk.
    pub ally: bool,
    /// Its level.
    pub level: Option<u8>,
    /// Its hit points when whole.
    pub hp: i32,
    /// Its armour class.
    pub ac: i32,
    /// Whether its first attack is magical, unless that is a cantrip or it has none.
    pub magical_weapon: Option<bool>,
    /// Where it stands.
    pub rank: Rank,
    /// Its challenge rating.
    pub cr: Option<Challenge>,
    /// Its spell slots when rested.
    pub slots: u32,
    /// Its uses of all else that runs out: actions, heals, riders, ki, Rage and Action Surge.
    pub uses: u32,
    /// Whether it rolls death saves.
    pub death_saves: bool,
    /// The chance that it drops at some time.
    pub dropped: f64,
    /// The chance that it dies.
    pub dead: f64,
    /// The hit points that it costs its foes.
    pub damage_dealt: f64,
    /// The hit points that it loses.
    pub damage_taken: f64,
    /// What it has left of `hp`.
    pub hp_left: f64,
    /// What it has left of `slots`.
    pub slots_left: f64,
    /// What it has left of `uses`.
    pub uses_left: f64,
    /// Traits that the fight leaves out.
    pub not_counted: Vec<String>,
}

/// One encounter of a day. All but `reached` are of the days that reach it, and 0 if none does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    /// The chance that the party wins all the encounters before it.
    pub reached: f64,
    /// The chance that the party wins it.
    pub win_a: f64,
    /// The chance that some member drops in it.
    pub any_dropped_a: f64,
    /// The chance that some member is dead by its end.
    pub any_dead_a: f64,
    /// The share of its hit points that the party has left.
    pub hp_left_a: f64,
    /// Its official rating.
    pub rating: Option<Rating>,
    /// Its foes.
    pub b: Vec<Member>,
}

/// Three out of about a hundred fights, ranked by how they went for the party.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replays {
    /// The middle one.
    pub typical: Replay,
    /// One that only one fight in twenty betters.
    pub good: Replay,
    /// One that only one fight in twenty is worse than.
    pub bad: Replay,
}

/// One fight or day, roll by roll.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Replay {
    /// Who won, unless it was endless.
    pub winner: Option<Side>,
    /// How many rounds it took.
    pub rounds: u32,
    /// What happened.
    pub events: Vec<Event>,
}

/// One line of a replay.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The encounter, from 1.
    pub encounter: usize,
    /// The round, from 1. What the party does before a later encounter is in its round 0.
    pub round: u32,
    /// The side of the creature that the line is about.
    pub side: Side,
    /// What happened.
    pub text: Phrase,
    /// The hit points afterwards of the creature that it happened to.
    pub hp: Option<i32>,
}

impl Outcome {
    /// How hard the fights were. The rules describe each difficulty by what may befall the party,
    /// without figures: these thresholds are ours.
    pub fn difficulty(&self) -> Difficulty {
        match self {
            _ if self.win_a < 0.75 => Difficulty::AboveHigh,
            _ if self.any_dead_a >= 0.05 => Difficulty::High,
            _ if self.any_dropped_a >= 0.2 => Difficulty::Moderate,
            _ => Difficulty::Low,
        }
    }
}
