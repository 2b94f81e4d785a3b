//! The rules of an attack roll, a saving throw and damage.
//!
//! Every method plays by these. One that rolls dice passes in its `die`, which gives a face for a
//! number of sides; the exact method weighs the same rules over all faces.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    creature::{Action, Attack, Creature},
    dice::{DamageType, Dice},
    fighter::{GreatWeapon, Roll},
};

/// What a critical hit does to the damage dice. Flat bonuses count once under every rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Critical {
    /// Twice as many dice are rolled, as in 5E.
    Twice,
    /// The dice are rolled once, and count double.
    Doubled,
    /// Twice as many dice are rolled, then rolled again, and the better roll stands.
    Rerolled,
    /// The dice are rolled once, and their maximum is added.
    MaxPlusRoll,
    /// Twice as many dice, each at its maximum.
    Maximised,
}

/// The rules that differ from table to table.
#[derive(Debug, Clone, Copy)]
pub struct TableRules {
    pub ties_hit: bool,
    pub critical: Critical,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttackRoll {
    Miss,
    Hit,
    Critical,
}

impl TableRules {
    /// The result of a `natural` d20, to which the attack's `to_hit_dice` add `extra`.
    #[inline]
    pub fn attack_roll(self, attack: &Attack, natural: i32, extra: i32, ac: i32) -> AttackRoll {
        let total = natural + attack.to_hit + extra;
        if natural >= attack.crit_on {
            AttackRoll::Critical
        } else if natural > 1 && (total > ac || total == ac && self.ties_hit) {
            AttackRoll::Hit
        } else {
            AttackRoll::Miss
        }
    }

    /// What a hit rolls: the attack's own dice and any `extras`. If it is `savage`, the weapon's
    /// dice, which are the attack's first, are rolled twice.
    pub fn hit_pools(
        self,
        attack: &Attack,
        extras: &[&Dice],
        critical: bool,
        savage: bool,
    ) -> Vec<Pool> {
        let kind = attack.damage.first_kind();
        let mut all: Vec<Pool> = pools(&attack.damage, None, attack.great_weapon).collect();
        if savage && let Some(weapon) = all.iter_mut().find(|pool| pool.sides.is_some()) {
            weapon.tries = 2;
        }
        all.extend(extras.iter().flat_map(|dice| pools(dice, kind, None)));
        if !critical {
            return all;
        }
        let all = all.into_iter().flat_map(|pool| self.critical.apply(pool)).flatten();
        all.chain(pools(&attack.crit_dice, kind, attack.great_weapon)).collect()
    }
}

impl Critical {
    pub fn apply(self, pool: Pool) -> [Option<Pool>; 2] {
        let twice = Pool { count: 2 * pool.count, ..pool };
        let maximum = |pool: Pool| Pool { count: pool.max(), sides: None, ..pool };
        match self {
            _ if pool.sides.is_none() => [Some(pool), None],
            Self::Twice => [Some(twice), None],
            Self::Doubled => [Some(Pool { factor: 2, ..pool }), None],
            Self::Rerolled => [Some(Pool { tries: 2 * pool.tries, ..twice }), None],
            Self::MaxPlusRoll => [Some(pool), Some(maximum(pool))],
            Self::Maximised => [Some(maximum(twice)), None],
        }
    }
}

pub fn miss_pools(attack: &Attack) -> Vec<Pool> {
    pools(&attack.miss_damage, attack.damage.first_kind(), None).collect()
}

/// Whether a saving throw succeeds. A natural 1 or 20 is nothing special here.
#[inline]
pub fn saves(total: i32, dc: i32) -> bool {
    margin(total, dc) >= 0
}

/// By how much a saving throw meets its DC. It is negative for one that fails.
#[inline]
pub fn margin(total: i32, dc: i32) -> i32 {
    total - dc
}

/// The chance that `action` has its full effect on `target`.
pub fn failure(target: &Creature, action: &Action) -> f64 {
    let (roll, bonus) = target.save_against(action.save, action.magical);
    let failing = (1..=20).filter(|natural| action.automatic || !saves(natural + bonus, action.dc));
    failing.fold(0.0, |sum, natural| sum + roll.ways(natural)) / ALL_WAYS
}

/// An ability score's modifier.
pub fn modifier(score: i64) -> i64 {
    (score - 10).div_euclid(2)
}

/// The ways that three d20 can fall. Counting these keeps the d20's chances free of rounding.
pub const ALL_WAYS: f64 = 8_000.0;

impl Roll {
    /// In how many of [`ALL_WAYS`] the die that counts shows `natural` or more.
    #[inline]
    pub fn ways_from(self, natural: i32) -> f64 {
        let below = f64::from(natural.clamp(1, 21) - 1);
        match self {
            Self::Normal => ALL_WAYS - 400.0 * below,
            Self::Advantage => ALL_WAYS - 20.0 * below * below,
            Self::Elven => ALL_WAYS - below * below * below,
            Self::Disadvantage => 20.0 * (20.0 - below) * (20.0 - below),
        }
    }

    #[inline]
    pub fn ways(self, natural: i32) -> f64 {
        self.ways_from(natural) - self.ways_from(natural + 1)
    }

    /// The d20 that counts.
    #[inline]
    pub fn natural(self, mut die: impl FnMut(u16) -> i32) -> i32 {
        match self {
            Self::Normal => die(20),
            Self::Advantage => die(20).max(die(20)),
            Self::Elven => die(20).max(die(20)).max(die(20)),
            Self::Disadvantage => die(20).min(die(20)),
        }
    }

