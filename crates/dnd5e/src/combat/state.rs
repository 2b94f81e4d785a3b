//! What a fight changes of one creature.

use std::array;

use bitflags::bitflags;
use strum::EnumCount;

use super::{
    power::{Cost, Power},
    profile::Profile,
};
use crate::{
    creature::{MAX_ACTIONS, MAX_HEALS, MAX_INNATE, MAX_RIDERS, SLOT_LEVELS},
    fighter::{Condition, Rank, Trait},
};

const LIMITED_POWERS: usize = MAX_ACTIONS + MAX_HEALS + MAX_INNATE;

#[derive(Clone, Copy)]
pub(crate) struct Combatant<'a> {
    pub(super) profile: &'a Profile,
    pub(crate) hp: i32,
    pub(super) temp_hp: i32,
    pub(crate) life: Life,
    pub(super) status: Status,
    /// Whether it has been at 0 hit points in this fight.
    pub(crate) dropped: bool,
    pub(super) dropped_earlier: bool,
    /// Hit points, temporary ones too, that it has cost its foes and has lost today.
    pub(crate) dealt: u64,
    pub(crate) taken: u64,
    pub(super) supplies: Supplies,
    pub(super) legendary_actions: u8,
    /// How many more levels of slots it means to spend on this fight.
    pub(super) slot_ration: i16,
    /// The power that it concentrates on, and one that lasts without concentration.
    pub(super) concentration: Option<u16>,
    pub(super) lasting: Option<u16>,
    /// How many foes its concentration holds in a condition.
    pub(super) holding: u8,
    /// While it is [`Status::BLESSED`], who blessed it.
    pub(super) blessed_by: u16,
    /// While it is [`Status::VEXING`], whom.
    pub(super) vexed: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Life {
    Standing,
    Dying { successes: u8, failures: u8 },
    Stable,
    Dead,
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

/// All that runs out, and that a creature takes from one fight to the next.
#[derive(Clone, Copy)]
pub(super) struct Supplies {
    /// By power. One without a limit has 0.
    pub(super) uses: [u8; LIMITED_POWERS],
    /// A bit for each power that waits to recharge.
    pub(super) discharged: u8,
    pub(super) slots: [u8; SLOT_LEVELS],
    pub(super) riders: [u8; MAX_RIDERS],
    pub(super) ki: u8,
    pub(super) rages: u8,
    pub(super) action_surges: u8,
    pub(super) indomitable: u8,
    pub(super) legendary_resistances: u8,
    pub(super) relentless: bool,
    pub(super) hit_dice: u8,
}

bitflags! {
    /// Conditions, and what else holds of a creature for a while.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub(super) struct Status: u32 {
        const PRONE = 1 << Condition::Prone as u32;
        const POISONED = 1 << Condition::Poisoned as u32;
        const FRIGHTENED = 1 << Condition::Frightened as u32;
        const BLINDED = 1 << Condition::Blinded as u32;
        const RESTRAINED = 1 << Condition::Restrained as u32;
        const INCAPACITATED = 1 << Condition::Incapacitated as u32;
        const STUNNED = 1 << Condition::Stunned as u32;
        const PARALYZED = 1 << Condition::Paralyzed as u32;
        const UNCONSCIOUS = 1 << Condition::Unconscious as u32;

        const SURPRISED = 1 << 16;
        /// Unconscious only until it takes damage.
        const ASLEEP = 1 << 17;
        const RAGING = 1 << 18;
        const RECKLESS = 1 << 19;
        const BLESSED = 1 << 20;
        const SHIELDED = 1 << 21;
        const REACTED = 1 << 22;
        const REGENERATION_STOPPED = 1 << 23;
        /// Its next attack has disadvantage.
        const SAPPED = 1 << 24;
        /// The next attack on it has advantage.
        const EXPOSED = 1 << 25;
        /// Its next attack on one foe has advantage.
        const VEXING = 1 << 26;
        /// That advantage is from before this turn, and ends with it.
        const VEX_ENDING = 1 << 27;
        /// Its hits add the die of Hunter's Mark or Hex.
        const MARKING = 1 << 28;
    }
}

impl Status {
    pub(super) const CONDITIONS: Self = Self::from_bits_retain((1 << Condition::COUNT) - 1);
    pub(super) const ATTACKS_BADLY: Self = Self::PRONE
        .union(Self::POISONED)
        .union(Self::FRIGHTENED)
        .union(Self::BLINDED)
        .union(Self::RESTRAINED)
        .union(Self::SAPPED);
    /// Melee hits on it are critical.
    pub(super) const HELPLESS: Self = Self::PARALYZED.union(Self::UNCONSCIOUS);
    /// It fails Strength and Dexterity saves.
    pub(super) const MOTIONLESS: Self = Self::HELPLESS.union(Self::STUNNED);
    pub(super) const CANNOT_ACT: Self =
        Self::MOTIONLESS.union(Self::INCAPACITATED).union(Self::SURPRISED);
    pub(super) const EASY_TO_HIT: Self = Self::MOTIONLESS
        .union(Self::BLINDED)
        .union(Self::RESTRAINED)
        .union(Self::RECKLESS)
        .union(Self::EXPOSED);

    pub(super) fn of(condition: Condition) -> Self {
        Self::from_bits_retain(1 << condition as u32)
    }
}

