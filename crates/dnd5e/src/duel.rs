//! Who wins a 5E fight, how likely, and in how many rounds.

mod answer;
mod blow;
mod budget;
mod damage;
mod estimate;
mod exact;
mod insights;
mod matchup;
mod notices;
mod plan;
mod pmf;
mod replay;
mod report;
mod rolls;
mod round;
mod scenario;
mod simulation;
mod stalemate;
mod state;
mod summary;
#[cfg(test)]
mod tests;
mod trials;
mod work;

use oddsmith_core::{Calculator, GameData, Interval, Phrase, Refusal, Text, job::Work, reader};
use serde_json::Value;

pub use matchup::MAX_SIMULATIONS;
pub use report::{
    ActionFigures, AttackFigures, Event, Figures, Help, Insights, Method, Outcome, Pair, Report,
};
pub use scenario::{First, Scenario};
pub(crate) use simulation::{Table, tables};

use crate::{bestiary, dice::Dice, lookup};
pub use crate::{
    fighter::{
        Ability, Action, Attack, Class, Fighter, GreatWeapon, Mastery, Metal, Nonmagical, OnSave,
        Play, Regeneration, Rider, Roll, Saves,
    },
    rules::Critical,
};

use self::{
    budget::Budget,
    exact::{Solver, Unsolved},
    matchup::{Duel, Options},
    work::DuelWork,
};

/// The exact part of the report, if it takes no more than a few milliseconds and no game data.
/// Otherwise, and for the rest of the report, there is a [`Job`](oddsmith_core::Job).
pub fn at_once(document: &Value) -> Result<Option<Report>, Refusal> {
    let scenario: Scenario = Calculator::read(document)?;
    if lookup::is_needed(&scenario.a) || lookup::is_needed(&scenario.b) {
        return Ok(None);
    }
    let duel = Duel::new(&scenario, |_, given| Ok(given.clone()))?;
    Options::check(&scenario)?;
    Ok(duel.is_independent().then(|| solve(&duel, &mut { Budget::INSTANT }).ok()).flatten())
}

impl Calculator for Scenario {
    type Report = Report;

    // Inlined, so that serde's code is compiled with the caller's, for size.
    #[inline]
    fn read(document: &Value) -> Result<Self, Refusal> {
        reader::scenario_with(document, &["a.hp", "b.hp"], Dice::hit_points)
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn headline(&self) -> &'static str {
        "exact.win_a"
    }

    fn interval(report: &Report, watch: &str) -> Option<Interval> {
        let (outcome, figure) = match watch.split_once('.')? {
            ("exact", figure) => (&report.exact, figure),
            ("simulated", figure) => (report.simulated.as_ref()?, figure),
            _ => return None,
        };
        let intervals = outcome.interval.as_ref()?;
        match figure {
            "win_a" => Some(intervals.a),
            "win_b" => Some(intervals.b),
            _ => None,
        }
    }

    fn trim(document: &mut Value, watch: &str) {
        let part = watch.split('.').next().unwrap_or_default();
        for extra in ["insights", "replay"].into_iter().filter(|&extra| extra != part) {
            document[extra] = false.into();
        }
        if part != "simulated" {
            document["cross_check"] = false.into();
        }
        // A fight that is only simulated has no report before its first run.
        if !["exact", "simulated"].contains(&part) {
            document["simulations"] = 1.into();
        }
    }

    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        Ok(Box::new(DuelWork::new(self, data)?))
    }

    fn data_files(&self) -> &'static [&'static str] {
        if self.a.monster.is_some() || self.b.monster.is_some() { &[bestiary::FILE] } else { &[] }
    }

    fn texts(&self) -> Vec<Text> {
        [&self.a, &self.b].into_iter().filter_map(lookup::stat_block).collect()
    }
}

fn solve(duel: &Duel, budget: &mut Budget) -> Result<Report, Unsolved> {
    let mut solver = Solver::new(duel, budget)?;
    solver.advance(u64::MAX, budget)?;
    Ok(answer::exact(duel, &solver, budget)?)
}
