//! The game's figures, as `data/army.json` holds them.

use std::{collections::BTreeMap, sync::Arc};

use oddsmith_core::{Embedded, GameData, Refusal};
use serde::Deserialize;

use crate::{
    bonuses::Hero,
    roster::{GameName, Roster},
    scenario::{Resources, Server},
};

pub(crate) const FILE: &str = "army.json";

pub(crate) const EMBEDDED: Embedded = Embedded::File(FILE, include_str!("../data/army.json"));

/// The unit that has no figures but those that its stack gives. It comes last in unit order.
pub const CUSTOM: &str = "custom";

/// The game's figures and names.
#[derive(Deserialize)]
pub struct Figures {
    units: Vec<UnitFigures>,
    races: Races,
    economic_server: Overrides,
    pub(crate) pursues: BTreeMap<String, String>,
    pub(crate) limits: Limits,
    pub(crate) city: City,
    clan_castle: Castle,
    pub(crate) defender_specialisation: Specialisation,
    terrain: Terrain,
    pub(crate) robbery: RobberyFigures,
    pub(crate) attack_per_building_level: f64,
    pub(crate) hero: Hero,
    pub(crate) roster: Roster,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct UnitFigures {
    #[serde(rename = "type")]
    id: String,
    level: u32,
    pub(crate) attack_min: f64,
    pub(crate) attack_max: f64,
    pub(crate) health: Option<f64>,
    pub(crate) defence: f64,
    pub(crate) cost: Resources,
    pub(crate) capacity: f64,
    pub(crate) revives: i64,
    pub(crate) tower_damage_absorbed: f64,
}

#[derive(Deserialize)]
struct Races {
    light: Vec<String>,
    dark: Vec<String>,
    neutral: Vec<String>,
    overrides: BTreeMap<String, Overrides>,
    attacker_attack_pct: RacePenalties,
}

/// By unit.
type Overrides = BTreeMap<String, Override>;

/// The figures that a race or a server has of its own, each from level 1 up.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Override {
    attack: Vec<[f64; 2]>,
    health: Vec<f64>,
    capacity: Vec<f64>,
    revives: Vec<i64>,
    tower_damage_absorbed: Vec<f64>,
    cost: Vec<Resources>,
    population: Vec<f64>,
}

#[derive(Deserialize)]
struct RacePenalties {
    same_race: f64,
    same_faction: f64,
    target_is_renegade: f64,
}

#[derive(Deserialize)]
pub(crate) struct Limits {
    pub(crate) defence: [f64; 2],
    pub(crate) defence_cap_with_scrolls: f64,
    pub(crate) attack_pct_floor: f64,
    pub(crate) pursuit_pct_floor: f64,
    pub(crate) health_pct_floor: f64,
    pub(crate) rounds: u32,
}

#[derive(Deserialize)]
pub(crate) struct City {
    pub(crate) max_towers_of_any_kind: usize,
    levels: Vec<Buildings>,
}

#[derive(Deserialize)]
struct Castle {
    levels: Vec<Buildings>,
}

/// Each kind of building at one level.
#[derive(Deserialize)]
pub(crate) struct Buildings {
    pub(crate) fortification_kills: u64,
    pub(crate) fortification_defence: f64,
    pub(crate) tower_attack: [f64; 2],
    pub(crate) magic_tower_factor: f64,
}

#[derive(Deserialize)]
pub(crate) struct Specialisation {
    pub(crate) ranks: Vec<Rank>,
}

#[derive(Deserialize)]
pub(crate) struct Rank {
    pub(crate) extra_kills_per_city_fortification: u64,
    pub(crate) extra_defence_per_city_fortification: f64,
    pub(crate) tower_attack_pct: f64,
}

#[derive(Deserialize)]
struct Terrain {
    native_defence: f64,
    /// The races that each terrain is native to.
    native_races: BTreeMap<String, Vec<String>>,
    /// By terrain, then by unit.
    attack_pct: BTreeMap<String, BTreeMap<String, f64>>,
}

#[derive(Deserialize)]
pub(crate) struct RobberyFigures {
    /// The part of a city's resources that can be taken.
    pub(crate) available_pct: f64,
    /// The part of what is taken that never arrives.
    pub(crate) lost_pct: f64,
}

impl Figures {
    /// The figures of this release, embedded in the program.
    pub fn bundled() -> Result<Arc<Self>, Refusal> {
        GameData::embedded(&[EMBEDDED]).get(FILE)
    }

    /// The ids of the units, in unit order.
    pub fn unit_ids(&self) -> Vec<&str> {
        let mut ids: Vec<_> = self.units.iter().map(|unit| unit.id.as_str()).collect();
        ids.dedup();
        ids.push(CUSTOM);
        ids
    }

