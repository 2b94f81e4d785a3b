//! What a fighter deals over several rounds, and whether −5 to hit for +10 damage pays.

use std::ops::RangeInclusive;

use super::{
    budget::{Budget, Exhausted},
    matchup::Duel,
    plan::Plan,
    pmf::{Parts, Pmf},
    report::Figures,
    round::Phase,
    state::State,
};

/// The armour classes against which the −5/+10 attack is weighed.
const ARMOUR_CLASSES: RangeInclusive<i32> = 1..=30;

/// A fighter with Vex is played for at most so many rounds, for its mean turn to settle.
const MOST_ROUNDS_TO_SETTLE: usize = 200;

/// The figures of `side`, whose plan is `plan`.
pub(super) fn figures(
    duel: &Duel,
    side: usize,
    plan: &Plan,
    budget: &mut Budget,
) -> Result<Figures, Exhausted> {
    let mut states = Parts::one(plan.initial, Pmf::certain(0));
    let mut three_rounds = 0.0;
    for _ in 0..3 {
        three_rounds += round(plan, &mut states, budget)?;
    }
    Ok(Figures {
        damage_three_rounds: three_rounds / 3.0,
        damage_sustained: sustained(plan, budget)?,
        power_attack_up_to: power_attack_up_to(duel, side, budget)?,
        ..plan.figures.clone()
    })
}

/// Plays a round, and gives the mean damage of its turn. Only the chance of each state matters
/// here, so all damage stays at 0.
fn round(plan: &Plan, states: &mut Parts<State>, budget: &mut Budget) -> Result<f64, Exhausted> {
    let mean = plan.play(Phase::Turn, states, 0, budget)?;
    plan.play(Phase::Legendary, states, 0, budget)?;
    Ok(mean)
}

/// The mean turn with nothing left to spend, in the long run: Vex carries over between turns.
fn sustained(plan: &Plan, budget: &mut Budget) -> Result<f64, Exhausted> {
    let mut states = Parts::one(State::spent(&plan.attacker), Pmf::certain(0));
    let mut mean = round(plan, &mut states, budget)?;
    for _ in 0..MOST_ROUNDS_TO_SETTLE {
        if states.iter().all(|(state, _)| !state.vexed) {
            break;
        }
        let last = std::mem::replace(&mut mean, round(plan, &mut states, budget)?);
        if (mean - last).abs() <= 1e-13 * mean {
            break;
        }
    }
    Ok(mean)
}

pub(super) fn power_attack_up_to(
    duel: &Duel,
    side: usize,
    budget: &mut Budget,
) -> Result<Option<i32>, Exhausted> {
    if !duel.fighters[side].attacks.iter().any(|attack| attack.power_attack) {
        return Ok(None);
    }
    let mut with = duel.clone();
    with.fighters[side].actions.clear();
    with.fighters[side].riders.clear();
    let mut without = with.clone();
    without.fighters[side].attacks.iter_mut().for_each(|attack| attack.set_power_attack(false));
    // Where only a critical hit lands it pays again, so the first class where it fails is sought.
    for ac in ARMOUR_CLASSES {
        let mut mean = |duel: &mut Duel| {
            duel.fighters[1 - side].ac = ac;
            sustained(&Plan::new(duel, side, 1, budget)?, budget)
        };
        if mean(&mut with)? <= mean(&mut without)? * (1.0 + 1e-12) {
            return Ok(Some(ac - 1));
        }
    }
    Ok(Some(*ARMOUR_CLASSES.end()))
}
