//! The units that the player has. An army is a count for each of their stacks, in unit order.

use oddsmith_core::Sort;

use crate::battlefield::{ATTACKERS, Battlefield, FIRST_ARMY};

pub(super) struct Available {
    pub(super) stacks: Vec<Choice>,
    /// The lengths of the runs of stacks that differ in nothing but their size.
    twins: Vec<usize>,
}

pub(super) struct Choice {
    /// Its place among all the attackers' stacks.
    pub(super) place: usize,
    /// How many there are to take.
    pub(super) most: u32,
    /// The price of one unit.
    pub(super) price: f64,
    capacity: f64,
    listed: usize,
}

impl Available {
    pub(super) fn new(field: &Battlefield) -> Self {
        let stacks = field.sides[ATTACKERS].stacks.iter().enumerate();
        let own = stacks.filter(|(_, stack)| stack.army == FIRST_ARMY);
        let own: Vec<_> = own.collect();
        let twins = own.chunk_by(|(_, a), (_, b)| a.rank() == b.rank()).map(<[_]>::len);
        let stacks = own.iter().map(|&(place, stack)| Choice {
            place,
            most: stack.available,
            price: stack.unit.cost.price(&field.weights),
            capacity: stack.unit.capacity,
            listed: stack.listed,
        });
        Self { stacks: stacks.collect(), twins: twins.collect() }
    }

    /// Puts the smaller of twin stacks first, as a scenario with these counts would have them.
    pub(super) fn order_twins(&self, mut counts: &mut [u32]) {
        for &run in &self.twins {
            counts.split_off_mut(..run).unwrap_or_default().order();
        }
    }

    pub(super) fn price(&self, counts: &[u32]) -> f64 {
        self.stacks
            .iter()
            .zip(counts)
            .fold(0.0, |sum, (stack, &n)| sum + stack.price * f64::from(n))
    }

    /// What all the carriers together can carry.
    pub(super) fn capacity(&self) -> f64 {
        self.stacks.iter().map(|stack| f64::from(stack.most) * stack.capacity).sum()
    }

    /// The army with the proportions of `mix` times `scale`, as far as there are units.
    pub(super) fn scaled(&self, mix: &[f64], scale: f64) -> Vec<u32> {
        let wanted = mix.iter().map(|share| (share * scale + 0.5) as u32);
        wanted.zip(&self.stacks).map(|(count, stack)| count.min(stack.most)).collect()
    }

    pub(super) fn as_listed(&self, counts: &[u32]) -> Vec<u32> {
        let mut listed = vec![0; counts.len()];
        self.stacks.iter().zip(counts).for_each(|(stack, &count)| listed[stack.listed] = count);
        listed
    }
}

pub(super) fn heads(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}
