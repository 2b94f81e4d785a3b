//! The sheet without the search, for the tests' twins and the benchmark's rivals.

use oddsmith_core::{GameData, Refusal};

use crate::{
    Scenario, check::check, data, fight::Matchup, model::Pick, purchase::usual_gold,
    question::Question, scoring::Scorer,
};

/// Scores inventories for one scenario, without the cost of a report.
pub struct Evaluator(Question, Option<Matchup>);

impl Evaluator {
    /// Checks the scenario as a job would.
    pub fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        let (question, fight) = check(scenario, &data.get(data::FILE)?)?;
        Ok(Self(question, fight.map(|(matchup, _)| matchup)))
    }

    /// The score of some items, each a position in the index and a mode, if they meet the floors.
    pub fn score(&self, items: &[(usize, usize)]) -> Option<f64> {
        let picks: Vec<Pick> = items.iter().map(|&(item, mode)| Pick { item, mode }).collect();
        let Question { situation, goal, .. } = &self.0;
        let scorer = match &self.1 {
            Some(matchup) => Scorer::playing(situation, matchup),
            None => Scorer::new(situation, goal),
        };
        scorer.score_within(&picks, self.0.shopping.task.floors())
    }

    /// The gold that the hero would have spent by now, as an enemy whose items are left out.
    pub fn usual_gold(&self) -> f64 {
        usual_gold(self.0.situation.hero(), self.0.situation.minute)
    }
}
