//! The other heroes of a match, as they are at any minute of it.

use std::cell::OnceCell;

use serde_json::Value;

use crate::{
    Fight, Lineup, Participant,
    buyer::{Bought, Buyer, Purse},
    data::Game,
    fight::{Entrant, Matchup},
    limits::{MAX_ENEMIES, MAX_LEVEL, MAX_MINUTE},
    model::{Pick, Situation, Training},
    popularity::{Popularity, best_assignment},
};

#[derive(Clone)]
pub(crate) struct Draft {
    pub popularity: Popularity,
    pub enemies: Vec<Member>,
    pub allies: Vec<Member>,
    pub fight: Fight,
    /// The minute that the members' levels and items are of.
    pub minute: f64,
}

/// An enemy or an ally.
#[derive(Clone)]
pub(crate) struct Member {
    pub hero: usize,
    pub position: usize,
    pub level: u32,
    pub training: Training,
    /// Those that the scenario gives.
    pub items: Option<Vec<usize>>,
    /// Whether the scenario names the hero.
    pub is_named: bool,
    /// Its place in the scenario's list.
    pub entry: usize,
    /// The minutes by which its usual items are ahead of the match's.
    pub lead: f64,
    /// What such a hero usually buys from the horn on, and from `items` on.
    pub purchases: [OnceCell<Vec<Bought>>; 2],
}

impl Draft {
    /// The fight at the minute of `ours`, and who takes part.
    pub(crate) fn at(&self, ours: &Situation) -> (Matchup, Lineup) {
        let game = &self.popularity.game;
        let enter = |member: &Member| {
            let items = self.items(member, ours.minute);
            let role = self.popularity.role(member.hero, member.position, self.minute);
            let now = ours.for_hero(member.hero, member.level, member.training.clone());
            let now = Situation { minute: self.minute, role, ..now };
            let situation = at_minute(&self.popularity, &now, ours.minute);
            let participant = Participant {
                hero: game.heroes[member.hero].id.clone(),
                position: member.position as u8 + 1,
                level: situation.level,
                items: items.iter().map(|&item| game.items[item].id.clone()).collect(),
                items_assumed: member.items.as_ref() != Some(&items),
            };
            (Entrant { situation, picks: switched_on(game, &items) }, participant)
        };
        let (enemies, enemy_lineup): (Vec<_>, _) = self.enemies.iter().map(enter).unzip();
        let (allies, ally_lineup): (Vec<_>, _) = self.allies.iter().map(enter).unzip();
        let matchup = Matchup::new(ours, &enemies, &allies, self.fight);
        let (minute, level) = (ours.minute, ours.level);
        (matchup, Lineup { minute, level, enemies: enemy_lineup, allies: ally_lineup })
    }

    /// What a member holds at a minute: what its players usually do, going on from any given items.
    pub(crate) fn items(&self, member: &Member, minute: f64) -> Vec<usize> {
        let given = member.items.as_ref().filter(|_| minute >= self.minute);
        if let Some(items) = given.filter(|_| minute == self.minute) {
            return items.clone();
        }
        let buyer = || Buyer::new(&self.popularity, member.hero, member.position);
        let first = || match given {
            Some(items) => Purse { items: items.clone(), minute: self.minute, ..Purse::default() },
            None => buyer().start(),
        };
        let purchases = member.purchases[usize::from(given.is_some())]
            .get_or_init(|| buyer().usual_purchases(first(), MAX_MINUTE));
        let minute = if given.is_some() { minute } else { minute + member.lead };
        let last = purchases.iter().rfind(|bought| bought.purse.minute <= minute);
        last.map_or_else(|| first().items, |bought| bought.purse.items.clone())
    }

    /// Writes into a scenario the items that it leaves out, which later figures would choose otherwise.
    pub(crate) fn spell_out(&self, document: &mut Value) {
        for (side, members) in [("enemies", &self.enemies), ("allies", &self.allies)] {
            let Some(players) = document.get_mut(side) else { continue };
            for member in members {
                let player = players.get_mut(member.entry).filter(|it| it["items"].is_null());
                let Some(player) = player else { continue };
                let items = self.items(member, self.minute).into_iter();
                player["items"] =
                    items.map(|it| self.popularity.game.items[it].id.as_str()).collect();
            }
        }
    }

