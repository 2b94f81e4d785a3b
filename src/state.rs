//! What the page knows, apart from how it is shown.

pub mod answer;
pub mod draft;
pub mod notices;
pub mod others;
pub mod pool;
pub mod session;
pub mod storage;
pub mod words;

pub use oddsmith_core::path;
