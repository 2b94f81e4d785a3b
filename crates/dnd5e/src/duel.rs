//! Who wins a 5E fight, how likely, and in how many rounds.

mod blow;
mod budget;
mod exact;
mod insights;
mod matchup;
mod plan;
mod pmf;
mod replay;
mod report;
mod rolls;
mod round;
mod scenario;
mod simulation;
mod stalemate;
mod stock;
mod summary;
#[cfg(test)]
mod tests;
mod work;

use oddsmith_core::{Calculator, GameData, Phrase, Refusal, field::Field, job::Work, reader};
use serde_json::Value;

pub use report::{
    ActionFigures, AttackFigures, Event, Figures, Help, Insights, Outcome, Pair, Report,
};
pub use scenario::{First, Scenario};

use crate::{bestiary, lookup};
pub use crate::{
    fighter::{
        Ability, Action, Attack, Class, Fighter, GreatWeapon, Mastery, Metal, Nonmagical, OnSave,
        Regeneration, Rider, Roll, Saves,
    },
    rules::Critical,
};

use self::{
    budget::Budget,
    exact::{MAX_ROUNDS, Solver, Unsolved},
    matchup::Duel,
    plan::Plan,
    work::{DuelWork, Wishes},
};

/// The exact part of the report, if it takes no more than a few milliseconds and no game data.
/// Otherwise, and for the rest of the report, there is a [`Job`](oddsmith_core::Job).
pub fn at_once(document: &Value) -> Result<Option<Report>, Refusal> {
    let scenario: Scenario = reader::scenario(document)?;
    if lookup::is_needed(&scenario.a) || lookup::is_needed(&scenario.b) {
        return Ok(None);
    }
    let duel = Duel::new(&scenario, |_, given| Ok(given.clone()))?;
    Wishes::check(&scenario)?;
    let solved = solve(&duel, &mut { Budget::INSTANT }).ok();
    Ok(solved.map(|(plans, outcome)| report(&plans, outcome)))
}

impl Calculator for Scenario {
    type Report = Report;

    fn read(document: &Value) -> Result<Self, Refusal> {
        reader::scenario(document)
    }

    fn summary(report: &Report) -> Vec<Phrase> {
        report.summary()
    }

    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Report>>, Refusal> {
        Ok(Box::new(DuelWork::new(self, data)?))
    }

    fn data_files(&self) -> &'static [&'static str] {
        if self.a.monster.is_some() || self.b.monster.is_some() { &[bestiary::FILE] } else { &[] }
    }
}

fn begin(duel: &Duel, budget: &mut Budget) -> Result<([Plan; 2], Solver), Unsolved> {
    let plans = Plan::pair(duel, budget)?;
    let solver = Solver::new(&plans, duel.a_first, budget)?;
    Ok((plans, solver))
}

fn solve(duel: &Duel, budget: &mut Budget) -> Result<([Plan; 2], Outcome), Unsolved> {
    let (plans, mut solver) = begin(duel, budget)?;
    solver.advance(&plans, u64::MAX, budget)?;
    let outcome = solver.outcome(&plans);
    Ok((plans, outcome))
}

fn report(plans: &[Plan; 2], exact: Outcome) -> Report {
    let fighters = [0, 1].map(|side| plans[side].figures.clone()).into();
    Report { fighters, exact, simulated: None, insights: None, replay: None }
}

/// The refusal is at the larger hit points: lowering those shortens a fight most surely.
fn refusal(duel: &Duel, unsolved: Unsolved) -> Refusal {
    let [a, b] = &duel.fighters;
    Field::new(if a.hp > b.hp { "a.hp" } else { "b.hp" }).refuse(match unsolved {
        Unsolved::TooManyRounds => Phrase::new("duel.refusal.rounds").with("max", MAX_ROUNDS),
        Unsolved::TooMuchWork => Phrase::new("duel.refusal.work"),
    })
}
