//! A battle as a job: the battles at fixed rolls at once, then the simulation beside the search.

use std::rc::Rc;

use oddsmith_core::{
    Phrase, Refusal, Tally,
    field::Field,
    job::{Step, Work},
    sampling::Sampler,
};

use crate::{
    Report, Rolls, Scenario, check, chronicle,
    figures::Figures,
    search::{Quest, Running},
    simulation::Simulation,
};

const MAX_SIMULATIONS: i64 = 10_000_000;

pub(crate) struct ArmyWork {
    report: Report,
    simulation: Option<Simulation>,
    search: Option<Running>,
}

impl ArmyWork {
    pub(crate) fn new(scenario: &Scenario, figures: &Figures) -> Result<Self, Refusal> {
        let field = Rc::new(check::battlefield(scenario, figures)?);
        let runs = Field::new("simulations").whole(scenario.simulations, 0..=MAX_SIMULATIONS)?;
        let seed = Field::new("seed").seed(scenario.seed)?;
        let quest = scenario.search.map(|search| Quest::check(search, scenario.rolls, seed));

        let is_random = scenario.rolls == Rolls::Random;
        let chosen = if is_random { Rolls::Mean } else { scenario.rolls };
        let [battle, worst, best] =
            [chosen, Rolls::Worst, Rolls::Best].map(|rolls| chronicle::battle(&field, rolls));
        let gate = scenario.clan_castle.then(|| Phrase::new("army.not_counted.gate"));
        let not_counted = gate.into_iter().chain([Phrase::new("army.not_counted.loot")]).collect();
        Ok(Self {
            search: quest.transpose()?.map(|quest| Running::new(Rc::clone(&field), quest)),
            simulation: is_random.then(|| Simulation::new(field, seed, runs, [&worst, &best])),
            report: Report { battle, worst, best, simulated: None, cheapest: None, not_counted },
        })
    }
}

impl Work<Report> for ArmyWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        let Some(search) = &mut self.search else {
            return Ok(Step::Done);
        };
        self.report.cheapest = search.step();
        Ok(match self.report.cheapest {
            Some(_) => Step::Done,
            None => Step::Working(search.progress()),
        })
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        self.simulation.as_ref().map(|simulation| simulation as _)
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        let simulated = self.simulation.as_ref().and_then(|simulation| simulation.outcome(tally));
        Some(Report { simulated, ..self.report.clone() })
    }
}
