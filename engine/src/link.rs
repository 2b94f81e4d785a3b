//! Scenarios as query strings: `?v=2&calc=duel&s=…`.
//!
//! ```
//! use oddsmith_engine::link;
//!
//! let scenario = serde_json::json!({"calc": "duel", "a": {"hp": 30}});
//! let query = link::encode(&scenario)?;
//! assert_eq!(link::decode(&format!("https://example.org/{query}&utm_source=chat"))?, scenario);
//! assert!(link::decode(&query[..query.len() - 1]).is_err());
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```

use oddsmith_core::link;
pub use oddsmith_core::link::MAX_SHAREABLE;
use serde_json::Value;

use crate::{GameData, Job, Refusal, Scenario, calculators::STARTERS, version};

/// The query string, from `?` on, that holds `document` just as it is, faults and all.
pub fn encode(document: &Value) -> Result<String, Refusal> {
    link::encode(document, STARTERS)
}

/// Like [`encode`], but checks the scenario first, and spells out what it leaves to the engine,
/// such as a Dota hero's skills and patch.
pub fn encode_checked(document: &Value, data: &GameData) -> Result<String, Refusal> {
    let scenario = Scenario::from_document(document)?;
    Job::new(&scenario, data)?;
    let mut document = version::upgrade(document.clone())?;
    scenario.spell_out(data, &mut document)?;
    encode(&document)
}

/// The scenario in a link or a bare query string. Parameters that are not ours are ignored.
///
/// A link that only names a calculator gives that calculator's starter.
pub fn decode(link: &str) -> Result<Value, Refusal> {
    link::decode(link, STARTERS)
}
