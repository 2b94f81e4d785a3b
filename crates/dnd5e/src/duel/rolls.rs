//! The chances of dice: the d20 of attacks and saves, and pools of damage dice.

use super::{
    budget::{Budget, Exhausted},
    pmf::Pmf,
};
use crate::{
    creature::Attack,
    fighter::Roll,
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
