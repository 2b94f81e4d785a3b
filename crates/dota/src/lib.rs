//! The one best purchase for a Dota 2 hero at one moment of a match, proven.
//!
//! This crate's interface may change in any release: programs use `oddsmith-engine`.

#![warn(missing_docs, unreachable_pub)]

mod answer;
mod buyer;
mod check;
mod draft;
mod encoding;
mod evaluator;
mod fight_search;
mod index;
pub mod limits;
mod optimizer;
mod order;
mod outlook;
mod plan;
pub mod popularity;
mod purchase;
mod question;
mod recipes;
mod record;
mod report;
mod scenario;
mod scoring;
mod slots;
mod summary;
mod trade;
mod training;
mod trim;
mod upgrade;
mod work;

use oddsmith_core::{
    Calculator, Embedded, GameData, Phrase, Refusal,
    field::Field,
    job::Work,
    numbers::{self, Kind},
    reader,
};
pub use oddsmith_dota_model::data;
use oddsmith_dota_model::{expression, fight, model, solver};
use serde_json::Value;

use crate::question::Task;

pub use evaluator::{Evaluator, Planned};
pub use index::{AbilityEntry, GoalPreset, HeroEntry, Index, ItemEntry, ModeEntry, TalentEntry};
pub use oddsmith_dota_model::{
    Buff, Crit, EnemyFigures, EnemyPreset, Event, EventKind, Fight, Figure, ItemEffect, ItemKind,
    Note, Offer, Part, Played, Points, Primary, Rules, Scene, Side, Status, Upgrade, fight::Threat,
};
pub use plan::Candidate;
pub use record::{Match, MatchPlayer, MatchScenario};
pub use report::{
    Alternative, Build, Deal, Holding, Lineup, Mistake, NextItem, Outlook, Participant, Plan,
    Proof, Purchase, Report, Review, Reviewed, Situational, Step, Trade,
};
pub use scenario::{Acquired, BaseFigures, Enemy, Goal, Limits, Player, Scenario};

/// The game data, for a program that embeds it.
pub const DATA: &[Embedded] = &[
    Embedded::File(data::FILE, include_str!("../data/dota.json")),
    Embedded::File(popularity::FILE, include_str!("../data/dota-popularity.json")),
    Embedded::File(record::FILE, include_str!("../data/dota-ids.json")),
];

impl Calculator for Scenario {
    type Report = Report;

    fn read(document: &Value) -> Result<Self, Refusal> {
        let Some(clock) = document["minute"].as_str() else { return reader::scenario(document) };
        let minute = numbers::parse(clock, Kind::Minutes);
        let mut document = document.clone();
        document["minute"] = minute.map_err(|reason| Field::new("minute").refuse(reason))?.into();
        reader::scenario(&document)
    }

    fn upgrade_v1(document: &mut Value) {
        upgrade::from_v1(document);
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn headline(&self) -> &'static str {
        "builds.0.score"
    }

    fn trim(document: &mut Value, watch: &str) {
        trim::trim(document, watch);
    }

    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        let (question, draft) = check::check(self, data)?;
        Ok(match (draft, question.shopping.task.clone()) {
            (None, _) => Box::new(work::Solving::new(question)?),
            (Some(draft), Task::Search(constraints)) if self.is_plan() => {
                Box::new(plan::Planning::new(question, constraints, draft, self.is_draft())?)
            }
            (Some(draft), _) => Box::new(fight_search::Fighting::new(question, &draft)),
        })
    }

    fn data_files(&self) -> &'static [&'static str] {
        if self.is_played() { &[data::FILE, popularity::FILE] } else { &[data::FILE] }
    }

    fn spell_out(&self, data: &GameData, document: &mut Value) -> Result<(), Refusal> {
        check::spell_out(self, &data.get(data::FILE)?, document)?;
        // A plan follows its enemies through the match, and a `vary` may move the minute.
        if self.is_played() && !self.is_plan() && document["vary"].is_null() {
            let (_, draft) = check::check(self, data)?;
            draft.inspect(|draft| draft.spell_out(document));
        }
        Ok(())
    }
}
