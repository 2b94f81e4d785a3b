//! Evaluates a program for all the builds of a branch at once.
//!
//! Each figure gets a range that holds its value in every one of those builds. If it is wanted, it
//! also gets a plane: a base and a weight for each candidate, whose sum is never below that value.
//! No weight is negative, so a candidate's drawbacks count only once it is picked.

use super::{
    demand::{self, Demand, may_run_short, possible_uses},
    interval::{range_of, unrivalled},
    knapsack::{Knapsack, Weight, list_weights},
    program::{Program, Step},
};
use crate::expression::{Curve, Operation, Range, Use, allocate};

/// A rise smaller than this share of its figure is not worth a slope.
const NARROW: f64 = 1e-13;

/// `base + scale × weights`, where the weights are those that some step has listed.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Plane {
    pub base: f64,
    pub scale: f64,
    pub listed_by: usize,
    /// The most that the plane rises above its base, or the figure does if that is less.
    rise: f64,
    /// Whether the rise is only the sum of its terms' rises, as if each had all the slots.
    is_rough: bool,
}

impl Plane {
    fn flat(base: f64) -> Self {
        Self { base, ..Self::default() }
    }

    /// The same slopes times a factor, from another base.
    fn scaled(self, base: f64, by: f64) -> Self {
        Self { base, scale: by * self.scale, rise: by * self.rise, ..self }
    }

    pub(super) fn is_flat(self) -> bool {
        self.scale == 0.0
    }

    pub(super) fn span(self) -> Range {
        Range { low: self.base, high: self.base + self.rise }
    }
}

/// Indexed by step. The buffers are reused from branch to branch.
#[derive(Default)]
pub(super) struct Relaxation {
    /// From the inputs' ranges alone.
    pub loose: Vec<Range>,
    /// Narrowed by the planes.
    pub ranges: Vec<Range>,
    pub demands: Vec<Demand>,
    pub planes: Vec<Plane>,
    pub weights: Vec<Vec<Weight>>,
    /// The planes that the current step adds up, each with its factor.
    terms: Vec<(f64, Plane)>,
    row: Vec<f64>,
    uses: Vec<Use<f64>>,
}

impl Relaxation {
    /// Finds the inputs' weights, and every figure's loose range.
    pub(super) fn find_ranges(&mut self, program: &Program, totals: &[f64], knapsack: &Knapsack) {
        let steps = program.steps.len();
        self.weights.resize_with(steps.max(self.weights.len()), Vec::new);
        self.weights.iter_mut().for_each(Vec::clear);
        self.planes.resize(steps, Plane::default());
        self.loose.clear();
        self.loose.resize(steps, Range::default());
        for (at, candidate) in knapsack.candidates.iter().enumerate() {
            for gain in &program.gains[candidate.choice] {
                let amount = gain.over(totals[gain.input]);
                if amount > 0.0 {
                    self.weights[gain.step].push(Weight { at, amount });
                } else {
                    self.loose[gain.step].low += amount * f64::from(candidate.copies);
                }
            }
        }
        for (at, step) in program.steps.iter().enumerate() {
            self.loose[at] = match *step {
                Step::Input { input, best_only } => {
                    let (weights, total) = (&self.weights[at], totals[input]);
                    let largest =
                        || weights.iter().fold(0.0, |most, weight| weight.amount.max(most));
                    let rise = if best_only { largest() } else { knapsack.most(weights) };
                    Range { low: total + self.loose[at].low, high: total + rise }
                }
                _ => range_of(step, &self.loose, &mut self.uses).unwrap_or_default(),
            };
        }
        self.ranges.clone_from(&self.loose);
    }

