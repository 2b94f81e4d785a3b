//! What a hero has learned, and the usual build for a level.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::data::Hero;

/// The most points in +2 to all attributes.
pub const MAX_ATTRIBUTE_BONUS: u8 = 7;
/// By tier, the level that opens one of its talents, and the level that opens the other.
pub const TALENT_LEVELS: [[u32; 2]; 4] = [[10, 27], [15, 28], [20, 29], [25, 30]];

/// What the hero has learned.
#[derive(Debug, Clone, PartialEq)]
pub struct Training {
    /// By ability, the points in it.
    pub points: Vec<u8>,
    /// By talent.
    pub talents: Vec<bool>,
    pub attribute_bonus: u8,
}

impl Training {
    /// The same some levels later, with the new points and talents taken as usual.
    pub fn grown(&self, hero: &Hero, from: u32, to: u32) -> Self {
        let points = spend(hero, self.points.clone(), from + 1..=to, to.saturating_sub(from));
        let learn = |(at, is_usual): (usize, bool)| {
            let [one, both] = TALENT_LEVELS[at / 2];
            let opens = |level| (from + 1..=to).contains(&level);
            self.talents[at] || opens(both) || opens(one) && is_usual
        };
        Self {
            attribute_bonus: if to > from { spare(&points, to) } else { self.attribute_bonus },
            points,
            talents: usual_talents(hero, to).into_iter().enumerate().map(learn).collect(),
        }
    }

    pub fn usual(hero: &Hero, level: u32) -> Self {
        let points = usual_points(hero, level, level);
        let attribute_bonus = spare(&points, level);
        Self { points, talents: usual_talents(hero, level), attribute_bonus }
    }

    pub fn is_usual(&self, hero: &Hero, level: u32) -> bool {
        *self == Self::usual(hero, level)
    }

    pub fn skills(&self, hero: &Hero) -> BTreeMap<String, u8> {
        let learned = hero.abilities.iter().zip(&self.points).filter(|(_, points)| **points > 0);
        learned.map(|(ability, &points)| (ability.id.clone(), points)).collect()
    }

    pub fn talent_ids(&self, hero: &Hero) -> Vec<String> {
        let taken = hero.talents.iter().zip(&self.talents).filter(|(_, taken)| **taken);
        taken.map(|(talent, _)| talent.id.clone()).collect()
    }
}

/// The points that a level leaves for attributes.
fn spare(points: &[u8], level: u32) -> u8 {
    (level as u8).saturating_sub(points.iter().sum()).min(MAX_ATTRIBUTE_BONUS)
}

/// The ultimate whenever it can be had, a first point in everything by level 4, and otherwise
/// the abilities in their usual order.
pub fn usual_points(hero: &Hero, level: u32, budget: u32) -> Vec<u8> {
    spend(hero, vec![0; hero.abilities.len()], 1..=level, budget)
}

fn spend(hero: &Hero, mut points: Vec<u8>, levels: RangeInclusive<u32>, mut left: u32) -> Vec<u8> {
    let ultimate = hero.abilities.iter().position(|ability| ability.ultimate);
    for now in levels {
        let is_open = |&at: &usize| {
            hero.abilities[at]
                .levels
                .get(usize::from(points[at]))
                .is_some_and(|&needed| needed <= now)
        };
        let basics = hero.skill_order.iter().copied();
        let unlearned = basics.clone().filter(|&at| now >= 4 && now % 2 == 0 && points[at] == 0);
        if let Some(at) =
            ultimate.into_iter().chain(unlearned).chain(basics).find(is_open).filter(|_| left > 0)
        {
            points[at] += 1;
            left -= 1;
        }
    }
    points
}

pub fn usual_talents(hero: &Hero, level: u32) -> Vec<bool> {
    let talents = hero.talents.iter().enumerate();
    talents.map(|(at, talent)| TALENT_LEVELS[at / 2][usize::from(!talent.usual)] <= level).collect()
}
