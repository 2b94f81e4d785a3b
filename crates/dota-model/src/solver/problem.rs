//! What can be bought, and which builds are legal.

use strum::EnumCount;

use oddsmith_core::Sort;

use super::program::{Outcome, Program, Scratch};

/// Where a choice goes. A build holds one pair of boots at most, and one of each neutral kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumCount)]
pub enum SlotKind {
    Slot,
    /// These take a slot too.
    Boots,
    /// These take no slot.
    Consumed,
    Artifact,
    Enchantment,
}

impl SlotKind {
    pub fn takes_slot(self) -> bool {
        matches!(self, Self::Slot | Self::Boots)
    }

    pub fn holds_one(self) -> bool {
        self == Self::Boots || self.is_neutral()
    }

    pub fn is_neutral(self) -> bool {
        matches!(self, Self::Artifact | Self::Enchantment)
    }
}

/// An item in one of its modes.
#[derive(Debug, Clone, Copy)]
pub struct Choice {
    pub item: usize,
    pub kind: SlotKind,
    /// The least that it can add to a build's price.
    pub price: u32,
    /// The most copies of the item, in all of its modes together.
    pub stock: u8,
    /// How many of those a build must hold.
    pub owned: u8,
    /// A bit of its own if the choice changes the program, and otherwise 0.
    pub gate: usize,
}

impl Choice {
    pub fn limit(self) -> u8 {
        if self.kind == SlotKind::Slot { self.stock } else { 1 }
    }
}

/// Gives the exact price of some items, where that is more than the sum of the choices' prices.
pub type ExactPrice = Box<dyn Fn(&[usize]) -> u32>;

pub struct Problem {
    /// Sorted by kind of slot.
    pub choices: Vec<Choice>,
    pub slots: usize,
    /// Each way to hold just the owned items.
    pub starts: Vec<Vec<usize>>,
    pub programs: Vec<Program>,
    /// By the gates that a build holds, the index of its program.
    pub program_by_gates: Vec<usize>,
    pub exact_price: Option<ExactPrice>,
}

impl Problem {
    pub fn gates(&self, picks: &[usize]) -> usize {
        picks.iter().fold(0, |gates, &pick| gates | self.choices[pick].gate)
    }

    pub fn program(&self, picks: &[usize]) -> &Program {
        &self.programs[self.program_by_gates[self.gates(picks)]]
    }

    pub fn evaluate(&self, picks: &[usize], scratch: &mut Scratch) -> Outcome {
        let program = self.program(picks);
        program.evaluate(&program.totals(picks), scratch)
    }

    pub fn least_price(&self, picks: &[usize]) -> u32 {
        picks.iter().map(|&pick| self.choices[pick].price).sum()
    }

    pub fn price(&self, picks: &[usize]) -> u32 {
        match &self.exact_price {
            Some(exact_price) => exact_price(&self.purchase(picks)),
            None => self.least_price(picks),
        }
    }

    /// The items that are paid for, sorted.
    pub fn purchase(&self, picks: &[usize]) -> Vec<usize> {
        let bought = picks.iter().map(|&pick| self.choices[pick]).filter(|c| !c.kind.is_neutral());
        let mut items: Vec<usize> = bought.map(|choice| choice.item).collect();
        items.order();
        items
    }

    pub fn free_slots(&self, picks: &[usize]) -> usize {
        self.slots - picks.iter().filter(|&&pick| self.choices[pick].kind.takes_slot()).count()
    }

    /// How many more copies of `choice` the stock and its kind allow, whatever the slots and gold.
    pub fn copies_left(&self, picks: &[usize], choice: usize) -> u8 {
        let wanted = self.choices[choice];
        let mut left = wanted.stock;
        for &pick in picks {
            let held = self.choices[pick];
            let shares_kind = held.kind == wanted.kind && held.kind.holds_one();
            if shares_kind || (pick == choice && held.kind == SlotKind::Consumed) {
                return 0;
            }
            left -= u8::from(held.item == wanted.item);
        }
        left.min(wanted.limit())
    }

    pub fn fits(&self, picks: &[usize], choice: usize, gold: u32) -> bool {
        let Choice { kind, price, .. } = self.choices[choice];
        self.least_price(picks) + price <= gold
            && (!kind.takes_slot() || self.free_slots(picks) > 0)
            && self.copies_left(picks, choice) > 0
    }

    /// The builds that have one pick fewer and still hold all that is owned, each with that pick.
    pub fn removals(&self, picks: &[usize]) -> impl Iterator<Item = (Vec<usize>, usize)> {
        let is_spare = |&at: &usize| {
            let Choice { item, owned, .. } = self.choices[picks[at]];
            picks.iter().filter(|&&pick| self.choices[pick].item == item).count() > owned.into()
        };
        let remove = |at: usize| ([&picks[..at], &picks[at + 1..]].concat(), picks[at]);
        (0..picks.len()).filter(is_spare).map(remove)
    }

    pub fn without_one(&self, picks: &[usize]) -> impl Iterator<Item = Vec<usize>> {
        self.removals(picks).map(|(fewer, _)| fewer)
    }

    /// Whether one of the picks could be dropped from any build that has just these gates.
    pub fn has_idle(&self, picks: &[usize]) -> bool {
        let program = self.program(picks);
        self.removals(picks)
            .any(|(fewer, pick)| program.gains[pick].is_empty() && self.program(&fewer) == program)
    }

    /// Each way to hold the owned items and a set of gates.
    pub fn roots(&self, gold: u32) -> Vec<Vec<usize>> {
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
