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

mod bestiary;
mod blow;
mod budget;
mod check;
mod exact;
mod fighter;
mod insights;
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

pub use report::{
    ActionFigures, AttackFigures, Event, Figures, Help, Insights, Outcome, Pair, Report,
};
pub use scenario::{
    Ability, Action, Attack, Fighter, First, GreatWeapon, Metal, Nonmagical, OnSave, Regeneration,
    Rider, Roll, Saves, Scenario,
};

use self::{
    budget::Budget,
    exact::{MAX_ROUNDS, Solver, Unsolved},
    fighter::Duel,
    plan::Plan,
    work::{DuelWork, Wishes},
};
use crate::{GameData, Phrase, Refusal, calculators::Calculator, field::Field, job::Work, reader};

/// The exact part of the report, if it takes no more than a few milliseconds and no game data.
/// Otherwise, and for the rest of the report, there is a [`Job`](crate::Job).
pub fn at_once(document: &serde_json::Value) -> Result<Option<Report>, Refusal> {
    let scenario: Scenario = reader::scenario(document)?;
    if !scenario.data_files().is_empty() {
        return Ok(None);
    }
    let duel = check::duel(&scenario, &|_, _| Ok(Fighter::default()))?;
    Wishes::check(&scenario)?;
    let solved = solve(&duel, &mut { Budget::INSTANT }).ok();
    Ok(solved.map(|(plans, outcome)| report(&plans, outcome)))
}

impl Calculator for Scenario {
    fn start(&self, data: &GameData) -> Result<Box<dyn Work>, Refusal> {
        Ok(Box::new(DuelWork::new(self, data)?))
    }

    fn data_files(&self) -> &'static [&'static str] {
        if self.a.monster.is_some() || self.b.monster.is_some() { &[bestiary::FILE] } else { &[] }
    }
}

fn solve(duel: &Duel, budget: &mut Budget) -> Result<([Plan; 2], Outcome), Unsolved> {
    let plans = Plan::pair(duel, budget)?;
    let mut solver = Solver::new(&plans, duel.first, budget)?;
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
