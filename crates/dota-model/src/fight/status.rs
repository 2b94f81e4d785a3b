//! What a hero is under: statuses, which are on or off, and impairments, which have a size.

use strum::EnumCount;

use super::figures::Figures;
use crate::{Status, data::Impairment};

/// No slow brings a hero below this speed.
const SLOWEST: f64 = 100.0;

/// A set of statuses.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Statuses(u32);

impl Statuses {
    /// It can do nothing about those who hit it.
    pub(super) const OVERPOWERED: Self =
        Self::of(&[Status::Stun, Status::Hex, Status::Taunt, Status::Fear]);
    /// It cannot step away, so that anyone can hit it.
    pub(super) const HELD: Self = Self::OVERPOWERED.and(&[Status::Root]);
    pub(super) const HELPLESS: Self =
        Self::of(&[Status::Stun, Status::Hex, Status::Fear, Status::Banish, Status::Hidden]);
    pub(super) const NO_ATTACKS: Self = Self::HELPLESS.and(&[Status::Disarm, Status::Ethereal]);
    pub(super) const NO_ITEMS: Self = Self::HELPLESS.and(&[Status::Taunt, Status::Mute]);
    pub(super) const NO_ABILITIES: Self = Self::HELPLESS.and(&[Status::Taunt, Status::Silence]);
    pub(super) const NO_MOVEMENT: Self = Self::HELPLESS.and(&[Status::Root]);
    pub(super) const UNHURT: Self =
        Self::of(&[Status::Banish, Status::Hidden, Status::Invulnerable]);
    pub(super) const UNTARGETABLE: Self = Self::UNHURT.and(&[Status::Invisible]);
    /// A second defence would be wasted.
    pub(super) const GUARDED: Self = Self::UNHURT.and(&[Status::Ethereal, Status::Undying]);

    pub(super) const DISABLED: Self =
        Self::HELD.and(&[Status::Silence, Status::Disarm, Status::Banish]);
    /// What a hero puts on before it is hit.
    pub(super) const WARDS: Self = Self::of(&[
        Status::Immune,
        Status::Invulnerable,
        Status::Undying,
        Status::Reflect,
        Status::SpellBlock,
    ]);

    const fn of(statuses: &[Status]) -> Self {
        Self(0).and(statuses)
    }

    pub(super) const fn and(self, statuses: &[Status]) -> Self {
        let (mut bits, mut at) = (self.0, 0);
        while at < statuses.len() {
            bits |= 1 << statuses[at] as u32;
            at += 1;
        }
        Self(bits)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn has(self, status: Status) -> bool {
        self.0 & 1 << status as u32 != 0
    }

    pub(super) fn any(self, of: Self) -> bool {
        self.0 & of.0 != 0
    }
}

impl Impairment {
    /// Whether a player would spend a dispel on it.
    pub(super) fn is_heavy(self, size: f64, seconds: f64) -> bool {
        let share = if self == Self::AttackSlow { size / 200.0 } else { size };
        share * seconds >= 1.5
    }
}

/// The size of each impairment. Attack slows add up, and the others stack diminishingly.
#[derive(Clone, Copy, Default)]
pub(super) struct Impairments([f64; Impairment::COUNT]);

impl Impairments {
    pub(super) fn add(&mut self, kind: Impairment, size: f64) {
        let known = &mut self.0[kind as usize];
        *known +=
            if kind == Impairment::AttackSlow { size } else { (1.0 - *known) * size.min(1.0) };
    }

    pub(super) fn get(&self, kind: Impairment) -> f64 {
        self.0[kind as usize]
    }

    /// What is left of the attack rate. Attack speed goes no lower than 20.
    pub(super) fn attack_rate(&self, figures: &Figures) -> f64 {
        let speed = figures.attack_speed.max(20.0);
        (speed - self.get(Impairment::AttackSlow)).max(20.0) / speed
    }

    pub(super) fn move_speed(&self, figures: &Figures) -> f64 {
        (figures.move_speed * (1.0 - self.get(Impairment::Slow) * figures.slow_taken)).max(SLOWEST)
    }
}
