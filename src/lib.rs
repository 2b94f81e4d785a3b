//! What the page, the workers and the charts module have in common.

pub mod chart;
pub mod errand;
pub mod host;
pub mod protocol;
pub mod worker;
