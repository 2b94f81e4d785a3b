//! Who takes part in a played fight, and how it is played.

use std::iter::zip;

use oddsmith_core::{Phrase, Refusal, Sort, field::Field};

use super::{
    moment::position,
    names::Names,
    training::{self, GivenTraining},
};
use crate::{
    Fight, Player, Scenario,
    draft::{Draft, Member, positions},
    limits::{MAX_ALLIES, MAX_DISTANCE, MAX_ENEMIES, MAX_ITEMS, MAX_LEVEL, MAX_SCENE_SECONDS},
    model::Situation,
    popularity::Popularity,
};

pub(super) fn check(
    scenario: &Scenario,
    ours: &Situation,
    popularity: Popularity,
    names: &mut Names,
) -> Result<Draft, Refusal> {
    let Fight { distance, seconds, .. } = scenario.fight;
    Field::new("fight.distance").number(distance, 0.0..=MAX_DISTANCE)?;
    Field::new("fight.seconds").number(seconds, 1.0..=MAX_SCENE_SECONDS)?;
    let stand_in = |hero: &String| Player { hero: hero.clone(), ..Player::default() };
    let stand_ins: Vec<_> = ours.game.stand_ins.iter().map(stand_in).collect();
    let (field, enemies) = (Field::new("enemies"), scenario.enemies.as_ref().unwrap_or(&stand_ins));
    if enemies.is_empty() {
        return Err(field.refuse(Phrase::new("dota.refusal.no_enemies")));
    }
    let level = (!scenario.is_plan()).then_some(ours.level);
    let goes_by_level = !scenario.is_plan() && scenario.minute.is_none();
    let mut team =
        Team { popularity: &popularity, minute: ours.minute, goes_by_level, level, names };
    let mut enemies = team.check(&field, enemies, MAX_ENEMIES, None)?;
    enemies.iter_mut().for_each(|enemy| enemy.is_named = scenario.enemies.is_some());
    let us = (ours.hero, Some(ours.role.position));
    let allies = team.check(&Field::new("allies"), &scenario.allies, MAX_ALLIES, Some(us))?;
    let mut draft =
        Draft { popularity, enemies, allies, fight: scenario.fight, minute: ours.minute };
    if !scenario.is_plan() {
        draft.forget_usual_items();
    }
    Ok(draft)
}

struct Team<'a, 'n> {
    popularity: &'a Popularity,
    minute: f64,
    /// Whether one whose level is given holds what is usual for that, and not for the minute.
    goes_by_level: bool,
    /// Of one whose level is left out. Without it, that is the usual one for the position.
    level: Option<u32>,
    names: &'a mut Names<'n>,
}

impl Team<'_, '_> {
    /// The members by position, whatever their order in the scenario.
    fn check(
        &mut self,
        field: &Field,
        players: &[Player],
        max: usize,
        beside: Option<(usize, Option<usize>)>,
    ) -> Result<Vec<Member>, Refusal> {
        let given = field.list(players, max, |field, player| {
            let hero = self.names.hero(&field.at("hero"), &player.hero)?;
            Ok((hero, position(&field.at("position"), player.position)?))
        })?;
        // Not even a tie between two positions is left to the order of the list.
        let mut order: Vec<usize> = (0..players.len()).collect();
        order.order_by_key(|&at| (given[at], &players[at]));
        let heroes: Vec<_> = order.iter().map(|&at| given[at]).chain(beside).collect();
        let mut places: Vec<_> = zip(order, positions(self.popularity, &heroes)).collect();
        places.order_by_key(|&(_, position)| position);
        let member = |(at, position): (usize, usize)| {
            let member = self.member(&field.at(at), &players[at], given[at].0, position)?;
            Ok(Member { entry: at, ..member })
        };
        places.into_iter().map(member).collect()
    }

    fn member(
        &mut self,
        field: &Field,
        player: &Player,
        hero: usize,
        position: usize,
    ) -> Result<Member, Refusal> {
        let growth = self.popularity.growth(hero, position);
        let usual = growth.level_at(self.minute);
        let level = player.level.unwrap_or_else(|| self.level.unwrap_or(usual).into());
        let level = field.at("level").whole(level, 1..=MAX_LEVEL)?;
        let (given, own) = (GivenTraining::of_player(player), &self.popularity.game.heroes[hero]);
        let training = training::check(field, given, own, level, self.names)?;
        let items = player.items.as_ref();
        let items = items.map(|ids| self.names.items(&field.at("items"), ids, MAX_ITEMS));
        let items = items.transpose()?.map(|all| all.into_iter().map(|(_, item)| item).collect());
        let by_level = self.goes_by_level && player.level.is_some();
        let lead = if by_level { growth.minute_of_level(level).round() - self.minute } else { 0.0 };
        let purchases = Default::default();
        Ok(Member {
            hero,
            position,
            level,
            training,
            items,
            is_named: true,
            entry: 0,
            lead,
            purchases,
        })
    }
}
