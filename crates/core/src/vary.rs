//! What if: one figure of a report against one or two numbers of its scenario.
//!
//! A [`Vary`] is read from any scenario's document. A [`Sweep`] solves the scenario, then solves it
//! again for each point, and then looks between two points for the value that meets the target.

mod axis;
mod curve;
mod measure;
mod plan;
mod request;
mod sweep;
mod target;

pub use axis::round_step;
pub use curve::{Curve, Point};
pub use request::Vary;
pub use sweep::{Share, Sweep};
