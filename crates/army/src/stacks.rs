//! Before the battle: a stack's figures from its unit, its race, the terrain and its bonuses.

use std::ops::RangeInclusive;

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    battlefield::{Span, Stack, Unit},
    bonuses::Bonuses,
    figures::{CUSTOM, Figures, UnitFigures},
    scenario::{self as given, Army, Resources, Scenario},
};

pub(crate) const COUNT: RangeInclusive<i64> = 0..=1_000_000_000;
const FIGURE: RangeInclusive<f64> = 0.0..=1e6;
const HEALTH: RangeInclusive<f64> = 0.01..=1e6;
const REVIVES: RangeInclusive<i64> = 0..=1_000;

/// The level of a stack that gives none.
pub const DEFAULT_LEVEL: i64 = 1;

/// The victim of a unit that pursues nobody.
pub const NO_VICTIM: &str = "none";

const MERCENARY: &str = "mercenary";

/// The place of `id` among `ids`.
pub(crate) fn known(field: &Field, id: &str, ids: &[&str]) -> Result<usize, Refusal> {
    let place = ids.iter().position(|known| *known == id);
    place.ok_or_else(|| field.unknown(id, ids.iter().copied()))
}

/// What all the stacks of one army have in common.
pub(crate) struct StackBuilder<'a> {
    pub(crate) figures: &'a Figures,
    pub(crate) scenario: &'a Scenario,
    pub(crate) army: &'a Army,
    /// The army's place on its side.
    pub(crate) place: usize,
    /// All but a stack's own, and the terrain's for its unit.
    pub(crate) bonuses: Bonuses,
}

impl StackBuilder<'_> {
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
        let level = field.at("level").whole(given.level.unwrap_or(DEFAULT_LEVEL), levels)?;
        let race = self.army.race.as_deref();
        let base = self.figures.unit(id, level, race, self.scenario.server);
        Ok(Stack {
            kind,
            level,
            army: self.place,
            count: field.at("count").whole(given.count, COUNT)?,
            available: field
                .at("available")
                .whole(given.available.unwrap_or(given.count), COUNT)?,
            unit: self.unit(field, given, id, &base)?,
            name: field.at("name").optional_name(given.name.as_deref())?,
            game_name: self.figures.game_name(race, id, level),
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
        let terrain = self.scenario.terrain.as_deref();
        let terrain_pct = terrain.map_or(0.0, |terrain| self.figures.terrain_pct(terrain, id));

        let limits = &self.figures.limits;
        let factor = |pct: f64, floor: f64| 1.0 + pct.max(floor) / 100.0;
        let attack_factor = factor(attack_pct + terrain_pct, limits.attack_pct_floor);
        let defence_uncut = (base.defence + defence).max(limits.defence[0]);
        let absorbs = given.absorbs.unwrap_or(base.tower_damage_absorbed);
        Ok(Unit {
            attack: Span::scaled(attack(field, given, base)?, attack_factor),
            health: health(field, given, base)? * factor(health_pct, limits.health_pct_floor),
            defence: defence_uncut.min(self.figures.defence_cap(self.army.scrolls)),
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
