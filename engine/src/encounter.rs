//! Whether a 5E party survives a group of foes, or a day of them.
//!
//! ```
//! use oddsmith_engine::{GameData, Job, Report, Scenario};
//!
//! let scenario: Scenario = r#"{
//!     "calc": "encounter",
//!     "a": [{"class": "fighter", "level": 3}, {"class": "cleric", "level": 3}],
//!     "b": [{"monster": "goblin", "count": 3}]
//! }"#
//! .parse()?;
//! let Report::Encounter(report) = Job::new(&scenario, &GameData::bundled())?.finish()? else {
//!     unreachable!("an encounter gives an encounter's report");
//! };
//! assert!(report.simulated.win_a > 0.95);
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```
//!
//! A member of either side is a [`duel::Fighter`](crate::duel::Fighter).

pub use oddsmith_dnd5e::{
    encounter::{
        Budgets, Ceiling, Difficulty, Difficulty2014, Event, First, Intervals, Later, Member,
        Outcome, Rating, Rating2014, Replay, Replays, Report, Risk, Scenario, Search, Shape, Side,
        Sides, Stage, Suggest, Suggestion, SurpriseRule, Tactics, Targeting, Targets, Variant,
        Watch,
    },
    fighter::{
        Challenge, Condition, CreatureType, Edition, Heal, InnateSpell, Play, Rage, Rank, Scores,
        Size, Spellcasting, Takes, Until,
    },
};