    /// The ids of the races, faction by faction.
    pub fn race_ids(&self) -> Vec<&str> {
        self.factions().into_iter().flatten().map(String::as_str).collect()
    }

    /// The ids of the terrains.
    pub fn terrain_ids(&self) -> Vec<&str> {
        let Terrain { native_races, attack_pct, .. } = &self.terrain;
        attack_pct.keys().chain(native_races.keys()).map(String::as_str).collect()
    }

    /// The ids of the heroes' skills and spells that count.
    pub fn skill_ids(&self) -> Vec<&str> {
        self.hero.skill_ids()
    }

    /// The highest level of a unit.
    pub fn top_level(&self) -> u32 {
        self.units.iter().map(|unit| unit.level).max().unwrap_or(1)
    }

    /// The highest level of a city's or a castle's buildings.
    pub fn top_building_level(&self, clan_castle: bool) -> usize {
        self.buildings(clan_castle).len()
    }

    /// The highest rank of the defender specialisation.
    pub fn top_rank(&self) -> usize {
        self.defender_specialisation.ranks.len() - 1
    }

    /// The highest defence that counts.
    pub fn defence_cap(&self, scrolls: bool) -> f64 {
        if scrolls { self.limits.defence_cap_with_scrolls } else { self.limits.defence[1] }
    }

    /// What the game calls a unit, by language. It is empty if the game has no such unit.
    pub fn game_name(&self, race: Option<&str>, unit: &str, level: u32) -> GameName {
        race.and_then(|race| self.roster.name(race, unit, level)).cloned().unwrap_or_default()
    }

    /// From level 1 up.
    pub(crate) fn buildings(&self, clan_castle: bool) -> &[Buildings] {
        if clan_castle { &self.clan_castle.levels } else { &self.city.levels }
    }

    /// A unit as `race` has it on `server`. One that the game lacks has no figures.
    pub(crate) fn unit(
        &self,
        id: &str,
        level: u32,
        race: Option<&str>,
        server: Server,
    ) -> UnitFigures {
        let found = self.units.iter().find(|unit| unit.id == id && unit.level == level);
        let mut unit = found.cloned().unwrap_or_default();
        let of_race = race.and_then(|race| self.races.overrides.get(race));
        let of_server = (server == Server::Economic).then_some(&self.economic_server);
        for own in of_race.into_iter().chain(of_server).filter_map(|units| units.get(id)) {
            own.apply(&mut unit);
        }
        unit
    }

    /// What attacking a garrison of one's own race or faction does to attack, in percent.
    pub(crate) fn race_penalty_pct(&self, attacker: &str, garrison: &str, renegade: bool) -> f64 {
        let penalties = &self.races.attacker_attack_pct;
        let faction = |race| self.factions().iter().position(|all| all.iter().any(|r| r == race));
        if renegade {
            penalties.target_is_renegade
        } else if attacker == garrison {
            penalties.same_race
        } else if faction(attacker) == faction(garrison) {
            penalties.same_faction
        } else {
            0.0
        }
    }

    pub(crate) fn terrain_pct(&self, terrain: &str, unit: &str) -> f64 {
        let units = self.terrain.attack_pct.get(terrain);
        units.and_then(|units| units.get(unit)).copied().unwrap_or(0.0)
    }

    pub(crate) fn native_defence(&self, terrain: &str, race: &str) -> f64 {
        let mut natives = self.terrain.native_races.get(terrain).into_iter().flatten();
        if natives.any(|native| native == race) { self.terrain.native_defence } else { 0.0 }
    }

    fn factions(&self) -> [&[String]; 3] {
        [&self.races.light, &self.races.dark, &self.races.neutral]
    }
}

impl Override {
    fn apply(&self, unit: &mut UnitFigures) {
        fn at<T: Copy>(figures: &[T], level: u32) -> Option<T> {
            figures.get(level as usize - 1).copied()
        }
        let level = unit.level;
        if let Some(attack) = at(&self.attack, level) {
            [unit.attack_min, unit.attack_max] = attack;
        }
        unit.health = at(&self.health, level).or(unit.health);
        unit.capacity = at(&self.capacity, level).unwrap_or(unit.capacity);
        unit.revives = at(&self.revives, level).unwrap_or(unit.revives);
        unit.tower_damage_absorbed =
            at(&self.tower_damage_absorbed, level).unwrap_or(unit.tower_damage_absorbed);
        unit.cost = at(&self.cost, level).unwrap_or(unit.cost);
        unit.cost.population = at(&self.population, level).unwrap_or(unit.cost.population);
    }
}
