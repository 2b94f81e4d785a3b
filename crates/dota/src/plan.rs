//! A plan for the whole match. What real players buy is its skeleton, and the enemies decide where
//! it departs from that: by what players buy against them, and by what the played fight shows.

mod first;
mod lift;
mod planner;
mod reasons;
mod review;
mod summary;
mod work;

pub use work::Candidate;
pub(crate) use work::Planning;