    /// This roll with further sources of each. Any advantage cancels any disadvantage.
    #[inline]
    pub fn with(self, advantage: bool, disadvantage: bool) -> Self {
        let advantage = advantage || matches!(self, Self::Advantage | Self::Elven);
        match (advantage, disadvantage || self == Self::Disadvantage) {
            (true, false) if self == Self::Elven => Self::Elven,
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Normal,
        }
    }
}

/// One term of a roll, with its type and its rules settled.
#[derive(Debug, Clone, Copy)]
pub struct Pool {
    /// How many dice, or the flat amount. It is negative if the pool is subtracted.
    pub count: i32,
    pub sides: Option<u16>,
    pub kind: Option<DamageType>,
    pub great_weapon: Option<GreatWeapon>,
    /// How many times the dice are rolled, of which the best stands.
    pub tries: u8,
    /// What the dice's sum is multiplied by.
    pub factor: i32,
}

impl Pool {
    pub const fn flat(count: i32, kind: Option<DamageType>) -> Self {
        Self { count, sides: None, kind, great_weapon: None, tries: 1, factor: 1 }
    }

    /// The mean of one try.
    #[inline]
    pub fn mean(&self) -> f64 {
        let one = self.sides.map_or(1.0, |sides| {
            let (low, sides) = (f64::from(sides.min(2)), f64::from(sides));
            let (plain, of_low) = ((sides + 1.0) / 2.0, (low + 1.0) / 2.0);
            let in_place_of_low = match self.great_weapon {
                Some(GreatWeapon::Reroll) => plain,
                Some(GreatWeapon::AtLeastThree) => 3.0,
                None => of_low,
            };
            plain + low / sides * (in_place_of_low - of_low)
        });
        f64::from(self.factor * self.count) * one
    }

    #[inline]
    pub fn roll(&self, mut die: impl FnMut(u16) -> i32) -> i32 {
        let Some(sides) = self.sides else {
            return self.count;
        };
        let mut face = || match (die(sides), self.great_weapon) {
            (1 | 2, Some(GreatWeapon::Reroll)) => die(sides),
            (1 | 2, Some(GreatWeapon::AtLeastThree)) => 3,
            (face, _) => face,
        };
        let mut sum = || self.count.signum() * (0..self.count.abs()).map(|_| face()).sum::<i32>();
        self.factor * (1..self.tries).fold(sum(), |best, _| best.max(sum()))
    }

    /// The most that the pool can come to, without Great Weapon Fighting.
    pub fn max(&self) -> i32 {
        self.factor * self.count * self.sides.filter(|_| self.count > 0).map_or(1, i32::from)
    }

    /// The mean of the pool's dice; 0 for a flat amount.
    pub fn dice_mean(&self) -> f64 {
        let sum_of = |faces: &Faces| (faces.from + faces.to) * (faces.to - faces.from + 1) / 2;
        let one: f64 = self.die().iter().map(|faces| f64::from(sum_of(faces)) * faces.chance).sum();
        one * f64::from(self.count.abs()) + 0.0
    }

    /// One of the pool's dice, with negative faces if the pool is subtracted.
    pub fn die(&self) -> Vec<Faces> {
        let Some(sides) = self.sides.map(i32::from) else {
            return Vec::new();
        };
        let each = 1.0 / f64::from(sides);
        let low = sides.min(2);
        let chance_of_low = f64::from(low) * each;
        let runs = match self.great_weapon {
            None => vec![(1, sides, each)],
            Some(GreatWeapon::Reroll) => {
                vec![(1, low, chance_of_low * each), (3, sides, each + chance_of_low * each)]
            }
            Some(GreatWeapon::AtLeastThree) => vec![(3, 3, chance_of_low), (3, sides, each)],
        };
        let runs = runs.into_iter().filter(|(from, to, _)| from <= to);
        runs.map(|(from, to, chance)| match self.count {
            0.. => Faces { from, to, chance },
            _ => Faces { from: -to, to: -from, chance },
        })
        .collect()
    }
}

/// Faces `from..=to` of a die, each of which has `chance`.
#[derive(Debug, Clone, Copy)]
pub struct Faces {
    pub from: i32,
    pub to: i32,
    pub chance: f64,
}

/// The terms of `dice`, where those without a type take `kind`.
pub fn pools(
    dice: &Dice,
    kind: Option<DamageType>,
    great_weapon: Option<GreatWeapon>,
) -> impl Iterator<Item = Pool> {
    dice.terms.iter().map(move |term| Pool {
        count: term.count,
        sides: term.sides,
        kind: term.kind().or(kind),
        great_weapon,
        tries: 1,
        factor: 1,
    })
}

/// The pools of each damage type, in the order in which the types first appear.
pub fn by_kind(pools: &[Pool]) -> Vec<Vec<Pool>> {
    let mut groups: Vec<Vec<Pool>> = Vec::new();
    for &pool in pools {
        match groups.iter_mut().find(|group| group[0].kind == pool.kind) {
            Some(group) => group.push(pool),
            None => groups.push(vec![pool]),
        }
    }
    groups
}

/// A fair die. Scaling 48 bits, which WebAssembly does in one step, leaves a bias below 10⁻¹⁴.
pub fn die(sides: u16, rng: &mut impl Rng) -> i32 {
    (((rng.next_u64() >> 16) * u64::from(sides)) >> 48) as i32 + 1
}
