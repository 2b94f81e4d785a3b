//! One side as its foes see it: who can be attacked, and who is next.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::fighter::Rank;

/// How a side picks the target of each attack, among the foes that it can reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Targeting {
    /// The first listed.
    First,
    /// The one with the fewest hit points now; of equals, the first listed.
    Weakest,
    /// Any, with equal chances.
    Random,
}

/// Each rank is kept with its next target last. That is the creature that is hurt and removed, so
/// an attack costs the same however many creatures there are.
#[derive(Clone)]
pub(super) struct Lineup {
    targeting: Targeting,
    ranks: [Vec<Place>; 2],
    /// How many stand in each rank. The ranks may hold the fallen too.
    standing: [usize; 2],
}

/// The least is attacked first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    /// 0 unless the weakest are attacked first.
    hp: i32,
    id: u16,
}

impl Targeting {
    pub(crate) fn place(self, id: usize, hp: i32) -> Place {
        Place { hp: if self == Self::Weakest { hp } else { 0 }, id: id as u16 }
    }
}

impl Lineup {
    pub(super) fn new(targeting: Targeting) -> Self {
        Self { targeting, ranks: Default::default(), standing: [0; 2] }
    }

    /// Lines up these creatures, each with its rank and hit points, in place of any others.
    pub(super) fn fill(&mut self, standing: impl Iterator<Item = (usize, Rank, i32)>) {
        self.ranks.iter_mut().for_each(Vec::clear);
        for (id, rank, hp) in standing {
            let place = self.targeting.place(id, hp);
            self.ranks[rank as usize].push(place);
        }
        for (rank, standing) in self.ranks.iter_mut().zip(&mut self.standing) {
            rank.sort_unstable_by_key(|&place| Reverse(place));
            *standing = rank.len();
        }
    }

    /// Becomes like `other`, without allocating.
    pub(super) fn reset(&mut self, other: &Self) {
        self.ranks[0].clone_from(&other.ranks[0]);
        self.ranks[1].clone_from(&other.ranks[1]);
        self.standing = other.standing;
    }

    #[inline]
    pub(super) fn standing(&self) -> usize {
        self.standing[0] + self.standing[1]
    }

    pub(super) fn standing_in_front(&self) -> usize {
        self.standing[Rank::Front as usize]
    }

    pub(super) fn count_fall(&mut self, rank: Rank) {
        self.standing[rank as usize] -= 1;
    }

    pub(super) fn count_rise(&mut self, rank: Rank) {
        self.standing[rank as usize] += 1;
    }

    /// The target of an attack. Somebody must be standing.
    #[inline]
    pub(super) fn pick(&mut self, ranged: bool, die: impl FnOnce(u16) -> i32) -> usize {
        if self.targeting != Targeting::Random {
            return self.likely(ranged);
        }
        let in_back = if self.reaches_back(ranged) { self.ranks[1].len() } else { 0 };
        let [front, back] = &mut self.ranks;
        let drawn = die((front.len() + in_back) as u16) as usize - 1;
        let (rank, drawn) = match drawn.checked_sub(front.len()) {
            Some(drawn) => (back, drawn),
            None => (front, drawn),
        };
        let last = rank.len() - 1;
        rank.swap(drawn, last);
        rank[last].id.into()
    }

    /// The target that [`pick`](Self::pick) would give, or might if it picks at random.
    #[inline]
    pub(super) fn likely(&self, ranged: bool) -> usize {
        let back = self.ranks[1].last().filter(|_| self.reaches_back(ranged));
        match (self.ranks[0].last(), back) {
            (Some(front), Some(back)) => front.min(back).id.into(),
            (Some(only), None) | (None, Some(only)) => only.id.into(),
            (None, None) => unreachable!("nobody is attacked once the fight is over"),
        }
    }

    /// The next target of those in reach that are `wanted`.
    pub(super) fn next_of(&self, ranged: bool, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let ranks = self.ranks[..=usize::from(self.reaches_back(ranged))].iter();
        let next = ranks.filter_map(|rank| rank.iter().rfind(|place| wanted(place.id.into())));
        next.min().map(|place| place.id.into())
    }

    /// Someone in the rank other than `id`.
    pub(super) fn beside(&self, id: usize, rank: Rank) -> Option<usize> {
        let ids = self.ranks[rank as usize].iter().rev().map(|place| usize::from(place.id));
        ids.into_iter().find(|&other| other != id)
    }

    pub(super) fn insert(&mut self, id: usize, rank: Rank, hp: i32) {
        let place = self.targeting.place(id, hp);
        let rank = &mut self.ranks[rank as usize];
        let at = rank.iter().rposition(|other| *other > place).map_or(0, |at| at + 1);
        rank.insert(at, place);
    }

    pub(super) fn remove(&mut self, id: usize, rank: Rank) {
        let rank = &mut self.ranks[rank as usize];
        match rank.iter().rposition(|place| usize::from(place.id) == id) {
            Some(at) if at + 1 == rank.len() => rank.truncate(at),
            Some(at) => drop(rank.remove(at)),
            None => {}
        }
    }

    /// Keeps the order after a creature that is lined up has come to `hp`.
    #[inline]
    pub(super) fn reorder(&mut self, id: usize, rank: Rank, hp: i32) {
        if self.targeting != Targeting::Weakest {
            return;
        }
        match self.ranks[rank as usize].last_mut() {
            Some(next) if usize::from(next.id) == id && hp <= next.hp => next.hp = hp,
            _ => {
                self.remove(id, rank);
                self.insert(id, rank, hp);
            }
        }
    }

    #[inline]
    fn reaches_back(&self, ranged: bool) -> bool {
        ranged || self.standing_in_front() == 0
    }
}
