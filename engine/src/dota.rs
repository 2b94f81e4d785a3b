//! The one best purchase for a Dota 2 hero at one moment of a match, proven.
//!
//! ```
//! use oddsmith_engine::{GameData, Job, Report, Scenario};
//!
//! let scenario: Scenario = r#"{
//!     "calc": "dota", "hero": "sniper", "level": 18, "goal": {"physical": 1},
//!     "inventory": ["lesser_crit"], "gold_in_hand": 3200,
//!     "search": {"pool": ["greater_crit", "platemail"]}
//! }"#
//! .parse()?;
//! let Report::Dota(report) = Job::new(&scenario, &GameData::bundled())?.finish()? else {
//!     unreachable!("a Dota scenario gives a Dota report");
//! };
//! assert_eq!(report.builds[0].items, ["greater_crit"]);
//! assert!(report.search.is_some_and(|search| search.proven));
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```

pub use oddsmith_dota::{
    AbilityEntry, Acquired, Alternative, BaseFigures, Buff, Build, Crit, Deal, Enemy, EnemyFigures,
    EnemyPreset, Event, EventKind, Fight, Figure, Goal, GoalPreset, HeroEntry, Holding, Index,
    ItemEffect, ItemEntry, ItemKind, Limits, Lineup, Match, MatchPlayer, MatchScenario, Mistake,
    ModeEntry, NextItem, Note, Offer, Outlook, Part, Participant, Plan, Played, Player, Points,
    Primary, Proof, Purchase, Report, Review, Reviewed, Rules, Scenario, Scene, Side, Situational,
    Status, Step, TalentEntry, Trade, Upgrade,
};
