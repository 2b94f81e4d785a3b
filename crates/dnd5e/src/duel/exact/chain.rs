//! Follows one attempt blow by blow, under every rule.

use crate::duel::{
    budget::{Budget, Exhausted},
    plan::Plan,
    pmf::{Parts, Pmf},
    round::Phase,
    state::State,
};

/// A [`Pmf`] cuts off chances too thin to matter, but the thinnest may be all that ever drops a
/// target that outheals the attacks. Against one, every chance is kept 2⁹⁰⁰ times larger, which is
/// exact, but widens the distributions.
const MAGNIFICATION: f64 = f64::from_bits((1023 + 900) << 52);

/// The chance that an attempt has not succeeded, split by whether it still can.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub(super) at_risk: f64,
    pub(super) safe: f64,
}

pub(super) struct Chain {
    /// The damage on a target that still stands, by what the attacker has left.
    parts: Parts<State>,
    /// What stands for a chance of 1 in `parts`.
    unit: f64,
}

impl Chain {
    pub(super) fn new(plan: &Plan) -> Self {
        let bare = plan.attacks.iter().chain(&plan.legendary_attacks);
        let mean: f64 = bare.map(|this| plan.blows[this.blow(State::default())].mean).sum();
        let unit = if f64::from(plan.regeneration) > mean { MAGNIFICATION } else { 1.0 };
        Self { parts: Parts::one(plan.initial, Pmf::certain(0).scaled(unit)), unit }
    }

    /// Plays one phase, and gives the chance that it is the one that drops the target.
    pub(super) fn play(
        &mut self,
        plan: &Plan,
        phase: Phase,
        budget: &mut Budget,
    ) -> Result<f64, Exhausted> {
        let hp = plan.target_hp;
        plan.play(phase, &mut self.parts, hp, budget)?;
        let mut drops = 0.0;
        for (state, mut damage) in self.parts.take() {
            // Paying here covers the passes over the distribution that a round makes besides blows.
            budget.spend(20 * damage.len())?;
            drops += damage.split_off(hp).total();
            self.parts.add(state, damage);
        }
        Ok(drops / self.unit)
    }

    pub(super) fn regenerate(&mut self, plan: &Plan) {
        if plan.regeneration == 0 {
            return;
        }
        for (state, damage) in self.parts.take() {
            let (healed, state) = plan.regenerate(state);
            self.parts.add(state, damage.map(|damage| (damage - healed).max(0)));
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
        for (state, damage) in self.parts.iter() {
            let line = plan.safe_below(state, opens).unwrap_or(0);
            standing.safe += damage.total_below(line) / self.unit;
            standing.at_risk += damage.total_from(line) / self.unit;
        }
        standing
    }
}

/// The distribution of the damage of a first turn.
pub(in crate::duel) fn first_turn(
    plan: &Plan,
    cap: i32,
    budget: &mut Budget,
) -> Result<Pmf, Exhausted> {
    let mut parts = Parts::one(plan.initial, Pmf::certain(0));
    plan.play(Phase::Turn, &mut parts, cap, budget)?;
    Ok(parts.merged())
}
