//! What a fight changes of one creature.

use super::{
    meddling::MAX_OMENS,
    power::{Amount, Cost, MAX_SUPPLIES},
    profile::Profile,
    status::{Ends, Status},
};
use crate::{ability::Trigger, creature::SLOT_LEVELS, fighter::Rank};

#[derive(Clone, Copy)]
pub(crate) struct Combatant<'a> {
    /// That of its present form.
    pub(super) profile: &'a Profile,
    pub(super) side: usize,
    pub(super) rank: Rank,
    pub(crate) hp: i32,
    pub(super) max_hp: i32,
    pub(super) temp_hp: i32,
    pub(crate) life: Life,
    /// What holds of it by itself, and with its profile and its lasting effects.
    pub(super) own: Status,
    pub(super) status: Status,
    /// What its lasting effects wait for.
    pub(super) ends: Ends,
    /// A bit for each trigger on which it has a power.
    pub(super) triggers: u32,
    /// Whether its side's totals have it as able, as active, and as in front.
    pub(super) counted: [bool; 3],
    /// Whether it has been at 0 hit points, or out of the fight, in this one.
    pub(crate) dropped: bool,
    pub(super) dropped_earlier: bool,
    /// Hit points, temporary ones too, that it has cost its foes and has lost today.
    pub(crate) dealt: u64,
    pub(crate) taken: u64,
    /// What is left in each of its pools.
    pub(super) supplies: [u8; MAX_SUPPLIES],
    pub(super) hit_dice: u8,
    /// Levels of slots that a short rest can still give back.
    pub(super) recovery: u8,
    /// The d20s that it has rolled in advance, once it has. A used one is 0.
    pub(super) omens: Option<[u8; MAX_OMENS]>,
    /// How many more levels of slots it means to spend on this fight.
    pub(super) slot_ration: i16,
    /// How many lasting effects and summons it has brought about, and how many need its concentration.
    pub(super) sources: u16,
    pub(super) concentrates_on: u16,
    pub(super) strength_drained: i32,
    /// The last turn in which it took damage, and how much.
    pub(super) hurt: (u32, i32),
    /// The turn of its last reaction.
    pub(super) reacted_in: u32,
    /// How far it has moved towards the foes, and whether it has yet been in melee.
    pub(super) advance: i32,
    pub(super) has_closed: bool,
    pub(super) has_acted: bool,
    /// The family of its last lair action, which it cannot take twice in a row.
    pub(super) last_lair: u32,
    /// Who is credited with the damage that it deals: itself, or whom it came from.
    pub(super) owner: u16,
    pub(super) bond: Bond,
    pub(super) splits: u8,
}

/// What a summoned creature needs of its owner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bond {
    None,
    Standing,
    Concentration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Life {
    Standing,
    Dying {
        successes: u8,
        failures: u8,
    },
    Stable,
    /// Out of the fight for good, as one who is petrified.
    Out,
    Dead,
    /// Not summoned, or gone again.
    Absent,
}

/// What has become of a creature, for the report.
pub(crate) struct Fate {
    /// Its group's place among those of its side.
    pub(crate) group: usize,
    pub(crate) hp: u64,
    /// Whether it has been at 0 hit points in this fight, and in any of the day's.
    pub(crate) dropped: bool,
    pub(crate) dropped_today: bool,
    pub(crate) dead: bool,
    pub(crate) dealt: u64,
    pub(crate) taken: u64,
    pub(crate) slots_left: u64,
    pub(crate) uses_left: u64,
}

