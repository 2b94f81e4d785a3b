//! Damage by type.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Mul, Sub},
};

use crate::data::{DamageType, Dealer};

/// A figure for each type of damage.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Mix {
    pub physical: f64,
    pub magical: f64,
    pub pure: f64,
}

impl Mix {
    pub(super) fn of(damage_type: DamageType, amount: f64) -> Self {
        let mut mix = Self::default();
        *mix.part(damage_type) = amount;
        mix
    }

    pub(super) fn part(&mut self, damage_type: DamageType) -> &mut f64 {
        match damage_type {
            DamageType::Physical => &mut self.physical,
            DamageType::Magical => &mut self.magical,
            DamageType::Pure => &mut self.pure,
        }
    }

    pub(super) fn total(self) -> f64 {
        self.physical + self.magical + self.pure
    }

    fn zip(self, other: Self, with: impl Fn(f64, f64) -> f64) -> Self {
        Self {
            physical: with(self.physical, other.physical),
            magical: with(self.magical, other.magical),
            pure: with(self.pure, other.pure),
        }
    }
}

impl Add for Mix {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, f64::add)
    }
}

impl AddAssign for Mix {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Mix {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, f64::sub)
    }
}

impl Mul for Mix {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        self.zip(other, f64::mul)
    }
}

impl Mul<f64> for Mix {
    type Output = Self;
    fn mul(self, by: f64) -> Self {
        self.zip(self, |part, _| part * by)
    }
}

impl Sum for Mix {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Self::add)
    }
}

/// Damage before amplification, which only that of spells gets.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Damage {
    pub spell: Mix,
    pub plain: Mix,
}

impl Damage {
    pub(super) fn by(dealer: Dealer, mix: Mix) -> Self {
        let none = Self::default();
        if dealer.is_amplified() {
            Self { spell: mix, ..none }
        } else {
            Self { plain: mix, ..none }
        }
    }

    pub(super) fn times(self, by: f64) -> Self {
        Self { spell: self.spell * by, plain: self.plain * by }
    }

    pub(super) fn amplified(self, amp: f64) -> Mix {
        self.spell * amp + self.plain
    }
}
