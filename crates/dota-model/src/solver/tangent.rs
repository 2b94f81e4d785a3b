//! A plane above the logarithm of the score, or of a figure that has a floor.
//!
//! The logarithm of a product is a sum over its factors, and the logarithm of each factor's plane
//! is concave, so its tangent is a valid bound, wherever it touches.

use super::{
    demand::{Demand, factors},
    knapsack::Optimum,
    program::{Program, Step},
    relaxation::{Relaxation, add_weights},
};
use crate::expression::{Curve, Operation};

/// A guess that is a quarter above or below a cap counts as clear of it.
const CAP_SHARPNESS: f64 = 2.0;

#[derive(Default)]
pub(super) struct Tangent {
    pub base: f64,
    /// By candidate.
    pub weights: Vec<f64>,
    /// By step, how much its logarithm counts.
    shares: Vec<f64>,
}

impl Tangent {
    pub(super) fn flatten(&mut self, base: f64, width: usize) {
        self.base = base;
        self.weights.clear();
        self.weights.resize(width, 0.0);
    }

    /// Bounds the weighted sum of the logarithms of some `figures`, each of which must be able to
    /// rise above 0. It touches at the `guesses`.
    pub(super) fn fit(
        &mut self,
        program: &Program,
        figures: &[(usize, f64)],
        planes: &Relaxation,
        guesses: &[f64],
    ) {
        self.flatten(0.0, self.weights.len());
        self.shares.clear();
        self.shares.resize(program.steps.len(), 0.0);
        figures.iter().for_each(|&(figure, weight)| self.shares[figure] += weight);
        for (at, step) in program.steps.iter().enumerate().rev() {
            let (share, range) = (self.shares[at], planes.ranges[at]);
            if share == 0.0 {
                continue;
            }
            if range.is_point() {
                self.base += share * libm::log(range.high);
            } else if let Some(factors) = factors(step, &planes.loose) {
                self.split(step, factors, share, planes, guesses);
            } else if let Step::Operation(Operation::Curve(Curve::Exp, exponent)) = *step {
                self.add(share, exponent, planes);
            } else {
                let touch = range.nearest(guesses[at]).max(0.1 * range.high);
                self.base += share * (libm::log(touch) - 1.0);
                self.add(share / touch, at, planes);
            }
        }
    }

    fn split(
        &mut self,
        step: &Step,
        factors: [Option<usize>; 2],
        share: f64,
        planes: &Relaxation,
        guesses: &[f64],
    ) {
        match (step, factors) {
            (&Step::Operation(Operation::Harmonic(a, b)), _) => {
                // A sum is at least the weighted geometric mean of its terms over their weights.
                let [of_a, of_b] = [a, b].map(|step| planes.ranges[step].nearest(guesses[step]));
                let weight = (of_b / (of_a + of_b)).clamp(1e-9, 1.0 - 1e-9);
                for (factor, weight) in [(a, weight), (b, 1.0 - weight)] {
                    self.base += share * weight * libm::log(weight);
                    self.shares[factor] += share * weight;
                }
            }
            (&Step::Operation(Operation::Curve(Curve::AtMost(cap), x)), _)
                if planes.ranges[x].high > cap =>
            {
                // The less of two is at most any weighted geometric mean of them. The weight moves
                // to the cap as the guess passes it.
                let over = planes.ranges[x].nearest(guesses[x]) / cap - 1.0;
                let weight = (0.5 + CAP_SHARPNESS * over).clamp(0.0, 1.0);
                self.base += share * weight * libm::log(cap);
                self.shares[x] += share * (1.0 - weight);
            }
            (Step::Sum(_, parts), [Some(only), _]) => {
                let scale = parts.iter().find(|part| part.1 == only).map_or(1.0, |part| part.0);
                self.base += share * libm::log(scale);
                self.shares[only] += share;
            }
            _ => factors.into_iter().flatten().for_each(|factor| self.shares[factor] += share),
        }
    }

    pub(super) fn add(&mut self, scale: f64, step: usize, planes: &Relaxation) {
        let plane = planes.planes[step];
        self.base += scale * plane.base;
        if !plane.is_flat() {
            add_weights(&mut self.weights, scale * plane.scale, &planes.weights[plane.listed_by]);
        }
    }
}

/// Moves the guesses part of the way to the build that the last bound reached for.
pub(super) fn follow(
    program: &Program,
    planes: &Relaxation,
    optimum: &Optimum,
    guesses: &mut [f64],
) {
    const PULL: f64 = 0.4;
    for (at, step) in program.steps.iter().enumerate() {
        let (demand, range) = (planes.demands[at], planes.ranges[at]);
        if range.is_point() {
            guesses[at] = range.low;
        } else if demand.has(Demand::GUESS) {
            let plane = planes.planes[at];
            let rise =
                if plane.is_flat() { 0.0 } else { optimum.sum(&planes.weights[plane.listed_by]) };
            let reached = range.nearest(plane.base + plane.scale * rise);
            guesses[at] += PULL * (reached - guesses[at]);
        } else if demand.has(Demand::LOG) {
            guesses[at] = step.value(&[], guesses, &mut Vec::new());
        }
    }
}
