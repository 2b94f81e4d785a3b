//! How far each candidate goes toward the floors that a branch's picks do not meet yet.

use super::{
    demand::is_bound_by_factors, program::Program, relaxation::Relaxation, tangent::Tangent,
};

pub(super) struct Unmet {
    /// Its position among the program's floors.
    pub floor: usize,
    /// In the figure's units, or in those of its logarithm.
    pub lacking: f64,
    /// By candidate, a share of what is lacking. In any build that meets the floor, the shares add
    /// up to 1 or more.
    pub shares: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Floors {
    pub unmet: Vec<Unmet>,
    /// A plane above one floor's figure, or above its logarithm.
    above: Tangent,
}

impl Floors {
    pub(super) fn gather(
        &mut self,
        program: &Program,
        planes: &Relaxation,
        guesses: &[f64],
        candidates: usize,
    ) {
        self.unmet.clear();
        for (at, &(figure, floor)) in program.floors.iter().enumerate() {
            if planes.loose[figure].low >= floor {
                continue;
            }
            self.above.flatten(0.0, candidates);
            let lacking = if is_bound_by_factors(program, &planes.loose, figure, floor) {
                self.above.fit(program, &[(figure, 1.0)], planes, guesses);
                libm::log(floor) - self.above.base - 1e-12
            } else {
                self.above.add(1.0, figure, planes);
                floor - self.above.base
            };
            if lacking > 0.0 {
                let shares = self.above.weights.iter().map(|weight| (weight / lacking).min(1.0));
                self.unmet.push(Unmet { floor: at, lacking, shares: shares.collect() });
            }
        }
    }
}
