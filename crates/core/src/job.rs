//! Work that advances in short steps, so that its caller can show progress, stop it or share it.

use std::iter::StepBy;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use crate::work::{Step, Work};
use crate::{Calculator, GameData, Refusal, Tally, sampling::Sampler};

/// Where a [`Job`] stands after a step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There are more steps to take.
    Working,
    /// All that is left is to [`absorb`](Job::absorb) what was delegated.
    Waiting,
    /// The report is final.
    Done,
}

/// Part of a job's simulation, for another thread or worker to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    first: u64,
    stride: usize,
}

impl Share {
    /// Plays this share of the scenario that it was delegated from, a batch for each item.
    pub fn play<C: Calculator>(
        self,
        scenario: &C,
        data: &GameData,
    ) -> Result<impl Iterator<Item = Tally> + use<C>, Refusal> {
        let mut work = scenario.start(data)?;
        while work.sampler().is_none() && work.step()? != Step::Done {}
        let total = work.sampler().map_or(0, Sampler::batches);
        Ok(self.batches(total).filter_map(move |batch| Some(play(work.sampler()?, batch))))
    }

    fn batches(self, total: u64) -> StepBy<Range<u64>> {
        (self.first..total).step_by(self.stride.max(1))
    }
}

fn play(sampler: &dyn Sampler, batch: u64) -> Tally {
    let mut tally = Tally::default();
    sampler.play(batch, &mut tally);
    tally.batches = 1;
    tally
}

/// A scenario being solved.
pub struct Job<C: Calculator> {
    work: Box<dyn Work<C::Report>>,
    last_step: Step,
    /// The batches that are left for this job itself to play.
    own: Share,
    tally: Tally,
}

impl<C: Calculator> Job<C> {
    /// Checks the scenario against the game's rules and limits, and sets up its work.
    pub fn new(scenario: &C, data: &GameData) -> Result<Self, Refusal> {
        Ok(Self {
            work: scenario.start(data)?,
            last_step: Step::Working(0.0),
            own: Share { first: 0, stride: 1 },
            tally: Tally::default(),
        })
    }

    /// Lets a search start from the answer to a like question, such as that before the last edit.
    /// Call it before the first step. The answer stays the same; only the count of work differs.
    pub fn recall(&mut self, earlier: &C::Report) {
        self.work.recall(earlier);
    }

    /// Takes the solver one step further, and plays one batch of its simulation. Some faults only
    /// show as work goes on, such as limits that nothing meets, so any step may refuse.
    pub fn step(&mut self) -> Result<Status, Refusal> {
        if self.last_step != Step::Done {
            self.last_step = self.work.step()?;
        }
        if let Some(sampler) = self.work.sampler()
            && self.own.first < sampler.batches()
        {
            self.tally.add(&play(sampler, self.own.first));
            self.own.first += self.own.stride as u64;
        }
        Ok(if self.last_step != Step::Done || self.own.first < self.batches() {
            Status::Working
        } else if self.tally.batches < self.batches() {
            Status::Waiting
        } else {
            Status::Done
        })
    }

    /// Roughly what fraction of the work is done.
    pub fn progress(&self) -> f64 {
        let simulated = self.tally.batches as f64 / self.batches().max(1) as f64;
        match (self.last_step, self.batches()) {
            (Step::Done, 0) => 1.0,
            (Step::Done, _) => simulated,
            (Step::Working(solved), 0) => solved,
            (Step::Working(solved), _) => solved.min(simulated),
        }
    }

    /// The fraction of the simulation that is played. Unlike a search's, it grows at a steady rate.
    pub fn played(&self) -> Option<f64> {
        (self.batches() > 0).then(|| self.tally.batches as f64 / self.batches() as f64)
    }

    /// The answer so far, once there is one. A search in it says whether it is proven yet, and a
    /// simulation how many runs it rests on.
    pub fn report(&self) -> Option<C::Report> {
        self.work.report(&self.tally)
    }

    /// Splits the rest of the simulation with as many `helpers`, whose tallies must then be
    /// absorbed. The report is the same however it is split.
    ///
    /// There are no shares while there is too little to share, or after some were given out.
    pub fn delegate(&mut self, helpers: usize) -> Vec<Share> {
        /// Fewer batches than this take less time than starting a helper.
        const WORTH_SHARING: u64 = 32;
        let Share { first, stride } = self.own;
        if stride > 1 || self.batches().saturating_sub(first) < WORTH_SHARING {
            return Vec::new();
        }
        let stride = helpers + 1;
        self.own.stride = stride;
        let firsts = (first + 1..).take(helpers);
        firsts.map(|first| Share { first, stride }).collect()
    }

    /// Adds what the player of a [`Share`] has counted.
    pub fn absorb(&mut self, tally: &Tally) {
        self.tally.add(tally);
    }

    /// Takes every step that is left, and gives the report.
    pub fn finish(mut self) -> Result<C::Report, Refusal> {
        while self.step()? == Status::Working {}
        Ok(self.report().expect("work that is done has a report"))
    }

    fn batches(&self) -> u64 {
        self.work.sampler().map_or(0, Sampler::batches)
    }
}
