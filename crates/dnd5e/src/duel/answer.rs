//! Puts a report together from what the methods have found.

use oddsmith_core::{Phrase, Refusal, field::Field};

use super::{
    budget::{Budget, Exhausted},
    damage,
    exact::{Solver, Unsolved},
    matchup::Duel,
    report::{Figures, MAX_ROUNDS, Method, Outcome, Report},
};

/// The report of a fight that `solver` has solved.
pub(super) fn exact(
    duel: &Duel,
    solver: &Solver,
    budget: &mut Budget,
) -> Result<Report, Exhausted> {
    let [a, b] = solver.plans();
    let figures = [damage::figures(duel, 0, a, budget)?, damage::figures(duel, 1, b, budget)?];
    Ok(report(duel, figures, Method::Exact, solver.outcome()))
}

pub(super) fn report(duel: &Duel, figures: [Figures; 2], method: Method, exact: Outcome) -> Report {
    Report {
        fighters: figures.into(),
        a_first: duel.a_first(),
        method,
        exact,
        simulated: None,
        insights: None,
        replay: None,
        notices: duel.notices.clone(),
    }
}

/// The refusal is at the larger hit points: lowering those shortens a fight most surely.
pub(super) fn refusal(duel: &Duel, unsolved: Unsolved) -> Refusal {
    let [a, b] = &duel.fighters;
    Field::new(if a.hp > b.hp { "a.hp" } else { "b.hp" }).refuse(match unsolved {
        Unsolved::TooManyRounds | Unsolved::RanOutOfRounds => {
            Phrase::new("duel.refusal.rounds").with("max", MAX_ROUNDS)
        }
        Unsolved::TooMuchWork => Phrase::new("duel.refusal.work"),
    })
}
