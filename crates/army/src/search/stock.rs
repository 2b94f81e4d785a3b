//! The units that the player has. An army is a count for each of their stacks, in unit order.

use crate::battlefield::{ATTACKERS, Battlefield, FIRST_ARMY};

pub(super) struct Stock {
    pub(super) items: Vec<Item>,
    /// The lengths of the runs of items that differ in nothing but their size.
    twins: Vec<usize>,
}

pub(super) struct Item {
    /// Its place among all the attackers' stacks.
    pub(super) place: usize,
    pub(super) available: u32,
    /// The price of one unit.
    pub(super) price: f64,
    listed: usize,
}

impl Stock {
    pub(super) fn new(field: &Battlefield) -> Self {
        let stacks = field.sides[ATTACKERS].stacks.iter().enumerate();
        let own = stacks.filter(|(_, stack)| stack.army == FIRST_ARMY);
        let own: Vec<_> = own.collect();
        let twins = own.chunk_by(|(_, a), (_, b)| a.rank() == b.rank()).map(<[_]>::len);
        let items = own.iter().map(|&(place, stack)| Item {
            place,
            available: stack.available,
            price: stack.unit.cost.price(&field.weights),
            listed: stack.listed,
        });
        Self { items: items.collect(), twins: twins.collect() }
    }

    /// Puts the smaller of twin stacks first, as a scenario with these counts would have them.
    pub(super) fn order_twins(&self, mut counts: &mut [u32]) {
        for &run in &self.twins {
            counts.split_off_mut(..run).unwrap_or_default().sort_unstable();
        }
    }

    pub(super) fn price(&self, counts: &[u32]) -> f64 {
        self.items.iter().zip(counts).fold(0.0, |sum, (item, &n)| sum + item.price * f64::from(n))
    }

    /// The army with the proportions of `mix` times `scale`, as far as the stock goes.
    pub(super) fn scaled(&self, mix: &[f64], scale: f64) -> Vec<u32> {
        let wanted = mix.iter().map(|share| (share * scale + 0.5) as u32);
        wanted.zip(&self.items).map(|(count, item)| count.min(item.available)).collect()
    }

    pub(super) fn as_listed(&self, counts: &[u32]) -> Vec<u32> {
        let mut listed = vec![0; counts.len()];
        self.items.iter().zip(counts).for_each(|(item, &count)| listed[item.listed] = count);
        listed
    }
}

pub(super) fn heads(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}
