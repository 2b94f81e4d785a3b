//! Before the battle: a stack's figures from its unit, its race, the terrain and its bonuses.

use std::ops::{Add, RangeInclusive};

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    Army, Resources,
    battlefield::{Span, Stack, Unit},
    figures::{CUSTOM, Figures, UnitFigures},
    scenario as given,
};

const COUNT: RangeInclusive<i64> = 0..=1_000_000_000;
const BONUS: RangeInclusive<f64> = -1_000.0..=10_000.0;
const FIGURE: RangeInclusive<f64> = 0.0..=1e6;
const HEALTH: RangeInclusive<f64> = 0.01..=1e6;
const REVIVES: RangeInclusive<i64> = 0..=1_000;

const NO_VICTIM: &str = "none";
const MERCENARY: &str = "mercenary";

/// The place of `id` among `ids`.
pub(crate) fn known(field: &Field, id: &str, ids: &[&str]) -> Result<usize, Refusal> {
    let place = ids.iter().position(|known| *known == id);
    place.ok_or_else(|| field.unknown(id, ids.iter().copied()))
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Bonuses {
    pub(crate) attack_pct: f64,
    pub(crate) defence: f64,
    pub(crate) health_pct: f64,
    pub(crate) pursuit_pct: f64,
}

impl Bonuses {
    fn check(self, owner: &Field) -> Result<Self, Refusal> {
        let bonus = |key, value| owner.at(key).number(value, BONUS);
        Ok(Self {
            attack_pct: bonus("attack_pct", self.attack_pct)?,
            defence: bonus("defence", self.defence)?,
            health_pct: bonus("health_pct", self.health_pct)?,
            pursuit_pct: bonus("pursuit_pct", self.pursuit_pct)?,
        })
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

/// What all the stacks of one army have in common.
pub(crate) struct Recruiter<'a> {
    figures: &'a Figures,
    terrain: Option<&'a str>,
    race: Option<&'a str>,
    army: usize,
    bonuses: Bonuses,
    defence_cap: f64,
}

impl<'a> Recruiter<'a> {
    pub(crate) fn new(
        field: &Field,
        given: &'a Army,
        army: usize,
        side_bonuses: Bonuses,
        terrain: Option<&'a str>,
        figures: &'a Figures,
    ) -> Result<Self, Refusal> {
        let race = given.race.as_deref();
        if let Some(race) = race {
            known(&field.at("race"), race, &figures.race_ids())?;
        }
        let &Army { attack_pct, defence, health_pct, pursuit_pct, scrolls, .. } = given;
        let own = Bonuses { attack_pct, defence, health_pct, pursuit_pct }.check(field)?;
        let mut bonuses = own + side_bonuses;
        if let Some((terrain, race)) = terrain.zip(race) {
            bonuses.defence += figures.native_defence(terrain, race);
        }
        let limits = &figures.limits;
        let defence_cap = if scrolls { limits.defence_cap_with_scrolls } else { limits.defence[1] };
        Ok(Self { figures, terrain, race, army, bonuses, defence_cap })
    }

    pub(crate) fn stack(
        &self,
        field: &Field,
        given: &given::Stack,
        listed: usize,
    ) -> Result<Stack, Refusal> {
        if given.unit.is_none() && given.health.is_none() {
            return Err(field.at("unit").refuse(Phrase::new("army.refusal.no_unit")));
        }
        let id = given.unit.as_deref().unwrap_or(CUSTOM);
        let kind = known(&field.at("unit"), id, &self.figures.unit_ids())?;
        let levels = 1..=self.figures.top_level().into();
        let level = field.at("level").whole(given.level.unwrap_or(1), levels)?;
        Ok(Stack {
            kind,
            level,
            army: self.army,
            count: field.at("count").whole(given.count, COUNT)?,
            available: field
                .at("available")
                .whole(given.available.unwrap_or(given.count), COUNT)?,
            unit: self.unit(field, given, id, &self.figures.unit(id, level, self.race))?,
            name: field.at("name").optional_name(given.name.as_deref())?,
            listed,
        })
    }

    fn unit(
        &self,
        field: &Field,
        given: &given::Stack,
        id: &str,
        base: &UnitFigures,
    ) -> Result<Unit, Refusal> {
        let &given::Stack { attack_pct, defence, health_pct, pursuit_pct, .. } = given;
        let own = Bonuses { attack_pct, defence, health_pct, pursuit_pct }.check(field)?;
        let Bonuses { attack_pct, defence, health_pct, pursuit_pct } = self.bonuses + own;
        let terrain_pct = self.terrain.map_or(0.0, |terrain| self.figures.terrain_pct(terrain, id));

        let limits = &self.figures.limits;
        let factor = |pct: f64, floor: f64| 1.0 + pct.max(floor) / 100.0;
        let attack_factor = factor(attack_pct + terrain_pct, limits.attack_pct_floor);
        let defence_uncut = (base.defence + defence).max(limits.defence[0]);
        let absorbs = given.absorbs.unwrap_or(base.tower_damage_absorbed);
        Ok(Unit {
            attack: Span::scaled(attack(field, given, base)?, attack_factor),
            health: health(field, given, base)? * factor(health_pct, limits.health_pct_floor),
            defence: defence_uncut.min(self.defence_cap),
            defence_uncut,
            victim: self.victim(&field.at("victim"), given, id)?,
            pursuit: factor(pursuit_pct, limits.pursuit_pct_floor),
            evades_fortifications: id == MERCENARY,
            revives: field.at("revives").whole(given.revives.unwrap_or(base.revives), REVIVES)?,
            absorbs: field.at("absorbs").number(absorbs, FIGURE)?,
            capacity: base.capacity,
            cost: cost(&field.at("cost"), &given.cost.unwrap_or(base.cost))?,
        })
    }

    fn victim(
        &self,
        field: &Field,
        given: &given::Stack,
        id: &str,
    ) -> Result<Option<usize>, Refusal> {
        let victim = given.victim.as_ref().or(self.figures.pursues.get(id));
        let victim = victim.map_or(NO_VICTIM, String::as_str);
        let mut choices = self.figures.unit_ids();
        choices.push(NO_VICTIM);
        let kind = known(field, victim, &choices)?;
        Ok((victim != NO_VICTIM).then_some(kind))
    }
}

/// An end of the range that the stack leaves out gives way to the end that it sets.
fn attack(stack: &Field, given: &given::Stack, base: &UnitFigures) -> Result<[f64; 2], Refusal> {
    let min = given.attack_min.map(|min| stack.at("attack_min").number(min, FIGURE)).transpose()?;
    let max = given.attack_max.unwrap_or(base.attack_max.max(min.unwrap_or(0.0)));
    let max = stack.at("attack_max").number(max, min.unwrap_or(0.0)..=*FIGURE.end())?;
    Ok([min.unwrap_or(base.attack_min.min(max)), max])
}

fn health(stack: &Field, given: &given::Stack, base: &UnitFigures) -> Result<f64, Refusal> {
    let field = stack.at("health");
    let missing = || field.refuse(Phrase::new("army.refusal.no_health"));
    field.number(given.health.or(base.health).ok_or_else(missing)?, HEALTH)
}

fn cost(field: &Field, given: &Resources) -> Result<Resources, Refusal> {
    let amount = |key, value| field.at(key).number(value, FIGURE);
    Ok(Resources {
        gold: amount("gold", given.gold)?,
        wood: amount("wood", given.wood)?,
        grain: amount("grain", given.grain)?,
        iron: amount("iron", given.iron)?,
        population: amount("population", given.population)?,
    })
}
