//! The five positions of a team: who plays which, and how fast each grows. They count from 0 here.

use serde::{Deserialize, Serialize};

use super::Popularity;
use crate::{
    limits::{MAX_LEVEL, MAX_MINUTE, STARTING_GOLD},
    model::Role,
};

/// How many there are.
pub const POSITIONS: usize = 5;

/// The standard deviation of the logarithm of a player's gold, at one minute and position.
const GOLD_SPREAD: f64 = 0.27;
/// A carry who is poorer than this, in the same logarithm, has had a bad match and is still a carry.
const MOST_OFF: f64 = 0.7;

/// Whether it is position 4 or 5.
pub fn is_support(position: usize) -> bool {
    position >= 3
}

/// Power laws `a · minuteᵇ`, each as `[a, b]`, for what a player has gained since the start.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Growth {
    /// In items.
    pub gold: [f64; 2],
    /// In levels.
    pub level: [f64; 2],
}

impl Growth {
    /// The usual price of a player's items.
    pub fn gold_at(self, minute: f64) -> f64 {
        STARTING_GOLD + power(self.gold, minute)
    }

    /// The minute at which they usually cost so much.
    pub fn minute_of_gold(self, gold: f64) -> f64 {
        root(self.gold, gold - STARTING_GOLD)
    }

    /// The same for a player whose items cost `gold` at a minute, as far as that says anything yet.
    pub(crate) fn reaching(mut self, gold: f64, minute: f64) -> Self {
        /// The minutes of usual income that weigh against the player's own.
        const PRIOR: f64 = 3.0;
        let prior = power(self.gold, PRIOR);
        let earned = (gold - STARTING_GOLD).max(0.0);
        self.gold[0] *= (earned + prior) / (power(self.gold, minute) + prior);
        self
    }

    pub(crate) fn level_at(self, minute: f64) -> u32 {
        (1.5 + power(self.level, minute)).min(MAX_LEVEL as f64) as u32
    }

    pub(crate) fn minute_of_level(self, level: u32) -> f64 {
        root(self.level, f64::from(level) - 1.0)
    }
}

fn power([factor, exponent]: [f64; 2], minute: f64) -> f64 {
    factor * libm::pow(minute, exponent)
}

fn root([factor, exponent]: [f64; 2], gain: f64) -> f64 {
    libm::pow(gain.max(0.0) / factor, 1.0 / exponent).min(MAX_MINUTE)
}

impl Popularity {
    pub(crate) fn growth(&self, hero: usize, position: usize) -> Growth {
        let farm = self.hero(hero).map_or(100, |it| it.farm[usize::from(is_support(position))]);
        let mut growth = self.fitted.growth[position];
        growth.gold[0] *= f64::from(farm) / 100.0;
        growth
    }

    pub(crate) fn role(&self, hero: usize, position: usize, minute: f64) -> Role {
        let growth = self.growth(hero, position);
        let [usual_gold, later] = [minute, minute + 10.0].map(|it| growth.gold_at(it));
        Role { position, usual_gold, usual_gpm: ((later - usual_gold) / 10.0).round() }
    }

    /// By position, the logarithm of its likelihood for a hero who may have some gold at a minute.
    pub(crate) fn likelihoods(&self, hero: usize, wealth: Option<(f64, f64)>) -> [f64; POSITIONS] {
        std::array::from_fn(|position| {
            let games = self.hero(hero).map_or(0, |it| it.games[position]);
            let off = wealth.map_or(0.0, |(gold, minute)| {
                let usual = self.growth(hero, position).gold_at(minute);
                libm::log(gold.max(STARTING_GOLD) / usual).clamp(-MOST_OFF, MOST_OFF) / GOLD_SPREAD
            });
            libm::log(f64::from(games) + 0.5) - off * off / 2.0
        })
    }
}

/// A different position for each of up to five players, so that the sum of their `scores` is largest.
pub fn best_assignment(scores: &[[f64; POSITIONS]]) -> Vec<usize> {
    fn best(scores: &[[f64; POSITIONS]], taken: u8) -> (f64, Vec<usize>) {
        let Some((last, others)) = scores.split_last() else { return (0.0, Vec::new()) };
        let free = (0..POSITIONS).filter(|position| taken >> position & 1 == 0);
        let each = free.map(|position| {
            let (sum, mut positions) = best(others, taken | 1 << position);
            positions.push(position);
            (sum + last[position], positions)
        });
        each.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default()
    }
    best(scores, 0).1
}
