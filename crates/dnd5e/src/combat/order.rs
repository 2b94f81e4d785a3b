//! Who acts when.

use rand::Rng;

use super::setup::{Setup, SurpriseRule};
use crate::{fighter::Roll, rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Initiative,
    /// This side goes first, each side in the order listed.
    Side(usize),
    /// A coin decides which side goes first.
    Coin,
}

/// The turns of a round, drawn anew for each fight.
pub(crate) struct Turns {
    order: Order,
    /// Each creature's roll for initiative and its bonus, by id.
    rolls: Vec<(Roll, i32)>,
    /// The ids in their order, by which side goes first.
    by_side: [Vec<u64>; 2],
    /// The low 16 bits of an entry are an id, and the rest is what it was sorted by.
    entries: Vec<u64>,
}

impl Turns {
    pub(crate) fn new(setup: &Setup) -> Self {
        let rolls = setup.creatures().map(|profile| {
            let is_slow = setup.terms.surprise[profile.side] == Some(SurpriseRule::Disadvantage);
            (
                Roll::Normal.with(profile.creature.features.initiative_advantage, is_slow),
                profile.creature.initiative,
            )
        });
        let rolls: Vec<_> = rolls.collect();
        let side = |side| (0..).zip(setup.creatures()).filter(move |(_, it)| it.side == side);
        let by_side =
            [0, 1].map(|first| side(first).chain(side(1 - first)).map(|(id, _)| id).collect());
        Self { order: setup.terms.order, by_side, entries: vec![0; rolls.len()], rolls }
    }

    #[inline]
    pub(crate) fn draw(&mut self, rng: &mut impl Rng) {
        let first = match self.order {
            Order::Initiative => return self.roll_initiative(rng),
            Order::Side(side) => side,
            Order::Coin => rules::die(2, rng) as usize - 1,
        };
        self.entries.copy_from_slice(&self.by_side[first]);
    }

    /// How many turns come before initiative 20, which loses ties.
    pub(super) fn before_lair(&self) -> usize {
        let is_early = |&entry: &u64| i32::from(i16::MAX) - (entry >> 48) as i32 >= 20;
        if self.order == Order::Initiative { self.entries.partition_point(is_early) } else { 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The id of the creature that takes the turn at this `place`.
    #[inline]
    pub(crate) fn at(&self, place: usize) -> usize {
        usize::from(self.entries[place] as u16)
    }

    #[inline]
    pub(crate) fn ids(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).map(|place| self.at(place))
    }

    #[inline]
    fn roll_initiative(&mut self, rng: &mut impl Rng) {
        for ((entry, &(roll, bonus)), id) in self.entries.iter_mut().zip(&self.rolls).zip(0..) {
            let total = roll.natural(|sides| rules::die(sides, rng)) + bonus;
            let (lateness, tie) = ((i32::from(i16::MAX) - total) as u64, rng.next_u32());
            *entry = lateness << 48 | u64::from(tie) << 16 | id;
        }
        self.entries.sort_unstable();
    }
}
