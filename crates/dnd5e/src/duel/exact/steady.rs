//! A short cut for an attacker whose turns are all alike.
//!
//! A turn that does no harm changes nothing, so only harmful turns need a convolution. How many of
//! those have come by each round is a binomial count, which is far cheaper to follow.

use super::chain::first_turn;
use crate::duel::{
    budget::{Budget, Exhausted},
    plan::{Move, Plan},
    pmf::Pmf,
};

/// What each harmful turn in a row does, worked out only as far as it is needed.
pub(super) struct HarmfulTurns {
    /// Whether a turn does harm: 0 or 1.
    harms: Pmf,
    /// A turn's damage, given that it does harm.
    harm: Pmf,
    hp: i32,
    /// The damage on a target that stands after all of `after`.
    damage: Pmf,
    /// By the number of harmful turns, from 0.
    after: Vec<AfterTurn>,
}

struct AfterTurn {
    /// The chance that this harmful turn is the one that drops the target.
    drops: f64,
    /// The chance that the target stands after it.
    stands: f64,
}

impl HarmfulTurns {
    /// `None` if the short cut does not apply.
    pub(super) fn new(plan: &Plan, budget: &mut Budget) -> Result<Option<Self>, Exhausted> {
        if !plan.is_steady() {
            return Ok(None);
        }
        let hp = plan.target_hp;
        let mut turn = turn(plan, budget)?;
        let harms = turn.map(|damage| damage.min(1));
        let harm = turn.split_off(1);
        let chance = harm.total();
        Ok((chance > 0.0).then(|| Self {
            harms,
            harm: harm.scaled(1.0 / chance),
            hp,
            damage: Pmf::certain(0),
            after: vec![AfterTurn { drops: 0.0, stands: 1.0 }],
        }))
    }

    fn extend_to(&mut self, turns: i32, budget: &mut Budget) -> Result<(), Exhausted> {
        while self.after.len() as i32 <= turns && !self.damage.is_empty() {
            self.damage = self.damage.plus(&self.harm, self.hp, budget)?;
            let drops = self.damage.split_off(self.hp).total();
            self.after.push(AfterTurn { drops, stands: self.damage.total() });
        }
        Ok(())
    }
}

/// The damage of a turn.
fn turn(plan: &Plan, budget: &mut Budget) -> Result<Pmf, Exhausted> {
    let hp = plan.target_hp;
    if plan.attacker.has_first_hit() {
        return first_turn(plan, hp, budget);
    }
    plan.attacks.chunk_by(Move::eq).try_fold(Pmf::certain(0), |turn, alike| {
        let attack = plan.blows[alike[0].blow(plan.initial)].outcomes.merged();
        turn.plus(&attack.times(alike.len(), hp, budget)?, hp, budget)
    })
}

pub(super) struct Steady {
    /// The number of harmful turns so far, while it is few enough for the target to stand.
    count: Pmf,
    unfinished: f64,
}

impl Steady {
    pub(super) fn new() -> Self {
        Self { count: Pmf::certain(0), unfinished: 1.0 }
    }

    /// Plays one turn, and gives the chance that it is the one that drops the target.
    pub(super) fn play(
        &mut self,
        harmful: &mut HarmfulTurns,
        budget: &mut Budget,
    ) -> Result<f64, Exhausted> {
        harmful.extend_to(self.count.max() + 1, budget)?;
        budget.spend(8 * self.count.len())?;
        let (idles, harms) = (harmful.harms.total_below(1), harmful.harms.total_from(1));
        let (mut drops, mut unfinished) = (0.0, 0.0);
        for (turns, chance) in self.count.iter() {
            let (now, next) =
                (&harmful.after[turns as usize], harmful.after.get(turns as usize + 1));
            drops += chance * harms * next.map_or(0.0, |after| after.drops);
            unfinished +=
                chance * (idles * now.stands + harms * next.map_or(0.0, |after| after.stands));
        }
        self.unfinished = unfinished;
        self.count = self.count.plus(&harmful.harms, i32::MAX, budget)?;
        self.count.split_off(harmful.after.len() as i32);
        Ok(drops)
    }

    pub(super) fn unfinished(&self) -> f64 {
        self.unfinished
    }
}
