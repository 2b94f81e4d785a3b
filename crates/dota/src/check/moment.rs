//! How far the hero has come. Where players' figures are at hand, what a scenario leaves out of
//! this follows from what it gives.

use oddsmith_core::{Refusal, field::Field};

use crate::{
    Scenario,
    limits::{MAX_GOLD, MAX_GPM, MAX_LEVEL, MAX_MINUTE, STARTING_GOLD},
    model::Role,
    popularity::{POSITIONS, Popularity, best_assignment},
};

pub(super) struct Moment {
    pub minute: f64,
    pub level: u32,
    pub role: Role,
}

/// From 0.
pub(super) fn position(field: &Field, given: Option<i64>) -> Result<Option<usize>, Refusal> {
    let position = given.map(|it| field.whole::<usize>(it, 1..=POSITIONS as i64)).transpose()?;
    Ok(position.map(|position| position - 1))
}

pub(super) fn check(
    scenario: &Scenario,
    hero: usize,
    popularity: Option<&Popularity>,
) -> Result<Moment, Refusal> {
    let level =
        scenario.level.map(|it| Field::new("level").whole(it, 1..=MAX_LEVEL)).transpose()?;
    let minute = scenario.minute.map(|it| Field::new("minute").number(it, 0.0..=MAX_MINUTE));
    let (minute, position) =
        (minute.transpose()?, position(&Field::new("position"), scenario.position)?);
    let Some(popularity) = popularity else {
        let (minute, level) = (minute.unwrap_or(0.0), level.unwrap_or(1));
        return Ok(Moment { minute, level, role: Role::default() });
    };
    let gold = gold(scenario, popularity, minute);
    // The fight's score goes by the position, so there more gold must not change it.
    let wealth = gold.zip(minute.filter(|&minute| minute > 0.0 && scenario.is_plan()));
    let likeliest = || best_assignment(&[popularity.likelihoods(hero, wealth)])[0];
    let position = position.unwrap_or_else(likeliest);
    let growth = popularity.growth(hero, position);
    let minute = minute.unwrap_or_else(|| match (level, gold) {
        _ if scenario.is_draft() => 0.0,
        (Some(level), _) => growth.minute_of_level(level).round(),
        (None, Some(gold)) if scenario.is_plan() => growth.minute_of_gold(gold).round(),
        (None, _) => 0.0,
    });
    let level = level.unwrap_or(if scenario.is_plan() { growth.level_at(minute) } else { 1 });
    Ok(Moment { minute, level, role: popularity.role(hero, position, minute) })
}

/// All the gold that the scenario speaks of. Its keys are checked with the shopping.
fn gold(scenario: &Scenario, popularity: &Popularity, minute: Option<f64>) -> Option<f64> {
    let game = &popularity.game;
    let held = scenario.inventory.as_ref().or(scenario.items.as_ref()).map(|ids| {
        let cost: u32 = ids.iter().filter_map(|id| Some(game.items[game.item(id)?].cost)).sum();
        f64::from(cost) + scenario.gold_in_hand.unwrap_or(0.0)
    });
    let earned = scenario.gpm.zip(minute).map(|(gpm, it)| STARTING_GOLD + gpm.min(MAX_GPM) * it);
    scenario.gold.or(held).or(earned).map(|gold| gold.clamp(0.0, MAX_GOLD))
}
