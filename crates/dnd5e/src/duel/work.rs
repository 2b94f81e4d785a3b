//! A duel as a job: the exact answer first, then the simulation and the insights side by side.

use oddsmith_core::{
    GameData, Refusal, Tally,
    job::{Step, Work},
    sampling::Sampler,
};

use super::{
    answer,
    budget::Budget,
    exact::{Solver, Unsolved},
    insights::InsightWork,
    matchup::{Duel, Options},
    replay,
    report::{Outcome, Report},
    scenario::Scenario,
    simulation::{self, Simulation},
};

use crate::{lookup, statblock::Fight};

pub(super) struct DuelWork {
    duel: Duel,
    options: Options,
    budget: Budget,
    solver: Option<Solver>,
    answer: Option<Answer>,
}

struct Answer {
    report: Report,
    simulation: Option<Simulation>,
    insights: Option<InsightWork>,
}

impl DuelWork {
    pub(super) fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        Ok(Self {
            duel: Duel::new(scenario, |field, given| {
                lookup::fighter(field, given, data, Fight::Duel)
            })?,
            options: Options::check(scenario)?,
            budget: Budget::PATIENT,
            solver: None,
            answer: None,
        })
    }

    /// Takes the exact answer a step further, from its beginning if it has not begun. The report
    /// comes with the last step.
    fn solve(&mut self) -> Result<(Solver, Option<Report>), Unsolved> {
        self.budget.in_one_step(|budget| {
            let mut solver =
                self.solver.take().map_or_else(|| Solver::new(&self.duel, budget), Ok)?;
            solver.advance(Budget::STEP, budget)?;
            let report = solver.is_done().then(|| answer::exact(&self.duel, &solver, budget));
            Ok((solver, report.transpose()?))
        })
    }
}

impl Answer {
    fn find_insights(&mut self, duel: &Duel) -> Step {
        let Some(work) = &mut self.insights else {
            return Step::Done;
        };
        let Outcome { win_a, win_b, .. } = self.report.exact;
        // Insights that are too much work are left out, and the answer stands without them.
        if work.step(duel, [win_a, win_b]).is_ok() && work.found().is_none() {
            return Step::Working(work.progress());
        }
        self.report.insights = work.found().cloned().map(Into::into);
        Step::Done
    }
}

impl Work<Report> for DuelWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        if let Some(answer) = &mut self.answer {
            return Ok(answer.find_insights(&self.duel));
        }
        let solved =
            if self.duel.is_independent() { self.solve() } else { Err(Unsolved::TooMuchWork) };
        let (duel, options) = (&self.duel, self.options);
        let answer = match solved {
            Ok((solver, None)) => return Ok(Step::Working(self.solver.insert(solver).progress())),
            Ok((solver, Some(mut report))) => {
                report.replay =
                    options.replay.then(|| replay::play(duel, solver.plans(), options.seed));
                Answer {
                    report,
                    simulation: Simulation::beside(&solver, duel, options)?,
                    insights: options.insights.then(InsightWork::new),
                }
            }
            Err(unsolved) => return Err(answer::refusal(duel, unsolved)),
        };
        let has_more = self.answer.insert(answer).insights.is_some();
        Ok(if has_more { Step::Working(0.0) } else { Step::Done })
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        Some(self.answer.as_ref()?.simulation.as_ref()?)
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        let report = self.answer.as_ref()?.report.clone();
        Some(Report { simulated: simulation::outcome(tally), ..report })
    }
}