    /// Takes given items that are just the usual ones as left out, so that a scenario plays the same
    /// once they are spelled out.
    pub(crate) fn forget_usual_items(&mut self) {
        let forget = |member: &Member| {
            let usual = Member { items: None, ..member.clone() };
            let is_usual = |items: &Vec<usize>| *items == self.items(&usual, self.minute);
            if member.items.as_ref().is_some_and(is_usual) { usual } else { member.clone() }
        };
        [self.enemies, self.allies] =
            [&self.enemies, &self.allies].map(|side| side.iter().map(forget).collect());
    }

    /// The same match against average enemies.
    pub(crate) fn against_average(&self) -> Self {
        let Popularity { game, fitted, .. } = &self.popularity;
        let heroes = fitted.average_enemies.iter().map(|id| game.hero(id));
        let member = |(position, hero): (usize, Option<usize>)| {
            let hero = hero?;
            let level = self.popularity.growth(hero, position).level_at(self.minute);
            let training = Training::usual(&game.heroes[hero], level);
            let purchases = Default::default();
            Some(Member {
                hero,
                position,
                level,
                training,
                items: None,
                is_named: false,
                entry: position,
                lead: 0.0,
                purchases,
            })
        };
        Self { enemies: heroes.enumerate().filter_map(member).collect(), ..self.clone() }
    }

    /// The named enemies, with those of the `average` in the positions that they leave open.
    pub(crate) fn filled_from(&self, average: &Self) -> Self {
        let mut enemies = self.enemies.clone();
        enemies.retain(|enemy| enemy.is_named);
        for other in &average.enemies {
            if enemies.len() < MAX_ENEMIES && enemies.iter().all(|it| it.position != other.position)
            {
                enemies.push(other.clone());
            }
        }
        Self { enemies, ..self.clone() }
    }
}

/// The likeliest positions of a team's heroes, of which some may be given.
pub(crate) fn positions(popularity: &Popularity, team: &[(usize, Option<usize>)]) -> Vec<usize> {
    /// The log-likelihood that a given position has over any other.
    const GIVEN: f64 = 100.0;
    let likelihoods = |&(hero, given): &(usize, Option<usize>)| {
        let mut likelihoods = popularity.likelihoods(hero, None);
        given.into_iter().for_each(|position| likelihoods[position] += GIVEN);
        likelihoods
    };
    let assigned = best_assignment(&team.iter().map(likelihoods).collect::<Vec<_>>());
    team.iter().zip(assigned).map(|(&(_, given), assigned)| given.unwrap_or(assigned)).collect()
}

/// A hero at another minute, with the levels that its position usually gains or lacks by then.
pub(crate) fn at_minute(popularity: &Popularity, now: &Situation, minute: f64) -> Situation {
    let (hero, position) = (now.hero(), now.role.position);
    let growth = popularity.growth(now.hero, position);
    let [usual_now, usual_then] = [now.minute, minute].map(|minute| growth.level_at(minute));
    let level = match now.minute {
        // A level without a minute says how far the hero gets, not how far ahead it is.
        0.0 => now.level.max(usual_then),
        _ => (now.level + usual_then).saturating_sub(usual_now).clamp(1, MAX_LEVEL as u32),
    };
    let training = match level >= now.level {
        true => now.training.grown(hero, now.level, level),
        false => Training::usual(hero, level),
    };
    let role = popularity.role(now.hero, position, minute);
    Situation { minute, level, training, role, ..now.clone() }
}

/// Each item in the first of its modes that does something.
pub(crate) fn switched_on(game: &Game, items: &[usize]) -> Vec<Pick> {
    let mode = |item: usize| game.items[item].modes.iter().position(|it| !it.effects.is_empty());
    items.iter().map(|&item| Pick { item, mode: mode(item).unwrap_or(0) }).collect()
}
