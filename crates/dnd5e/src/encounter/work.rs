//! An encounter as a job: the setup first, then the simulation with the replays beside it.

use oddsmith_core::{
    Refusal, Tally,
    job::{Step, Work},
    sampling::{self, Sampler},
};

use super::{
    brawl::Brawl,
    check::Question,
    day::{Day, Schedule},
    replay,
    report::{Replays, Report, Sides},
    simulation::{self, Totals},
};

/// About how many dice a batch rolls.
const BATCH_WORK: u64 = 150_000;

/// The stream of dice of the days that measure a day's work, which no batch reaches.
const PILOT_STREAM: u64 = 1 << 39;
const PILOT_DAYS: u64 = 8;

pub(super) struct EncounterWork {
    question: Question,
    /// From the first step on.
    plan: Option<Plan>,
    replays: Option<Replays>,
}

struct Plan {
    schedule: Schedule,
    /// A quicker way to play it, if it is one.
    brawl: Option<Brawl>,
    work_per_day: u64,
}

impl Plan {
    fn new(question: &Question) -> Self {
        let schedule = Schedule::new(question);
        let mut day = Day::<()>::new(&schedule, question.seed, PILOT_STREAM);
        let (mut days, mut work) = (0, 0);
        while days < PILOT_DAYS && work < BATCH_WORK {
            day.play();
            (days, work) = (days + 1, work + day.work());
        }
        Self {
            work_per_day: work.div_ceil(days),
            brawl: Brawl::new(question, schedule.first()),
            schedule,
        }
    }

    fn batch_size(&self) -> u64 {
        BATCH_WORK.div_ceil(self.work_per_day)
    }
}

impl EncounterWork {
    pub(super) fn new(question: Question) -> Self {
        Self { question, plan: None, replays: None }
    }
}

impl Work<Report> for EncounterWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        let Some(plan) = &self.plan else {
            self.plan = Some(Plan::new(&self.question));
            return Ok(if self.question.replay { Step::Working(0.0) } else { Step::Done });
        };
        self.replays = Some(replay::pick(&plan.schedule, self.question.seed, plan.work_per_day));
        Ok(Step::Done)
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        self.plan.as_ref().map(|_| self as &dyn Sampler)
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        let question = &self.question;
        let simulated = simulation::outcome(tally)?;
        let stages = simulation::stages(question, tally);
        let foes = question.encounters.iter().flat_map(|encounter| &encounter.foes);
        let notices = question.party.iter().chain(foes).flat_map(|group| &group.creature.notices);
        Some(Report {
            simulated,
            members: Sides { a: simulation::party(question, tally), b: stages[0].b.clone() },
            rating: stages[0].rating,
            day: if stages.len() > 1 { stages } else { Vec::new() },
            replays: self.replays.clone(),
            notices: notices.cloned().collect(),
        })
    }
}

impl Sampler for EncounterWork {
    fn batches(&self) -> u64 {
        self.plan.as_ref().map_or(0, |plan| self.question.simulations.div_ceil(plan.batch_size()))
    }

    fn play(&self, batch: u64, tally: &mut Tally) {
        if let Some(plan) = &self.plan {
            let days = plan.batch_size().min(self.question.simulations - batch * plan.batch_size());
            let (seed, mut totals) = (self.question.seed, Totals::new(&self.question));
            match &plan.brawl {
                Some(brawl) => {
                    let rng = sampling::generator(seed, batch);
                    brawl.play(plan.schedule.first(), rng, days, &mut totals);
                }
                None => {
                    simulation::play(&mut Day::new(&plan.schedule, seed, batch), days, &mut totals);
                }
            }
            totals.add_to(tally);
        }
    }
}
