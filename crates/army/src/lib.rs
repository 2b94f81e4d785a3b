//! Whether a My Lands army takes a city, at what loss, and how few troops would do.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

mod battlefield;
mod bonuses;
mod check;
mod fight;
mod figures;
mod force;
mod outcome;
mod paste;
mod report;
mod robbery;
mod rolls;
mod roster;
mod scenario;
mod search;
mod simulation;
mod stacks;
mod summary;
mod work;

use oddsmith_core::{
    Calculator, Embedded, GameData, Interval, Phrase, Refusal, Text,
    job::Work,
    numbers::{self, Kind},
    path, reader,
};
use serde_json::Value;

pub use figures::{CUSTOM, Figures};
pub use paste::Pasted;
pub use report::{
    ArmyOutcome, Band, Battle, Chance, Cheapest, Losses, Raid, Report, Round, Simulated,
    StackOutcome, Strike, Winner,
};
pub use roster::in_each_language;
pub use scenario::{
    Army, Measure, Resources, Rolls, SIDES, Scenario, Search, Server, Stack, Stores, Weights,
};
pub use stacks::{DEFAULT_LEVEL, NO_VICTIM};
pub use strum::VariantArray;
pub use summary::{raid_sentence, search_summary, stack_label};

/// The game data, for a program that embeds it.
pub const DATA: &[Embedded] = &[figures::EMBEDDED, READER];

/// The reader of pasted armies alone.
pub const READER: Embedded = Embedded::Reader(paste::READER, paste::reading);

/// The path of the chance to win in a report.
pub const CHANCE: &str = "simulated.win.chance";

impl Calculator for Scenario {
    type Report = Report;

    // Inlined, so that a worker compiles the reader with its own code, for size.
    #[inline]
    fn read(document: &Value) -> Result<Self, Refusal> {
        // A city counts whole resources, so `140,000` has one reading.
        let whole = |text: &str| numbers::parse(text, Kind::Whole).ok();
        reader::scenario_with(document, &["resources.*", "cache"], whole)
    }

    /// A search was at mean rolls unless others were named.
    fn upgrade_v1(document: &mut Value) {
        let search = &document["search"];
        if search.is_object() && search["rolls"].is_null() && document["rolls"].is_null() {
            document["search"]["rolls"] = <&str>::from(Rolls::Mean).into();
        }
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn headline(&self) -> &'static str {
        if self.rolls() == Rolls::Random { CHANCE } else { "battle.attackers.0.losses_price" }
    }

    fn interval(report: &Report, watch: &str) -> Option<Interval> {
        report
            .simulated
            .as_ref()
            .filter(|_| watch == CHANCE)
            .map(|simulated| simulated.win.interval)
    }

    fn trim(document: &mut Value, watch: &str) {
        if !watch.starts_with("cheapest") {
            path::set(document, "search", Value::Null);
        }
    }

    // The same holds for the reader of the figures.
    #[inline]
    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        let figures = data.get::<Figures>(figures::FILE)?;
        Ok(Box::new(work::ArmyWork::new(self, &figures, data)?))
    }

    fn texts(&self) -> Vec<Text> {
        self.attackers.iter().chain(&self.defenders).filter_map(paste::text_of).collect()
    }

    fn data_files(&self) -> &'static [&'static str] {
        &[figures::FILE]
    }
}
