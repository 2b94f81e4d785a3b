//! Draws a blow's outcome from twelve random bits and one look-up, without bias.
//!
//! Each outcome fills as many whole cells as its chance covers. The few cells left over stand for
//! the remainders, and are settled by a second, 53-bit draw. (This is Marsaglia's table method.)

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::duel::blow::Blow;

pub(super) const BITS: u32 = 12;
const CELLS: usize = 1 << BITS;
const LEFT_OVER: i16 = -1;

pub(super) struct Table {
    damage: [i16; CELLS],
    /// Which part of the blow's outcomes, and so which effect, each cell belongs to.
    part: [u8; CELLS],
    /// The running total of the remainders, with the outcome that each belongs to.
    remainders: Vec<(f64, i16, u8)>,
}

impl Table {
    pub(super) fn new(blow: &Blow) -> Self {
        let mut table =
            Self { damage: [LEFT_OVER; CELLS], part: [0; CELLS], remainders: Vec::new() };
        let (mut filled, mut total) = (0, 0.0);
        for (part, (_, outcomes)) in (0..).zip(blow.outcomes.iter()) {
            // A plan caps damage at the target's hit points, which fit a cell.
            for (damage, chance) in outcomes.iter().map(|(damage, chance)| (damage as i16, chance))
            {
                let cells = chance * CELLS as f64;
                let end = CELLS.min(filled + cells as usize);
                table.damage[filled..end].fill(damage);
                table.part[filled..end].fill(part);
                filled = end;
                total += cells.fract();
                table.remainders.push((total, damage, part));
            }
        }
        table
    }

    /// The damage and the part that the lowest [`BITS`] of `bits` draw.
    #[inline(always)]
    pub(super) fn draw(&self, bits: u64, rng: &mut Xoshiro256PlusPlus) -> (i32, u8) {
        match self.peek(bits) {
            ..0 => self.settle(rng.next_u64()),
            damage => (damage, self.part[bits as usize % CELLS]),
        }
    }

    /// The damage that the lowest [`BITS`] of `bits` draw. It is negative if it must be settled.
    #[inline(always)]
    pub(super) fn peek(&self, bits: u64) -> i32 {
        self.damage[bits as usize % CELLS].into()
    }

    /// The generator goes in and out by value, so that the caller's never needs an address.
    #[cold]
    pub(super) fn settle_all<const N: usize>(
        &self,
        mut peeked: [i32; N],
        mut rng: Xoshiro256PlusPlus,
    ) -> ([i32; N], Xoshiro256PlusPlus) {
        for damage in peeked.iter_mut().filter(|damage| **damage < 0) {
            *damage = self.settle(rng.next_u64()).0;
        }
        (peeked, rng)
    }

    #[cold]
    fn settle(&self, bits: u64) -> (i32, u8) {
        let last = self.remainders.len() - 1;
        let point = (bits >> 11) as f64 / (1u64 << 53) as f64 * self.remainders[last].0;
        let at = self.remainders.partition_point(|entry| entry.0 <= point);
        let (_, damage, part) = self.remainders[at.min(last)];
        (damage.into(), part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{budget::Budget, plan::Plan, tests::duel};

    #[test]
    fn every_outcome_keeps_its_chance() {
        let duel = duel(serde_json::json!({
            "a": {"attacks": [{"to_hit": 3, "roll": "elven", "damage": "7d12+3d7-20"}]},
            "b": {"hp": 150, "ac": 17},
        }));
        let [plan, _] = Plan::pair(&duel, &mut { Budget::PATIENT }).unwrap();
        let table = Table::new(&plan.blows[0]);
        let cells = |damage| table.damage.iter().filter(|&&cell| cell == damage).count() as f64;
        let total = table.remainders.last().unwrap().0;
        for (damage, want) in plan.blows[0].outcomes.merged().iter() {
            let starts = [0.0].into_iter().chain(table.remainders.iter().map(|entry| entry.0));
            let own =
                table.remainders.iter().zip(starts).filter(|(entry, _)| entry.1 == damage as i16);
            let remainder: f64 = own.map(|(entry, start)| entry.0 - start).sum();
            let got = (cells(damage as i16) + cells(LEFT_OVER) * remainder / total) / CELLS as f64;
            assert!((got - want).abs() < 1e-14, "{damage}: {got} is not {want}");
        }
    }
}
