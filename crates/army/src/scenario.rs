//! A battle as the user gives it.

use serde::{Deserialize, Serialize};

/// Two sides, the place where they meet, and what is asked about their battle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The attacking armies. The first is the player's own.
    pub attackers: Vec<Army>,
    /// The defending armies. The first is the garrison.
    pub defenders: Vec<Army>,
    /// The level of each fortification.
    pub fortifications: Vec<i64>,
    /// The level of each tower.
    pub towers: Vec<i64>,
    /// The level of each magic tower.
    pub magic_towers: Vec<i64>,
    /// Whether the buildings are a clan castle's, and not a city's.
    pub clan_castle: bool,
    /// The rank of the owner's defender specialisation.
    pub specialisation: i64,
    /// Whether the target is a renegade, whom its own race and faction attack without a penalty.
    pub renegade: bool,
    /// The id of the terrain, such as `steppe`.
    pub terrain: Option<String>,
    /// How each attack is picked from its range.
    pub rolls: Rolls,
    /// How many battles to simulate under random rolls.
    pub simulations: i64,
    /// Seeds the simulation and the search.
    pub seed: i64,
    /// What one of each resource adds to a price.
    pub weights: Weights,
    /// Asks for the cheapest part of the first attacking army that wins.
    pub search: Option<Search>,
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            attackers: Vec::new(),
            defenders: Vec::new(),
            fortifications: Vec::new(),
            towers: Vec::new(),
            magic_towers: Vec::new(),
            clan_castle: false,
            specialisation: 0,
            renegade: false,
            terrain: None,
            rolls: Rolls::Mean,
            simulations: 10_000,
            seed: 1,
            weights: Weights::default(),
            search: None,
        }
    }
}

/// One player's troops.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Army {
    /// The id of the race, such as `knights`. Without one, no rule of races applies.
    pub race: Option<String>,
    /// The army leaves once it has lost this percentage of its units.
    pub retreat: f64,
    /// The bonus to attack, in percent.
    pub attack_pct: f64,
    /// The bonus to defence.
    pub defence: f64,
    /// The bonus to health, in percent.
    pub health_pct: f64,
    /// The bonus to the strike in pursuit, in percent.
    pub pursuit_pct: f64,
    /// Whether scrolls raise the cap on defence.
    pub scrolls: bool,
    /// The troops, in any order.
    pub stacks: Vec<Stack>,
}

impl Default for Army {
    fn default() -> Self {
        Self {
            race: None,
            retreat: 100.0,
            attack_pct: 0.0,
            defence: 0.0,
            health_pct: 0.0,
            pursuit_pct: 0.0,
            scrolls: false,
            stacks: Vec::new(),
        }
    }
}

/// Units of one kind and level. Its bonuses add to its army's; its figures replace the game's.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stack {
    /// The id of the unit, such as `warrior`. By default it is `custom`, which has no figures.
    pub unit: Option<String>,
    /// The unit's level; 1 by default.
    pub level: Option<i64>,
    /// How many fight.
    pub count: i64,
    /// How many the search may take; `count` by default.
    pub available: Option<i64>,
    /// The bonus to attack, in percent.
    pub attack_pct: f64,
    /// The bonus to defence, which is also how a unit gets a defence of its own.
    pub defence: f64,
    /// The bonus to health, in percent.
    pub health_pct: f64,
    /// The bonus to the strike in pursuit, in percent.
    pub pursuit_pct: f64,
    /// What the answer calls this stack.
    pub name: Option<String>,
    /// One unit's lowest attack.
    pub attack_min: Option<f64>,
    /// One unit's highest attack.
    pub attack_max: Option<f64>,
    /// One unit's health.
    pub health: Option<f64>,
    /// The id of the unit that it pursues, or `none`.
    pub victim: Option<String>,
    /// How many dead one survivor revives.
    pub revives: Option<i64>,
    /// How much of the towers' damage one attacking unit absorbs.
    pub absorbs: Option<f64>,
    /// What one unit costs.
    pub cost: Option<Resources>,
}

/// How each attack is picked from its range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rolls {
    /// Attackers roll low; defenders and towers high.
    Worst,
    /// Every attack is the middle of its range.
    Mean,
    /// Attackers roll high; defenders and towers low.
    Best,
    /// Each stack and tower draws evenly from its range, once a round.
    Random,
}

/// An amount of each resource.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Resources {
    /// Gold.
    pub gold: f64,
    /// Wood.
    pub wood: f64,
    /// Grain.
    pub grain: f64,
    /// Iron.
    pub iron: f64,
    /// Population.
    pub population: f64,
}

/// What one of each resource adds to a price; 1 by default.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Weights {
    /// The weight of gold.
    pub gold: f64,
    /// The weight of wood.
    pub wood: f64,
    /// The weight of grain.
    pub grain: f64,
    /// The weight of iron.
    pub iron: f64,
    /// The weight of population.
    pub population: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self { gold: 1.0, wood: 1.0, grain: 1.0, iron: 1.0, population: 1.0 }
    }
}

/// What the cheapest army must do, and what "cheapest" means.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Search {
    /// The least chance of winning under random rolls, in percent; 95 by default.
    /// Under other rolls the army must win at those.
    pub chance: f64,
    /// Which price to make least.
    pub by: Measure,
}

impl Default for Search {
    fn default() -> Self {
        Self { chance: 95.0, by: Measure::Army }
    }
}

/// The price that a search makes least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The price of all the units sent.
    Army,
    /// The price of the units that do not come back.
    Losses,
}
