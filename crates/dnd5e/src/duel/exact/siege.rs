//! Follows one attempt blow by blow, under every rule.

use super::Standing;
use crate::duel::{
    budget::{Budget, Exhausted},
    plan::{Move, Plan},
    pmf::{Parts, Pmf},
    round::Phase,
    stock::Stock,
};

/// Each different stock costs far more than its arithmetic, so there is a limit to them too.
const MAX_STOCKS: usize = 20_000;

/// A [`Pmf`] cuts off chances too thin to matter, but the thinnest may be all that ever drops a
/// target that outheals the attacks. Against one, every chance is kept 2⁹⁰⁰ times larger, which is
/// exact, but widens the distributions.
const MAGNIFICATION: f64 = f64::from_bits((1023 + 900) << 52);

pub(super) struct Siege {
    /// The damage on a target that still stands, by what the attacker has left.
    parts: Parts<Stock>,
    /// What stands for a chance of 1 in `parts`.
    unit: f64,
}

impl Siege {
    pub(super) fn new(plan: &Plan) -> Self {
        let bare = plan.attacks.iter().chain(&plan.legendary_attacks);
        let mean: f64 = bare.map(|this| plan.blows[this.blow(Stock::default())].mean).sum();
        let unit = if f64::from(plan.regeneration) > mean { MAGNIFICATION } else { 1.0 };
        Self { parts: Parts::one(plan.full_stock, Pmf::certain(0).scaled(unit)), unit }
    }

    /// Plays one phase, and gives the chance that it is the one that drops the target.
    pub(super) fn play(
        &mut self,
        plan: &Plan,
        phase: Phase,
        budget: &mut Budget,
    ) -> Result<f64, Exhausted> {
        let (before, hp) = (std::mem::take(&mut self.parts), plan.target_hp);
        let mut after = match phase {
            Phase::Turn => turn(plan, before, hp, budget)?,
            Phase::Legendary => strike(plan, &plan.legendary_attacks, before, hp, budget)?,
        };
        let mut drops = 0.0;
        for (stock, mut damage) in after.take() {
            // Paying here covers the passes over the distribution that a round makes besides blows.
            budget.spend(20 * damage.len())?;
            drops += damage.split_off(hp).total();
            self.parts.add(stock, damage);
        }
        Ok(drops / self.unit)
    }

    pub(super) fn regenerate(&mut self, plan: &Plan) {
        if plan.regeneration == 0 {
            return;
        }
        for (mut stock, damage) in self.parts.take() {
            let stopped = std::mem::take(&mut stock.regeneration_stopped);
            let healed = if stopped { 0 } else { plan.regeneration };
            self.parts.add(stock, damage.map(|damage| (damage - healed).max(0)));
        }
    }

    pub(super) fn damage(&self) -> Pmf {
        self.magnified_damage().scaled(1.0 / self.unit)
    }

    pub(super) fn magnified_damage(&self) -> Pmf {
        self.parts.merged()
    }

    pub(super) fn unfinished(&self) -> f64 {
        self.parts.iter().fold(0.0, |sum, (_, damage)| sum + damage.total()) / self.unit
    }

    pub(super) fn standing(&self, plan: &Plan, opens: bool) -> Standing {
        let mut standing = Standing { at_risk: 0.0, safe: 0.0 };
        for (stock, damage) in self.parts.iter() {
            let line = plan.safe_below(stock, opens).unwrap_or(0);
            standing.safe += damage.total_below(line) / self.unit;
            standing.at_risk += damage.total_from(line) / self.unit;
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
    let mut recharged = recharge(plan, before);
    if recharged.iter().count() > MAX_STOCKS {
        return Err(Exhausted);
    }
    for (stock, damage) in recharged.take() {
        match plan.choose(stock) {
            None => attacking.add(plan.ready(stock), damage),
            Some(action) => {
                let spent = Parts::one(stock.after_action(&plan.attacker, action), damage);
                let mut struck = strike(plan, &[plan.actions[action]], spent, cap, budget)?;
                struck.take().for_each(|(stock, damage)| after.add(stock, damage));
            }
        }
    }
    for (stock, damage) in strike(plan, &plan.attacks, attacking, cap, budget)?.take() {
        after.add(plan.between_turns(stock), damage);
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
