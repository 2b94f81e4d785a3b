//! Chooses skill ranks and talents by hill climbing.

use crate::{
    limits::TALENT_LEVELS,
    model::{Situation, Training},
};

/// How many of the best builds are tried with other skills.
pub(crate) const RETRAINED_BUILDS: usize = 3;

/// The legal trainings one move away: some points are moved to an ability, from another or from
/// those unspent, or a talent is taken, alone or in place of the other of its tier.
pub(crate) fn neighbours(situation: &Situation) -> Vec<Training> {
    let Situation { level, training, .. } = situation;
    let abilities = &situation.hero().abilities;
    let spent = training.points.iter().sum::<u8>() + training.attribute_bonus;
    let unspent = (*level as u8).saturating_sub(spent);
    let mut found = Vec::new();
    for (to, ability) in abilities.iter().enumerate() {
        let open = ability.levels.iter().filter(|&needed| needed <= level).count() as u8;
        let room = open.saturating_sub(training.points[to]);
        let others = (0..abilities.len()).filter(|&from| from != to).map(Some);
        for from in [None].into_iter().chain(others) {
            for count in 1..=room.min(from.map_or(unspent, |from| training.points[from])) {
                let mut moved = training.clone();
                moved.points[to] += count;
                from.into_iter().for_each(|from| moved.points[from] -= count);
                found.push(moved);
            }
        }
    }
    for talent in (0..training.talents.len()).filter(|&talent| !training.talents[talent]) {
        let [one, both] = TALENT_LEVELS[talent / 2];
        if one <= *level {
            let mut taken = training.clone();
            taken.talents[talent] = true;
            taken.talents[talent ^ 1] &= both <= *level;
            found.push(taken);
        }
    }
    found
}

/// Moves to the best neighbour for as long as one has a higher `merit`. Gives the last merit.
pub(crate) fn climb<M: PartialOrd>(
    situation: &mut Situation,
    merit: impl Fn(&Situation) -> M,
) -> M {
    let mut best = merit(situation);
    loop {
        let (mut trial, mut has_moved) = (situation.clone(), false);
        for training in neighbours(situation) {
            trial.training = training;
            let tried = merit(&trial);
            if tried > best {
                (best, has_moved) = (tried, true);
                situation.training.clone_from(&trial.training);
            }
        }
        if !has_moved {
            return best;
        }
    }
}
