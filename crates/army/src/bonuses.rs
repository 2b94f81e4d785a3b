//! Bonuses to attack, defence, health and pursuit, and those of them that a hero gives.

use std::{
    collections::BTreeMap,
    iter::Sum,
    ops::{Add, RangeInclusive},
};

use oddsmith_core::{
    Refusal,
    field::{Field, excerpt},
};
use serde::Deserialize;

const BONUS: RangeInclusive<f64> = -1_000.0..=10_000.0;
const SKILL: RangeInclusive<f64> = 0.0..=1_000.0;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Bonuses {
    pub(crate) attack_pct: f64,
    pub(crate) defence: f64,
    pub(crate) health_pct: f64,
    pub(crate) pursuit_pct: f64,
}

impl Bonuses {
    pub(crate) fn check(self, owner: &Field) -> Result<Self, Refusal> {
        let bonus = |key, value| owner.at(key).number(value, BONUS);
        Ok(Self {
            attack_pct: bonus("attack_pct", self.attack_pct)?,
            defence: bonus("defence", self.defence)?,
            health_pct: bonus("health_pct", self.health_pct)?,
            pursuit_pct: bonus("pursuit_pct", self.pursuit_pct)?,
        })
    }

    fn times(self, factor: f64) -> Self {
        Self {
            attack_pct: self.attack_pct * factor,
            defence: self.defence * factor,
            health_pct: self.health_pct * factor,
            pursuit_pct: self.pursuit_pct * factor,
        }
    }
}

impl Add for Bonuses {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            attack_pct: self.attack_pct + other.attack_pct,
            defence: self.defence + other.defence,
            health_pct: self.health_pct + other.health_pct,
            pursuit_pct: self.pursuit_pct + other.pursuit_pct,
        }
    }
}

impl Sum for Bonuses {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

/// The skills and spells that count, as the data file lists them.
#[derive(Deserialize)]
pub(crate) struct Hero {
    skills: Vec<Skill>,
}

#[derive(Deserialize)]
struct Skill {
    id: String,
    affects: Affects,
    /// What each point of the skill's figure gives.
    per_point: Bonuses,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Affects {
    Own,
    Allies,
    Enemies,
}

/// What one hero gives to its army, to each other army on its side, and to each enemy army.
#[derive(Default)]
pub(crate) struct HeroBonuses {
    pub(crate) own: Bonuses,
    pub(crate) allies: Bonuses,
    pub(crate) enemies: Bonuses,
}

impl Hero {
    pub(crate) fn skill_ids(&self) -> Vec<&str> {
        self.skills.iter().map(|skill| skill.id.as_str()).collect()
    }

    /// What a hero gives, who has the skills at these figures.
    pub(crate) fn bonuses(
        &self,
        hero: &Field,
        given: &BTreeMap<String, f64>,
    ) -> Result<HeroBonuses, Refusal> {
        let mut bonuses = HeroBonuses::default();
        for (id, &figure) in given {
            let field = hero.at(excerpt(id));
            let skill = self.skills.iter().find(|skill| skill.id == *id);
            let skill = skill.ok_or_else(|| field.unknown(id, self.skill_ids()))?;
            let sum = match skill.affects {
                Affects::Own => &mut bonuses.own,
                Affects::Allies => &mut bonuses.allies,
                Affects::Enemies => &mut bonuses.enemies,
            };
            *sum = *sum + skill.per_point.times(field.number(figure, SKILL)?);
        }
        Ok(bonuses)
    }
}