    /// Finds the planes that are wanted. Where there is a choice of planes, it takes the lowest at
    /// the `guesses`: the figures of a build that is likely to be the branch's best.
    pub(super) fn fit_planes(
        &mut self,
        program: &Program,
        totals: &[f64],
        knapsack: &Knapsack,
        guesses: &mut [f64],
    ) {
        demand::trace(program, &self.loose, &mut self.demands);
        for (at, step) in program.steps.iter().enumerate() {
            let demand = self.demands[at];
            self.planes[at] = Plane::flat(self.ranges[at].high);
            if !demand.has(Demand::PLANE) && !demand.has(Demand::LOG) {
                continue;
            }
            if let Some(range) = range_of(step, &self.ranges, &mut self.uses) {
                self.ranges[at] = range;
            }
            let mut span = self.ranges[at];
            if demand.has(Demand::PLANE) {
                let mut plane = self.plane(step, at, totals, knapsack, guesses);
                if plane.is_rough && demand.has(Demand::PEAK) {
                    let rise = plane.scale * knapsack.most(&self.weights[plane.listed_by]);
                    plane = Plane { rise: rise.min(plane.rise), is_rough: false, ..plane };
                }
                span = self.settle(at, plane).span();
            }
            let unguessed = guesses[at].is_nan();
            guesses[at] =
                span.nearest(if unguessed { span.low + 0.4 * span.width() } else { guesses[at] });
        }
    }

    /// Narrows a step's range and its plane by each other.
    fn settle(&mut self, at: usize, plane: Plane) -> Plane {
        let range = &mut self.ranges[at];
        range.high = range.nearest(plane.base + plane.rise);
        let rise = range.high - plane.base;
        let is_flat = rise <= NARROW * range.high.abs();
        self.planes[at] = if is_flat { Plane::flat(range.high) } else { Plane { rise, ..plane } };
        self.planes[at]
    }

    fn guess(&self, step: usize, guesses: &[f64]) -> f64 {
        self.planes[step].span().nearest(guesses[step])
    }

    fn plane(
        &mut self,
        step: &Step,
        at: usize,
        totals: &[f64],
        knapsack: &Knapsack,
        guesses: &[f64],
    ) -> Plane {
        self.terms.clear();
        let constant = match *step {
            Step::Input { input, .. } => {
                let base = totals[input];
                let rise = self.ranges[at].high - base;
                return Plane { base, scale: 1.0, listed_by: at, rise, is_rough: false };
            }
            Step::Operation(Operation::Curve(curve, x)) => {
                return self.curve(curve, x, at, guesses);
            }
            Step::Sum(constant, ref parts) => {
                let added = parts.iter().filter(|part| part.0 > 0.0);
                self.terms.extend(added.map(|&(scale, part)| (scale, self.planes[part])));
                let taken_off = parts.iter().filter(|part| part.0 < 0.0);
                taken_off.fold(constant, |sum, &(scale, part)| sum + scale * self.ranges[part].low)
            }
            Step::Operation(Operation::Product(a, b)) => self.product(a, b, at, knapsack, guesses),
            Step::Operation(Operation::Harmonic(a, b)) => {
                // It is concave, so this is a tangent.
                let share = 1.0 / (1.0 + self.guess(a, guesses) / self.guess(b, guesses));
                let rest = 1.0 - share;
                self.terms.extend([(share * share, self.planes[a]), (rest * rest, self.planes[b])]);
                0.0
            }
            Step::Operation(Operation::Allocated(pool, ref uses)) => {
                self.allocated(pool, uses, guesses)
            }
        };
        let base = self.terms.iter().fold(constant, |sum, (by, plane)| sum + by * plane.base);
        self.terms.retain(|(by, plane)| *by > 0.0 && !plane.is_flat());
        match self.terms[..] {
            [] => Plane::flat(base),
            [(by, only)] => only.scaled(base, by),
            _ => {
                let rise = self.terms.iter().map(|(by, plane)| by * plane.rise).sum();
                self.list_terms(at, knapsack);
                Plane { base, scale: 1.0, listed_by: at, rise, is_rough: true }
            }
        }
    }

    /// Lists the summed weights of the terms as this step's.
    fn list_terms(&mut self, at: usize, knapsack: &Knapsack) {
        self.row.clear();
        self.row.resize(knapsack.candidates.len(), 0.0);
        for &(by, plane) in &self.terms {
            add_weights(&mut self.row, by * plane.scale, &self.weights[plane.listed_by]);
        }
        list_weights(&self.row, &mut self.weights[at]);
    }

