//! What the page, the worker and the charts module have in common.

pub mod chart;
pub mod host;
pub mod protocol;
