//! Thousands of fights in one array, and the passes over it.
//!
//! Nothing branches on how a single attack goes, so the processor has nothing to mispredict.

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    automaton::Draw,
    offence::Offence,
    table::{BITS, Table},
};

/// Fights at a time. With fewer, the last rounds of each lot cost more than the cache saves.
pub(super) const SIZE: usize = 4_095;

/// A power of two, so that an index taken modulo it needs no bounds check.
const CAPACITY: usize = SIZE.next_power_of_two();

/// Draws that one 64-bit word pays for.
const LANES: usize = (u64::BITS / BITS) as usize;

/// Each side's offence.
pub(super) type Fight = [Offence; 2];

/// What fills the spare lanes of the last word. No pass keeps it.
const OVER: Fight = [Offence::new(0, 0); 2];

pub(super) struct Fights {
    /// How many are still going on. They are at the front.
    running: usize,
    all: [Fight; CAPACITY],
}

impl Fights {
    pub(super) fn new(start: Fight, count: usize) -> Self {
        Self { running: count, all: [start; CAPACITY] }
    }

    pub(super) fn running(&mut self) -> &mut [Fight] {
        &mut self.all[..self.running]
    }

    /// Drops the fights that do not `go_on`, and counts them.
    #[inline(always)]
    pub(super) fn keep(&mut self, go_on: impl Fn(&Fight) -> bool) -> usize {
        let mut kept = 0;
        for at in 0..self.running {
            let fight = self.all[at % CAPACITY];
            self.all[kept % CAPACITY] = fight;
            kept += usize::from(go_on(&fight));
        }
        std::mem::replace(&mut self.running, kept) - kept
    }

    /// One blow of `side` from `table` in every fight.
    #[inline(never)]
    pub(super) fn strike(&mut self, side: usize, table: &Table, rng: &mut Xoshiro256PlusPlus) {
        // A local copy stays in registers.
        let (mut own_rng, side) = (rng.clone(), side % 2);
        for lanes in self.in_lanes() {
            let bits = own_rng.next_u64();
            for (lane, fight) in (0..).zip(lanes) {
                let outcome = table.draw(bits >> (lane * BITS), &mut own_rng);
                fight[side] = fight[side].after_damage(outcome);
            }
        }
        *rng = own_rng;
    }

    /// The same, and in that pass it drops the fights that `side` has won, and counts them.
    pub(super) fn strike_last(
        &mut self,
        side: usize,
        table: &Table,
        rng: &mut Xoshiro256PlusPlus,
    ) -> usize {
        match side {
            0 => self.strike_and_keep::<0>(table, rng),
            _ => self.strike_and_keep::<1>(table, rng),
        }
    }

    #[inline(never)]
    fn strike_and_keep<const SIDE: usize>(
        &mut self,
        table: &Table,
        rng: &mut Xoshiro256PlusPlus,
    ) -> usize {
        let (mut own_rng, mut kept) = (rng.clone(), 0);
        for word in 0..self.in_lanes().len() {
            let bits = own_rng.next_u64();
            for lane in 0..LANES {
                let outcome = table.draw(bits >> (lane as u32 * BITS), &mut own_rng);
                let mut fight = self.all[word * LANES + lane];
                fight[SIDE] = fight[SIDE].after_damage(outcome);
                self.all[kept % CAPACITY] = fight;
                kept += usize::from(fight[SIDE].target_stands());
            }
        }
        *rng = own_rng;
        std::mem::replace(&mut self.running, kept) - kept
    }

    /// One blow of `side` in every fight, from the table that its state there picks.
    #[inline(never)]
    pub(super) fn strike_by_state(
        &mut self,
        side: usize,
        draws: &[Draw],
        rng: &mut Xoshiro256PlusPlus,
    ) {
        let (mut own_rng, side) = (rng.clone(), side % 2);
        for lanes in self.in_lanes() {
            let bits = own_rng.next_u64();
            for (lane, fight) in (0..).zip(lanes) {
                let Draw { table, moves } = &draws[fight[side].state()];
                let outcome = table.draw(bits >> (lane * BITS), &mut own_rng);
                fight[side] = fight[side].after(outcome, moves);
            }
        }
        *rng = own_rng;
    }

    /// Drops the fights that `side` has won, and counts them.
    #[inline(never)]
    pub(super) fn keep_unwon(&mut self, side: usize) -> usize {
        match side {
            0 => self.keep(|fight| fight[0].target_stands()),
            _ => self.keep(|fight| fight[1].target_stands()),
        }
    }

    /// The running fights, as many at a time as one random word serves.
    fn in_lanes(&mut self) -> &mut [[Fight; LANES]] {
        let lanes = &mut self.all[..self.running.next_multiple_of(LANES)];
        lanes[self.running..].fill(OVER);
        lanes.as_chunks_mut().0
    }
}
