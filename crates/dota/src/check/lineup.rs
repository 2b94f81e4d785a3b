//! Who takes part in a played fight, and how it is played.

use oddsmith_core::{Phrase, Refusal, field::Field};

use super::{
    names::Names,
    training::{self, GivenTraining},
};
use crate::{
    Fight, Lineup, Participant, Player, Scenario,
    data::{Game, StandIn},
    fight::{Entrant, Matchup},
    limits::{MAX_ALLIES, MAX_DISTANCE, MAX_ENEMIES, MAX_ITEMS, MAX_LEVEL, MAX_SCENE_SECONDS},
    model::{Pick, Situation},
    purchase::{bought, usual_gold, usual_order},
};

pub(super) fn check(
    scenario: &Scenario,
    ours: &Situation,
    names: &mut Names,
) -> Result<(Matchup, Lineup), Refusal> {
    let Fight { distance, seconds, .. } = scenario.fight;
    Field::new("fight.distance").number(distance, 0.0..=MAX_DISTANCE)?;
    Field::new("fight.seconds").number(seconds, 1.0..=MAX_SCENE_SECONDS)?;
    let field = Field::new("enemies");
    let enemies = match scenario.enemies.as_deref() {
        Some([]) => return Err(field.refuse(Phrase::new("dota.refusal.no_enemies"))),
        Some(players) => {
            field.list(players, MAX_ENEMIES, |field, it| enter(field, it, None, ours, names))?
        }
        None => {
            field.list(&ours.game.stand_ins, MAX_ENEMIES, |field, StandIn { hero, items }| {
                enter(
                    field,
                    &Player { hero: hero.clone(), ..Player::default() },
                    Some(items),
                    ours,
                    names,
                )
            })?
        }
    };
    let allies = Field::new("allies")
        .list(&scenario.allies, MAX_ALLIES, |field, it| enter(field, it, None, ours, names))?;
    let (enemies, enemy_lineup): (Vec<_>, _) = enemies.into_iter().unzip();
    let (allies, ally_lineup): (Vec<_>, _) = allies.into_iter().unzip();
    let matchup = Matchup::new(ours, &enemies, &allies, scenario.fight);
    Ok((matchup, Lineup { enemies: enemy_lineup, allies: ally_lineup }))
}

/// A player without items buys along the `order` of a stand-in, or else along the hero's own.
fn enter(
    field: &Field,
    player: &Player,
    order: Option<&[String]>,
    ours: &Situation,
    names: &mut Names,
) -> Result<(Entrant, Participant), Refusal> {
    let game = &ours.game;
    let at = names.hero(&field.at("hero"), &player.hero)?;
    let hero = &game.heroes[at];
    let level =
        field.at("level").whole(player.level.unwrap_or(ours.level.into()), 1..=MAX_LEVEL)?;
    let training = training::check(field, GivenTraining::of_player(player), hero, level, names)?;
    let mut read = |ids| {
        let items = names.items(&field.at("items"), ids, MAX_ITEMS)?;
        Ok::<Vec<_>, Refusal>(items.into_iter().map(|(_, item)| item).collect())
    };
    let gold = usual_gold(hero, ours.minute);
    let items = match (&player.items, order) {
        (Some(ids), _) => read(ids)?,
        (None, Some(ids)) => bought(game, &read(ids)?, gold),
        (None, None) => bought(game, &usual_order(game, hero), gold),
    };
    let participant = Participant {
        hero: hero.id.clone(),
        level,
        items: items.iter().map(|&item| game.items[item].id.clone()).collect(),
        items_assumed: player.items.is_none(),
    };
    let picks = items.into_iter().map(|item| switched_on(game, item)).collect();
    Ok((Entrant { situation: ours.for_hero(at, level, training), picks }, participant))
}

/// The item in the first of its modes that does something.
fn switched_on(game: &Game, item: usize) -> Pick {
    let mode = game.items[item].modes.iter().position(|mode| !mode.effects.is_empty());
    Pick { item, mode: mode.unwrap_or(0) }
}
