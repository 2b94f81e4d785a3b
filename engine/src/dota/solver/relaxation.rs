//! Evaluates a program for all the builds of a branch at once.
//!
//! Each figure gets a range that holds its value in every one of those builds, and if it is wanted
//! a plane: a base and a weight for each candidate, whose sum is never below that value.

use super::{
    curve::Curve,
    demand::{self, Demand, may_run_short, possible_uses},
    graph::{Operation, Range, harmonic},
    program::{Program, Step},
    ration::{Use, ration, total_given},
    room::Room,
};

/// A range narrower than this share of its figure is not worth a slope.
const NARROW: f64 = 1e-13;

/// Indexed by step. The buffers are reused from branch to branch.
#[derive(Default)]
pub(super) struct Relaxation {
    /// From the inputs' ranges alone.
    pub loose: Vec<Range>,
    /// Narrowed by the planes.
    pub ranges: Vec<Range>,
    pub demands: Vec<Demand>,
    pub bases: Vec<f64>,
    weights: Vec<f64>,
    width: usize,
    /// The plane that is being built.
    row: Vec<f64>,
    uses: Vec<Use<f64>>,
}

impl Relaxation {
    pub(super) fn weights(&self, step: usize) -> &[f64] {
        &self.weights[step * self.width..][..self.width]
    }

    /// Finds the inputs' planes, and every figure's loose range.
    pub(super) fn survey(&mut self, program: &Program, totals: &[f64], room: &Room) {
        self.width = room.candidates.len();
        self.weights.resize(program.steps.len() * self.width, 0.0);
        self.bases.resize(program.steps.len(), 0.0);
        self.ranges.clear();
        for (at, step) in program.steps.iter().enumerate() {
            let range = match *step {
                Step::Input(input) => self.input(at, program, input, totals[input], room),
                _ => self.range(step, at),
            };
            self.ranges.push(range);
        }
        self.loose.clone_from(&self.ranges);
    }

    fn input(
        &mut self,
        at: usize,
        program: &Program,
        input: usize,
        total: f64,
        room: &Room,
    ) -> Range {
        let input = &program.inputs[input];
        let row = &mut self.weights[at * self.width..][..self.width];
        let (mut least, mut most) = (0.0, 0.0);
        for (weight, candidate) in row.iter_mut().zip(room.candidates) {
            let gain = input.gains[candidate.choice];
            *weight = if input.best_only { (gain - total).max(0.0) } else { gain };
            most = if *weight > most { *weight } else { most };
        }
        if most > 0.0 && !input.best_only {
            most = room.most(row);
        }
        if input.can_fall && row.iter().any(|&weight| weight < 0.0) {
            self.row.clear();
            self.row.extend(row.iter().map(|weight| -weight));
            least = -room.most(&self.row);
        }
        self.bases[at] = total;
        Range { low: total + least, high: total + most }
    }

    fn range(&mut self, step: &Step, at: usize) -> Range {
        let ranges = &self.ranges;
        match *step {
            Step::Input(_) => ranges[at],
            Step::Sum(constant, ref parts) => {
                let add = |sum: Range, &(scale, part): &(f64, usize)| sum.plus(scale, ranges[part]);
                parts.iter().fold(Range::point(constant), add)
            }
            Step::Operation(Operation::Product(a, b)) => ranges[a].times(ranges[b]),
            Step::Operation(Operation::Curve(curve, x)) => curve.over(ranges[x]),
            Step::Operation(Operation::Harmonic(a, b)) => Range {
                low: harmonic(ranges[a].low, ranges[b].low),
                high: harmonic(ranges[a].high, ranges[b].high),
            },
            Step::Operation(Operation::Rationed(pool, ref uses)) => self.rationed_range(pool, uses),
        }
    }

