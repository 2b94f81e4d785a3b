//! The sheet without the search, for the tests' twins and the benchmark's rivals.

use oddsmith_core::{GameData, Refusal};

use crate::{
    Scenario,
    appraisal::Appraiser,
    check::{Question, check},
    data,
    model::Pick,
};

/// Scores inventories for one scenario, without the cost of a report. It may change in any release.
pub struct Scales(Question);

impl Scales {
    /// Checks the scenario as a job would.
    pub fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        check(scenario, &data.get(data::FILE)?).map(Self)
    }

    /// The score of some items, each a position in the index and a mode, if they meet the floors.
    pub fn weigh(&self, items: &[(usize, usize)]) -> Option<f64> {
        let picks: Vec<Pick> = items.iter().map(|&(item, mode)| Pick { item, mode }).collect();
        let appraiser = Appraiser::new(&self.0.situation, &self.0.goal);
        appraiser.score_within(&picks, self.0.shopping.task.floors())
    }
}
