//! From a scenario to a checked [`Battlefield`].

use std::ops::RangeInclusive;

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    Army, Scenario, Weights,
    battlefield::{Battlefield, Defences, Side, Span},
    figures::{Buildings, Figures},
    recruit::{Bonuses, Recruiter, known},
};

const MAX_ARMIES: usize = 50;
const MAX_ARMY_STACKS: usize = 100;
const MAX_SIDE_STACKS: usize = 400;
const MAX_FORTIFICATIONS: usize = 100;
const WEIGHT: RangeInclusive<f64> = 0.0..=1e6;

pub(crate) fn battlefield(scenario: &Scenario, figures: &Figures) -> Result<Battlefield, Refusal> {
    let terrain = scenario.terrain.as_deref();
    if let Some(terrain) = terrain {
        known(&Field::new("terrain"), terrain, &figures.terrain_ids())?;
    }
    let defences = defences(scenario, figures)?;
    let garrison = scenario.defenders.first().and_then(|garrison| garrison.race.as_deref());
    let against_kin = |army: &Army| {
        let races = army.race.as_deref().zip(garrison);
        let penalty = races.map(|(own, foe)| figures.kinship_pct(own, foe, scenario.renegade));
        Bonuses { attack_pct: penalty.unwrap_or(0.0), ..Bonuses::default() }
    };
    let behind_walls =
        |_: &Army| Bonuses { defence: defences.fortification_defence, ..Bonuses::default() };
    Ok(Battlefield {
        sides: [
            side(&Field::new("attackers"), &scenario.attackers, figures, terrain, against_kin)?,
            side(&Field::new("defenders"), &scenario.defenders, figures, terrain, behind_walls)?,
        ],
        defences,
        max_rounds: figures.limits.rounds,
        kinds: figures.unit_ids().into_iter().map(str::to_owned).collect(),
        weights: weights(&Field::new("weights"), &scenario.weights)?,
    })
}

fn side(
    field: &Field,
    armies: &[Army],
    figures: &Figures,
    terrain: Option<&str>,
    side_bonuses: impl Fn(&Army) -> Bonuses,
) -> Result<Side, Refusal> {
    let retreats = field.list(armies, MAX_ARMIES, |field, army| {
        field.at("retreat").number(army.retreat, 0.0..=100.0)
    })?;
    let mut stacks = Vec::new();
    for (index, army) in armies.iter().enumerate() {
        let field = field.at(index);
        let recruiter = Recruiter::new(&field, army, index, side_bonuses(army), terrain, figures)?;
        let field = field.at("stacks");
        if stacks.len() + army.stacks.len() > MAX_SIDE_STACKS {
            return Err(
                field.refuse(Phrase::new("army.refusal.stacks").with("max", MAX_SIDE_STACKS))
            );
        }
        field.list(&army.stacks, MAX_ARMY_STACKS, |_, _| Ok(()))?;
        for (listed, stack) in army.stacks.iter().enumerate() {
            stacks.push(recruiter.stack(&field.at(listed), stack, listed)?);
        }
    }
    Ok(Side::new(stacks, retreats))
}

fn defences(scenario: &Scenario, figures: &Figures) -> Result<Defences, Refusal> {
    let max_towers = figures.city.max_towers_of_any_kind;
    if scenario.towers.len() + scenario.magic_towers.len() > max_towers {
        let key = if scenario.towers.is_empty() { "magic_towers" } else { "towers" };
        let reason = Phrase::new("army.refusal.towers").with("max", max_towers);
        return Err(Field::new(key).refuse(reason));
    }
    let table =
        if scenario.clan_castle { &figures.clan_castle.levels } else { &figures.city.levels };
    let fortifications = buildings("fortifications", &scenario.fortifications, table)?;
    let towers = buildings("towers", &scenario.towers, table)?;
    let magic_towers = buildings("magic_towers", &scenario.magic_towers, table)?;

    let ranks = &figures.defender_specialisation.ranks;
    let rank: usize =
        Field::new("specialisation").whole(scenario.specialisation, 0..=ranks.len() as i64 - 1)?;
    let rank = &ranks[rank];
    let in_city = if scenario.clan_castle { 0 } else { fortifications.len() as u64 };
    let tower_factor = 1.0 + rank.tower_attack_pct / 100.0;
    Ok(Defences {
        fortification_kills: fortifications.iter().map(|it| it.fortification_kills).sum::<u64>()
            + in_city * rank.extra_kills_per_city_fortification,
        fortification_defence: fortifications
            .iter()
            .map(|it| it.fortification_defence)
            .sum::<f64>()
            + in_city as f64 * rank.extra_defence_per_city_fortification,
        towers: towers.iter().map(|it| Span::scaled(it.tower_attack, tower_factor)).collect(),
        magic_factor: magic_towers.iter().map(|it| it.magic_tower_factor).sum(),
    })
}

/// The figures of the buildings at `levels`, lowest first, whatever order they were listed in.
fn buildings<'a>(
    key: &str,
    levels: &[i64],
    table: &'a [Buildings],
) -> Result<Vec<&'a Buildings>, Refusal> {
    let level = |field: &Field, &level: &i64| field.whole::<usize>(level, 1..=table.len() as i64);
    let mut levels = Field::new(key).list(levels, MAX_FORTIFICATIONS, level)?;
    levels.sort_unstable();
    Ok(levels.into_iter().map(|level| &table[level - 1]).collect())
}

fn weights(field: &Field, given: &Weights) -> Result<Weights, Refusal> {
    let weight = |key, value| field.at(key).number(value, WEIGHT);
    Ok(Weights {
        gold: weight("gold", given.gold)?,
        wood: weight("wood", given.wood)?,
        grain: weight("grain", given.grain)?,
        iron: weight("iron", given.iron)?,
        population: weight("population", given.population)?,
    })
}
