//! The answer to a battle.

use std::collections::BTreeMap;

use oddsmith_core::{Interval, Phrase};
use serde::{Deserialize, Serialize};

use crate::{Resources, Rolls};

/// Who wins, at what loss, and the working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The battle at the chosen rolls, or at mean rolls under random ones.
    pub battle: Battle,
    /// The battle at the attackers' worst rolls.
    pub worst: Battle,
    /// The battle at the attackers' best rolls.
    pub best: Battle,
    /// What the battles simulated so far show, under random rolls.
    pub simulated: Option<Simulated>,
    /// The result of the scenario's search, once it has ended.
    pub cheapest: Option<Cheapest>,
    /// What bears on this battle in the game, but is left out here.
    pub not_counted: Vec<Phrase>,
}

/// One battle from start to end.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Battle {
    /// The rolls at which it was fought.
    pub rolls: Rolls,
    /// The side that won.
    pub winner: Winner,
    /// How many rounds it took, not counting the fortifications'.
    pub rounds: u32,
    /// The attacking armies, as the scenario lists them.
    pub attackers: Vec<ArmyOutcome>,
    /// The defending armies, as the scenario lists them.
    pub defenders: Vec<ArmyOutcome>,
    /// The fortification round, then each round of the battle.
    pub log: Vec<Round>,
}

/// The side that wins a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Winner {
    /// The defenders are gone, and the attackers are not.
    Attacker,
    /// The attackers are gone, or have run out of rounds.
    Defender,
}

/// What became of one army.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ArmyOutcome {
    /// Its survivors, the revived among them, for each unit in the scenario over all levels.
    pub survivors: BTreeMap<String, u64>,
    /// Its stacks, as the scenario lists them.
    pub stacks: Vec<StackOutcome>,
    /// The round after which it retreated, if it left with units alive.
    pub retreated: Option<u32>,
    /// What its dead cost.
    pub losses: Resources,
    /// The price of `losses`.
    pub losses_price: f64,
    /// The price of the whole army.
    pub price: f64,
    /// How much its surviving carriers can carry.
    pub capacity: f64,
}

/// One stack's figures with every bonus, and what became of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StackOutcome {
    /// The id of its unit.
    pub unit: String,
    /// Its unit's level.
    pub level: u32,
    /// Its own name, if it has one.
    pub name: Option<String>,
    /// One unit's lowest attack.
    pub attack_min: f64,
    /// One unit's highest attack.
    pub attack_max: f64,
    /// One unit's health.
    pub health: f64,
    /// The defence that counts.
    pub defence: f64,
    /// The sum of its bonuses to defence, before the cap.
    pub defence_uncut: f64,
    /// Whether the cap cut its defence.
    pub defence_cut: bool,
    /// How many set out.
    pub count: u32,
    /// How many are alive after each entry of the log.
    pub by_round: Vec<u32>,
    /// How many the healers revive.
    pub revived: u32,
    /// How many are alive in the end, the revived among them.
    pub survivors: u32,
}

/// What each side does to the other in one round.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Round {
    /// The attackers' strike.
    pub attackers: Strike,
    /// The strike of the defenders and their buildings.
    pub defenders: Strike,
}

/// One side's damage in a round, before the other's defence.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike {
    /// The attack of its stacks.
    pub attack: f64,
    /// The attack of its towers of both kinds.
    pub towers: f64,
    /// How much of `towers` the enemy's mages absorb.
    pub absorbed: f64,
    /// The second strike of those stacks that have a victim on the field.
    pub pursuit: f64,
    /// How many units the enemy loses.
    pub killed: u64,
}

/// What many battles at random rolls show.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Simulated {
    /// The attackers' chance of winning.
    pub win: Chance,
    /// The mean number of rounds.
    pub rounds: f64,
    /// What the attackers lose.
    pub attackers: Losses,
    /// What the defenders lose.
    pub defenders: Losses,
}

/// A chance of winning, as simulated.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chance {
    /// How many battles were fought.
    pub runs: u64,
    /// The share of them that the attackers won.
    pub chance: f64,
    /// Where the true chance lies.
    pub interval: Interval,
    /// Whether no roll can change the battle, so that `chance` is exactly 0 or 1.
    pub certain: bool,
}

/// One side's losses over many battles, after its healers' work.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Losses {
    /// The mean number of units lost.
    pub units: f64,
    /// At least 95% of battles lose this many units or more.
    pub low: u64,
    /// At least 95% of battles lose this many units or fewer.
    pub high: u64,
    /// What the dead cost, on average.
    pub resources: Resources,
    /// The price of `resources`.
    pub price: f64,
    /// The number of units lost, in bands from the fewest seen to the most.
    pub distribution: Vec<Band>,
}

/// A range of losses, and how often a battle ends in it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Band {
    /// The fewest units lost.
    pub from: u64,
    /// The most units lost.
    pub to: u64,
    /// The share of battles.
    pub chance: f64,
}

/// The cheapest winning army that a search found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cheapest {
    /// How many to send of each stack of the first attacking army, if any army was found to win.
    pub counts: Option<Vec<u32>>,
    /// The price of that army.
    pub price: Option<f64>,
    /// The price of its losses; under random rolls, their mean.
    pub losses_price: Option<f64>,
    /// Its chance under random rolls, in battles that played no part in choosing it.
    pub confirmed: Option<Chance>,
    /// Whether every army that could be cheaper was fought, with nothing left to chance.
    /// Without `counts`, this proves that no army wins.
    pub proven: bool,
    /// How many armies were tried.
    pub candidates: u64,
}
