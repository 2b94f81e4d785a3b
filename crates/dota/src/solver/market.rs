//! What can be bought, and which builds are legal.

use super::program::{Outcome, Program, Scratch};

/// Where a choice goes. A build holds one choice at most of `Boots` and of each neutral rack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rack {
    Slot,
    /// These take a slot too.
    Boots,
    /// These take no slot.
    Consumed,
    Artifact,
    Enchantment,
}

impl Rack {
    pub(super) const COUNT: usize = 5;

    pub(crate) fn takes_slot(self) -> bool {
        matches!(self, Self::Slot | Self::Boots)
    }

    pub(super) fn holds_one(self) -> bool {
        self == Self::Boots || self.is_neutral()
    }

    pub(crate) fn is_neutral(self) -> bool {
        matches!(self, Self::Artifact | Self::Enchantment)
    }
}

/// A good in one of its modes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Choice {
    pub good: usize,
    pub rack: Rack,
    /// The least that it can add to a build's price.
    pub price: u32,
    /// The most copies of the good, in all of its modes together.
    pub stock: u8,
    /// How many of those a build must hold.
    pub owned: u8,
    /// A bit of its own if the choice changes the program, and otherwise 0.
    pub gate: usize,
}

impl Choice {
    pub(crate) fn limit(self) -> u8 {
        if self.rack == Rack::Slot { self.stock } else { 1 }
    }
}

/// Gives the exact price of some goods, where that is more than the sum of the choices' prices.
pub(crate) type Till = Box<dyn Fn(&[usize]) -> u32>;

pub(crate) struct Market {
    /// Sorted by rack.
    pub choices: Vec<Choice>,
    pub slots: usize,
    /// Each way to hold just the owned goods.
    pub starts: Vec<Vec<usize>>,
    pub programs: Vec<Program>,
    /// By the gates that a build holds, the index of its program.
    pub program_by_gates: Vec<usize>,
    pub till: Option<Till>,
}

impl Market {
    pub(super) fn gates(&self, picks: &[usize]) -> usize {
        picks.iter().fold(0, |gates, &pick| gates | self.choices[pick].gate)
    }

    pub(super) fn program(&self, picks: &[usize]) -> &Program {
        &self.programs[self.program_by_gates[self.gates(picks)]]
    }

    pub(super) fn evaluate(&self, picks: &[usize], scratch: &mut Scratch) -> Outcome {
        let program = self.program(picks);
        program.evaluate(&program.totals(picks), scratch)
    }

    pub(super) fn least_price(&self, picks: &[usize]) -> u32 {
        picks.iter().map(|&pick| self.choices[pick].price).sum()
    }

    pub(super) fn price(&self, picks: &[usize]) -> u32 {
        match &self.till {
            Some(till) => till(&self.purchase(picks)),
            None => self.least_price(picks),
        }
    }

    /// The goods that are paid for, sorted.
    pub(super) fn purchase(&self, picks: &[usize]) -> Vec<usize> {
        let bought = picks.iter().map(|&pick| self.choices[pick]).filter(|c| !c.rack.is_neutral());
        let mut goods: Vec<usize> = bought.map(|choice| choice.good).collect();
        goods.sort_unstable();
        goods
    }

    pub(super) fn free_slots(&self, picks: &[usize]) -> usize {
        self.slots - picks.iter().filter(|&&pick| self.choices[pick].rack.takes_slot()).count()
    }

    /// How many more copies of `choice` the stock and its rack allow, whatever the slots and gold.
    pub(super) fn copies_left(&self, picks: &[usize], choice: usize) -> u8 {
        let wanted = self.choices[choice];
        let mut left = wanted.stock;
        for &pick in picks {
            let held = self.choices[pick];
            let shares_rack = held.rack == wanted.rack && held.rack.holds_one();
            if shares_rack || (pick == choice && held.rack == Rack::Consumed) {
                return 0;
            }
            left -= u8::from(held.good == wanted.good);
        }
        left.min(wanted.limit())
    }

    pub(super) fn fits(&self, picks: &[usize], choice: usize, gold: u32) -> bool {
        let Choice { rack, price, .. } = self.choices[choice];
        self.least_price(picks) + price <= gold
            && (!rack.takes_slot() || self.free_slots(picks) > 0)
            && self.copies_left(picks, choice) > 0
    }

    /// The builds that have one pick fewer and still hold all that is owned, each with that pick.
    pub(super) fn removals(&self, picks: &[usize]) -> impl Iterator<Item = (Vec<usize>, usize)> {
        let is_spare = |&at: &usize| {
            let Choice { good, owned, .. } = self.choices[picks[at]];
            picks.iter().filter(|&&pick| self.choices[pick].good == good).count() > owned.into()
        };
        let remove = |at: usize| ([&picks[..at], &picks[at + 1..]].concat(), picks[at]);
        (0..picks.len()).filter(is_spare).map(remove)
    }

    pub(super) fn without_one(&self, picks: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        self.removals(picks).map(|(fewer, _)| fewer)
    }

    /// Whether one of the picks could be dropped from any build that has just these gates.
    pub(super) fn has_idle(&self, picks: &[usize]) -> bool {
        let program = self.program(picks);
        self.removals(picks)
            .any(|(fewer, pick)| program.gains[pick].is_empty() && self.program(&fewer) == program)
    }

    /// Each way to hold the owned goods and a set of gates.
    pub(super) fn roots(&self, gold: u32) -> Vec<Vec<usize>> {
        let mut roots = self.starts.clone();
        roots.retain(|picks| self.least_price(picks) <= gold);
        for gate in (0..self.choices.len()).filter(|&choice| self.choices[choice].gate != 0) {
            let admits =
                |picks: &&Vec<usize>| !picks.contains(&gate) && self.fits(picks, gate, gold);
            let with: Vec<_> =
                roots.iter().filter(admits).map(|picks| [picks, &[gate][..]].concat()).collect();
            roots.extend(with);
        }
        roots
    }
}
