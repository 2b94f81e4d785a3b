//! The score of a scene, as it adds up.

use super::{
    damage::Mix,
    fighter::Fighter,
    rules::{HALF_STAKE, POINTS_PER_LIFE, STAKE, TOO_SLOW},
};
use crate::Points;

/// Some fights come to the slowest hero.
const MOST_SLOWNESS: f64 = 0.9;

/// What something does to the other enemies.
#[derive(Clone, Copy, Default)]
pub(super) struct Worth {
    /// Damage before defences, summed over them.
    pub damage: Mix,
    /// The lives that they do not take, and that allies take from them while they are held.
    pub control: f64,
    /// The seconds for which they are disabled, summed over them.
    pub disabling: f64,
}

/// What the hero has done so far. The first three are in lives, each at the weight of its moment.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ledger {
    pub damage: f64,
    pub control: f64,
    pub support: f64,
    /// The share of such fights that the hero would have lived through so far.
    alive: f64,
    /// The share that it would have died in, each death at the weight of its moment.
    risk: f64,
    /// The lives that its death costs.
    stake: f64,
    /// The share of the team's fights that it comes to in time.
    presence: f64,
    seconds: f64,
    pub tally: Tally,
}

/// Plain totals, which tell what an item did.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tally {
    pub alive: f64,
    pub disabled: f64,
    /// The seconds for which enemies were disabled, summed over the enemies.
    pub disabling: f64,
    pub dealt: f64,
    /// The health that the hero lost, before healing.
    pub lost: f64,
    /// The seconds before the hero first harms an enemy.
    pub approach: f64,
}

/// `powi` may round differently from one machine to the next.
fn fourth_power(x: f64) -> f64 {
    (x * x) * (x * x)
}

impl Tally {
    pub(super) fn add(&mut self, share: f64, other: Self) {
        self.alive += share * other.alive;
        self.disabled += share * other.disabled;
        self.disabling += share * other.disabling;
        self.dealt += share * other.dealt;
        self.lost += share * other.lost;
        self.approach += share * other.approach;
    }
}

impl Ledger {
    pub(super) fn new(hero: &Fighter, has_team: bool, seconds: f64) -> Self {
        let slowness = (TOO_SLOW / hero.figures.move_speed).min(MOST_SLOWNESS);
        Self {
            stake: STAKE * hero.at_stake / (hero.at_stake + HALF_STAKE),
            presence: if has_team { 1.0 - fourth_power(slowness) } else { 1.0 },
            alive: 1.0,
            seconds,
            tally: Tally { approach: seconds, ..Tally::default() },
            ..Self::default()
        }
    }

    /// What a deed counts at this moment. It falls to 0, so that sooner is better and nothing
    /// hangs on the last tenth of a second.
    pub(super) fn weight(&self, now: f64) -> f64 {
        let left = self.left(now);
        self.alive * left * left.sqrt()
    }

    /// The weight summed over some seconds.
    pub(super) fn over(&self, now: f64, seconds: f64) -> f64 {
        let to_come = |left: f64| left * left * left.sqrt() * self.seconds / 2.5;
        self.alive * (to_come(self.left(now)) - to_come(self.left(now + seconds)))
    }

    /// The share of the scene that is still to come.
    fn left(&self, now: f64) -> f64 {
        (1.0 - now / self.seconds).max(0.0)
    }

    /// A hero who is brought near death would have died in some such fights, and done no more in
    /// them. So the score has no step between dying and barely living.
    pub(super) fn note_health(&mut self, now: f64, share: f64) {
        let (lost, gone) = (1.0 - share, now / self.seconds);
        let alive = self.alive.min(1.0 - fourth_power(lost));
        self.risk += (self.alive - alive) * (1.0 - gone * gone).max(0.0);
        self.alive = alive;
    }

    pub(super) fn points(&self) -> Points {
        let [damage, control, support] = [self.damage, self.control, self.support]
            .map(|lives| lives.max(0.0) * self.presence * POINTS_PER_LIFE);
        Points {
            damage,
            control,
            support,
            survival: (STAKE - self.risk * self.stake) * POINTS_PER_LIFE,
        }
    }
}

impl Points {
    pub(super) fn add(&mut self, share: f64, other: Self) {
        self.damage += share * other.damage;
        self.control += share * other.control;
        self.support += share * other.support;
        self.survival += share * other.survival;
    }

    /// The score.
    pub fn total(&self) -> f64 {
        self.damage + self.control + self.support + self.survival
    }
}
