//! The sheet without the search, for the tests' twins and the benchmark's rivals.

use oddsmith_core::{GameData, Refusal};

use crate::{Scenario, check::check, data, model::Pick, question::Question, scoring::Scorer};

/// Scores inventories for one scenario, without the cost of a report. It may change in any release.
pub struct Evaluator(Question);

impl Evaluator {
    /// Checks the scenario as a job would.
    pub fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        check(scenario, &data.get(data::FILE)?).map(Self)
    }

    /// The score of some items, each a position in the index and a mode, if they meet the floors.
    pub fn score(&self, items: &[(usize, usize)]) -> Option<f64> {
        let picks: Vec<Pick> = items.iter().map(|&(item, mode)| Pick { item, mode }).collect();
        let scorer = Scorer::new(&self.0.situation, &self.0.goal);
        scorer.score_within(&picks, self.0.shopping.task.floors())
    }

    /// The same as [`Self::score`].
    #[deprecated(note = "renamed to `score`")]
    pub fn weigh(&self, items: &[(usize, usize)]) -> Option<f64> {
        self.score(items)
    }
}
