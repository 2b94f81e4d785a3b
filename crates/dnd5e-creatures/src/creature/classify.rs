//! Which of the simpler methods can play a creature.
//!
//! Each asks whether the creature is what [`Creature::plain`] leaves of it, so no key can be ignored.

use oddsmith_core::Phrase;

use super::{Attack, Creature};
use crate::fighter::{Mastery, Rank};

impl Creature {
    /// What a ready character is called if it has no name.
    pub fn title(&self) -> Option<Phrase> {
        self.features.classes.title()
    }

    /// Whether, one on one, it does nothing that makes its turns depend on its foe's.
    pub fn is_plain(&self) -> bool {
        self.clone().strip().is_empty()
    }

    /// Whether, toe to toe in a group, it does nothing but attack, and nothing of it changes but its
    /// hit points.
    pub fn only_attacks(&self) -> bool {
        let features = &self.features;
        let only_harms = |attack: &Attack| attack.mastery.is_none_or(|it| it == Mastery::Graze);
        self.is_plain()
            && self.attacks.iter().all(only_harms)
            && self.actions.is_empty()
            && self.legendary_attacks.is_empty()
            && self.riders.is_empty()
            && !self.has_first_hit()
            && (features.rank, features.death_saves, features.level) == (Rank::Front, false, None)
            && (self.regeneration, self.legendary_resistance, features.aura) == (0, 0, 0)
            && (self.slots(), features.ki, features.arrives) == (0, 0, 1)
            && !features.is_objective
    }

    pub fn slots(&self) -> u32 {
        self.features.spellcasting.slots.into_iter().map(u32::from).sum()
    }
}