impl<'a> Combatant<'a> {
    pub(super) fn fresh(profile: &'a Profile) -> Self {
        let creature = &profile.creature;
        Self {
            profile,
            hp: creature.hp,
            temp_hp: creature.features.temp_hp,
            life: Life::Standing,
            status: Status::empty(),
            dropped: false,
            dropped_earlier: false,
            dealt: 0,
            taken: 0,
            supplies: Supplies::full(profile),
            legendary_actions: creature.features.legendary_actions,
            slot_ration: i16::MAX,
            concentration: None,
            lasting: None,
            holding: 0,
            blessed_by: 0,
            vexed: 0,
        }
    }

    #[inline]
    pub(crate) fn fate(&self) -> Fate {
        // Most creatures have no supplies, and need not count them.
        let left = |count: fn(&Self) -> u32| {
            if self.profile.has_supplies { count(self).into() } else { 0 }
        };
        Fate {
            group: self.profile.group,
            hp: self.hp as u64,
            dropped: self.dropped,
            dropped_today: self.has_dropped_today(),
            dead: self.life == Life::Dead,
            dealt: self.dealt,
            taken: self.taken,
            slots_left: left(Self::slots_left),
            uses_left: left(Self::uses_left),
        }
    }

    pub(super) fn has_dropped_today(&self) -> bool {
        self.dropped || self.dropped_earlier
    }

    pub(super) fn max_hp(&self) -> i32 {
        self.profile.creature.hp
    }

    pub(super) fn slots_left(&self) -> u32 {
        self.supplies.slots.iter().copied().map(u32::from).sum()
    }

    /// Uses of all else that runs out: actions, heals, riders, ki, Rage and Action Surge.
    fn uses_left(&self) -> u32 {
        let Supplies { uses, riders, ki, rages, action_surges, .. } = &self.supplies;
        let all = uses.iter().chain(riders).chain([ki, rages, action_surges]);
        all.copied().map(u32::from).sum()
    }

    pub(super) fn stands(&self) -> bool {
        self.life == Life::Standing
    }

    /// Whether it has dropped, and healing would bring it back.
    pub(super) fn is_fallen(&self) -> bool {
        matches!(self.life, Life::Dying { .. } | Life::Stable)
    }

    pub(super) fn is(&self, any: Status) -> bool {
        self.status.intersects(any)
    }

    pub(super) fn has(&self, wanted: Trait) -> bool {
        self.profile.creature.has(wanted)
    }

    pub(super) fn rank(&self) -> Rank {
        self.profile.creature.features.rank
    }

    pub(super) fn can_react(&self) -> bool {
        !self.is(Status::CANNOT_ACT | Status::REACTED)
    }

    /// Whether it neither has the condition nor is immune to it.
    pub(super) fn can_suffer(&self, condition: Condition) -> bool {
        !self.is(Status::of(condition)) && !self.is_immune(condition)
    }

    pub(super) fn is_immune(&self, condition: Condition) -> bool {
        self.profile.creature.features.condition_immunities.contains(&condition)
    }

    /// Whether Magic Resistance helps it against an effect that is `magical`, or is not.
    pub(super) fn resists_magic(&self, magical: bool) -> bool {
        magical && self.profile.creature.magic_resistance
    }

    /// Whether the power is a spell of its that is still in force.
    pub(super) fn sustains(&self, power: usize) -> bool {
        [self.concentration, self.lasting].contains(&Some(power as u16))
    }

    pub(super) fn can_afford(&self, index: usize) -> bool {
        let power = &self.profile.powers[index];
        let Cost { uses, recharge, ki, legendary, .. } = power.cost;
        let supplies = &self.supplies;
        power.slot().is_none_or(|level| supplies.slots[usize::from(level) - 1] > 0)
            && (uses.is_none() || supplies.uses[index] > 0)
            && (recharge.is_none() || supplies.discharged & 1 << index == 0)
            && ki <= supplies.ki
            && legendary <= self.legendary_actions
    }

    pub(super) fn pay(&mut self, index: usize) {
        let power = &self.profile.powers[index];
        if let Some(level) = power.slot() {
            self.spend_slot(level);
        }
        if power.cost.uses.is_some() {
            self.supplies.uses[index] -= 1;
        }
        if power.cost.recharge.is_some() {
            self.supplies.discharged |= 1 << index;
        }
        self.supplies.ki -= power.cost.ki;
        self.legendary_actions -= power.cost.legendary;
    }

    pub(super) fn spend_slot(&mut self, level: u8) {
        self.supplies.slots[usize::from(level) - 1] -= 1;
        self.slot_ration -= i16::from(level);
    }
}

impl Supplies {
    pub(super) fn full(profile: &Profile) -> Self {
        let creature = &profile.creature;
        let features = &creature.features;
        let uses = |power: &Power| power.cost.uses;
        Self {
            uses: array::from_fn(|power| profile.powers.get(power).and_then(uses).unwrap_or(0)),
            discharged: 0,
            slots: features.spellcasting.slots,
            riders: array::from_fn(|rider| creature.riders.get(rider).map_or(0, |r| r.uses)),
            ki: features.ki,
            rages: features.rages,
            action_surges: features.action_surge,
            indomitable: features.indomitable,
            legendary_resistances: creature.legendary_resistance,
            relentless: creature.has(Trait::Relentless),
            hit_dice: features.level.unwrap_or(1),
        }
    }
}
