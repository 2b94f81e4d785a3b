//! The answer to a battle.

use std::collections::BTreeMap;

use oddsmith_core::{Interval, Phrase};
use serde::{Deserialize, Serialize};

use crate::scenario::{Resources, Rolls, Search, Stores};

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
    /// What the first attacking army brings home, if the city's resources are given.
    pub raid: Option<Raid>,
    /// The lines of the armies' texts that were not understood, or not wholly.
    #[serde(default)]
    pub notices: Vec<Phrase>,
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
    /// Whether the defender won only because the rounds ran out.
    pub out_of_rounds: bool,
    /// The attacking armies, as the scenario lists them.
    pub attackers: Vec<ArmyOutcome>,
    /// The defending armies, as the scenario lists them.
    pub defenders: Vec<ArmyOutcome>,
    /// The fortification round, then each round of the battle.
    pub log: Vec<Round>,
    /// The most levels of buildings that the attackers could destroy, were that their mission.
    #[serde(default)]
    pub building_levels: u64,
}

impl Battle {
    /// How many units the attackers and the defenders bring.
    pub(crate) fn sent(&self) -> [u64; 2] {
        self.total(|stack| stack.count)
    }

    /// How many units the attackers and the defenders lose for good.
    pub fn dead(&self) -> [u64; 2] {
        self.total(|stack| stack.count - stack.survivors)
    }

    fn total(&self, figure: fn(&StackOutcome) -> u32) -> [u64; 2] {
        [&self.attackers, &self.defenders].map(|armies| {
            let stacks = armies.iter().flat_map(|army| &army.stacks);
            stacks.map(|stack| u64::from(figure(stack))).sum()
        })
    }
}

/// The first attacking army's loot against its losses; under random rolls, their means.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Raid {
    /// How much it may take, of all resources together.
    pub share: f64,
    /// How much of that it carries off.
    pub carried: f64,
    /// What arrives, after the part that is lost.
    pub loot: Stores,
    /// The price of `loot`.
    pub loot_price: f64,
    /// The price of its dead.
    pub losses_price: f64,
    /// The one price less the other.
    pub profit: f64,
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
    /// What the game calls its unit, by language (`en`, `ru`). It is empty without a race.
    #[serde(default)]
    pub game_name: BTreeMap<String, String>,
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
    /// The share of battles that the defender won only because the rounds ran out.
    pub out_of_rounds: f64,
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
    /// The share of them that the attackers won, or that count as a success.
    pub chance: f64,
    /// Where the true chance lies.
    pub interval: Interval,
    /// Whether no roll can change the battle, so that `chance` is exactly 0 or 1.
    pub certain: bool,
}

impl Chance {
    pub(crate) fn new(wins: u64, runs: u64, certain: bool) -> Self {
        let chance = wins as f64 / runs as f64;
        let interval =
            if certain { Interval::exactly(chance) } else { Interval::wilson(wins, runs) };
        Self { runs, chance, interval, certain }
    }

    /// Whether it is at least `least`, a fraction that may carry a rounding error.
    pub(crate) fn reaches(&self, least: f64) -> bool {
        self.chance >= least - 1e-12
    }

    /// The chance to show a reader. If all battles went one way but need not have, it is the
    /// middle of the interval, and so neither 0 nor 1.
    pub fn estimate(&self) -> f64 {
        match self.chance {
            0.0 | 1.0 => self.interval.low.midpoint(self.interval.high),
            chance => chance,
        }
    }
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

/// The cheapest winning army that a search found. With a margin, its figures are those against
/// the larger garrison.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cheapest {
    /// How many to send of each stack of the first attacking army, if any army was found to win.
    pub counts: Option<Vec<u32>>,
    /// The price of that army.
    pub price: Option<f64>,
    /// The price of its losses; under random rolls, their mean.
    pub losses_price: Option<f64>,
    /// How many units it loses; under random rolls, on average.
    pub dead: Option<f64>,
    /// What it brings home, if the city's resources are given.
    pub raid: Option<Raid>,
    /// Its chance of winning under random rolls, in battles that played no part in choosing it.
    pub confirmed: Option<Chance>,
    /// Its chance in those battles of also keeping within the cap on losses and carrying the loot,
    /// if either was asked.
    pub fulfilled: Option<Chance>,
    /// What was asked, with the rolls that were searched under.
    #[serde(default)]
    pub asked: Search,
    /// Whether the loot was to be carried, and all the available carriers together cannot hold it.
    #[serde(default)]
    pub lacks_carriers: bool,
    /// Whether every army that could be cheaper was fought, with nothing left to chance.
    /// Without `counts`, this proves that no army does what was asked.
    pub proven: bool,
    /// How many armies were tried.
    pub candidates: u64,
}
