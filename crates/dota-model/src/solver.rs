//! Branch and bound over purchases, with a linear relaxation and a Lagrangian knapsack bound.
//!
//! Nothing here knows an item or a hero. The model's formulas come as an expression graph over the
//! choices, and a [`Program`] evaluates that graph for one build.
//! Hill climbing finds the first incumbents. The search then splits on one choice at a time, and
//! drops a branch once its bound is below the last listed build.
//!
//! # Why the bound is sound
//!
//! 1. Interval arithmetic gives each figure a range that holds it in every build of the branch.
//! 2. Over those ranges each operation has a linear overestimator: McCormick's for a product, a
//!    chord for a convex curve, a tangent for a concave one, and the dual of the fractional
//!    knapsack for mana. The operations never fall as an operand rises, and what is subtracted is
//!    taken at the low end of its range, so the overestimators compose into a plane above a figure.
//! 3. The logarithm of the score is a weighted sum of the logarithms of its factors. The logarithm
//!    of a plane is concave, so any tangent lies above it.
//! 4. The most that the tangent reaches in the free slots is bounded by relaxing the gold and the
//!    floors with Lagrange multipliers. By weak duality any multipliers give an upper bound.
//!
//! This asks two things of the model, which the solver cannot check: no factor of a product is
//! negative, and a `Curve` has the shape that its `Bend` states. So the tests compare the bound
//! with the best completion of random branches of real programs.

mod branch;
mod climb;
mod count;
mod demand;
mod floors;
mod interval;
mod knapsack;
mod problem;
mod program;
mod pruner;
mod ranking;
mod relaxation;
mod tangent;
mod tree;

pub use branch::Branch;
pub use problem::{Choice, ExactPrice, Problem, SlotKind};
pub use program::{Program, Scratch, geometric_mean};
pub use pruner::Pruner;
pub use ranking::{Cutoff, SAME_SCORE, to_12_digits};
pub use tree::Search;
