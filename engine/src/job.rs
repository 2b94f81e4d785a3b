//! The core's jobs, for a scenario of any calculator.

use oddsmith_core::vary::{self, Sweep};
use serde::{Deserialize, Serialize};

use crate::{GameData, Refusal, Report, Scenario, Status, Tally, calculators::Varied};

/// A scenario being solved.
pub struct Job(Sweep<Scenario>);

impl Job {
    /// Checks the scenario against the game's rules and limits, and sets up its work.
    pub fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        Sweep::new(scenario, scenario.vary(), data).map(Self)
    }

    /// Lets a search start from the answer to a like question, such as that before the last edit.
    /// Call it before the first step. The answer stays the same; only the count of work differs.
    pub fn recall(&mut self, earlier: &Report) {
        self.0.recall(earlier);
    }

    /// Does the next piece of work, which is usually a few milliseconds' worth. Some faults only
    /// show as work goes on, such as limits that nothing meets, so any step may refuse.
    pub fn step(&mut self) -> Result<Status, Refusal> {
        self.0.step()
    }

    /// Roughly what fraction of the work is done.
    pub fn progress(&self) -> f64 {
        self.0.progress()
    }

    /// The progress, while it grows steadily enough to tell the time that is left from it.
    pub fn steady_progress(&self) -> Option<f64> {
        self.0.steady_progress()
    }

    /// The answer so far, once there is one. A search in it says whether it is proven yet, and a
    /// simulation how many runs it rests on.
    pub fn report(&self) -> Option<Report> {
        let own = self.0.report()?;
        Some(match self.0.curve() {
            Some(vary) => Report::Varied(Box::new(Varied { own, vary })),
            None => own,
        })
    }

    /// Splits the rest of the simulation, and later the points of a `vary`, with as many `helpers`,
    /// whose tallies must then be absorbed. The report is the same however it is split.
    ///
    /// There are no shares while there is too little to share, or after some were given out.
    pub fn delegate(&mut self, helpers: usize) -> Vec<Share> {
        self.0.delegate(helpers).into_iter().map(Share).collect()
    }

    /// Adds what the player of a [`Share`] has counted.
    pub fn absorb(&mut self, tally: &Tally) {
        self.0.absorb(tally);
    }

    /// Takes every step that is left, and gives the report. Of what was delegated, it counts only
    /// what has been absorbed.
    pub fn finish(mut self) -> Result<Report, Refusal> {
        while self.step()? == Status::Working {}
        Ok(self.report().expect("work that is done has a report"))
    }
}

/// Part of a job's simulation, for another thread or worker to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Share(vary::Share);

impl Share {
    /// Plays this share of the scenario that it was delegated from, a batch for each item.
    pub fn play(
        self,
        scenario: &Scenario,
        data: &GameData,
    ) -> Result<impl Iterator<Item = Tally> + use<>, Refusal> {
        self.0.play(scenario, scenario.vary(), data)
    }
}
