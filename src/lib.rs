//! What the page, the workers and the charts module have in common, and the page's logic that needs
//! no browser, which is tested natively.

pub mod chart;
pub mod file_task;
pub mod history;
pub mod host;
pub mod library;
pub mod pool;
pub mod protocol;
pub mod rows;
pub mod worker;
