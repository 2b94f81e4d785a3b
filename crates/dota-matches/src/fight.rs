//! How much the fight's part weighs: a logistic regression on an item's advantage, beside the odds
//! that the rest of the model gives it.

use anyhow::Result;
use oddsmith_core::{GameData, sampling::generator};
use oddsmith_dota::{
    Planned,
    data::{self, Game},
    popularity::logistic,
};

use crate::{judge::question, matches::Match};

/// From so many `players` of the matches. It is never negative.
pub fn weight(data: &GameData, matches: &[Match], players: usize) -> Result<f64> {
    let (game, random) = (data.get::<Game>(data::FILE)?, &mut generator(2, 0));
    let all =
        matches.iter().flat_map(|it| it.players().map(|(player, foes)| (it.minute, player, foes)));
    let mut samples = Vec::new();
    // Seven has no factor in common with a team's size, so every place in it is drawn.
    for (minute, player, enemies) in all.step_by(7).take(players) {
        let planned = Planned::new(&question(&game, minute, player, enemies, random)?, data)?;
        samples.extend(planned.candidates().into_iter().map(|it| {
            let is_held = player.items.iter().any(|&item| game.items[item].id == it.id);
            (it.log_odds, it.advantage, f64::from(u8::from(is_held)))
        }));
    }
    // Newton's method, with a unit Gaussian prior.
    let step = |weight: f64, _| {
        let (mut slope, mut curvature) = (weight, 1.0);
        for &(log_odds, advantage, label) in &samples {
            let chance = logistic(log_odds + weight * advantage);
            slope += (chance - label) * advantage;
            curvature += chance * (1.0 - chance) * advantage * advantage;
        }
        weight - slope / curvature
    };
    Ok((100.0 * (0..8).fold(0.0, step)).round().max(0.0) / 100.0)
}
