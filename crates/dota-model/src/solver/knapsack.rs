//! The most that a linear function of the candidates can reach in the slots and gold that are left.
//!
//! Gold is relaxed by Lagrange's method: it gets a rate, each weight is lowered by its price at that
//! rate, and the best of each kind of slot are taken. Any rate gives a valid bound.

use strum::EnumCount;

use super::problem::SlotKind;

pub(super) const MAX_SLOTS: usize = 6;

/// A choice that a branch may still make.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub choice: usize,
    pub price: f64,
    pub kind: SlotKind,
    pub copies: u8,
}

/// What each copy of the candidate at a position adds. Lists of weights are sorted by position,
/// and leave out the candidates that add nothing.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Weight {
    pub at: usize,
    pub amount: f64,
}

/// Lists the positive amounts of a row that has one for each candidate.
pub(super) fn list_weights(row: &[f64], weights: &mut Vec<Weight>) {
    weights.resize(row.len(), Weight::default());
    let mut listed = 0;
    for (at, &amount) in row.iter().enumerate() {
        // Without a jump, which the processor could not predict.
        weights[listed] = Weight { at, amount };
        listed += usize::from(amount > 0.0);
    }
    weights.truncate(listed);
}

pub(super) struct Knapsack<'a> {
    /// Sorted by kind of slot.
    pub candidates: &'a [Candidate],
    pub slots: usize,
    pub gold: f64,
}

/// The sum of the weights that are best at one rate, and of their prices.
#[derive(Clone, Copy, Default)]
struct Packing {
    rate: f64,
    weight: f64,
    price: f64,
}

impl Packing {
    fn bound(self, gold: f64) -> f64 {
        self.weight + self.rate * (gold - self.price)
    }
}

/// A bound, with the fractional build that comes nearest to it.
#[derive(Default)]
pub(super) struct Optimum {
    pub bound: f64,
    /// By position, the copies in that build.
    pub copies: Vec<f64>,
    /// Of gold.
    pub rate: f64,
    /// By kind of slot, the lowered weight that a newcomer would push out.
    cuts: [f64; SlotKind::COUNT],
}

impl Optimum {
    /// How much lower the bound is for the builds that hold this candidate.
    pub(super) fn penalty(&self, candidate: &Candidate, weight: f64) -> f64 {
        (self.cuts[candidate.kind as usize] - (weight - self.rate * candidate.price)).max(0.0)
    }

    /// What a row with an entry for each candidate adds up to in the fractional build.
    pub(super) fn dot(&self, row: &[f64]) -> f64 {
        row.iter().zip(&self.copies).map(|(each, copies)| each * copies).sum()
    }

    /// What some other weights add up to in the fractional build.
    pub(super) fn sum(&self, weights: &[Weight]) -> f64 {
        weights.iter().map(|weight| weight.amount * self.copies[weight.at]).sum()
    }
}

impl Knapsack<'_> {
    /// A quick bound, for the range of a figure.
    pub(super) fn most(&self, weights: &[Weight]) -> f64 {
        match weights {
            [] => 0.0,
            [only] => only.amount * f64::from(self.candidates[only.at].copies),
            _ => self.search_rate(weights, 1)[0].bound(self.gold),
        }
    }

    pub(super) fn maximize(&self, weights: &[Weight], optimum: &mut Optimum) {
        let [proof, dear, cheap] = self.search_rate(weights, 8);
        optimum.bound = proof.bound(self.gold);
        optimum.rate = proof.rate;
        optimum.cuts = self.select(weights, proof.rate, |_| ());
        optimum.copies.clear();
        optimum.copies.resize(self.candidates.len(), 0.0);
        let mut share = 1.0;
        if dear.price > self.gold {
            share = (self.gold - cheap.price) / (dear.price - cheap.price);
            self.select(weights, cheap.rate, |taken| optimum.copies[taken.at] += 1.0 - share);
        }
        self.select(weights, dear.rate, |taken| optimum.copies[taken.at] += share);
    }

    /// Each round tries the rate at which a packing that is too dear ties with one that is not.
    /// Gives the packing with the lowest bound, and the last of each kind.
    fn search_rate(&self, weights: &[Weight], rounds: usize) -> [Packing; 3] {
        let mut dear = self.pack(weights, 0.0);
        if dear.price <= self.gold {
            return [dear; 3];
        }
        let neutrals =
            weights.partition_point(|weight| !self.candidates[weight.at].kind.is_neutral());
        let (mut proof, mut cheap) = (dear, self.pack(&weights[neutrals..], f64::MAX));
        for _ in 0..rounds {
            let rate = ((dear.weight - cheap.weight) / (dear.price - cheap.price)).max(0.0);
            let packing = self.pack(weights, rate);
            if packing.bound(self.gold) < proof.bound(self.gold) {
                proof = packing;
            }
            if packing.price == dear.price || packing.price == cheap.price {
                break;
            }
            *(if packing.price > self.gold { &mut dear } else { &mut cheap }) = packing;
        }
        [proof, dear, cheap]
    }

    fn pack(&self, weights: &[Weight], rate: f64) -> Packing {
        let mut packing = Packing { rate, ..Packing::default() };
        self.select(weights, rate, |taken| {
            packing.weight += taken.amount;
            packing.price += self.candidates[taken.at].price;
        });
        packing
    }

    /// Takes the best of each kind of slot at a rate. Gives each kind's cut.
    fn select(
        &self,
        weights: &[Weight],
        rate: f64,
        mut take: impl FnMut(Weight),
    ) -> [f64; SlotKind::COUNT] {
        let mut top = [(0.0, 0); MAX_SLOTS];
        let top = &mut top[..self.slots];
        let mut cuts = [0.0; SlotKind::COUNT];
        let mut best = [0; SlotKind::COUNT];
        // Most candidates are of the first kind, and most of those fall below its cut.
        let (mut index, mut cut) = (0, 0.0);
        while let Some(weight) = weights.get(index)
            && let Candidate { price, kind: SlotKind::Slot, copies, .. } =
                self.candidates[weight.at]
        {
            let lowered = weight.amount - rate * price;
            if lowered > cut {
                (0..copies).for_each(|_| cut = rank(top, (lowered, index)));
            }
            index += 1;
        }
        for (index, weight) in weights.iter().enumerate().skip(index) {
            let Candidate { price, kind, .. } = self.candidates[weight.at];
            let lowered = weight.amount - rate * price;
            match kind {
                _ if lowered <= cuts[kind as usize] => {}
                SlotKind::Consumed => take(*weight),
                _ => (cuts[kind as usize], best[kind as usize]) = (lowered, index),
            }
        }
        let (slot, boots) = (SlotKind::Slot as usize, SlotKind::Boots as usize);
        cuts[slot] = rank(top, (cuts[boots], best[boots]));
        cuts[boots] = cuts[boots].max(cuts[slot]);
        let neutrals = [SlotKind::Artifact, SlotKind::Enchantment]
            .map(|kind| (cuts[kind as usize], best[kind as usize]));
        top.iter()
            .chain(&neutrals)
            .filter(|entry| entry.0 > 0.0)
            .for_each(|entry| take(weights[entry.1]));
        cuts
    }
}

/// Puts an entry in its place among the `top`, if it has one, and gives the lowest weight there.
#[inline(always)]
fn rank(top: &mut [(f64, usize)], mut entry: (f64, usize)) -> f64 {
    for place in top.iter_mut() {
        (*place, entry) = if entry.0 > place.0 { (entry, *place) } else { (*place, entry) };
    }
    top.last().map_or(f64::MAX, |lowest| lowest.0)
}
