//! Answers without their reports, for the tests' twins, the benchmarks and the importer of matches.

use oddsmith_core::{GameData, Phrase, Refusal};

use crate::{
    Candidate, Scenario,
    check::check,
    fight::Matchup,
    model::Pick,
    plan::Planning,
    question::{Question, Task},
    scoring::Scorer,
};

/// Scores inventories for one scenario, without the cost of a report.
pub struct Evaluator(Question, Option<Matchup>);

impl Evaluator {
    /// Checks the scenario as a job would.
    pub fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        let (question, draft) = check(scenario, data)?;
        let matchup = draft.map(|draft| draft.at(&question.situation).0);
        Ok(Self(question, matchup))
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
        self.0.situation.role.usual_gold
    }
}

/// A plan for a given gold, without the cost of its steps and reasons.
pub struct Planned(Planning);

impl Planned {
    /// Checks the scenario as a job would.
    pub fn new(scenario: &Scenario, data: &GameData) -> Result<Self, Refusal> {
        let (question, draft) = check(scenario, data)?;
        let (Some(draft), Task::Search(limits)) = (draft, question.shopping.task.clone()) else {
            return Err(Phrase::new("dota.refusal.no_goal").into());
        };
        Planning::new(question, limits, draft, false).map(Self)
    }

    /// The inventory, as indices in the game's list, with the fight's part or without.
    pub fn inventory(&self, is_played: bool) -> Vec<usize> {
        self.0.inventory(is_played)
    }

    /// The items that the fight is asked about.
    pub fn candidates(&self) -> Vec<Candidate> {
        self.0.candidates()
    }
}
