//! The least damage that a partly chosen outfit can come to.
//!
//! Put any price p ≥ 0 on each entry of an outfit's vector. An outfit's worth at those prices is a
//! sum over its slots, so the greatest worth W comes of taking the worthiest choice in each. Spare
//! weight and inventory are not negative, hence Σ p · divisor ≤ W, and by Cauchy–Schwarz
//!
//! ```text
//! damage = Σ stake / divisor ≥ (Σ √(stake · p))² / W
//! ```
//!
//! If W is not above 0, every outfit is lethal or breaks a limit. This holds for all prices, and
//! for gains of either sign: poor prices cost time, never the right answer. The best prices are the
//! slopes of damage at the best *blend*, an outfit that may wear a share of several pieces in one
//! slot. A few rounds of descent, from where the parent branch left off, come near enough.

use super::{
    podium::Merit,
    problem::{INVENTORY, LIMITS, Problem, WEIGHT, add},
};

/// Below this divisor the slope of damage goes on in a straight line, so that a lethal blend has
/// prices too.
const KNEE: f64 = 0.02;

/// How hard a limit's price reacts to a blend that breaks it.
const STIFFNESS: f64 = 0.25;

/// A choice that is not yet ruled out.
#[derive(Debug, Clone, Copy)]
pub(super) struct Candidate {
    pub(super) slot: usize,
    pub(super) choice: usize,
    /// No outfit of the branch with this choice takes less damage.
    pub(super) bound: f64,
    /// Its share of its slot in the blend.
    share: f64,
    /// How far its worth is below the slot's worthiest, at the latest prices.
    regret: f64,
}

/// All outfits that have the same choices in the first slots.
pub(super) struct Branch {
    /// The vector of those choices.
    pub(super) chosen: Vec<f64>,
    /// The candidates for the other slots, slot by slot.
    pub(super) open: Vec<Candidate>,
    /// The prices of weight and of inventory.
    tolls: [f64; LIMITS],
}

impl Branch {
    pub(super) fn root(problem: &Problem) -> Self {
        let candidate =
            |slot, choice| Candidate { slot, choice, bound: 0.0, share: 0.0, regret: 0.0 };
        let slots = problem.slots.iter().enumerate();
        let open = slots.flat_map(|(slot, all)| (0..all.len()).map(move |at| candidate(slot, at)));
        Self { chosen: problem.start.clone(), open: open.collect(), tolls: [0.0; LIMITS] }
    }

    /// The part of this branch that takes `taken` in the first open slot.
    pub(super) fn child(&self, problem: &Problem, taken: &Candidate, cutoff: f64) -> Self {
        let mut chosen = self.chosen.clone();
        add(&mut chosen, 1.0, problem.gains(taken));
        let stays = |other: &&Candidate| {
            other.slot > taken.slot
                && other.bound <= cutoff
                && chosen[WEIGHT] + problem.gains(other)[WEIGHT] >= 0.0
        };
        let mut open = Vec::with_capacity(self.open.len());
        open.extend(self.open.iter().filter(stays));
        Self { chosen, open, tolls: self.tolls }
    }

    /// One round: prices the blend, drops the candidates that are sure to take more damage than
    /// `cutoff`, and improves the blend. Gives a bound for the whole branch.
    pub(super) fn tighten(&mut self, problem: &Problem, cutoff: f64) -> f64 {
        let mut market = Market::new(problem, self.blend(problem), self.tolls);
        let prices = market.prices();
        let mut worth = dot(&prices, &self.chosen);
        for slot in self.open.chunk_by_mut(same_slot) {
            slot.iter_mut().for_each(|one| one.regret = dot(&prices, problem.gains(one)));
            let most = slot.iter().map(|one| one.regret).fold(f64::MIN, f64::max);
            slot.iter_mut().for_each(|one| one.regret = most - one.regret);
            worth += most;
        }
        let terms = problem.stakes.iter().zip(&prices[LIMITS..]);
        let root: f64 = terms.map(|(stake, price)| stake.sqrt() * price.sqrt()).sum();
        let bound = |worth: f64| if worth > 0.0 { root * (root / worth) } else { f64::INFINITY };
        if bound(worth) <= cutoff {
            self.open.chunk_by_mut(same_slot).for_each(|slot| market.trade(slot));
            self.tolls = [WEIGHT, INVENTORY].map(|limit| market.slope(limit).0);
            self.open.retain_mut(|one| {
                one.bound = one.bound.max(bound(worth - one.regret));
                one.bound <= cutoff
            });
        }
        bound(worth)
    }

