//! The state of one fighter's offence: all that its next blow depends on.

use super::blow::Effect;
use crate::creature::{Creature, MAX_ACTIONS, MAX_RIDERS};

/// What an attacker has left to spend, and what its blows have used up of the target's.
///
/// Nothing here depends on what the target does in return. That keeps the two sides of a duel
/// independent, and the answer exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// Uses left of each action; 1 for an action without a limit.
    pub(super) action_uses: [u8; MAX_ACTIONS],
    /// A bit for each action that waits to recharge.
    pub(super) discharged: u8,
    pub(super) rider_uses: [u8; MAX_RIDERS],
    pub(super) first_hit_ready: bool,
    /// This turn went on an action, so it has no attacks.
    pub(super) took_action: bool,
    /// Vex gives the next attack advantage.
    pub(super) vexed: bool,
    pub(super) legendary_resistances: u8,
    pub(super) regeneration_stopped: bool,
}

impl State {
    pub(super) fn initial(attacker: &Creature, target: &Creature) -> Self {
        let mut state =
            Self { legendary_resistances: target.legendary_resistance, ..Self::default() };
        for (uses, action) in state.action_uses.iter_mut().zip(&attacker.actions) {
            *uses = action.uses.unwrap_or(1);
        }
        for (uses, rider) in state.rider_uses.iter_mut().zip(&attacker.riders) {
            *uses = rider.uses;
        }
        state
    }

    /// The state with nothing left to spend: only actions without any limit are available.
    pub(super) fn spent(attacker: &Creature) -> Self {
        let mut state = Self::default();
        for (uses, action) in state.action_uses.iter_mut().zip(&attacker.actions) {
            *uses = (action.uses.is_none() && action.recharge.is_none()).into();
        }
        state
    }

    pub(super) fn is_available(self, action: usize) -> bool {
        self.action_uses[action] > 0 && !self.is_discharged(action)
    }

    pub(super) fn is_discharged(self, action: usize) -> bool {
        self.discharged & 1 << action != 0
    }

    pub(super) fn recharged(self, action: usize) -> Self {
        Self { discharged: self.discharged & !(1 << action), ..self }
    }

    pub(super) fn after_action(mut self, attacker: &Creature, action: usize) -> Self {
        let limits = &attacker.actions[action];
        self.action_uses[action] -= u8::from(limits.uses.is_some());
        self.discharged |= u8::from(limits.recharge.is_some()) << action;
        self
    }

    /// A bit for each kind of extra dice that the next hit adds: `first_hit`, then the riders.
    pub(super) fn extras(self) -> usize {
        let riders =
            self.rider_uses.iter().rev().fold(0, |bits, &uses| bits << 1 | usize::from(uses > 0));
        riders << 1 | usize::from(self.first_hit_ready)
    }

    /// The state after a blow. Only the attacks of the fighter's own turn `spend_extras`.
    pub(super) fn after_blow(mut self, effect: Effect, spend_extras: bool) -> Self {
        if effect.hit && spend_extras {
            self.first_hit_ready = false;
            self.rider_uses = self.rider_uses.map(|uses| uses.saturating_sub(1));
        }
        self.legendary_resistances -= u8::from(effect.resisted);
        self.regeneration_stopped |= effect.stops_regeneration;
        self.vexed = effect.vexes;
        self
    }
}

/// The dice that the bits of [`State::extras`] stand for.
pub(super) fn extra_dice(attacker: &Creature, extras: usize) -> Vec<&crate::dice::Dice> {
    let riders = attacker.riders.iter().map(|rider| Some(&rider.damage));
    let all = [attacker.first_hit.as_ref()].into_iter().chain(riders).enumerate();
    all.filter_map(|(bit, dice)| dice.filter(|_| extras & 1 << bit != 0)).collect()
}