impl<'a> Combatant<'a> {
    /// A creature that has yet to join the fight.
    pub(super) fn fresh(id: usize, profile: &'a Profile) -> Self {
        let (creature, features) = (&profile.creature, &profile.creature.features);
        Self {
            profile,
            side: profile.side,
            rank: features.rank,
            hp: creature.hp,
            max_hp: creature.hp,
            temp_hp: features.temp_hp,
            life: Life::Absent,
            own: Status::empty(),
            status: Status::empty(),
            ends: Ends::empty(),
            triggers: 0,
            counted: [false; 3],
            dropped: false,
            dropped_earlier: false,
            dealt: 0,
            taken: 0,
            supplies: profile.full,
            hit_dice: features.level.unwrap_or(1),
            slot_ration: i16::MAX,
            recovery: features.spellcasting.recovery,
            omens: None,
            sources: 0,
            concentrates_on: 0,
            strength_drained: 0,
            hurt: (0, 0),
            reacted_in: 0,
            advance: 0,
            has_closed: true,
            has_acted: false,
            last_lair: 0,
            owner: id as u16,
            bond: Bond::None,
            splits: 0,
        }
    }

    #[inline]
    pub(crate) fn fate(&self) -> Fate {
        let pools = self.profile.supplies.iter().zip(self.supplies.iter()).skip(SLOT_LEVELS);
        let is_out = self.life == Life::Out;
        Fate {
            group: self.profile.group,
            hp: self.hp as u64,
            dropped: self.dropped,
            dropped_today: self.has_dropped_today(),
            dead: self.life == Life::Dead || is_out && !self.profile.creature.features.death_saves,
            dealt: self.dealt,
            taken: self.taken,
            slots_left: self.slots_left().into(),
            uses_left: pools
                .filter(|(supply, _)| supply.runs_out())
                .map(|(_, &left)| u64::from(left))
                .sum(),
        }
    }

    /// The most that it can regain of this healing.
    pub(super) fn room_for(&self, healing: &Amount) -> i32 {
        (self.max_hp / (1 + i32::from(healing.to_half)) - self.hp).max(0)
    }

    pub(super) fn has_dropped_today(&self) -> bool {
        self.dropped || self.dropped_earlier
    }

    pub(super) fn slots_left(&self) -> u32 {
        self.supplies[..SLOT_LEVELS].iter().copied().map(u32::from).sum()
    }

    #[inline]
    pub(super) fn stands(&self) -> bool {
        self.life == Life::Standing
    }

    /// Whether it has dropped, and healing would bring it back.
    #[inline]
    pub(super) fn is_fallen(&self) -> bool {
        matches!(self.life, Life::Dying { .. } | Life::Stable)
    }

    #[inline]
    pub(super) fn is_alive(&self) -> bool {
        self.stands() || self.is_fallen()
    }

    #[inline]
    pub(super) fn is(&self, any: Status) -> bool {
        self.status.intersects(any)
    }

    #[inline]
    pub(super) fn has(&self, trigger: Trigger) -> bool {
        self.triggers & 1 << trigger as u32 != 0
    }

    /// The side that it fights against.
    #[inline]
    pub(super) fn foes(&self) -> usize {
        self.side ^ usize::from(!self.is(Status::CONTROLLED))
    }

    pub(super) fn can_react(&self, turn: u32) -> bool {
        let has_one =
            !self.is(Status::REACTED) || self.is(Status::REACTIVE) && self.reacted_in != turn;
        has_one && self.stands() && !self.is(Status::CANNOT_ACT | Status::NO_REACTIONS)
    }

    /// The level of the slot that it would pay with.
    #[inline]
    pub(super) fn slot_for(&self, cost: &Cost) -> Option<u8> {
        let mut slots = cost.slots;
        while slots != 0 {
            let at = slots.trailing_zeros();
            if self.supplies[at as usize] > 0 {
                return Some(at as u8 + 1);
            }
            slots &= slots - 1;
        }
        None
    }

    #[inline]
    pub(super) fn has_supplies(&self, cost: &Cost) -> bool {
        cost.supplies.iter().all(|&(pool, amount)| self.supplies[usize::from(pool)] >= amount)
            && (cost.slots == 0 || self.slot_for(cost).is_some())
    }
}
