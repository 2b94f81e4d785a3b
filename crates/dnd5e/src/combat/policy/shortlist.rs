//! A caster's shortlist for one fight.
//!
//! A caster may have fifty ways to spend a slot, and weighing them is most of a simulation's time.
//! Few ever come first. So a long simulation begins with a rehearsal, which is not counted, and then
//! leaves out those that were hardly chosen in it.

use crate::{
    ability::{Trigger, Who},
    combat::{power::Power, setup::Setup},
};

/// The fights of a rehearsal.
pub(crate) const REHEARSAL: u64 = 100;
/// A power stays if it was chosen so often in them.
const LEAST_CHOSEN: u32 = 2;

impl Power {
    #[inline]
    pub(in crate::combat) fn count_choice(&self) {
        self.times_chosen.set(self.times_chosen.get().saturating_add(1));
    }

    /// What costs nothing always stays, and so does what brings back the fallen.
    fn stays(&self) -> bool {
        !matches!(self.trigger, Trigger::Action | Trigger::BonusAction)
            || !self.cost.is_limited()
            || self.heals
            || self.who == Who::DeadAlly
            || self.times_chosen.get() >= LEAST_CHOSEN
    }
}

impl Setup {
    pub(crate) fn has_casters(&self) -> bool {
        self.profiles.iter().any(|profile| profile.casts)
    }

    /// Cuts each caster's choices down, once about a [`REHEARSAL`] has been played.
    pub(crate) fn shortlist(&mut self) {
        let casters = self.profiles.iter_mut().filter(|profile| profile.casts);
        casters.for_each(|profile| profile.own.powers.retain(Power::stays));
    }
}
