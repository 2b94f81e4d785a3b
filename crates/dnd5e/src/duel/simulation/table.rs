//! Draws a blow's outcome from twelve random bits and one look-up, without bias.
//!
//! Each outcome fills as many whole cells as its chance covers. The few cells left over stand for
//! the remainders, and are settled by a second, 53-bit draw. (This is Marsaglia's table method.)

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::offence::Outcome;
use crate::{
    creature::{Attack, Creature},
    duel::{
        blow::{Blow, Target},
        budget::Budget,
        rolls::Odds,
    },
    rules::TableRules,
};

pub(super) const BITS: u32 = 12;
const CELLS: usize = 1 << BITS;

pub(crate) struct Table {
    cells: [Outcome; CELLS],
    /// The running total of the remainders, with the outcome that each belongs to.
    remainders: Vec<(f64, Outcome)>,
}

/// A table for each attack on each creature, with no extra dice, unless that is slow to work out.
pub(crate) fn tables(pairs: &[(&Attack, &Creature)], rules: TableRules) -> Option<Vec<Table>> {
    let budget = &mut { Budget::INSTANT };
    let table = |&(attack, creature): &(&Attack, &Creature)| {
        let odds = Odds::of(attack, attack.roll, creature.ac, rules, budget).ok()?;
        let mut target = Target { creature, rules, cap: creature.hp, budget };
        Some(Table::new(&target.attack(attack, odds, &[], false, false).ok()?.blow))
    };
    pairs.iter().map(table).collect()
}

impl Table {
    pub(super) fn new(blow: &Blow) -> Self {
        let mut table = Self { cells: [Outcome::UNSETTLED; CELLS], remainders: Vec::new() };
        let (mut filled, mut total) = (0, 0.0);
        for (part, (_, damages)) in (0..).zip(blow.outcomes.iter()) {
            for (damage, chance) in damages.iter() {
                let (outcome, cells) = (Outcome::new(damage, part), chance * CELLS as f64);
                let end = CELLS.min(filled + cells as usize);
                table.cells[filled..end].fill(outcome);
                filled = end;
                total += cells.fract();
                table.remainders.push((total, outcome));
            }
        }
        table
    }

    /// The outcome that the lowest [`BITS`] of `bits` draw.
    #[inline(always)]
    pub(super) fn draw(&self, bits: u64, rng: &mut Xoshiro256PlusPlus) -> Outcome {
        let outcome = self.cells[bits as usize % CELLS];
        if outcome.is_settled() { outcome } else { self.settle(rng.next_u64()) }
    }

    /// The same draw's damage alone.
    #[inline(always)]
    pub(crate) fn damage(&self, bits: u64, rng: &mut Xoshiro256PlusPlus) -> i32 {
        self.draw(bits, rng).damage()
    }

    #[cold]
    fn settle(&self, bits: u64) -> Outcome {
        let last = self.remainders.len() - 1;
        let point = (bits >> 11) as f64 / (1u64 << 53) as f64 * self.remainders[last].0;
        let at = self.remainders.partition_point(|entry| entry.0 <= point);
        self.remainders[at.min(last)].1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::duel::{plan::Plan, tests::duel};

    #[test]
    fn every_outcome_keeps_its_chance() {
        let duel = duel(serde_json::json!({
            "a": {"attacks": [{"to_hit": 3, "roll": "elven", "damage": "7d12+3d7-20"}]},
            "b": {"hp": 150, "ac": 17},
        }));
        let [plan, _] = Plan::pair(&duel, &mut { Budget::PATIENT }).unwrap();
        let table = Table::new(&plan.blows[0]);
        let cells = |outcome| table.cells.iter().filter(|&&cell| cell == outcome).count() as f64;
        let total = table.remainders.last().unwrap().0;
        for (part, (_, damages)) in (0..).zip(plan.blows[0].outcomes.iter()) {
            for (damage, want) in damages.iter() {
                let outcome = Outcome::new(damage, part);
                let starts = [0.0].into_iter().chain(table.remainders.iter().map(|entry| entry.0));
                let own = table.remainders.iter().zip(starts).filter(|(own, _)| own.1 == outcome);
                let remainder: f64 = own.map(|(entry, start)| entry.0 - start).sum();
                let share = cells(outcome) + cells(Outcome::UNSETTLED) * remainder / total;
                assert!((share / CELLS as f64 - want).abs() < 1e-14, "{damage}: {share} cells");
            }
        }
    }
}
