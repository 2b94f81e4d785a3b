//! A duel as a job: the exact answer first, then the simulation and the insights side by side.

use oddsmith_core::{
    GameData, Phrase, Refusal, Tally,
    field::Field,
    job::{Step, Work},
    sampling::Sampler,
};

use super::{
    Outcome, Report, Scenario,
    budget::Budget,
    exact::{Solver, Unsolved},
    insights::Inquiry,
    matchup::Duel,
    plan::Plan,
    replay,
    simulation::{self, Simulation},
};
use crate::lookup;

const MAX_SIMULATIONS: i64 = 1_000_000_000;

/// The most attacks that a simulation may be expected to make: some minutes' worth.
const MAX_ATTACKS: f64 = 2e11;

/// What a scenario asks for besides the exact answer.
#[derive(Clone, Copy)]
pub(super) struct Wishes {
    simulations: u64,
    seed: u64,
    insights: bool,
    replay: bool,
}

impl Wishes {
    pub(super) fn check(scenario: &Scenario) -> Result<Self, Refusal> {
        Ok(Self {
            simulations: Field::new("simulations")
                .whole(scenario.simulations, 0..=MAX_SIMULATIONS)?,
            seed: Field::new("seed").seed(scenario.seed)?,
            insights: scenario.insights,
            replay: scenario.replay,
        })
    }
}

pub(super) struct DuelWork {
    duel: Duel,
    wishes: Wishes,
    budget: Budget,
    stage: Stage,
}

enum Stage {
    Checked,
    Solving(Box<([Plan; 2], Solver)>),
    Solved(Box<Solved>),
}

struct Solved {
    plans: [Plan; 2],
    report: Report,
    simulation: Simulation,
    inquiry: Option<Inquiry>,
}

impl DuelWork {
    pub(super) fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        Ok(Self {
            duel: Duel::new(scenario, |field, given| lookup::fighter(field, given, data))?,
            wishes: Wishes::check(scenario)?,
            budget: Budget::PATIENT,
            stage: Stage::Checked,
        })
    }

    /// Takes the exact answer a step further, from its beginning if it has not begun.
    fn solve(&mut self) -> Result<Box<([Plan; 2], Solver)>, Unsolved> {
        self.budget.in_one_step(|budget| {
            let mut solving = match std::mem::replace(&mut self.stage, Stage::Checked) {
                Stage::Solving(solving) => solving,
                _ => Box::new(super::begin(&self.duel, budget)?),
            };
            let (plans, solver) = &mut *solving;
            solver.advance(plans, Budget::STEP, budget)?;
            Ok(solving)
        })
    }

    fn conclude(&self, plans: [Plan; 2], solver: &Solver) -> Result<Solved, Refusal> {
        let Wishes { simulations, seed, insights, replay } = self.wishes;
        let mut report = super::report(&plans, solver.outcome(&plans));
        // One deadlocked fight may take longer than the sun will shine.
        let simulations = if report.exact.unlisted > 0.0 { 0 } else { simulations };
        let moves = |plan: &Plan| plan.attacks.len().max(1) + plan.legendary_attacks.len();
        let attacks = solver.length() * (moves(&plans[0]) + moves(&plans[1])) as f64;
        if attacks * simulations as f64 > MAX_ATTACKS {
            let reason = Phrase::new("duel.refusal.simulations");
            return Err(Field::new("simulations")
                .refuse(reason.with("max", (MAX_ATTACKS / attacks).floor())));
        }
        report.replay = replay.then(|| replay::play(&self.duel, &plans, seed));
        let simulation = Simulation::new(&plans, self.duel.a_first, seed, simulations, attacks);
        Ok(Solved { plans, report, simulation, inquiry: insights.then(Inquiry::new) })
    }
}

impl Solved {
    fn inquire(&mut self, duel: &Duel) -> Step {
        let Some(inquiry) = &mut self.inquiry else {
            return Step::Done;
        };
        let Outcome { win_a, win_b, .. } = self.report.exact;
        // Insights that are too much work are left out, and the answer stands without them.
        if inquiry.step(duel, [win_a, win_b]).is_ok() && inquiry.found().is_none() {
            return Step::Working(inquiry.progress());
        }
        self.report.insights = inquiry.found().cloned().map(Into::into);
        Step::Done
    }
}

impl Work<Report> for DuelWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        if let Stage::Solved(solved) = &mut self.stage {
            return Ok(solved.inquire(&self.duel));
        }
        let solving = self.solve().map_err(|unsolved| super::refusal(&self.duel, unsolved))?;
        let (_, solver) = &*solving;
        if !solver.is_done() {
            let progress = solver.progress();
            self.stage = Stage::Solving(solving);
            return Ok(Step::Working(progress));
        }
        let (plans, solver) = *solving;
        self.stage = Stage::Solved(Box::new(self.conclude(plans, &solver)?));
        Ok(if self.wishes.insights { Step::Working(0.0) } else { Step::Done })
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        match &self.stage {
            Stage::Solved(solved) => Some(&**solved),
            _ => None,
        }
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        let Stage::Solved(solved) = &self.stage else {
            return None;
        };
        Some(Report { simulated: simulation::outcome(tally), ..solved.report.clone() })
    }
}

impl Sampler for Solved {
    fn batches(&self) -> u64 {
        self.simulation.batches()
    }

    fn play(&self, batch: u64, tally: &mut Tally) {
        self.simulation.play(&self.plans, batch, tally);
    }
}