    /// With α and β for the shares of their rises that the factors reach, the product is linear
    /// but for αβ. That is at most α, at most β, and at most σ((1 − t)²α + t²β) for any t, where σ
    /// is the most that α + β can be. The last knows that one slot cannot raise both factors fully.
    fn product(
        &mut self,
        a: usize,
        b: usize,
        at: usize,
        knapsack: &Knapsack,
        guesses: &[f64],
    ) -> f64 {
        let (of_a, of_b) = (self.planes[a], self.planes[b]);
        let (mut on_alpha, mut on_beta) = (0.0, 0.0);
        if !of_a.is_flat() && !of_b.is_flat() {
            let alpha = (self.guess(a, guesses) - of_a.base) / of_a.rise + 1e-3;
            let beta = (self.guess(b, guesses) - of_b.base) / of_b.rise + 1e-3;
            let t = alpha / (alpha + beta);
            (on_alpha, on_beta) = if alpha < beta { (1.0, 0.0) } else { (0.0, 1.0) };
            // σ is at least 1, so it is worked out only where it could help by a fifth.
            if t * beta < 0.8 * alpha.min(beta) {
                self.terms.extend([(1.0 / of_a.rise, of_a), (1.0 / of_b.rise, of_b)]);
                self.list_terms(at, knapsack);
                self.terms.clear();
                let sigma = knapsack.most(&self.weights[at]).min(2.0);
                if sigma * t * beta < alpha.min(beta) {
                    (on_alpha, on_beta) = (sigma * (1.0 - t) * (1.0 - t), sigma * t * t);
                }
            }
        }
        let (slope_a, slope_b) =
            (of_b.base + on_alpha * of_b.rise, of_a.base + on_beta * of_a.rise);
        self.terms.extend([(slope_a, of_a.scaled(0.0, 1.0)), (slope_b, of_b.scaled(0.0, 1.0))]);
        of_a.base * of_b.base
    }

    fn curve(&mut self, curve: Curve, x: usize, at: usize, guesses: &[f64]) -> Plane {
        let plane = self.planes[x];
        let (span, high) = (plane.span(), self.ranges[at].high);
        if plane.is_flat() {
            return Plane::flat(high);
        } else if curve.is_idle(span) {
            return plane;
        }
        let image = Range { low: curve.at(span.low), high };
        match (curve, curve.chord(span, image)) {
            (_, Some(slope)) => plane.scaled(image.low, slope),
            (Curve::AtMost(most), None) if self.guess(x, guesses) < most => plane,
            (Curve::Chance, None) => {
                // It is concave, so each candidate adds the most when it comes alone.
                let (earlier, own) = self.weights.split_at_mut(at);
                let alone = |weight: &Weight| Weight {
                    amount: curve.at(plane.scale * weight.amount),
                    ..*weight
                };
                own[0].extend(earlier[plane.listed_by].iter().map(alone));
                let (base, rise) = (image.low, image.width());
                Plane { base, scale: 1.0 - base, listed_by: at, rise, is_rough: true }
            }
            _ => Plane::flat(high),
        }
    }

    /// For any rate, the uses give at most rate × pool + Σ count × max(0, gives − rate × cost).
    fn allocated(&mut self, pool: usize, uses: &[Use<usize>], guesses: &[f64]) -> f64 {
        let planes = &self.planes;
        let guess = |step: usize| planes[step].span().nearest(guesses[step]);
        let mut rate = 0.0;
        if may_run_short(&self.loose, pool, uses) {
            unrivalled(&self.loose, uses, guess, &mut self.uses);
            rate = allocate(guess(pool), &mut self.uses);
        }
        self.terms.push((rate, planes[pool]));
        let mut constant = 0.0;
        for used in possible_uses(&self.loose, uses) {
            let (count, gives) = (planes[used.count], planes[used.gives]);
            let surplus = |gives: f64| (gives - rate * used.cost).max(0.0);
            let (least, most) = (surplus(gives.base), surplus(gives.span().high));
            constant += count.base * least;
            self.terms.push((most, count.scaled(0.0, 1.0)));
            if !gives.is_flat() {
                self.terms.push((count.base * (most - least) / gives.rise, gives.scaled(0.0, 1.0)));
            }
        }
        constant
    }
}

pub(super) fn add_weights(row: &mut [f64], by: f64, weights: &[Weight]) {
    weights.iter().for_each(|weight| row[weight.at] += by * weight.amount);
}
