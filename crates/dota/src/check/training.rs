//! Skill points and talents: the level rules, and the usual build for a level.

use std::{collections::BTreeMap, sync::Arc};

use oddsmith_core::{Phrase, Refusal, field::Field};
use serde_json::Value;

use super::names::{Names, key_field};
use crate::{
    Enemy, Player, Scenario,
    data::{Game, Hero},
    limits::{MAX_ATTRIBUTE_BONUS, MAX_LEVEL, TALENT_LEVELS},
    model::{Training, usual_points, usual_talents},
};

/// The keys of a scenario, or of its enemy, that say what a hero has learned.
#[derive(Clone, Copy)]
pub(super) struct GivenTraining<'a> {
    skills: Option<&'a BTreeMap<String, i64>>,
    talents: Option<&'a [String]>,
    attribute_bonus: Option<i64>,
}

impl<'a> GivenTraining<'a> {
    pub(super) fn of(scenario: &'a Scenario) -> Self {
        let Scenario { skills, talents, attribute_bonus, .. } = scenario;
        Self {
            skills: skills.as_ref(),
            talents: talents.as_deref(),
            attribute_bonus: *attribute_bonus,
        }
    }

    pub(super) fn of_player(player: &'a Player) -> Self {
        let Player { skills, talents, attribute_bonus, .. } = player;
        Self {
            skills: skills.as_ref(),
            talents: talents.as_deref(),
            attribute_bonus: *attribute_bonus,
        }
    }

    pub(super) fn of_enemy(enemy: &'a Enemy) -> Self {
        let Enemy { skills, talents, attribute_bonus, .. } = enemy;
        Self {
            skills: skills.as_ref(),
            talents: talents.as_deref(),
            attribute_bonus: *attribute_bonus,
        }
    }
}

pub(super) fn check(
    parent: &Field,
    written: GivenTraining,
    hero: &Hero,
    level: u32,
    names: &mut Names,
) -> Result<Training, Refusal> {
    let most_bonus = u32::from(MAX_ATTRIBUTE_BONUS).min(level).into();
    let bonus = written
        .attribute_bonus
        .map(|bonus| parent.at("attribute_bonus").whole(bonus, 0..=most_bonus));
    let bonus: Option<u8> = bonus.transpose()?;
    let budget = level - u32::from(bonus.unwrap_or(0));
    let points = match written.skills {
        Some(skills) => points(&parent.at("skills"), skills, hero, level, names)?,
        None => usual_points(hero, level, budget),
    };
    let spent: u32 = points.iter().copied().map(u32::from).sum();
    let Some(spare) = budget.checked_sub(spent) else {
        let reason = Phrase::new("dota.refusal.points").with("spent", spent + level - budget);
        return Err(parent.at("skills").refuse(reason.with("level", level)));
    };
    let spare =
        if written.skills.is_some() { 0 } else { spare.min(MAX_ATTRIBUTE_BONUS.into()) as u8 };
    let talents = match written.talents {
        Some(ids) => talents(&parent.at("talents"), ids, hero, level, names)?,
        None => usual_talents(hero, level),
    };
    Ok(Training { points, talents, attribute_bonus: bonus.unwrap_or(spare) })
}

fn points(
    field: &Field,
    skills: &BTreeMap<String, i64>,
    hero: &Hero,
    level: u32,
    names: &mut Names,
) -> Result<Vec<u8>, Refusal> {
    let mut points = vec![0; hero.abilities.len()];
    for (id, &rank) in skills {
        let field = key_field(field, id);
        let Some(at) = names.ability(&field, id, hero)? else { continue };
        let levels = &hero.abilities[at].levels;
        if levels.is_empty() && rank != 0 {
            return Err(field.refuse(Phrase::new("dota.refusal.takes_no_points")));
        }
        points[at] = field.whole(rank, 0..=levels.len() as i64)?;
        if let Some(&needed) = levels[..points[at].into()].last().filter(|&&needed| needed > level)
        {
            let most = levels.iter().filter(|&&needed| needed <= level).count();
            let reason = Phrase::new("dota.refusal.rank").with("rank", rank).with("needed", needed);
            return Err(field.refuse(reason.with("level", level).with("most", most)));
        }
    }
    Ok(points)
}

fn talents(
    field: &Field,
    ids: &[String],
    hero: &Hero,
    level: u32,
    names: &mut Names,
) -> Result<Vec<bool>, Refusal> {
    let mut taken = vec![false; hero.talents.len()];
    field.list(ids, hero.talents.len(), |field, id| {
        let known = hero.talents.iter().map(|talent| talent.id.as_str());
        let Some(at) = names.find(field, id, known)? else { return Ok(()) };
        let (other_side, tier) = (taken.get(at ^ 1) == Some(&true), at / 2);
        let needed = TALENT_LEVELS[tier][usize::from(other_side)];
        if taken[at] {
            return Err(field.refuse(Phrase::new("dota.refusal.talent_twice")));
        } else if needed > level {
            let code = if other_side { "dota.refusal.talent_pair" } else { "dota.refusal.talent" };
            return Err(field.refuse(Phrase::new(code).with("needed", needed).with("level", level)));
        }
        taken[at] = true;
        Ok(())
    })?;
    Ok(taken)
}

/// Writes the patch and the usual builds that `document` leaves out into it.
pub(crate) fn spell_out(
    scenario: &Scenario,
    game: &Arc<Game>,
    document: &mut Value,
) -> Result<(), Refusal> {
    let mut names = Names { game, notices: Vec::new() };
    let mut write =
        |field: Field, id: &str, level: i64, written: GivenTraining, object: &mut Value| {
            let hero = &game.heroes[names.hero(&field.at("hero"), id)?];
            let level = field.at("level").whole(level, 1..=MAX_LEVEL)?;
            let training = check(&field, written, hero, level, &mut names)?;
            if written.skills.is_none() {
                object["skills"] = training.skills(hero).into_iter().collect();
                object["attribute_bonus"] = training.attribute_bonus.into();
            }
            if written.talents.is_none() {
                object["talents"] = training.talent_ids(hero).into();
            }
            Ok::<(), Refusal>(())
        };
    let ours = scenario.level.unwrap_or(1);
    // The level of a plan may follow from its minute, and its skills then do too.
    if scenario.level.is_some() || !scenario.is_plan() {
        write(Field::root(), &scenario.hero, ours, GivenTraining::of(scenario), document)?;
    }
    if let Some(id) = &scenario.enemy.hero {
        let (level, written) =
            (scenario.enemy.level.unwrap_or(ours), GivenTraining::of_enemy(&scenario.enemy));
        write(Field::new("enemy"), id, level, written, &mut document["enemy"])?;
    }
    if scenario.patch.is_none() {
        document["patch"] = game.patch.as_str().into();
    }
    Ok(())
}
