//! What holds of a creature for a while, and what ends it.

use bitflags::bitflags;

use crate::fighter::Condition;

bitflags! {
    /// Conditions, the modifiers that hold outright, and which kinds of rule are worth looking for.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Status: u64 {
        const PRONE = 1 << Condition::Prone as u32;
        const POISONED = 1 << Condition::Poisoned as u32;
        const FRIGHTENED = 1 << Condition::Frightened as u32;
        const BLINDED = 1 << Condition::Blinded as u32;
        const RESTRAINED = 1 << Condition::Restrained as u32;
        const INCAPACITATED = 1 << Condition::Incapacitated as u32;
        const STUNNED = 1 << Condition::Stunned as u32;
        const PARALYZED = 1 << Condition::Paralyzed as u32;
        const UNCONSCIOUS = 1 << Condition::Unconscious as u32;
        const CHARMED = 1 << Condition::Charmed as u32;
        const GRAPPLED = 1 << Condition::Grappled as u32;
        const INVISIBLE = 1 << Condition::Invisible as u32;
        const PETRIFIED = 1 << Condition::Petrified as u32;

        const SURPRISED = 1 << 16;
        const REACTED = 1 << 17;
        const REGENERATION_STOPPED = 1 << 18;
        const ALOFT = 1 << 19;
        /// Damage may free it of something.
        const FRAGILE = 1 << 20;

        const DECOYS = 1 << 24;
        const NO_ACTIONS = 1 << 25;
        const NO_REACTIONS = 1 << 26;
        const NO_HEALING = 1 << 27;
        const NO_SPELLS = 1 << 28;
        const ONE_ATTACK = 1 << 29;
        const ACTION_OR_BONUS = 1 << 30;
        const ENFEEBLED = 1 << 31;
        const CONTROLLED = 1 << 32;
        const AWAY = 1 << 33;
        const INSIDE = 1 << 34;
        const SHARES_DAMAGE = 1 << 35;
        const EVASION = 1 << 36;
        const NIMBLE = 1 << 37;
        const RUNS = 1 << 38;
        const SEES_UNSEEN = 1 << 39;
        const REACTIVE = 1 << 40;
        const NO_ABILITIES = 1 << 41;
        const ELUSIVE = 1 << 47;

        const ATTACK_RULES = 1 << 48;
        const ATTACKED_RULES = 1 << 49;
        const SAVE_RULES = 1 << 50;
        const DAMAGE_RULES = 1 << 51;
        const DEFENCE_RULES = 1 << 52;
        const IMMUNITY_RULES = 1 << 53;
        const UNAFFECTED_RULES = 1 << 54;
        const COUNT_RULES = 1 << 55;
    }

    /// The events that a lasting effect waits for, in the words of [`End`](crate::ability::End).
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Ends: u32 {
        const SAVE = 1;
        const DAMAGE = 1 << 1;
        const DAMAGE_SAVE = 1 << 2;
        const WITH_ADVANTAGE = 1 << 3;
        const ESCAPE = 1 << 4;
        const HEALED = 1 << 5;
        const ROUNDS = 1 << 6;
        const TURN_END = 1 << 7;
        const ITS_TURN_START = 1 << 8;
        const ITS_TURN_END = 1 << 9;
        const MY_TURN_START = 1 << 10;
        const MY_TURN_END = 1 << 11;
        const IT_ATTACKS = 1 << 12;
        const IT_CASTS = 1 << 13;
        const IT_IS_ATTACKED = 1 << 14;
        const I_ATTACK_IT = 1 << 15;
        const I_DROP = 1 << 16;
        const I_AM_INCAPACITATED = 1 << 17;
        const REGURGITATED = 1 << 18;
        const IT_LETS_GO = 1 << 22;
        // These bring its `each_turn`, and do not end it.
        const TICKS_AT_START = 1 << 19;
        const TICKS_AT_END = 1 << 20;
        const TICKS_ON_MY_TURN = 1 << 21;
    }
}

impl Status {
    pub(super) const ATTACKS_BADLY: Self =
        Self::PRONE.union(Self::POISONED).union(Self::FRIGHTENED).union(Self::RESTRAINED);
    /// Melee hits on it are critical.
    pub(super) const HELPLESS: Self = Self::PARALYZED.union(Self::UNCONSCIOUS);
    /// It fails Strength and Dexterity saves.
    pub(super) const MOTIONLESS: Self = Self::HELPLESS.union(Self::STUNNED);
    pub(super) const DISABLED: Self = Self::MOTIONLESS.union(Self::INCAPACITATED);
    pub(super) const CANNOT_ACT: Self = Self::DISABLED.union(Self::SURPRISED);
    pub(super) const EASY_TO_HIT: Self = Self::MOTIONLESS.union(Self::RESTRAINED);
    pub(super) const HELD: Self = Self::GRAPPLED.union(Self::RESTRAINED);
    pub(super) const OUT_OF_REACH: Self = Self::AWAY.union(Self::INSIDE);
    /// It does its own side no good for now.
    pub(super) const SIDELINED: Self =
        Self::DISABLED.union(Self::NO_ACTIONS).union(Self::CONTROLLED).union(Self::AWAY);
    /// All that may change an attack roll, on either of its ends.
    pub(super) const ALTERS_ATTACKS: Self = Self::ATTACKS_BADLY
        .union(Self::MOTIONLESS)
        .union(Self::BLINDED)
        .union(Self::INVISIBLE)
        .union(Self::ATTACK_RULES)
        .union(Self::ATTACKED_RULES);

    pub(super) fn of(conditions: &[Condition]) -> Self {
        Self::from_bits_retain(conditions.iter().fold(0, |bits, &it| bits | 1 << it as u32))
    }
}
