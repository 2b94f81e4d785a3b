//! A solver that advances in short steps.

use crate::{Refusal, Tally, sampling::Sampler};

/// One calculator's solver, whose report is an `R`.
pub trait Work<R> {
    /// Does the next piece of work: a few milliseconds' worth, unless the solver states a longer
    /// piece that it cannot cut. It is not called again after [`Step::Done`].
    fn step(&mut self) -> Result<Step, Refusal>;

    /// Takes hints from the answer to a like question, before the first step.
    fn recall(&mut self, _earlier: &R) {}

    /// The scenario's simulation, from the step at which it may begin. The job plays it.
    fn sampler(&self) -> Option<&dyn Sampler> {
        None
    }

    /// The answer as far as it is known, given the batches played so far.
    /// It must be `Some` once the work is done.
    fn report(&self, tally: &Tally) -> Option<R>;
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    /// There is more to do; about this fraction is done.
    Working(f64),
    Done,
}