    /// At most, the uses that give have the whole pool. At least, they have what every other use
    /// leaves, and spend it in the worst order.
    fn rationed_range(&mut self, pool: usize, uses: &[Use<usize>]) -> Range {
        self.fill_uses(uses, |range, _| range.high);
        let high = total_given(self.ranges[pool].high, &mut self.uses);
        let ranges = &self.ranges;
        let mut left = ranges[pool].low;
        self.uses.clear();
        for (at, used) in uses.iter().enumerate().filter(|(_, used)| ranges[used.count].high > 0.0)
        {
            let replaceable = super::ration::is_superseded(uses, at, |&n| ranges[n].high > 0.0);
            let count = if replaceable { 0.0 } else { ranges[used.count].low };
            let gives = ranges[used.gives].low;
            left -= (ranges[used.count].high - count) * used.cost;
            self.uses.push(Use { count, worth: -gives, gives, cost: used.cost, family: None });
        }
        Range { low: total_given(left.max(0.0), &mut self.uses).min(high), high }
    }

    /// Fills the buffer with the possible uses that give something, each worth what it gives.
    fn fill_uses(&mut self, uses: &[Use<usize>], pick: impl Fn(Range, usize) -> f64) {
        let ranges = &self.ranges;
        let giving = possible_uses(ranges, uses).filter(|used| ranges[used.gives].high > 0.0);
        self.uses.clear();
        self.uses.extend(giving.map(|used| {
            let used = used.map(|step| pick(ranges[step], step));
            Use { worth: used.gives, family: None, ..used }
        }));
    }

    /// Finds the planes that are wanted. Where there is a choice of planes, it takes the lowest at
    /// the `guesses`: the figures of a build that is likely to be the branch's best.
    pub(super) fn fit_planes(&mut self, program: &Program, room: &Room, guesses: &mut [f64]) {
        demand::trace(program, &self.loose, &mut self.demands);
        for (at, step) in program.steps.iter().enumerate() {
            let demand = self.demands[at];
            if demand == Demand::default() {
                continue;
            }
            self.ranges[at] = self.range(step, at);
            if demand.has(Demand::PLANE) && !matches!(step, Step::Input(_)) {
                self.row.clear();
                self.row.resize(self.width, 0.0);
                self.bases[at] = self.plane(step, self.ranges[at], room, guesses);
                self.weights[at * self.width..][..self.width].copy_from_slice(&self.row);
                if demand.has(Demand::PEAK) {
                    let peak = self.bases[at] + room.most(&self.row);
                    self.ranges[at].high = self.ranges[at].nearest(peak);
                }
            }
            let range = self.ranges[at];
            let unguessed = guesses[at].is_nan();
            guesses[at] = range.nearest(if unguessed {
                range.low + 0.4 * range.width()
            } else {
                guesses[at]
            });
        }
    }

