//! How much of a blow gets through layers of clothing, limb by limb, and which outfit stops most.
//!
//! ```
//! use oddsmith_engine::{GameData, Job, Report, Scenario};
//!
//! let scenario: Scenario = r#"{
//!     "calc": "armor",
//!     "pieces": [{"name": "mail", "resistance": {"cut": 3}, "coverage": {"left_arm": 0.5}}],
//!     "weapon": {"cut": 30}
//! }"#
//! .parse()?;
//! let Report::Armor(report) = Job::new(&scenario, &GameData::bundled())?.finish()? else {
//!     unreachable!("armour gives armour's report");
//! };
//! // Half of the arm is under mail, so its protection is 1 + (3 − 1) · 0.5.
//! assert_eq!(report.limbs["left_arm"].total, Some(15.0));
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```

pub use oddsmith_armor::{
    Blow, Body, ByName, DamageType, Formula, Given, Layer, Limb, LimbFigures, Matchup, Numbers,
    Outclassed, Outfit, Piece, Proof, Report, Scenario, Search, TradeOff, Weapon,
    table::{Imported, Table},
};
