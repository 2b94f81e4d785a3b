//! The chances of dice: the d20 of attacks and saves, and pools of damage dice.

use super::{
    GreatWeapon, Roll,
    budget::{Budget, Exhausted},
    fighter::{Action, Attack, Fighter},
    pmf::{Faces, Pmf},
};
use crate::dice::{DamageType, Dice};

/// The chances of an attack roll's three results.
#[derive(Debug, Clone, Copy)]
pub(super) struct Odds {
    pub(super) miss: f64,
    pub(super) hit: f64,
    pub(super) crit: f64,
}

impl Odds {
    pub(super) fn of(attack: &Attack, target: i32, budget: &mut Budget) -> Result<Self, Exhausted> {
        let extra = sum(&pools(&attack.to_hit_dice, None, None).collect::<Vec<_>>(), budget)?;
        let (mut miss, mut hit) = (ways(attack.roll, 1), 0.0);
        for natural in 2..attack.crit_on {
            let needed = target - natural - attack.to_hit;
            miss += ways(attack.roll, natural) * extra.total_below(needed);
            hit += ways(attack.roll, natural) * extra.total_from(needed);
        }
        let crit = ways_from(attack.roll, attack.crit_on);
        Ok(Self { miss: miss / ALL_WAYS, hit: hit / ALL_WAYS, crit: crit / ALL_WAYS })
    }
}

/// The chance that `target` fails its saving throw. A natural 1 or 20 is nothing special here.
pub(super) fn failure(action: &Action, target: &Fighter) -> f64 {
    let (roll, bonus) = target.saving_throw(action);
    (ALL_WAYS - ways_from(roll, action.dc - bonus)) / ALL_WAYS
}

/// The ways that three d20 can fall. Counting these keeps the d20's chances free of rounding.
const ALL_WAYS: f64 = 8_000.0;

/// In how many of [`ALL_WAYS`] the die that counts shows `natural` or more.
fn ways_from(roll: Roll, natural: i32) -> f64 {
    let below = f64::from(natural.clamp(1, 21) - 1);
    match roll {
        Roll::Normal => ALL_WAYS - 400.0 * below,
        Roll::Advantage => ALL_WAYS - 20.0 * below * below,
        Roll::Elven => ALL_WAYS - below * below * below,
        Roll::Disadvantage => 20.0 * (20.0 - below) * (20.0 - below),
    }
}

fn ways(roll: Roll, natural: i32) -> f64 {
    ways_from(roll, natural) - ways_from(roll, natural + 1)
}

/// One term of a roll, with its type and its rule settled.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pool {
    pub(super) count: i32,
    pub(super) sides: Option<u16>,
    pub(super) kind: Option<DamageType>,
    pub(super) great_weapon: Option<GreatWeapon>,
}

/// The terms of `dice`, where those without a type take `kind`.
pub(super) fn pools(
    dice: &Dice,
    kind: Option<DamageType>,
    great_weapon: Option<GreatWeapon>,
) -> impl Iterator<Item = Pool> {
    dice.terms.iter().map(move |term| Pool {
        count: term.count,
        sides: term.sides,
        kind: term.kind().or(kind),
        great_weapon,
    })
}

/// What a hit rolls: the attack's own dice and any `extras`, twice over if it is critical.
pub(super) fn hit_pools(attack: &Attack, extras: &[&Dice], critical: bool) -> Vec<Pool> {
    let extras = extras.iter().flat_map(|dice| pools(dice, attack.damage.first_kind(), None));
    let times = |pool: &Pool| if critical && pool.sides.is_some() { 2 } else { 1 };
    let all = pools(&attack.damage, None, attack.great_weapon).chain(extras);
    all.map(|pool| Pool { count: pool.count * times(&pool), ..pool }).collect()
}

pub(super) fn miss_pools(attack: &Attack) -> Vec<Pool> {
    pools(&attack.miss_damage, attack.damage.first_kind(), None).collect()
}

/// The pools of each damage type, in the order in which the types first appear.
pub(super) fn by_kind(pools: &[Pool]) -> Vec<Vec<Pool>> {
    let mut groups: Vec<Vec<Pool>> = Vec::new();
    for &pool in pools {
        match groups.iter_mut().find(|group| group[0].kind == pool.kind) {
            Some(group) => group.push(pool),
            None => groups.push(vec![pool]),
        }
    }
    groups
}

pub(super) fn sum(pools: &[Pool], budget: &mut Budget) -> Result<Pmf, Exhausted> {
    let flat = pools.iter().filter(|pool| pool.sides.is_none()).map(|pool| pool.count).sum();
    let mut sum = Pmf::certain(flat);
    for pool in pools.iter().filter(|pool| pool.sides.is_some()) {
        let die = pool.die();
        for _ in 0..pool.count.abs() {
            sum = sum.plus_die(&die, budget)?;
        }
    }
    Ok(sum)
}

impl Pool {
    /// The mean of the pool's dice; 0 for a flat amount.
    pub(super) fn dice_mean(&self) -> f64 {
        let sum_of = |faces: &Faces| (faces.from + faces.to) * (faces.to - faces.from + 1) / 2;
        let one: f64 = self.die().iter().map(|faces| f64::from(sum_of(faces)) * faces.chance).sum();
        one * f64::from(self.count.abs()) + 0.0
    }

    /// The most that the pool can come to, without Great Weapon Fighting.
    pub(super) fn max(&self) -> i32 {
        self.count * self.sides.filter(|_| self.count > 0).map_or(1, i32::from)
    }

    /// One of the pool's dice, with negative faces if the pool is subtracted.
    fn die(&self) -> Vec<Faces> {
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