    /// Adds `scale` times a step's plane to the row, and gives that much of its base.
    fn add(&mut self, scale: f64, step: usize) -> f64 {
        if scale == 0.0 || self.is_fixed(step) {
            return scale * self.ranges[step].high;
        }
        let weights = &self.weights[step * self.width..][..self.width];
        self.row.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += scale * weight);
        scale * self.bases[step]
    }

    pub(super) fn is_fixed(&self, step: usize) -> bool {
        let range = self.ranges[step];
        range.width() <= NARROW * range.high.abs()
    }

    fn guess(&self, step: usize, guesses: &[f64]) -> f64 {
        self.ranges[step].nearest(guesses[step])
    }

    /// Builds the step's plane in the row, and gives its base.
    fn plane(&mut self, step: &Step, range: Range, room: &Room, guesses: &[f64]) -> f64 {
        match *step {
            Step::Input(_) => unreachable!("an input has its plane from the survey"),
            Step::Sum(constant, ref parts) => {
                parts.iter().fold(constant, |base, &(scale, part)| {
                    base + if scale > 0.0 {
                        self.add(scale, part)
                    } else {
                        scale * self.ranges[part].low
                    }
                })
            }
            Step::Operation(Operation::Product(a, b)) => self.product(a, b, room, guesses),
            Step::Operation(Operation::Curve(curve, x)) => self.curve(curve, x, range, guesses),
            Step::Operation(Operation::Harmonic(a, b)) => {
                // It is concave, so this is a tangent.
                let share = 1.0 / (1.0 + self.guess(a, guesses) / self.guess(b, guesses));
                self.add(share * share, a) + self.add((1.0 - share) * (1.0 - share), b)
            }
            Step::Operation(Operation::Rationed(pool, ref uses)) => {
                self.rationed(pool, uses, guesses)
            }
        }
    }

    /// With each factor's rise above its low as a share α or β of its range, the product is linear
    /// but for αβ. That is at most α, at most β, and at most σ((1 − t)²α + t²β) for any t, where σ
    /// is the most that α + β can be. The last knows that one slot cannot raise both factors fully.
    fn product(&mut self, a: usize, b: usize, room: &Room, guesses: &[f64]) -> f64 {
        let (of_a, of_b) = (self.ranges[a], self.ranges[b]);
        if self.is_fixed(a) {
            return self.add(of_a.high, b);
        } else if self.is_fixed(b) {
            return self.add(of_b.high, a);
        }
        let (per_a, per_b) = (1.0 / of_a.width(), 1.0 / of_b.width());
        let shares = self.add(per_a, a) - per_a * of_a.low + self.add(per_b, b) - per_b * of_b.low;
        let sigma = (shares + room.most(&self.row)).clamp(0.0, 2.0);
        self.row.fill(0.0);

        let alpha = (self.guess(a, guesses) - of_a.low) * per_a + 1e-3;
        let beta = (self.guess(b, guesses) - of_b.low) * per_b + 1e-3;
        let t = alpha / (alpha + beta);
        let (on_alpha, on_beta) = if sigma * t * beta < alpha.min(beta) {
            (sigma * (1.0 - t) * (1.0 - t), sigma * t * t)
        } else if alpha < beta {
            (1.0, 0.0)
        } else {
            (0.0, 1.0)
        };
        let slope_a = of_b.low + on_alpha * of_b.width();
        let slope_b = of_a.low + on_beta * of_a.width();
        let rises =
            self.add(slope_a, a) - slope_a * of_a.low + self.add(slope_b, b) - slope_b * of_b.low;
        of_a.low * of_b.low + rises
    }

    fn curve(&mut self, curve: Curve, x: usize, image: Range, guesses: &[f64]) -> f64 {
        let range = self.ranges[x];
        if self.is_fixed(x) {
            return image.high;
        } else if curve.is_idle(range) {
            return self.add(1.0, x);
        }
        match (curve, curve.chord(range, image)) {
            (_, Some(slope)) => image.low + self.add(slope, x) - slope * range.low,
            (Curve::AtMost(most), None) if self.guess(x, guesses) < most => self.add(1.0, x),
            (Curve::Chance, None) => {
                // It is concave, so each candidate adds the most when it comes alone.
                let base = curve.at(self.add(1.0, x));
                for weight in self.row.iter_mut().filter(|weight| **weight != 0.0) {
                    *weight = (1.0 - base) * curve.at(weight.max(0.0));
                }
                base
            }
            _ => image.high,
        }
    }

    /// For any rate, the uses give at most rate × pool + Σ count × max(0, gives − rate × cost).
    fn rationed(&mut self, pool: usize, uses: &[Use<usize>], guesses: &[f64]) -> f64 {
        let mut rate = 0.0;
        if may_run_short(&self.ranges, pool, uses) {
            self.fill_uses(uses, |range, step| range.nearest(guesses[step]));
            rate = ration(self.guess(pool, guesses), &mut self.uses);
        }
        let mut base = self.add(rate, pool);
        let loose = std::mem::take(&mut self.loose);
        for used in possible_uses(&loose, uses) {
            let (count, gives) = (self.ranges[used.count], self.ranges[used.gives]);
            let [least, most] =
                [gives.low, gives.high].map(|gives| (gives - rate * used.cost).max(0.0));
            if most > 0.0 {
                base += self.add(most, used.count);
                if !self.is_fixed(used.gives) {
                    let slope = count.low * (most - least) / gives.width();
                    base += self.add(slope, used.gives) - slope * gives.high;
                }
            }
        }
        self.loose = loose;
        base
    }
}
