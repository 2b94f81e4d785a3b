//! The exact answer, by convolution.
//!
//! How soon A would drop B does not depend on how soon B would drop A: every use, recharge and
//! regeneration belongs to one of those two attempts. So each attempt is followed on its own, as a
//! Markov chain over the attacker's state and the damage done, and a side wins at a moment with
//! the chance that its attempt succeeds just then, times the chance that the other's has not yet.
//!
//! Rounds are played until less than 10⁻¹⁵ of all fights is undecided, which bounds the error of
//! every chance. [`steady`] is a short cut for turns that are all alike, and [`deadlock`] sums a
//! tail that is too long to play as a geometric series.

mod chain;
mod deadlock;
mod solver;
mod steady;

pub(super) use chain::first_turn;
pub(super) use solver::{Solver, Unsolved};
