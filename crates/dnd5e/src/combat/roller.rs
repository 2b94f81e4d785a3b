//! The dice of a fight.

use rand_xoshiro::Xoshiro256PlusPlus;

use super::transcript::Log;
use crate::{
    dice::DamageType,
    fighter::Roll,
    rules::{self, Pool},
};

/// Rolls dice, and shows them to the log.
pub(super) struct Roller<L> {
    pub(super) rng: Xoshiro256PlusPlus,
    pub(super) log: L,
    /// The damage or healing that was rolled last.
    pub(super) sums: Sums,
}

/// An amount of each damage type, and of none.
#[derive(Clone, Copy, Default)]
pub(super) struct Sums {
    /// A bit for each that is there. The other amounts mean nothing.
    pub(super) kinds: u16,
    amounts: [i32; UNTYPED + 1],
}

const UNTYPED: usize = <DamageType as strum::VariantArray>::VARIANTS.len();

pub(super) fn kinds(types: &[DamageType]) -> u16 {
    types.iter().fold(0, |bits, &kind| bits | bit(Some(kind)))
}

#[inline]
pub(super) fn bit(kind: Option<DamageType>) -> u16 {
    1 << kind.map_or(UNTYPED, |kind| kind as usize)
}

impl Sums {
    #[inline]
    pub(super) fn add(&mut self, kind: Option<DamageType>, amount: i32) {
        let so_far = &mut self.amounts[kind.map_or(UNTYPED, |kind| kind as usize)];
        *so_far = amount + if self.kinds & bit(kind) == 0 { 0 } else { *so_far };
        self.kinds |= bit(kind);
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = (Option<DamageType>, i32)> {
        let mut left = self.kinds;
        std::iter::from_fn(move || {
            let at = left.trailing_zeros() as usize;
            left &= left.checked_sub(1)?;
            Some((<DamageType as strum::VariantArray>::VARIANTS.get(at).copied(), self.amounts[at]))
        })
    }

    /// The amount of one type, or of all.
    pub(super) fn total(&self, only: Option<DamageType>) -> i32 {
        self.iter().filter(|&(kind, _)| only.is_none() || only == kind).map(|(_, sum)| sum).sum()
    }
}

impl<L: Log> Roller<L> {
    /// A die that no line shows.
    #[inline]
    pub(super) fn unseen(&mut self, sides: u16) -> i32 {
        rules::die(sides, &mut self.rng)
    }

    #[inline]
    fn die(&mut self, sides: u16) -> i32 {
        let face = self.unseen(sides);
        if let Some(transcript) = self.log.transcript() {
            transcript.face(face);
        }
        face
    }

    /// A d20 test. It gives the natural roll, and what `dice` add to the `bonus`.
    #[inline]
    pub(super) fn test(&mut self, roll: Roll, bonus: i32, dice: &[&[Pool]]) -> (i32, i32) {
        let natural = roll.natural(|sides| self.die(sides));
        self.finish_test(natural, bonus, dice)
    }

    /// The same, with a d20 that is not rolled.
    pub(super) fn test_showing(&mut self, face: i32, bonus: i32, dice: &[&[Pool]]) -> (i32, i32) {
        if let Some(transcript) = self.log.transcript() {
            transcript.face(face);
        }
        self.finish_test(face, bonus, dice)
    }

    #[inline]
    fn finish_test(&mut self, natural: i32, bonus: i32, dice: &[&[Pool]]) -> (i32, i32) {
        if let Some(transcript) = self.log.transcript() {
            transcript.begin_test(bonus);
        }
        let mut extra = 0;
        for pool in dice.iter().copied().flatten() {
            extra += pool.roll(|sides| self.die(sides));
            if let Some(transcript) = self.log.transcript() {
                transcript.add_to_test(pool);
            }
        }
        if let Some(transcript) = self.log.transcript() {
            transcript.end_test(natural + bonus + extra);
        }
        (natural, extra)
    }

    /// Dice that are no part of the last damage, and that no line shows one by one.
    pub(super) fn aside(&mut self, pools: &[Pool]) -> i32 {
        pools.iter().map(|pool| pool.roll(|sides| self.unseen(sides))).sum()
    }

    /// Begins a roll of damage or healing with these pools.
    #[inline]
    pub(super) fn roll(&mut self, pools: &[Pool]) {
        self.sums.kinds = 0;
        if let Some(transcript) = self.log.transcript() {
            transcript.begin_dice();
        }
        for pool in pools {
            self.add(pool);
        }
    }

    #[inline]
    pub(super) fn add(&mut self, pool: &Pool) {
        let sum = pool.roll(|sides| self.die(sides));
        self.sums.add(pool.kind, sum);
        if let Some(transcript) = self.log.transcript() {
            transcript.add_to_dice(pool);
        }
    }

    /// The last roll, whatever its types.
    #[inline]
    pub(super) fn total(&self) -> i32 {
        self.sums.total(None)
    }
}
