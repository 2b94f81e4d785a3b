//! From a scenario to a checked [`Battlefield`].

use std::ops::RangeInclusive;

use oddsmith_core::{GameData, Phrase, Refusal, Sort, field::Field};

use crate::{
    battlefield::{ATTACKERS, Battlefield, DEFENDERS, Defences, FIRST_ARMY, Side, Span},
    bonuses::{Bonuses, HeroBonuses},
    figures::{Buildings, Figures},
    paste::{self, Pasted},
    robbery::Robbery,
    scenario::{Army, SIDES, Scenario, Weights},
    stacks::{COUNT, StackBuilder, known},
};

const MAX_ARMIES: usize = 50;
const MAX_ARMY_STACKS: usize = 100;
const MAX_SIDE_STACKS: usize = 400;
const MAX_FORTIFICATIONS: usize = 100;
const WEIGHT: RangeInclusive<f64> = 0.0..=1e6;
const GARRISON_PCT: RangeInclusive<f64> = 0.0..=1_000.0;

/// The scenario with each army's text turned into stacks, and what was not understood in them.
pub(crate) fn read_texts(
    scenario: &Scenario,
    data: &GameData,
) -> Result<(Scenario, Vec<Phrase>), Refusal> {
    let (mut scenario, mut notices) = (scenario.clone(), Vec::new());
    let is_searching = scenario.search.is_some();
    for (key, armies) in SIDES.into_iter().zip([&mut scenario.attackers, &mut scenario.defenders]) {
        let side = Field::new(key);
        side.list(armies, MAX_ARMIES, |_, _| Ok(()))?;
        for (place, army) in armies.iter_mut().enumerate() {
            let Some(text) = paste::text_of(army) else { continue };
            let field = side.at(place);
            let pasted: Pasted = data.read(field.at("text"), &text)?;
            if let Some(reason) = pasted.lost.filter(|_| is_searching && key == SIDES[DEFENDERS]) {
                let reason = Phrase::new("army.refusal.lost_defender").with("reason", reason);
                return Err(field.at("text").refuse(reason));
            }
            if army.race.is_some() && army.race != pasted.race {
                let reason = Phrase::new("army.refusal.other_race").with("race", pasted.race);
                return Err(field.at("race").refuse(reason));
            }
            (army.race, army.text) = (pasted.race, None);
            army.stacks.extend(pasted.stacks);
            notices.extend(pasted.notices);
        }
    }
    Ok((scenario, notices))
}

/// The scenario's battle, against a garrison that is larger by `margin`, a fraction.
pub(crate) fn battlefield(
    scenario: &Scenario,
    figures: &Figures,
    margin: f64,
) -> Result<Battlefield, Refusal> {
    if let Some(terrain) = &scenario.terrain {
        known(&Field::new("terrain"), terrain, &figures.terrain_ids())?;
    }
    let defences = defences(scenario, figures)?;
    let heroes = |side: usize| {
        Field::new(SIDES[side]).list(armies(scenario, side), MAX_ARMIES, |field, army| {
            figures.hero.bonuses(&field.at("hero"), &army.hero)
        })
    };
    let armies = Armies {
        scenario,
        figures,
        heroes: [heroes(ATTACKERS)?, heroes(DEFENDERS)?],
        fortification_defence: defences.fortification_defence,
        garrison_scale: Field::new("garrison_pct").number(scenario.garrison_pct, GARRISON_PCT)?
            / 100.0
            * (1.0 + margin),
    };
    let sides = [armies.side(ATTACKERS)?, armies.side(DEFENDERS)?];
    Ok(Battlefield {
        robbery: Robbery::check(scenario, &figures.robbery, sides[ATTACKERS].participants())?,
        sides,
        defences,
        max_rounds: figures.limits.rounds,
        kinds: figures.unit_ids().into_iter().map(str::to_owned).collect(),
        weights: weights(&Field::new("weights"), &scenario.weights)?,
        attack_per_building_level: figures.attack_per_building_level,
    })
}

fn armies(scenario: &Scenario, side: usize) -> &[Army] {
    [&scenario.attackers, &scenario.defenders][side]
}

/// The armies of both sides, with all that bears on them from outside.
struct Armies<'a> {
    scenario: &'a Scenario,
    figures: &'a Figures,
    /// By side, then by army.
    heroes: [Vec<HeroBonuses>; 2],
    fortification_defence: f64,
    garrison_scale: f64,
}

