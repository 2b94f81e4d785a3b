//! The dice of a fight.

use rand_xoshiro::Xoshiro256PlusPlus;

use super::transcript::Log;
use crate::{
    dice::DamageType,
    fighter::Roll,
    rules::{self, Pool},
};

const BLESS: Pool = Pool::dice(1, 4, None);

/// Rolls dice, and shows them to the log.
pub(super) struct Roller<L> {
    pub(super) rng: Xoshiro256PlusPlus,
    pub(super) log: L,
    /// The sum of each type in the damage or healing that was rolled last.
    pub(super) sums: Vec<(Option<DamageType>, i32)>,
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

    /// A d20 test. It gives the natural roll, and what `dice` and a blessing add to the `bonus`.
    #[inline]
    pub(super) fn test(
        &mut self,
        roll: Roll,
        bonus: i32,
        dice: &[Pool],
        blessed: bool,
    ) -> (i32, i32) {
        let natural = roll.natural(|sides| self.die(sides));
        if let Some(transcript) = self.log.transcript() {
            transcript.begin_test(bonus);
        }
        let mut extra = 0;
        for pool in dice {
            extra += self.add_to_test(pool);
        }
        if blessed {
            extra += self.add_to_test(&BLESS);
        }
        if let Some(transcript) = self.log.transcript() {
            transcript.end_test(natural + bonus + extra);
        }
        (natural, extra)
    }

    /// Begins a roll of damage or healing with these pools.
    #[inline]
    pub(super) fn roll(&mut self, pools: &[Pool]) {
        self.sums.clear();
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
        match self.sums.iter_mut().find(|(kind, _)| *kind == pool.kind) {
            Some((_, so_far)) => *so_far += sum,
            None => self.sums.push((pool.kind, sum)),
        }
        if let Some(transcript) = self.log.transcript() {
            transcript.add_to_dice(pool);
        }
    }

    /// The last roll, whatever its types.
    pub(super) fn total(&self) -> i32 {
        self.sums.iter().map(|(_, sum)| sum).sum()
    }

    fn add_to_test(&mut self, pool: &Pool) -> i32 {
        let sum = pool.roll(|sides| self.die(sides));
        if let Some(transcript) = self.log.transcript() {
            transcript.add_to_test(pool);
        }
        sum
    }
}
