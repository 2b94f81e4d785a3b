//! The best builds of the sheet's measures, as places for the fight's search to start. Their search
//! is also what refuses limits that no build meets.

use oddsmith_core::{Refusal, Sort};

use super::shop::Picks;
use crate::{
    Figure,
    optimizer::Optimizer,
    question::{Constraints, Question, Shopping},
    scoring::MEASURES,
};

/// Most of these searches are proven within this many steps. A start needs no proof.
const MOST_STEPS: u32 = 24;

pub(super) struct Seeds {
    /// The same question, under one measure at a time.
    question: Question,
    measures: Vec<Figure>,
    optimizer: Option<Optimizer>,
    steps: u32,
    pub builds: Vec<Picks>,
}

impl Seeds {
    pub(super) fn new(question: &Question, gold: f64) -> Self {
        let question = Question {
            situation: question.situation.clone(),
            goal: Vec::new(),
            shopping: Shopping { gold, ..question.shopping.clone() },
            notices: Vec::new(),
            enemy_notes: Vec::new(),
        };
        Self {
            question,
            measures: MEASURES.to_vec(),
            optimizer: None,
            steps: 0,
            builds: Vec::new(),
        }
    }

    /// Gives whether all are found.
    pub(super) fn step(&mut self, constraints: &Constraints) -> Result<bool, Refusal> {
        let Some(optimizer) = &mut self.optimizer else {
            let Some(measure) = self.measures.pop() else { return Ok(true) };
            self.question.goal = vec![(measure, 1.0)];
            let gold = self.question.shopping.gold;
            let mut optimizer = Optimizer::new(&self.question, constraints, gold)?;
            optimizer.start(&self.question, constraints, gold, 1)?;
            (self.optimizer, self.steps) = (Some(optimizer), 0);
            return Ok(false);
        };
        self.steps += 1;
        if optimizer.step(&self.question, constraints)? || self.steps >= MOST_STEPS {
            let found = optimizer.listed().into_iter().next();
            if found.is_some() || !self.builds.is_empty() {
                self.builds.extend(found);
                self.builds.iter_mut().for_each(|picks| picks.order());
                self.optimizer = None;
            }
        }
        Ok(false)
    }
}
