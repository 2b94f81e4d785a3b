//! One side as its foes see it: who can be attacked, and who is next.

use serde::{Deserialize, Serialize};

/// How a side picks the target of each attack, among the foes that it can reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Targeting {
    /// The first listed.
    First,
    /// The one with the fewest hit points now; of equals, the most dangerous.
    Weakest,
    /// Any, with equal chances.
    Random,
    /// Any of the front rank, while one of them can be attacked.
    Front,
    /// The weakest of those who cast spells or heal others, and then the weakest of the rest.
    Casters,
}

impl Targeting {
    /// Whether the dice choose.
    pub(crate) fn is_drawn(self) -> bool {
        matches!(self, Self::Random | Self::Front)
    }
}

/// The next target comes first. That is the creature that is hurt and removed, so an attack costs
/// about the same however many creatures there are.
#[derive(Clone, Default)]
pub(super) struct Lineup {
    targets: Vec<((i32, u16), u16)>,
    pub(super) totals: Totals,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// How many still fight for the side. With none, it has lost.
    pub(super) able: i32,
    /// How many of those can act.
    pub(super) active: i32,
    /// How many of those keep melee attacks from the back rank.
    pub(super) in_front: i32,
    pub(super) hp: i64,
    /// About how much damage the able do in a round.
    pub(super) threat: f64,
    /// A bit for each trigger that someone has had.
    pub(super) triggers: u32,
    /// Whether someone has been at half of its hit points or fewer.
    pub(super) is_bloodied: bool,
}

impl Lineup {
    /// Whether any of the side has had a power on this trigger.
    #[inline]
    pub(super) fn has(&self, trigger: crate::ability::Trigger) -> bool {
        self.totals.triggers & 1 << trigger as u32 != 0
    }

    /// Becomes like `other`, without allocating.
    pub(super) fn reset(&mut self, other: &Self) {
        self.targets.clone_from(&other.targets);
        self.totals = other.totals;
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub(super) fn at(&self, place: usize) -> usize {
        self.targets[place].1.into()
    }

    #[inline]
    pub(super) fn ids(&self) -> impl Iterator<Item = usize> + Clone {
        self.targets.iter().map(|&(_, id)| id.into())
    }

    pub(super) fn insert(&mut self, id: usize, place: (i32, u16)) {
        let at = self.targets.partition_point(|&(other, _)| other < place);
        self.targets.insert(at, (place, id as u16));
    }

    pub(super) fn remove(&mut self, id: usize) {
        if let Some(at) = self.targets.iter().position(|&(_, other)| usize::from(other) == id) {
            self.targets.remove(at);
        }
    }

    /// Keeps the order as a creature that may be lined up comes to another `place`.
    #[inline]
    pub(super) fn reorder(&mut self, id: usize, place: (i32, u16)) {
        match self.targets.iter().position(|&(_, other)| usize::from(other) == id) {
            Some(0) if place <= self.targets[0].0 => self.targets[0].0 = place,
            Some(at) => {
                self.targets.remove(at);
                self.insert(id, place);
            }
            None => {}
        }
    }
}
