//! Finds the best purchases for a formula, and proves that they are the best.
//!
//! Nothing here knows an item or a hero. The model writes its formulas in [`Term`]s, which record
//! how each figure depends on the choices. A [`Program`] evaluates that record for one build, and
//! the relaxation evaluates it for a whole branch of builds at once, as a linear upper bound. So
//! the bound holds for whatever the model says, with no second copy of the rules to keep in step.

mod branch;
mod climb;
mod count;
mod curve;
mod demand;
mod floors;
mod graph;
mod market;
mod program;
mod pruner;
mod ranking;
mod ration;
mod relaxation;
mod room;
mod survey;
mod tangent;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use curve::{Bend, Curve};
pub(crate) use graph::{Entry, Graph, Group, Term};
pub(crate) use market::{Choice, Market, Rack, Till};
pub(crate) use program::{Program, geometric_mean};
pub(crate) use ranking::Ranked;
pub(crate) use ration::{Use, ration};
pub(crate) use tree::Search;

/// Scores that differ by less than this share of themselves are equal.
pub(crate) const SAME_SCORE: f64 = 1e-12;
