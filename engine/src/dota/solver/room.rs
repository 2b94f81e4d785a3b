//! The most that a linear function of the candidates can reach in the slots and gold that are left.
//!
//! Gold is relaxed by Lagrange's method: it gets a rate, each weight is lowered by its price at that
//! rate, and the best of each rack are taken. Any rate gives a valid bound.

use super::market::Rack;

pub(super) const MAX_SLOTS: usize = 6;

/// A choice that a branch may still make.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub choice: usize,
    pub price: f64,
    pub rack: Rack,
    pub copies: u8,
}

pub(super) struct Room<'a> {
    pub candidates: &'a [Candidate],
    pub gold: f64,
    slots: usize,
    /// Where each rack's candidates end.
    ends: [usize; 5],
}

/// The best that can be taken at one rate.
#[derive(Clone, Copy, Default)]
pub(super) struct Packing {
    /// The sum of the weights taken, and of their prices.
    weight: f64,
    price: f64,
    rate: f64,
    /// Candidates by position: the slots, at most three consumed, and the two neutrals.
    taken: [u16; MAX_SLOTS + 6],
    count: usize,
    /// By rack, the lowered weight that a newcomer would push out.
    cuts: [f64; 5],
}

impl Packing {
    pub(super) fn taken(&self) -> impl Iterator<Item = usize> {
        self.taken[..self.count].iter().map(|&at| at.into())
    }

    /// How much lower the bound is for the builds that hold this candidate.
    pub(super) fn penalty(&self, candidate: &Candidate, weight: f64) -> f64 {
        (self.cuts[candidate.rack as usize] - (weight - self.rate * candidate.price)).max(0.0)
    }

    fn bound(&self, gold: f64) -> f64 {
        self.weight + self.rate * (gold - self.price)
    }
}

/// A bound, with the fractional build that comes nearest to it.
pub(super) struct Reach {
    pub bound: f64,
    /// The packing that proves the bound.
    pub proof: Packing,
    /// Two packings, each with its share of the fractional build.
    mix: [(Packing, f64); 2],
}

impl Reach {
    /// What some other weights add up to in the fractional build.
    pub(super) fn sum(&self, weights: &[f64]) -> f64 {
        let sum = |packing: &Packing| packing.taken().map(|at| weights[at]).sum::<f64>();
        self.mix.iter().map(|(packing, share)| share * sum(packing)).sum()
    }

    pub(super) fn taken(&self) -> impl Iterator<Item = usize> {
        self.mix.iter().flat_map(|(packing, _)| packing.taken())
    }
}

impl<'a> Room<'a> {
    /// The candidates are sorted by rack.
    pub(super) fn new(candidates: &'a [Candidate], slots: usize, gold: f64) -> Self {
        let end = |rack| candidates.partition_point(|candidate| candidate.rack as usize <= rack);
        Self { candidates, gold, slots, ends: std::array::from_fn(end) }
    }

    /// A quick bound, for the range of a figure.
    pub(super) fn most(&self, weights: &[f64]) -> f64 {
        let rich = self.pack(weights, 0.0);
        if rich.price <= self.gold {
            return rich.weight;
        }
        self.search_rate(weights, rich, 2).bound
    }

    pub(super) fn reach(&self, weights: &[f64]) -> Reach {
        self.search_rate(weights, self.pack(weights, 0.0), 8)
    }

    /// Each round tries the rate at which a packing that is too dear ties with one that is not.
    fn search_rate(&self, weights: &[f64], mut dear: Packing, rounds: usize) -> Reach {
        let (mut proof, mut cheap) = (dear, Packing::default());
        if dear.price <= self.gold {
            return Reach { bound: dear.weight, proof, mix: [(dear, 1.0), (cheap, 0.0)] };
        }
        let free = dear.taken().filter(|&at| self.candidates[at].price == 0.0);
        free.for_each(|at| self.take(&mut cheap, weights, at));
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
        let share = (self.gold - cheap.price) / (dear.price - cheap.price);
        Reach { bound: proof.bound(self.gold), proof, mix: [(dear, share), (cheap, 1.0 - share)] }
    }

    fn pack(&self, weights: &[f64], rate: f64) -> Packing {
        let lowered = |at: usize| weights[at] - rate * self.candidates[at].price;
        let rack = |rack: Rack| self.ends[rack as usize - 1]..self.ends[rack as usize];
        let best_of = |one_of: Rack| {
            let better = |best: (f64, usize), at| {
                if lowered(at) > best.0 { (lowered(at), at) } else { best }
            };
            rack(one_of).fold((0.0, 0), better)
        };
        let mut packing = Packing { rate, ..Packing::default() };
        if self.slots > 0 {
            let mut top = [(0.0, 0); MAX_SLOTS];
            let top = &mut top[..self.slots];
            let mut cut = 0.0;
            let items = self.candidates[..self.ends[0]].iter().zip(weights);
            for (at, (candidate, weight)) in items.enumerate() {
                let weight = weight - rate * candidate.price;
                if weight > cut {
                    (0..candidate.copies).for_each(|_| cut = rank(top, (weight, at)));
                }
            }
            let boots = best_of(Rack::Boots);
            cut = rank(top, boots);
            packing.cuts[..2].copy_from_slice(&[cut, cut.max(boots.0)]);
            let taken = top.iter().filter(|entry| entry.0 > 0.0);
            taken.for_each(|entry| self.take(&mut packing, weights, entry.1));
        }
        for at in rack(Rack::Consumed).filter(|&at| lowered(at) > 0.0) {
            self.take(&mut packing, weights, at);
        }
        for neutral in [Rack::Artifact, Rack::Enchantment] {
            let (weight, at) = best_of(neutral);
            if weight > 0.0 {
                packing.cuts[neutral as usize] = weight;
                self.take(&mut packing, weights, at);
            }
        }
        packing
    }

    fn take(&self, packing: &mut Packing, weights: &[f64], at: usize) {
        packing.weight += weights[at];
        packing.price += self.candidates[at].price;
        packing.taken[packing.count] = at as u16;
        packing.count += 1;
    }
}

/// Puts an entry in its place among the `top`, if it has one, and gives the lowest weight there.
fn rank(top: &mut [(f64, usize)], entry: (f64, usize)) -> f64 {
    let mut at = top.len();
    while at > 0 && top[at - 1].0 < entry.0 {
        if at < top.len() {
            top[at] = top[at - 1];
        }
        at -= 1;
    }
    if at < top.len() {
        top[at] = entry;
    }
    top[top.len() - 1].0
}