    /// The merit of having, in every entry, the most that each slot's candidates offer. It is a
    /// weak bound, but an exact one where pieces tie, and it sees a limb that nothing can save.
    pub(super) fn ideal(&self, problem: &Problem) -> Merit {
        let (mut ideal, mut most) = (self.chosen.clone(), self.chosen.clone());
        for slot in self.open.chunk_by(same_slot) {
            most.fill(f64::MIN);
            for gains in slot.iter().map(|one| problem.gains(one)) {
                most.iter_mut().zip(gains).for_each(|(most, gain)| *most = most.max(*gain));
            }
            add(&mut ideal, 1.0, &most);
        }
        let spare = if ideal[INVENTORY] < 0.0 { f64::NEG_INFINITY } else { ideal[WEIGHT] };
        Merit { damage: problem.damage(&ideal), spare }
    }

    pub(super) fn open_slots(&self) -> usize {
        self.open.chunk_by(same_slot).count()
    }

    /// The blend's vector, once the shares of dropped candidates have gone to the worthiest.
    fn blend(&mut self, problem: &Problem) -> Vec<f64> {
        let mut blend = self.chosen.clone();
        for slot in self.open.chunk_by_mut(same_slot) {
            let vacant = 1.0 - slot.iter().map(|one| one.share).sum::<f64>();
            if vacant > 1e-9 {
                slot[worthiest(slot)].share += vacant;
            }
            for one in slot.iter().filter(|one| one.share > 0.0) {
                add(&mut blend, one.share, problem.gains(one));
            }
        }
        blend
    }
}

impl Problem {
    pub(super) fn gains(&self, candidate: &Candidate) -> &[f64] {
        &self.slots[candidate.slot][candidate.choice].gains
    }
}

/// A blend, and what a little more of each entry is worth there.
struct Market<'a> {
    problem: &'a Problem,
    blend: Vec<f64>,
    tolls: [f64; LIMITS],
    /// How fast each toll rises as its limit is overdrawn, as in an augmented Lagrangian.
    stiffness: [f64; LIMITS],
}

impl<'a> Market<'a> {
    fn new(problem: &'a Problem, blend: Vec<f64>, tolls: [f64; LIMITS]) -> Self {
        let terms = problem.stakes.iter().zip(&blend[LIMITS..]);
        let damage: f64 = terms.map(|(stake, divisor)| stake / divisor.max(KNEE)).sum();
        let scales = [problem.start[WEIGHT], (-problem.start[INVENTORY]).max(1.0)];
        let stiffness = scales.map(|scale| STIFFNESS * damage / (scale * scale));
        Self { problem, blend, tolls, stiffness }
    }

    fn prices(&self) -> Vec<f64> {
        (0..self.blend.len()).map(|entry| self.slope(entry).0).collect()
    }

    /// An entry's price, and how fast the price falls as the entry grows.
    fn slope(&self, entry: usize) -> (f64, f64) {
        let held = self.blend[entry];
        if entry < LIMITS {
            let price = self.tolls[entry] - self.stiffness[entry] * held;
            return if price > 0.0 { (price, self.stiffness[entry]) } else { (0.0, 0.0) };
        }
        let inverse = 1.0 / held.max(KNEE);
        let price = self.problem.stakes[entry - LIMITS] * inverse * inverse;
        let fall = 2.0 * price * inverse;
        (price + fall * (KNEE - held).max(0.0), fall)
    }

    /// Moves share from the slot's least worthy part to its worthiest, by one step of Newton's.
    fn trade(&mut self, slot: &mut [Candidate]) {
        let held = (0..slot.len()).filter(|&at| slot[at].share > 0.0);
        let worst = held.max_by(|&a, &b| slot[a].regret.total_cmp(&slot[b].regret));
        let Some(from) = worst.filter(|&at| slot[at].regret > 0.0) else { return };
        let to = worthiest(slot);
        let (sold, bought) = (self.problem.gains(&slot[from]), self.problem.gains(&slot[to]));
        let (mut profit, mut fall) = (0.0, 0.0);
        for (entry, change) in bought.iter().zip(sold).map(|(new, old)| new - old).enumerate() {
            if change != 0.0 {
                let slope = self.slope(entry);
                profit += slope.0 * change;
                fall += slope.1 * change * change;
            }
        }
        if profit > 0.0 {
            let moved = slot[from].share.min(profit / fall);
            slot[from].share -= moved;
            slot[to].share += moved;
            add(&mut self.blend, -moved, sold);
            add(&mut self.blend, moved, bought);
        }
    }
}

fn same_slot(a: &Candidate, b: &Candidate) -> bool {
    a.slot == b.slot
}

fn worthiest(slot: &[Candidate]) -> usize {
    (0..slot.len()).min_by(|&a, &b| slot[a].regret.total_cmp(&slot[b].regret)).unwrap_or(0)
}

/// Four sums side by side, which the compiler may put in one register without changing the result.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a_fours.iter().zip(b_fours) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
