//! Pieces that are never worth wearing, because another in their slots is as good in every way.

use oddsmith_core::Sort;

use crate::{
    Formula, Outclassed,
    design::{Design, Limit, Piece},
    formula::{Penetration, tidy},
};

/// Goes through the pieces in an order in which each comes after all that outclass it. So it needs
/// comparing only with the earlier ones that held their own.
pub(crate) struct Dominance {
    /// The pieces that are still to be judged, with the next one last.
    waiting: Vec<Entry>,
    /// The pieces of the present slots that nothing outclasses.
    unbeaten: Vec<Entry>,
    /// The positions of a piece, and of one that outclasses it.
    found: Vec<(usize, usize)>,
}

struct Entry {
    slots: Vec<usize>,
    position: usize,
    merits: Vec<f64>,
}

impl Dominance {
    pub(crate) fn new(design: &Design) -> Self {
        // Otherwise a thick layer over half of a limb equals one half as thick over all of it.
        let thickness_counts = design.formula == Formula::Flat
            || design.blows().any(|blow| blow.penetration.flat > 0.0);
        let entry = |(position, piece): (usize, &Piece)| {
            let mut slots = piece.slots.clone();
            slots.order();
            Entry { slots, position, merits: merits(design, piece, thickness_counts) }
        };
        let mut waiting: Vec<_> =
            design.catalogue.pieces.iter().enumerate().rev().map(entry).collect();
        waiting.order_by(|a, b| {
            (&a.slots, &a.merits).partial_cmp(&(&b.slots, &b.merits)).expect("no NaN")
        });
        Self { waiting, unbeaten: Vec::new(), found: Vec::new() }
    }

    /// Does a millisecond or two of work, and says whether that was the last.
    pub(crate) fn step(&mut self) -> bool {
        const COMPARISONS: usize = 100_000;
        let mut made = 0;
        while made < COMPARISONS
            && let Some(entry) = self.waiting.pop()
        {
            if self.unbeaten.first().is_some_and(|other| other.slots != entry.slots) {
                self.unbeaten.clear();
            }
            made += self.unbeaten.len();
            let is_as_good =
                |other: &&Entry| other.merits.iter().zip(&entry.merits).all(|(a, b)| a >= b);
            match self.unbeaten.iter().find(is_as_good) {
                Some(better) => self.found.push((entry.position, better.position)),
                None => self.unbeaten.push(entry),
            }
        }
        self.waiting.is_empty()
    }

    pub(crate) fn found(mut self, pieces: &[Piece]) -> Vec<Outclassed> {
        self.found.order();
        let name = |position: usize| pieces[position].name.clone();
        self.found
            .iter()
            .map(|&(piece, by)| Outclassed { piece: name(piece), by: name(by) })
            .collect()
    }
}

/// Every way in which a piece can be good, as numbers of which more is better.
fn merits(design: &Design, piece: &Piece, thickness_counts: bool) -> Vec<f64> {
    let mut merits = vec![-piece.weight, piece.inventory.into()];
    for (figure, &value) in piece.figures.iter().enumerate() {
        // Only a limit tells whether more of a figure is better. Without one, it may be either.
        let limits = || design.goal.limits.iter();
        let has_floor = limits().any(|limit| matches!(*limit, Limit::Floor(on, _) if on == figure));
        let has_ceiling = limits().any(|it| matches!(*it, Limit::Ceiling(on, _) if on == figure));
        merits.extend((has_floor || !has_ceiling).then_some(value));
        merits.extend((has_ceiling || !has_floor).then_some(-value));
    }
    for layer in design.exposures().map(|at| design.layer(piece, at, Penetration::default())) {
        match (thickness_counts, layer.adds()) {
            (false, adds) => merits.push(tidy(adds)),
            (true, 0.0) => merits.extend([0.0, 0.0]),
            (true, adds) => merits.extend([layer.armour, layer.coverage.copysign(adds)]),
        }
    }
    merits
}
