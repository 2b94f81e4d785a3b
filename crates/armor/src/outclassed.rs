//! Pieces that are never worth wearing, because another in their slot is as good in every way.

use crate::{
    Outclassed,
    body::exposures,
    check::Design,
    formula::{Piece, tidy},
};

/// Goes through each slot in an order in which a piece comes after all that outclass it. So it
/// needs comparing only with the earlier ones that held their own.
pub(crate) struct Sieve {
    /// The pieces that are still to be judged, with the next one last.
    waiting: Vec<Entry>,
    /// The pieces of the present slot that nothing outclasses.
    unbeaten: Vec<Entry>,
    /// The positions of a piece, and of one that outclasses it.
    found: Vec<(usize, usize)>,
}

struct Entry {
    slot: usize,
    position: usize,
    merits: Vec<f64>,
}

impl Sieve {
    pub(crate) fn new(design: &Design) -> Self {
        let mut waiting = Vec::with_capacity(design.pieces.len());
        for (slot, positions) in design.slots().into_iter().enumerate() {
            let entry =
                |position| Entry { slot, position, merits: merits(&design.pieces[position]) };
            let start = waiting.len();
            waiting.extend(positions.into_iter().rev().map(entry));
            waiting[start..].sort_by(|a, b| a.merits.partial_cmp(&b.merits).expect("no NaN"));
        }
        Self { waiting, unbeaten: Vec::new(), found: Vec::new() }
    }

    /// Does a millisecond or two of work, and says whether that was the last.
    pub(crate) fn step(&mut self) -> bool {
        const COMPARISONS: usize = 100_000;
        let mut made = 0;
        while made < COMPARISONS
            && let Some(entry) = self.waiting.pop()
        {
            if self.unbeaten.first().is_some_and(|other| other.slot != entry.slot) {
                self.unbeaten.clear();
            }
            made += self.unbeaten.len();
            match self.unbeaten.iter().find(|other| is_as_good(&other.merits, &entry.merits)) {
                Some(better) => self.found.push((entry.position, better.position)),
                None => self.unbeaten.push(entry),
            }
        }
        self.waiting.is_empty()
    }

    pub(crate) fn found(mut self, pieces: &[Piece]) -> Vec<Outclassed> {
        self.found.sort_unstable();
        let name = |position: usize| pieces[position].name.clone();
        self.found
            .iter()
            .map(|&(piece, by)| Outclassed { piece: name(piece), by: name(by) })
            .collect()
    }
}

/// Every way in which a piece can be good, as numbers of which more is better.
fn merits(piece: &Piece) -> Vec<f64> {
    let protection = exposures().map(|(limb, kind)| tidy(piece.adds(limb, kind)));
    [-piece.weight, piece.inventory.into()].into_iter().chain(protection).collect()
}

pub(crate) fn is_as_good(merits: &[f64], other: &[f64]) -> bool {
    merits.iter().zip(other).all(|(merit, other)| merit >= other)
}
