//! Puts the fitted figures together.

use anyhow::Result;
use oddsmith_core::GameData;
use oddsmith_dota::{
    data::{self, Game},
    popularity::{self, Fitted, Growth, HeroFigures, POSITIONS, is_support},
};

use crate::{
    catalogue::Catalogue,
    fight, growth,
    habits::Group,
    matches::{Match, Player},
    positions, regression,
};

/// A hero has habits of its own in a role with so many games, if they are a twentieth of its games.
const FEWEST_GAMES: usize = 15;
/// An average enemy is one of so many heroes who are played most in its position.
const COMMON_HEROES: usize = 12;

/// `older` matches only say when items are bought. The fights of `played` players are played.
pub fn fit(
    data: &GameData,
    mut current: Vec<Match>,
    mut older: Vec<Match>,
    played: usize,
) -> Result<Fitted> {
    let game = &*data.get::<Game>(data::FILE)?;
    let games = positions::assign(&mut current, &mut older, game.heroes.len());
    let Catalogue { finished, new } = Catalogue::of(game, &current, &older);
    let growth: [Growth; POSITIONS] = std::array::from_fn(|at| growth::of_position(&current, at));
    let group = |support: bool, hero: Option<usize>| {
        let is_in = |it: &&Player| {
            is_support(it.position) == support && hero.is_none_or(|hero| it.hero == hero)
        };
        let finals = current.iter().flat_map(Match::players).map(|it| it.0).filter(is_in);
        let all = current.iter().chain(&older).flat_map(Match::players).map(|it| it.0);
        let logs = all.filter(is_in).filter(|it| !it.purchases.is_empty());
        let growth = growth[if support { 3 } else { 1 }];
        Group { game, finals: finals.collect(), logs: logs.collect(), growth }
    };
    let anyone = [false, true].map(|support| group(support, None));
    let figures = |(hero, games): (usize, &[u32; POSITIONS])| {
        let habits = [false, true].map(|support| {
            let own = group(support, Some(hero));
            let fewest = FEWEST_GAMES.max(games.iter().sum::<u32>() as usize / 20);
            (own.finals.len() >= fewest)
                .then(|| own.habits(&finished, &anyone[usize::from(support)]))
        });
        let farm = growth::farm(&current, &growth, hero);
        (game.heroes[hero].id.clone(), HeroFigures { games: *games, farm, habits })
    };
    let ids = |items: &[usize]| items.iter().map(|&item| game.items[item].id.clone()).collect();
    let mut fitted = Fitted {
        credit: String::new(),
        patch: String::new(),
        matches: current.len(),
        fight_weight: 0.0,
        average_enemies: Vec::new(),
        items: ids(&finished),
        delays: finished
            .iter()
            .map(|&it| anyone[0].delay(it).max(anyone[1].delay(it).min(10)))
            .collect(),
        new_items: ids(&new),
        growth,
        anyone: anyone.each_ref().map(|group| group.habits(&finished, group)),
        heroes: games.iter().enumerate().map(figures).collect(),
        weights: regression::fit(game, &finished, &current),
    };
    fitted.average_enemies = average_enemies(&fitted);
    fitted.fight_weight = fight::weight(&with(data, &fitted)?, &current, played)?;
    Ok(fitted)
}

/// For each position, the common hero against whom players change their purchases least.
fn average_enemies(fitted: &Fitted) -> Vec<String> {
    let mut chosen = Vec::new();
    for position in 0..POSITIONS {
        let mut heroes: Vec<_> = fitted.heroes.iter().filter(|it| !chosen.contains(it.0)).collect();
        heroes.sort_by_key(|(_, figures)| u32::MAX - figures.games[position]);
        let change = |id: &&String| {
            let row = fitted.weights.get(&format!("against {id}")).into_iter().flatten();
            row.skip(1).step_by(2).map(|&weight| i32::from(weight).pow(2)).sum::<i32>()
        };
        chosen.extend(heroes.iter().take(COMMON_HEROES).map(|it| it.0).min_by_key(change).cloned());
    }
    chosen
}

/// The game data with these figures in place of the shipped ones.
pub fn with(data: &GameData, fitted: &Fitted) -> Result<GameData> {
    let mut data = data.clone();
    data.insert(popularity::FILE, serde_json::to_string(fitted)?);
    Ok(data)
}

/// A line for each hero and each feature, so that a new fit reads as a diff.
pub fn lay_out(fitted: &Fitted) -> Result<String> {
    let json = serde_json::to_string(fitted)?;
    let (head, weights) = json.split_at(json.find("\"weights\":").unwrap_or(0));
    Ok(head.replace("]},\"", "]},\n\"") + "\n" + &weights.replace("],\"", "],\n\"") + "\n")
}
