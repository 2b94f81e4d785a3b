//! "Helmet", "helmet" and "helmet." are one slot. Taken for three, they would let an outfit wear
//! three helmets.

use std::collections::BTreeMap;

use oddsmith_core::names;

/// The slots met so far, each under its first spelling.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Slots {
    names: Vec<String>,
    positions: BTreeMap<String, usize>,
}

impl Slots {
    /// Notes a slot, and gives its position among the [`names`](Self::names).
    pub fn meet(&mut self, slot: &str) -> usize {
        *self.positions.entry(likeness(slot)).or_insert_with(|| {
            self.names.push(slot.to_owned());
            self.names.len() - 1
        })
    }

    /// The slots, in the order in which they were met.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn has(&self, slot: &str) -> bool {
        self.positions.contains_key(&likeness(slot))
    }
}

fn likeness(slot: &str) -> String {
    names::fold(slot.trim_end_matches(['.', ',', ';']))
}
