//! A duel as a job: the exact answer first, then the simulation and the insights side by side.
//! A fight that the exact method cannot hold is only simulated.

use oddsmith_core::{
    GameData, Refusal, Tally,
    job::{Step, Work},
    sampling::Sampler,
};

use super::{
    answer,
    budget::Budget,
    estimate::Estimate,
    exact::{Solver, Unsolved},
    insights::InsightWork,
    matchup::{Duel, Options},
    replay,
    report::Report,
    scenario::Scenario,
    simulation::{self, Simulation},
    trials::Trials,
};

use crate::lookup;

pub(super) struct DuelWork {
    duel: Duel,
    options: Options,
    budget: Budget,
    solver: Option<Solver>,
    answer: Option<Answer>,
    simulation: Option<Simulation>,
}

enum Answer {
    Exact { report: Box<Report>, insights: Option<Box<InsightWork>> },
    Simulated { estimate: Box<Estimate>, trials: Option<Box<Trials>> },
}

impl DuelWork {
    pub(super) fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        Ok(Self {
            duel: Duel::new(scenario, |field, given| lookup::fighter(field, given, data))?
                .with_abilities_checked()?,
            options: Options::check(scenario)?,
            budget: Budget::PATIENT,
            solver: None,
            answer: None,
            simulation: None,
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

    fn conclude(&mut self, solver: &Solver, mut report: Report) -> Result<Step, Refusal> {
        let (duel, options) = (&self.duel, self.options);
        self.simulation = Simulation::beside(solver, duel, options)?;
        report.replay =
            options.replay.then(|| replay::play(duel, report.exact.endless > 0.0, options.seed));
        let insights = options.insights.then(|| Box::new(InsightWork::new()));
        self.answer = Some(Answer::Exact { report: Box::new(report), insights });
        Ok(if options.insights { Step::Working(0.0) } else { Step::Done })
    }

    fn only_simulate(&mut self) -> Result<Step, Refusal> {
        let (duel, options) = (&self.duel, self.options);
        let estimate = Estimate::new(duel, options)
            .map_err(|exhausted| answer::refusal(duel, exhausted.into()))?;
        let trials = options.insights.then(|| Box::new(Trials::new(duel, options.seed)));
        self.simulation = Some(Simulation::rolled(duel, options)?);
        self.answer = Some(Answer::Simulated { estimate: Box::new(estimate), trials });
        Ok(if options.insights { Step::Working(0.0) } else { Step::Done })
    }
}

impl Work<Report> for DuelWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        if let Some(Answer::Exact { report, insights: Some(work) }) = &mut self.answer {
            let wins = [report.exact.win_a, report.exact.win_b];
            // Insights that are too much work are left out, and the answer stands without them.
            if work.step(&self.duel, wins).is_ok() && work.found().is_none() {
                return Ok(Step::Working(work.progress()));
            }
            report.insights = work.found().cloned().map(Into::into);
            return Ok(Step::Done);
        }
        if let Some(Answer::Simulated { trials: Some(trials), .. }) = &mut self.answer {
            return Ok(trials.step(&self.duel));
        }
        if !self.duel.is_independent() {
            return self.only_simulate();
        }
        match self.solve() {
            Ok((solver, None)) => Ok(Step::Working(self.solver.insert(solver).progress())),
            Ok((solver, Some(report))) => self.conclude(&solver, report),
            Err(Unsolved::TooManyRounds) => {
                Err(answer::refusal(&self.duel, Unsolved::TooManyRounds))
            }
            Err(Unsolved::RanOutOfRounds | Unsolved::TooMuchWork) => self.only_simulate(),
        }
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        Some(self.simulation.as_ref()?)
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        match self.answer.as_ref()? {
            Answer::Exact { report, .. } => {
                Some(Report { simulated: simulation::outcome(tally), ..Report::clone(report) })
            }
            Answer::Simulated { estimate, trials } => {
                let insights = trials.as_ref().and_then(|trials| trials.found()).map(Into::into);
                Some(Report { insights, ..estimate.report(&self.duel, tally)? })
            }
        }
    }
}
