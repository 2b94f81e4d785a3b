//! Who wins a 5E fight, how likely, and in how many rounds.
//!
//! ```
//! use oddsmith_engine::duel;
//!
//! // One hit drops either, and each hits half of the time: the first to strike wins two in three.
//! let fighter = serde_json::json!({"hp": 1, "ac": 11, "attacks": [{"damage": "1"}]});
//! let scenario = serde_json::json!({"calc": "duel", "a": fighter, "b": fighter, "first": "a"});
//! let report = duel::at_once(&scenario)?.expect("a small fight");
//! assert!((report.exact.win_a - 2.0 / 3.0).abs() < 1e-12);
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```

pub use oddsmith_dnd5e::duel::{
    Ability, Action, ActionFigures, Attack, AttackFigures, Class, Critical, Event, Fighter,
    Figures, First, GreatWeapon, Help, Insights, Mastery, Metal, Method, Nonmagical, OnSave,
    Outcome, Pair, Play, Regeneration, Report, Rider, Roll, Saves, Scenario, at_once,
};
