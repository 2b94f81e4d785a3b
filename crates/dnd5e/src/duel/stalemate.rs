//! Tells when a fighter can never again drop its foe.

use super::{
    blow::{Blow, Effect},
    plan::{Move, Plan},
    state::State,
};

impl Plan {
    /// The damage below which the target is safe for good, between rounds, if there is any.
    ///
    /// There is once the attacker has spent what it will spend, and its best round does no more
    /// than the target regenerates, which is usually nothing. An attacker that `opens` the round
    /// has a turn before the target regenerates.
    pub(super) fn safe_below(&self, state: State, opens: bool) -> Option<i32> {
        if state.regeneration_stopped {
            return None;
        }
        let legendary = self.legendary_attacks.iter().map(|&attack| self.bare_max(attack));
        let best_turn = self.best_turn(state)?;
        let best_round = best_turn + legendary.sum::<Option<i32>>()?;
        let line = self.target_hp - if opens { best_turn } else { 0 };
        (best_round <= self.regeneration && best_round < self.target_hp).then_some(line)
    }

    /// `false` only if no run of the dice lets the attacker win.
    pub(super) fn can_win(&self) -> bool {
        if self.regeneration == 0 && self.can_stall() {
            return self.most_before_dry() >= self.target_hp;
        }
        self.safe_below(self.initial, false).is_none()
    }

    /// No less than all the attacker's limited actions and riders can deal.
    fn most_before_dry(&self) -> i32 {
        let most = |this: &Move| {
            let blows = self.blows[this.blows()].iter();
            blows.map(|blow| blow.outcomes.merged().max()).max().unwrap_or(0)
        };
        let actions = self.actions.iter().zip(self.initial.action_uses);
        let hits = self.initial.rider_uses.into_iter().max().unwrap_or(0);
        actions.map(|(action, uses)| most(action) * i32::from(uses)).sum::<i32>()
            + self.attacks.iter().map(most).max().unwrap_or(0) * i32::from(hits)
    }

    /// Whether the attacker could be unable to win once it has run dry.
    pub(super) fn can_stall(&self) -> bool {
        let mut dry = State::default();
        for (uses, action) in dry.action_uses.iter_mut().zip(&self.attacker.actions) {
            *uses = action.uses.is_none().into();
        }
        self.safe_below(dry, false).is_some()
    }

    /// The most that any later turn can deal. `None` while there are uses to spend, or if a turn
    /// can stop regeneration.
    fn best_turn(&self, state: State) -> Option<i32> {
        let mut state = (0..self.actions.len()).fold(state, State::recharged);
        let mut best = 0;
        while let Some(action) = self.choose(state) {
            let limits = &self.attacker.actions[action];
            if limits.uses.is_some() {
                return None;
            }
            best = best.max(self.bare_max(self.actions[action])?);
            if limits.recharge.is_none() {
                return Some(best);
            }
            state = state.after_action(&self.attacker, action);
        }
        if !self.attacks.is_empty() && state.rider_uses.iter().any(|&uses| uses > 0) {
            return None;
        }
        Some(best.max(self.best_attacks()?))
    }

    /// The most that a turn's attacks can deal without riders. Any of them may be the first hit,
    /// but only if those before it miss.
    fn best_attacks(&self) -> Option<i32> {
        let (mut all_missed, mut one_landed) = (0, None);
        for &attack in &self.attacks {
            if let Some(damage) = &mut one_landed {
                *damage += self.bare_max(attack)?;
            }
            let first = &self.blows[attack.blow(self.ready(State::default()))];
            one_landed = one_landed.max(Some(all_missed + max(first, |effect| effect.hit)?));
            all_missed += max(first, |effect| !effect.hit)?;
        }
        one_landed.max(Some(all_missed))
    }

    fn bare_max(&self, blow: Move) -> Option<i32> {
        max(&self.blows[blow.blow(State::default())], |_| true)
    }
}

/// The most that the `wanted` outcomes of a blow deal; `None` if one can stop regeneration.
fn max(blow: &Blow, wanted: fn(Effect) -> bool) -> Option<i32> {
    let mut outcomes = blow.outcomes.iter().filter(|&(effect, _)| wanted(effect));
    outcomes.try_fold(0, |most, (effect, damage)| {
        (!effect.stops_regeneration).then(|| damage.max().max(most))
    })
}
