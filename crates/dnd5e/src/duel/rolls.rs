//! The chances of dice: the d20 of attacks and saves, and pools of damage dice.

use super::{
    budget::{Budget, Exhausted},
    pmf::{Faces, Pmf},
};
use crate::{
    creature::Attack,
    fighter::{GreatWeapon, Roll},
    rules::{self, ALL_WAYS, AttackRoll, Pool, TableRules},
};

/// The chances of an attack roll's three results.
#[derive(Debug, Clone, Copy)]
pub(super) struct Odds {
    pub(super) miss: f64,
    pub(super) hit: f64,
    pub(super) crit: f64,
}

impl Odds {
    pub(super) fn of(
        attack: &Attack,
        roll: Roll,
        ac: i32,
        rules: TableRules,
        budget: &mut Budget,
    ) -> Result<Self, Exhausted> {
        let extra =
            sum(&rules::pools(&attack.to_hit_dice, None, None).collect::<Vec<_>>(), budget)?;
        budget.spend(40 * extra.len())?;
        let mut totals = [0.0; 3];
        for natural in 1..=20 {
            for (extra, chance) in extra.iter() {
                let result: AttackRoll = rules.attack_roll(attack, natural, extra, ac);
                totals[result as usize] += roll.ways(natural) * chance;
            }
        }
        let [miss, hit, crit] = totals.map(|ways| ways / ALL_WAYS);
        Ok(Self { miss, hit, crit })
    }
}

pub(super) fn sum(pools: &[Pool], budget: &mut Budget) -> Result<Pmf, Exhausted> {
    let flat = pools.iter().filter(|pool| pool.sides.is_none()).map(|pool| pool.count).sum();
    let mut sum = Pmf::certain(flat);
    for pool in pools.iter().filter(|pool| pool.sides.is_some()) {
        let add_to = |sum: Pmf, budget: &mut Budget| {
            let die = pool.die();
            (0..pool.count.abs()).try_fold(sum, |sum, _| sum.plus_die(&die, budget))
        };
        sum = if pool.tries == 1 && pool.factor == 1 {
            add_to(sum, budget)?
        } else {
            let own = add_to(Pmf::certain(0), budget)?.best_of(pool.tries);
            sum.plus(&own.map(|own| own * pool.factor), i32::MAX / 2, budget)?
        };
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
