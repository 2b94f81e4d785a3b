//! A battle as a job: the battles at fixed rolls at once, then the simulation beside the search.

use std::rc::Rc;

use oddsmith_core::{
    GameData, Phrase, Refusal, Tally,
    field::Field,
    job::{Step, Work},
    sampling::Sampler,
};

use crate::{
    check,
    figures::Figures,
    outcome,
    report::Report,
    scenario::{Rolls, Scenario},
    search::{Goal, Running},
    simulation::Simulation,
};

const MAX_SIMULATIONS: i64 = 10_000_000;

pub(crate) struct ArmyWork {
    report: Report,
    simulation: Option<Simulation>,
    search: Option<Running>,
}

impl ArmyWork {
    pub(crate) fn new(
        scenario: &Scenario,
        figures: &Figures,
        data: &GameData,
    ) -> Result<Self, Refusal> {
        let (scenario, notices) = check::read_texts(scenario, data)?;
        let field = Rc::new(check::battlefield(&scenario, figures, 0.0)?);
        let runs = Field::new("simulations").whole(scenario.simulations, 0..=MAX_SIMULATIONS)?;
        let seed = Field::new("seed").seed(scenario.seed)?;
        let search = match scenario.search {
            Some(search) => {
                let goal = Goal::check(search, &scenario, seed)?;
                Some(Running::new(check::battlefield(&scenario, figures, goal.margin)?, goal))
            }
            None => None,
        };

        let is_random = scenario.rolls() == Rolls::Random;
        let chosen = if is_random { Rolls::Mean } else { scenario.rolls() };
        let [(battle, raid), (worst, _), (best, _)] =
            [chosen, Rolls::Worst, Rolls::Best].map(|rolls| outcome::battle(&field, rolls));
        Ok(Self {
            search,
            simulation: is_random.then(|| Simulation::new(field, seed, runs, [&worst, &best])),
            report: Report {
                battle,
                worst,
                best,
                simulated: None,
                cheapest: None,
                raid,
                notices,
                not_counted: not_counted(&scenario),
            },
        })
    }
}

fn not_counted(scenario: &Scenario) -> Vec<Phrase> {
    let things = [
        ("army.not_counted.gate", scenario.clan_castle),
        ("army.not_counted.loot", !scenario.counts_loot()),
        ("army.not_counted.pay", scenario.counts_loot()),
        ("army.not_counted.hero", true),
    ];
    things.into_iter().filter(|&(_, applies)| applies).map(|(code, _)| Phrase::new(code)).collect()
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
        let mut report = self.report.clone();
        if let Some(simulation) = &self.simulation {
            report.simulated = simulation.outcome(tally);
            report.raid = simulation.raid(tally).or(report.raid);
        }
        Some(report)
    }
}
