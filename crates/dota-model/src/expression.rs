//! Arithmetic on figures that depend on choices which are not made yet.
//!
//! This is all that the game's rules and the solver share. The rules write their formulas in
//! [`Term`]s. With a given inventory those are plain numbers. With items still to choose they record
//! an expression [`Graph`], which the solver evaluates and bounds.

mod allocation;
mod curve;
mod graph;
mod range;

pub use allocation::{Use, allocate, is_superseded, total_given};
pub use curve::{Bend, Curve};
pub use graph::{Entry, Form, Graph, Group, Node, Operation, Term, harmonic};
pub use range::Range;
