//! A battle as the user gives it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Each side's key in a scenario.
pub const SIDES: [&str; 2] = ["attackers", "defenders"];

/// Two sides, the place where they meet, and what is asked about their battle.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scenario {
    /// The attacking armies. The first is the player's own.
    pub attackers: Vec<Army>,
    /// The defending armies. The first is the garrison.
    pub defenders: Vec<Army>,
    /// The size of the garrison, in percent of the counts given; 100 by default.
    pub garrison_pct: f64,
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
    /// Whether the target is a renegade, whom its own race and faction attack without a penalty,
    /// and whose garrison gains nothing from its native terrain.
    pub renegade: bool,
    /// The id of the terrain, such as `steppe`.
    pub terrain: Option<String>,
    /// The kind of server, on which some units' figures depend.
    pub server: Server,
    /// What the city's warehouses and market hold. If that is nothing, loot is not counted.
    pub resources: Stores,
    /// How much of each resource the city's cache hides.
    pub cache: f64,
    /// How each attack is picked from its range. By default the battle is at mean rolls.
    pub rolls: Option<Rolls>,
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
            garrison_pct: 100.0,
            fortifications: Vec::new(),
            towers: Vec::new(),
            magic_towers: Vec::new(),
            clan_castle: false,
            specialisation: 0,
            renegade: false,
            terrain: None,
            server: Server::Standard,
            resources: Stores::default(),
            cache: 0.0,
            rolls: None,
            simulations: 10_000,
            seed: 1,
            weights: Weights::default(),
            search: None,
        }
    }
}

impl Scenario {
    /// The rolls of the battle.
    pub fn rolls(&self) -> Rolls {
        self.rolls.unwrap_or(Rolls::Mean)
    }

    pub(crate) fn counts_loot(&self) -> bool {
        self.resources != Stores::default()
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
    /// The figure of each of its hero's skills and spells, by id, such as `protection`.
    pub hero: BTreeMap<String, f64>,
    /// The troops, in any order.
    pub stacks: Vec<Stack>,
    /// More troops, as a unit and a count on each line. Their stacks come after `stacks`.
    pub text: Option<String>,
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
            hero: BTreeMap::new(),
            stacks: Vec::new(),
            text: None,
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
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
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

/// A kind of game server.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Server {
    /// Any but an economic one.
    Standard,
    /// Its archers strike for less, and have more health.
    Economic,
}

/// An amount of each resource that can be robbed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stores {
    /// Gold.
    pub gold: f64,
    /// Wood.
    pub wood: f64,
    /// Stone.
    pub stone: f64,
    /// Grain.
    pub grain: f64,
    /// Iron.
    pub iron: f64,
}

/// An amount of each resource that units cost.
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

impl Resources {
    /// Each resource's key, with its amount.
    pub fn amounts(&self) -> [(&'static str, f64); 5] {
        let &Self { gold, wood, grain, iron, population } = self;
        [
            ("gold", gold),
            ("wood", wood),
            ("grain", grain),
            ("iron", iron),
            ("population", population),
        ]
    }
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
    /// The weight of stone, which only loot holds.
    pub stone: f64,
    /// The weight of grain.
    pub grain: f64,
    /// The weight of iron.
    pub iron: f64,
    /// The weight of population.
    pub population: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self { gold: 1.0, wood: 1.0, stone: 1.0, grain: 1.0, iron: 1.0, population: 1.0 }
    }
}

/// What the cheapest army must do, and what "cheapest" means.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Search {
    /// The least chance of doing all that is asked, in percent; 95 by default. A search at fixed
    /// rolls needs the army to do it at those, and says so if its chance then falls short.
    pub chance: f64,
    /// Which price to make least.
    pub by: Measure,
    /// The rolls to search under: by default those that the scenario names, or else random ones.
    pub rolls: Option<Rolls>,
    /// The most of its units that the army may lose for good, in percent; 100 by default.
    pub max_losses_pct: f64,
    /// How much larger than the scenario's a garrison to beat, in percent.
    pub margin_pct: f64,
    /// Whether the surviving carriers must hold the army's whole share of the loot.
    pub carry_loot: bool,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            chance: 95.0,
            by: Measure::Army,
            rolls: None,
            max_losses_pct: 100.0,
            margin_pct: 0.0,
            carry_loot: false,
        }
    }
}

/// The price that a search makes least.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The price of all the units sent.
    Army,
    /// The price of the units that do not come back.
    Losses,
}
