//! Follows one attempt blow by blow, under every rule.

use super::Standing;
use crate::duel::{
    budget::{Budget, Exhausted},
    plan::{Move, Plan},
    pmf::{Parts, Pmf},
    round::Phase,
    stock::Stock,
};

/// The damage on a target that still stands, by what the attacker has left.
pub(super) struct Siege(Parts<Stock>);

impl Siege {
    pub(super) fn new(plan: &Plan) -> Self {
        Self(start(plan))
    }

    /// Plays one phase, and gives the chance that it is the one that drops the target.
    pub(super) fn play(
        &mut self,
        plan: &Plan,
        phase: Phase,
        budget: &mut Budget,
    ) -> Result<f64, Exhausted> {
        let (before, hp) = (std::mem::take(&mut self.0), plan.target_hp);
        let mut after = match phase {
            Phase::Turn => turn(plan, before, hp, budget)?,
            Phase::Legendary => strike(plan, &plan.legendary_attacks, before, hp, budget)?,
        };
        let mut drops = 0.0;
        for (stock, mut damage) in after.take() {
            // Paying here covers the passes over the distribution that a round makes besides blows.
            budget.spend(20 * damage.len())?;
            drops += damage.split_off(hp).total();
            self.0.add(stock, damage);
        }
        Ok(drops)
    }

    pub(super) fn regenerate(&mut self, plan: &Plan) {
        if plan.regeneration == 0 {
            return;
        }
        for (mut stock, damage) in self.0.take() {
            let stopped = std::mem::take(&mut stock.regeneration_stopped);
            let healed = if stopped { 0 } else { plan.regeneration };
            self.0.add(stock, damage.map(|damage| (damage - healed).max(0)));
        }
    }

    pub(super) fn damage(&self) -> Pmf {
        self.0.merged()
    }

    pub(super) fn unfinished(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, (_, damage)| sum + damage.total())
    }

    pub(super) fn standing(&self, plan: &Plan) -> Standing {
        let mut standing = Standing { at_risk: 0.0, safe: 0.0 };
        for (stock, damage) in self.0.iter() {
            let line = plan.safe_below(stock).unwrap_or(0);
            standing.safe += damage.total_below(line);
            standing.at_risk += damage.total_from(line);
        }
        standing
    }
}

pub(super) fn start(plan: &Plan) -> Parts<Stock> {
    Parts::one(plan.full_stock, Pmf::certain(0))
}

pub(super) fn turn(
    plan: &Plan,
    before: Parts<Stock>,
    cap: i32,
    budget: &mut Budget,
) -> Result<Parts<Stock>, Exhausted> {
    let (mut after, mut attacking) = (Parts::default(), Parts::default());
    for (stock, damage) in recharge(plan, before).take() {
        match plan.choose(stock) {
            None => attacking.add(plan.ready(stock), damage),
            Some(action) => {
                let spent = Parts::one(stock.after_action(&plan.attacker, action), damage);
                let mut struck = strike(plan, &[plan.actions[action]], spent, cap, budget)?;
                struck.take().for_each(|(stock, damage)| after.add(stock, damage));
            }
        }
    }
    for (mut stock, damage) in strike(plan, &plan.attacks, attacking, cap, budget)?.take() {
        stock.first_hit_ready = false;
        after.add(stock, damage);
    }
    Ok(after)
}

fn recharge(plan: &Plan, mut parts: Parts<Stock>) -> Parts<Stock> {
    for (action, limits) in plan.attacker.actions.iter().enumerate() {
        let Some(lowest) = limits.recharge else { continue };
        let fails = f64::from(lowest - 1) / 6.0;
        for (stock, mut damage) in parts.take() {
            if stock.is_discharged(action) {
                parts.add(stock.recharged(action), damage.clone().scaled(1.0 - fails));
                damage = damage.scaled(fails);
            }
            parts.add(stock, damage);
        }
    }
    parts
}

fn strike(
    plan: &Plan,
    moves: &[Move],
    mut parts: Parts<Stock>,
    cap: i32,
    budget: &mut Budget,
) -> Result<Parts<Stock>, Exhausted> {
    for this in moves {
        for (stock, damage) in parts.take() {
            for (effect, more) in plan.blows[this.blow(stock)].outcomes.iter() {
                parts.add(this.after(stock, effect), damage.plus(more, cap, budget)?);
            }
        }
    }
    Ok(parts)
}