impl Armies<'_> {
    fn side(&self, side: usize) -> Result<Side, Refusal> {
        let Self { scenario, figures, .. } = *self;
        let (mut stacks, mut retreats) = (Vec::new(), Vec::new());
        for (place, army) in armies(scenario, side).iter().enumerate() {
            let field = Field::new(SIDES[side]).at(place);
            retreats.push(field.at("retreat").number(army.retreat, 0.0..=100.0)?);
            if let Some(race) = &army.race {
                known(&field.at("race"), race, &figures.race_ids())?;
            }
            let &Army { attack_pct, defence, health_pct, pursuit_pct, .. } = army;
            let bonuses = Bonuses { attack_pct, defence, health_pct, pursuit_pct }.check(&field)?
                + self.of_place(side, place, army.race.as_deref())
                + self.of_heroes(side, place);
            let builder = StackBuilder { figures, scenario, army, place, bonuses };

            let field = field.at("stacks");
            if stacks.len() + army.stacks.len() > MAX_SIDE_STACKS {
                let reason = Phrase::new("army.refusal.stacks").with("max", MAX_SIDE_STACKS);
                return Err(field.refuse(reason));
            }
            field.list(&army.stacks, MAX_ARMY_STACKS, |_, _| Ok(()))?;
            for (listed, stack) in army.stacks.iter().enumerate() {
                let mut stack = builder.stack(&field.at(listed), stack, listed)?;
                if is_garrison(side, place) {
                    stack.count = self.scaled(&field.at(listed).at("count"), stack.count)?;
                }
                stacks.push(stack);
            }
        }
        Ok(Side::new(stacks, retreats))
    }

    /// What an army gets from the terrain, the fortifications and the garrison's race.
    fn of_place(&self, side: usize, place: usize, race: Option<&str>) -> Bonuses {
        let Scenario { defenders, terrain, renegade, .. } = self.scenario;
        let mut bonuses = Bonuses::default();
        if is_garrison(side, place) {
            bonuses.defence += self.fortification_defence;
        }
        let Some(race) = race else { return bonuses };
        if let Some(terrain) = terrain
            && !(*renegade && is_garrison(side, place))
        {
            bonuses.defence += self.figures.native_defence(terrain, race);
        }
        if side == ATTACKERS
            && let Some(Army { race: Some(garrison), .. }) = defenders.first()
        {
            bonuses.attack_pct += self.figures.race_penalty_pct(race, garrison, *renegade);
        }
        bonuses
    }

    fn of_heroes(&self, side: usize, place: usize) -> Bonuses {
        let friends = self.heroes[side].iter().enumerate();
        let friends = friends.map(|(owner, it)| if owner == place { it.own } else { it.allies });
        let enemies = self.heroes[1 - side].iter().map(|hero| hero.enemies);
        friends.chain(enemies).sum()
    }

    fn scaled(&self, field: &Field, count: u32) -> Result<u32, Refusal> {
        // A true half goes up, even if floating point has left it a little short.
        let scaled = (f64::from(count) * self.garrison_scale + 1e-6).round();
        if !COUNT.contains(&(scaled as i64)) {
            return Err(field.refuse(Phrase::new("army.refusal.scaled").with("max", *COUNT.end())));
        }
        Ok(scaled as u32)
    }
}

fn is_garrison(side: usize, place: usize) -> bool {
    (side, place) == (DEFENDERS, FIRST_ARMY)
}

fn defences(scenario: &Scenario, figures: &Figures) -> Result<Defences, Refusal> {
    let max_towers = figures.city.max_towers_of_any_kind;
    if scenario.towers.len() + scenario.magic_towers.len() > max_towers {
        let key = if scenario.towers.is_empty() { "magic_towers" } else { "towers" };
        let reason = Phrase::new("army.refusal.towers").with("max", max_towers);
        return Err(Field::new(key).refuse(reason));
    }
    let table = figures.buildings(scenario.clan_castle);
    let fortifications = buildings("fortifications", &scenario.fortifications, table)?;
    let towers = buildings("towers", &scenario.towers, table)?;
    let magic_towers = buildings("magic_towers", &scenario.magic_towers, table)?;

    let ranks = 0..=figures.top_rank() as i64;
    let rank: usize = Field::new("specialisation").whole(scenario.specialisation, ranks)?;
    let rank = &figures.defender_specialisation.ranks[rank];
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
    levels.order();
    Ok(levels.into_iter().map(|level| &table[level - 1]).collect())
}

fn weights(field: &Field, given: &Weights) -> Result<Weights, Refusal> {
    let weight = |key, value| field.at(key).number(value, WEIGHT);
    Ok(Weights {
        gold: weight("gold", given.gold)?,
        wood: weight("wood", given.wood)?,
        stone: weight("stone", given.stone)?,
        grain: weight("grain", given.grain)?,
        iron: weight("iron", given.iron)?,
        population: weight("population", given.population)?,
    })
}
