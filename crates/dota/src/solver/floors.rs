//! How far each candidate goes toward the floors that a branch's picks do not meet yet.

use super::{
    demand::is_bound_by_factors, program::Program, relaxation::Relaxation, tangent::Tangent,
};

/// The buffers are reused from branch to branch.
#[derive(Default)]
pub(super) struct Floors {
    /// For each floor, by candidate, a share of what is lacking. In any build that meets the
    /// floor, the shares add up to 1 or more.
    pub shares: Vec<f64>,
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
        self.shares.clear();
        let in_doubt = program.floors.iter().filter(|floor| planes.loose[floor.0].low < floor.1);
        for &(figure, floor) in in_doubt {
            self.above.flatten(0.0, candidates);
            let lacking = if is_bound_by_factors(program, &planes.loose, figure, floor) {
                self.above.fit(program, &[(figure, 1.0)], planes, guesses);
                libm::log(floor) - self.above.base - 1e-12
            } else {
                self.above.add(1.0, figure, planes);
                floor - self.above.base
            };
            if lacking > 0.0 {
                self.shares
                    .extend(self.above.weights.iter().map(|weight| (weight / lacking).min(1.0)));
            }
        }
    }
}
