//! The game's figures, as `data/army.json` holds them.

use std::collections::BTreeMap;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::Resources;

pub(crate) const FILE: &str = "army.json";

/// The unit that has no figures but those that its stack gives. It comes last in unit order.
pub(crate) const CUSTOM: &str = "custom";

/// What a race gains on its own terrain. The data file has it only in the name of a key.
const NATIVE_DEFENCE: f64 = 25.0;

#[derive(Deserialize)]
pub(crate) struct Figures {
    units: Vec<UnitFigures>,
    races: Races,
    pub(crate) pursues: BTreeMap<String, String>,
    pub(crate) limits: Limits,
    pub(crate) city: City,
    pub(crate) clan_castle: Castle,
    pub(crate) defender_specialisation: Specialisation,
    terrain: Terrain,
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
    /// By race, then by `<unit>.<figure>`, a value for each level.
    overrides: BTreeMap<String, BTreeMap<String, Vec<Value>>>,
    attacker_attack_pct: Kinship,
}

#[derive(Deserialize)]
struct Kinship {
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
    pub(crate) levels: Vec<Buildings>,
}

#[derive(Deserialize)]
pub(crate) struct Castle {
    pub(crate) levels: Vec<Buildings>,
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
    /// The race that each terrain is native to.
    native_defence_25: BTreeMap<String, String>,
    /// By terrain, then by unit.
    attack_pct: BTreeMap<String, BTreeMap<String, f64>>,
}

impl Figures {
    /// The ids of the units, in unit order.
    pub(crate) fn unit_ids(&self) -> Vec<&str> {
        let mut ids: Vec<_> = self.units.iter().map(|unit| unit.id.as_str()).collect();
        ids.dedup();
        ids.push(CUSTOM);
        ids
    }

    pub(crate) fn race_ids(&self) -> Vec<&str> {
        self.factions().into_iter().flatten().map(String::as_str).collect()
    }

    pub(crate) fn terrain_ids(&self) -> Vec<&str> {
        let Terrain { native_defence_25: native, attack_pct } = &self.terrain;
        attack_pct.keys().chain(native.keys()).map(String::as_str).collect()
    }

    pub(crate) fn top_level(&self) -> u32 {
        self.units.iter().map(|unit| unit.level).max().unwrap_or(1)
    }

    /// A unit as `race` has it. One that the game lacks has no figures.
    pub(crate) fn unit(&self, id: &str, level: u32, race: Option<&str>) -> UnitFigures {
        let found = self.units.iter().find(|unit| unit.id == id && unit.level == level);
        let mut unit = found.cloned().unwrap_or_default();
        let overrides = race.and_then(|race| self.races.overrides.get(race));
        let own = |figure| overrides?.get(&format!("{id}.{figure}"))?.get(level as usize - 1);
        let mut attack = [unit.attack_min, unit.attack_max];
        replace(&mut attack, own("attack"));
        [unit.attack_min, unit.attack_max] = attack;
        replace(&mut unit.health, own("health"));
        replace(&mut unit.capacity, own("capacity"));
        replace(&mut unit.revives, own("revives"));
        replace(&mut unit.tower_damage_absorbed, own("tower_damage_absorbed"));
        unit
    }

    /// What attacking a garrison of one's own race or faction does to attack, in percent.
    pub(crate) fn kinship_pct(&self, attacker: &str, garrison: &str, renegade: bool) -> f64 {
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
        let native = self.terrain.native_defence_25.get(terrain);
        if native.is_some_and(|native| native == race) { NATIVE_DEFENCE } else { 0.0 }
    }

    fn factions(&self) -> [&[String]; 3] {
        [&self.races.light, &self.races.dark, &self.races.neutral]
    }
}

fn replace<T: DeserializeOwned>(figure: &mut T, with: Option<&Value>) {
    if let Some(Ok(value)) = with.map(T::deserialize) {
        *figure = value;
    }
}
