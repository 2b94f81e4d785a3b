//! An encounter as a job: the plan first, then the simulation, with the replays and the search for
//! suggestions beside it.

use oddsmith_core::{
    GameData, Refusal, Tally,
    job::{Step, Work},
    sampling::Sampler,
};

use super::{
    check::{self, Question},
    plan::{self, Plan},
    range::Range,
    report::{Replays, Report},
    scenario::Scenario,
    simulation::Totals,
    suggest::Searcher,
};

pub(super) struct EncounterWork {
    question: Question,
    /// From the first step on, with the days to play. There is none if the foes are left open.
    plan: Option<(Plan, u64)>,
    range: Range,
    searcher: Option<Searcher>,
    replays: Option<Replays>,
}

impl EncounterWork {
    pub(super) fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        let question = check::question(scenario, data)?;
        let suggest = scenario.suggest.as_ref();
        let searcher =
            suggest.map(|it| Searcher::new(it, &question, scenario.play, data)).transpose()?;
        Ok(Self {
            range: Range::new(scenario, &question),
            question,
            plan: None,
            searcher,
            replays: None,
        })
    }

    fn has_foes(&self) -> bool {
        !self.question.encounters[0].foes.is_empty()
    }
}

impl Work<Report> for EncounterWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        let Question { simulations, within, replay, .. } = self.question;
        if self.plan.is_none() && self.has_foes() {
            let plan = Plan::rehearsed(self.question.clone(), simulations);
            let days =
                within.map_or(simulations, |within| plan.days_for(within).clamp(1, simulations));
            self.plan = Some((plan, days));
            return Ok(if replay || self.searcher.is_some() {
                Step::Working(0.0)
            } else {
                Step::Done
            });
        }
        if let Some(searcher) = &mut self.searcher
            && let Step::Working(done) = searcher.step()?
        {
            return Ok(Step::Working(done));
        }
        let suggested = || self.searcher.as_ref()?.best().map(|(plan, _)| plan);
        let plan = self.plan.as_ref().map(|(plan, _)| plan).or_else(suggested);
        self.replays = plan.filter(|_| replay).map(Plan::replays);
        Ok(Step::Done)
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        self.plan.as_ref().map(|_| self as &dyn Sampler)
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        let mut report = if self.has_foes() {
            Report { range: self.range.report(tally), ..plan::report(&self.question, tally)? }
        } else {
            let (plan, tally) = self.searcher.as_ref()?.best()?;
            plan::report(&plan.question, &tally)?
        };
        if let Some(searcher) = &self.searcher {
            (report.suggestions, report.search) =
                (searcher.suggestions(), Some(searcher.search(!self.has_foes())));
        }
        report.replays = self.replays.clone();
        Some(report)
    }
}

/// The scenario's own batches come first, and then those of the range.
impl Sampler for EncounterWork {
    fn batches(&self) -> u64 {
        let Some((plan, days)) = &self.plan else { return 0 };
        days.div_ceil(plan.batch_size()) + self.range.batches(plan.batch_size())
    }

    fn play(&self, batch: u64, tally: &mut Tally) {
        let Some((plan, days)) = &self.plan else { return };
        let size = plan.batch_size();
        if let Some(batch) = batch.checked_sub(days.div_ceil(size)) {
            return self.range.play(batch, size, tally);
        }
        let mut totals = Totals::new(&self.question);
        plan.play(batch, size.min(days - batch * size), &mut totals);
        totals.add_to(tally);
    }
}
