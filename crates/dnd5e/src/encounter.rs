//! Whether a party survives a group of foes, or a day of them, by Monte Carlo.

mod brawl;
mod check;
mod day;
mod plan;
mod range;
mod rating;
mod replay;
mod report;
mod scenario;
mod simulation;
mod suggest;
mod summary;
mod work;

use oddsmith_core::{Calculator, GameData, Interval, Phrase, Refusal, Text, job::Work, reader};
use serde_json::Value;

pub use self::{
    check::{DEFAULT_COUNT, MAX_CREATURES, MAX_ENCOUNTERS},
    range::Variant,
    rating::{Budgets, Difficulty, Difficulty2014, Rating, Rating2014},
    report::{Event, Intervals, Member, Outcome, Replay, Replays, Report, Sides, Stage, Watch},
    scenario::{First, Later, Scenario, Side, Tactics, Targets},
    suggest::{Risk, Search, Shape, Suggest, Suggestion, USUAL_MOST},
    summary::{rough, uncertain},
};
pub use crate::combat::{Ceiling, SurpriseRule, Targeting};
use crate::{bestiary, dice::Dice, fighter::Fighter, lookup};

impl Calculator for Scenario {
    type Report = Report;

    // Inlined, so that serde's code is compiled with the caller's, for size.
    #[inline]
    fn read(document: &Value) -> Result<Self, Refusal> {
        let paths =
            ["a.*.hp", "b.*.hp", "then.*.b.*.hp", "suggest.with.*.hp", "suggest.among.*.hp"];
        reader::scenario_with(document, &paths, Dice::hit_points)
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn headline(&self) -> &'static str {
        "simulated.win_a"
    }

    fn interval(report: &Report, watch: &str) -> Option<Interval> {
        let intervals = report.simulated.interval;
        match watch.strip_prefix("simulated.")? {
            "win_a" => Some(intervals.a),
            "win_b" => Some(intervals.b),
            "any_dropped_a" => Some(intervals.any_dropped_a),
            "any_dead_a" => Some(intervals.any_dead_a),
            _ => None,
        }
    }

    fn trim(document: &mut Value, watch: &str) {
        if !watch.starts_with("replays") {
            document["replay"] = false.into();
        }
        if !watch.starts_with("range") {
            document["range"] = false.into();
        }
    }

    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        Ok(Box::new(work::EncounterWork::new(self, data)?))
    }

    fn data_files(&self) -> &'static [&'static str] {
        let has_monsters = self.suggest.is_some() || self.members().any(|it| it.monster.is_some());
        if has_monsters { &[bestiary::FILE] } else { &[] }
    }

    fn texts(&self) -> Vec<Text> {
        self.members().filter_map(lookup::stat_block).collect()
    }
}

impl Scenario {
    fn members(&self) -> impl Iterator<Item = &Fighter> {
        let later = self.then.iter().flat_map(|later| &later.b);
        let suggested = self.suggest.iter().flat_map(|it| it.with.iter().chain(&it.among));
        self.a.iter().chain(&self.b).chain(later).chain(suggested)
    }

    /// Whether it asks for suggestions, and names no foes of its own.
    fn leaves_foes_open(&self) -> bool {
        self.suggest.is_some() && self.b.iter().all(|foe| *foe == Fighter::default())
    }
}
