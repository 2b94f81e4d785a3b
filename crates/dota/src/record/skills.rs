//! What a hero had learned by a level, from the order in which it was learned.

use crate::{
    data::Hero,
    limits::{MAX_ATTRIBUTE_BONUS, TALENT_LEVELS},
    model::Training,
};

const ATTRIBUTE_BONUS: &str = "special_bonus_attributes";

/// Takes the upgrades in order, and passes over those that the level does not allow yet.
pub(super) fn learned<'a>(
    hero: &Hero,
    level: u32,
    upgrades: impl Iterator<Item = &'a str>,
) -> Training {
    let mut points = vec![0_u8; hero.abilities.len()];
    let mut talents = vec![false; hero.talents.len()];
    let (mut unspent, mut attribute_bonus) = (level, 0);
    let is_open = |at: usize, points: &[u8]| {
        hero.abilities[at].levels.get(usize::from(points[at])).is_some_and(|&need| need <= level)
    };
    for id in upgrades {
        if let Some(at) = hero.talents.iter().position(|talent| talent.id == id) {
            talents[at] |= TALENT_LEVELS[at / 2][usize::from(talents[at ^ 1])] <= level;
        } else if unspent == 0 {
            continue;
        } else if id == ATTRIBUTE_BONUS && attribute_bonus < MAX_ATTRIBUTE_BONUS {
            attribute_bonus += 1;
            unspent -= 1;
        } else if let Some(at) = learner(hero, id).filter(|&at| is_open(at, &points)) {
            points[at] += 1;
            unspent -= 1;
        }
    }
    // The game puts a point in attributes when no skill can take it, and records no choice.
    if !(0..points.len()).any(|at| is_open(at, &points)) {
        attribute_bonus = (attribute_bonus + unspent as u8).min(MAX_ATTRIBUTE_BONUS);
    }
    Training { points, talents, attribute_bonus }
}

/// The ability that takes the point: Shadowraze has three buttons, and one rank.
fn learner(hero: &Hero, id: &str) -> Option<usize> {
    let at = hero.abilities.iter().position(|ability| ability.id == id)?;
    Some(hero.abilities[at].follows.unwrap_or(at))
}

/// Whether the hero can learn this at all.
pub(super) fn is_known(hero: &Hero, id: &str) -> bool {
    id == ATTRIBUTE_BONUS
        || learner(hero, id).is_some()
        || hero.talents.iter().any(|talent| talent.id == id)
}
