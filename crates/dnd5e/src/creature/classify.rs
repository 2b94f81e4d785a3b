//! What a creature has to spend, and which of the simpler methods can play it.

use oddsmith_core::Phrase;

use super::{Action, Attack, Creature, Features, Spellcasting};
use crate::fighter::{Mastery, Rank, SLOT_LEVELS, Takes, Trait};

impl Creature {
    /// What a ready character is called if it has no name.
    pub(crate) fn title(&self) -> Option<Phrase> {
        Some(self.features.class?.title(self.features.level?))
    }

    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.features.traits[wanted as usize]
    }

    /// Whether, one on one, it does nothing that makes its turns depend on its foe's.
    pub(crate) fn is_plain(&self) -> bool {
        let features = &self.features;
        let Spellcasting { spells, innate, .. } = &features.spellcasting;
        let mut traits = features.traits;
        traits[Trait::PackTactics as usize] = false;
        self.attacks.iter().chain(&self.legendary_attacks).all(Attack::is_plain)
            && self.actions.iter().all(Action::is_plain)
            && !traits.contains(&true)
            && [features.temp_hp, features.parry] == [0; 2]
            && [features.action_surge, features.indomitable, features.rages] == [0; 3]
            && features.legendary_cost <= features.legendary_actions
            && features.heals.is_empty()
            && spells.is_empty()
            && innate.is_empty()
    }

    /// Whether, in a group, it does nothing but attack, and nothing of it changes but its hit points.
    pub(crate) fn only_attacks(&self) -> bool {
        let Features { rank, death_saves, level, aura, traits, .. } = self.features;
        let only_harms = |attack: &Attack| attack.mastery.is_none_or(|it| it == Mastery::Graze);
        self.is_plain()
            && self.attacks.iter().all(only_harms)
            && self.actions.is_empty()
            && self.legendary_attacks.is_empty()
            && self.riders.is_empty()
            && !self.has_first_hit()
            && !traits.contains(&true)
            && (rank, death_saves, level, aura) == (Rank::Front, false, None, 0)
            && (self.regeneration, self.legendary_resistance) == (0, 0)
            && self.slots() + self.uses() == 0
    }

    pub(crate) fn slots(&self) -> u32 {
        self.features.spellcasting.slots.into_iter().map(u32::from).sum()
    }

    /// Its uses of all that runs out, other than slots.
    pub(crate) fn uses(&self) -> u32 {
        let features = &self.features;
        let uses = (self.actions.iter().filter_map(|action| action.uses))
            .chain(self.riders.iter().map(|rider| rider.uses))
            .chain(features.heals.iter().map(|heal| heal.uses))
            .chain(features.spellcasting.innate.iter().filter_map(|&(_, uses, _)| uses))
            .chain([features.ki, features.rages, features.action_surge]);
        uses.map(u32::from).sum()
    }

    /// The creature with nothing left that a rest would have to bring back.
    pub(crate) fn spent(&self) -> Self {
        let mut spent = self.clone();
        spent.riders.clear();
        spent.actions.retain(|action| action.uses.is_none());
        let features = &mut spent.features;
        (features.action_surge, features.rages, features.ki) = (0, 0, 0);
        features.heals.clear();
        features.spellcasting.slots = [0; SLOT_LEVELS];
        features.spellcasting.innate.retain(|(_, uses, _)| uses.is_none());
        spent
    }
}

impl Attack {
    fn is_plain(&self) -> bool {
        self.ki == 0 && !self.bonus_action && self.on_hit.as_ref().is_none_or(Action::is_plain)
    }
}

impl Action {
    fn is_plain(&self) -> bool {
        self.ki == 0 && self.condition.is_none() && self.takes == Takes::Action
    }
}
