//! Works back from the goal and the floors to what is wanted of each figure in a branch.

use super::program::{Program, Step};
use crate::expression::{Curve, Operation, Range, Use, is_superseded};

/// A set of wants.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Demand(u8);

impl Demand {
    /// A build might be better if the figure were higher.
    pub(super) const HIGHER: Self = Self(1);
    /// A build might be better if the figure were lower.
    pub(super) const LOWER: Self = Self(2);
    /// The bound needs a plane above the figure.
    pub(super) const PLANE: Self = Self(4);
    /// The bound needs a plane above the figure's logarithm.
    pub(super) const LOG: Self = Self(8);
    /// The bound needs the figure's highest value, as tightly as its plane gives it.
    pub(super) const PEAK: Self = Self(16);
    /// Some plane is chosen by a guess at the figure.
    pub(super) const GUESS: Self = Self(32);

    pub(super) fn has(self, want: Self) -> bool {
        self.0 & want.0 != 0
    }

    fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn only(self, wants: Self) -> Self {
        Self(self.0 & wants.0)
    }

    fn directions(self) -> Self {
        self.only(Self::HIGHER.and(Self::LOWER))
    }

    fn reversed(self) -> Self {
        Self((self.0 & 1) << 1 | (self.0 & 2) >> 1)
    }
}

/// The operands whose logarithms add up to a bound on this step's, give or take a constant. A
/// factor is bounded far more tightly by itself than inside a product.
pub(super) fn factors(step: &Step, ranges: &[Range]) -> Option<[Option<usize>; 2]> {
    match *step {
        Step::Operation(Operation::Product(a, b) | Operation::Harmonic(a, b)) => {
            Some([Some(a), Some(b)])
        }
        Step::Operation(Operation::Curve(Curve::AtMost(_), x)) => Some([Some(x), None]),
        Step::Operation(Operation::Curve(curve, x)) if curve.is_idle(ranges[x]) => {
            Some([Some(x), None])
        }
        Step::Sum(0.0, ref parts) => {
            let mut present = parts.iter().filter(|part| ranges[part.1] != Range::point(0.0));
            match (present.next(), present.next()) {
                (Some(&(scale, only)), None) if scale > 0.0 => Some([Some(only), None]),
                _ => None,
            }
        }
        _ => None,
    }
}

/// Whether a floor is one on a product, and so is better taken as a floor on its logarithm.
pub(super) fn is_bound_by_factors(
    program: &Program,
    ranges: &[Range],
    figure: usize,
    floor: f64,
) -> bool {
    floor > 0.0 && factors(&program.steps[figure], ranges).is_some()
}

/// Fills `demands`, by step. A figure that cannot change in the branch is not wanted at all.
pub(super) fn trace(program: &Program, ranges: &[Range], demands: &mut Vec<Demand>) {
    demands.clear();
    demands.resize(program.steps.len(), Demand::default());
    let mut wants = Wants { ranges, demands };
    if program.goal.iter().all(|&(measure, _)| ranges[measure].high > 0.0) {
        for &(measure, _) in &program.goal {
            wants.add(measure, Demand::HIGHER.and(Demand::LOG));
        }
    }
    for &(figure, floor) in program.floors.iter().filter(|floor| ranges[floor.0].low < floor.1) {
        debug_assert!(ranges[figure].high >= floor, "a branch below its floor is cut earlier");
        let bound = if is_bound_by_factors(program, ranges, figure, floor) {
            Demand::LOG
        } else {
            Demand::PLANE
        };
        wants.add(figure, Demand::HIGHER.and(bound));
    }
    for (at, step) in program.steps.iter().enumerate().rev() {
        if wants.demands[at].has(Demand::LOG) {
            wants.of_logarithm(at, step);
        }
        if wants.demands[at] != Demand::default() {
            wants.of_operands(step, wants.demands[at]);
        }
    }
}

struct Wants<'a> {
    ranges: &'a [Range],
    demands: &'a mut [Demand],
}

impl Wants<'_> {
    fn add(&mut self, step: usize, demand: Demand) {
        if !self.ranges[step].is_point() {
            self.demands[step] = self.demands[step].and(demand);
        }
    }

    fn of_logarithm(&mut self, at: usize, step: &Step) {
        match (factors(step, self.ranges), step) {
            (Some(factors), _) => {
                factors.into_iter().flatten().for_each(|f| self.add(f, Demand::LOG));
            }
            (None, &Step::Operation(Operation::Curve(Curve::Exp, x))) => {
                self.add(x, Demand::PLANE.and(Demand::GUESS));
            }
            (None, _) => self.add(at, Demand::PLANE.and(Demand::GUESS)),
        }
    }

    fn of_operands(&mut self, step: &Step, demand: Demand) {
        let passed = demand.directions().and(demand.only(Demand::PLANE));
        let with_peak = if demand.has(Demand::PLANE) {
            passed.and(Demand::PEAK).and(Demand::GUESS)
        } else {
            passed
        };
        match *step {
            Step::Input { .. } => {}
            Step::Sum(_, ref parts) => {
                for &(scale, part) in parts {
                    self.add(part, if scale > 0.0 { passed } else { demand.reversed() });
                }
            }
            Step::Operation(Operation::Product(a, b)) => {
                let scaled = self.ranges[a].is_point() || self.ranges[b].is_point();
                [a, b]
                    .into_iter()
                    .for_each(|x| self.add(x, if scaled { passed } else { with_peak }));
            }
            Step::Operation(Operation::Curve(curve, x)) => {
                self.add(x, if curve.is_idle(self.ranges[x]) { passed } else { with_peak });
            }
            Step::Operation(Operation::Harmonic(a, b)) => {
                [a, b].into_iter().for_each(|x| self.add(x, with_peak));
            }
            Step::Operation(Operation::Allocated(pool, ref uses)) => {
                self.of_uses(pool, uses, passed);
            }
        }
    }

    fn of_uses(&mut self, pool: usize, uses: &[Use<usize>], passed: Demand) {
        let ranges = self.ranges;
        let is_short = may_run_short(ranges, pool, uses);
        let is_guessed = is_short && passed.has(Demand::PLANE);
        let guessed = if is_guessed { passed.and(Demand::GUESS) } else { passed };
        let either_way = passed.directions().and(passed.reversed());
        if is_short {
            self.add(pool, guessed);
        }
        for used in possible_uses(ranges, uses) {
            let gives = ranges[used.gives].high > 0.0;
            if gives {
                self.add(used.count, guessed);
                self.add(used.gives, guessed);
            }
            if is_short {
                // A use that gives nothing here only takes from the pool.
                let as_rival = if gives { either_way } else { passed.reversed() };
                self.add(used.worth, as_rival);
                self.add(used.count, as_rival);
            }
        }
    }
}

/// The uses that some build in the branch may pay for.
pub(super) fn possible_uses<'a>(
    ranges: &'a [Range],
    uses: &'a [Use<usize>],
) -> impl Iterator<Item = &'a Use<usize>> + Clone {
    let is_possible = |&(at, used): &(usize, &Use<usize>)| {
        ranges[used.count].high > 0.0 && !is_superseded(uses, at, |&count| ranges[count].low > 0.0)
    };
    uses.iter().enumerate().filter(is_possible).map(|(_, used)| used)
}

pub(super) fn may_run_short(ranges: &[Range], pool: usize, uses: &[Use<usize>]) -> bool {
    let need = possible_uses(ranges, uses).map(|used| ranges[used.count].high * used.cost);
    need.sum::<f64>() > ranges[pool].low
}
