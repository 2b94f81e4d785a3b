//! The best builds for some gold. That takes one search, and more when the goal has a measure that
//! no build lifts above 0, or when no build meets the limits and the one at fault must be named.

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    Figure,
    encoding::{Encoding, Objective},
    model::Pick,
    question::{Constraints, Question},
    solver::Search,
};

/// What the current search is for.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Answer,
    /// The best score was 0: can any legal build lift the goal's measure at this index?
    Measure(usize),
    /// No build was legal: can any use the items that are kept?
    Keep,
    /// No build was legal: can any meet the floor at this index by itself?
    Floor(usize),
    /// The same as `Answer`, without the measures that cannot be lifted.
    FinalAnswer,
}

pub(crate) struct Optimizer {
    /// Builds to try first.
    pub hints: Vec<Vec<Pick>>,
    /// The measures that no legal build lifts above 0.
    pub dropped: Vec<Figure>,
    gold: f64,
    top: usize,
    aim: Aim,
    /// One for each objective so far, with the current one last. They serve up to `most_gold`.
    encodings: Vec<Encoding>,
    most_gold: f64,
    search: Option<Search>,
}

impl Optimizer {
    /// For the question's own gold. It can be started again for any up to `most_gold`.
    pub(crate) fn new(
        question: &Question,
        constraints: &Constraints,
        most_gold: f64,
    ) -> Result<Self, Refusal> {
        let mut optimizer = Self {
            hints: Vec::new(),
            dropped: Vec::new(),
            gold: question.shopping.gold,
            top: constraints.top,
            aim: Aim::Answer,
            encodings: Vec::new(),
            most_gold,
            search: None,
        };
        optimizer.start(question, constraints, optimizer.gold, constraints.top)?;
        Ok(optimizer)
    }

    /// Looks for the `top` builds with this gold, which must pay for what is owned.
    pub(crate) fn start(
        &mut self,
        question: &Question,
        constraints: &Constraints,
        gold: f64,
        top: usize,
    ) -> Result<(), Refusal> {
        constraints.check_gold(question, gold)?;
        (self.gold, self.top) = (gold, top);
        self.dropped.clear();
        self.aim_at(Aim::Answer, question, constraints);
        Ok(())
    }

    fn aim_at(&mut self, aim: Aim, question: &Question, constraints: &Constraints) {
        let Question { situation, shopping, goal, .. } = question;
        let floors = &constraints.floors;
        let (goal, floors) = match aim {
            Aim::Answer | Aim::FinalAnswer => (without(goal, &self.dropped), floors.clone()),
            Aim::Measure(at) => (vec![goal[at]], floors.clone()),
            Aim::Keep => (Vec::new(), Vec::new()),
            Aim::Floor(at) => (Vec::new(), vec![floors[at]]),
        };
        let objective = Objective { goal, floors };
        let encoding = match self.encodings.iter().position(|known| known.objective == objective) {
            Some(known) => self.encodings.remove(known),
            None => Encoding::new(situation, shopping, constraints, objective, self.most_gold),
        };
        self.encodings.push(encoding);
        (self.aim, self.search) = (aim, None);
    }

    pub(crate) fn search(&self) -> Option<&Search> {
        self.search.as_ref()
    }

    /// The builds that answer the question, proven or not, best first.
    pub(crate) fn listed(&self) -> Vec<Vec<Pick>> {
        match (self.aim, &self.search, self.encodings.last()) {
            (Aim::Answer | Aim::FinalAnswer, Some(search), Some(encoding)) => {
                search.listed().iter().map(|build| encoding.picks_of(&build.picks)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Gives whether the answer is proven.
    pub(crate) fn step(
        &mut self,
        question: &Question,
        constraints: &Constraints,
    ) -> Result<bool, Refusal> {
        self.advance(question);
        let Some(best) = self.result() else { return Ok(false) };
        let floors = &constraints.floors;
        let aim = match (self.aim, best) {
            (Aim::Answer, Some(0.0)) => Aim::Measure(0),
            (Aim::Answer | Aim::FinalAnswer, Some(_)) => return Ok(true),
            (Aim::Measure(at), _) => {
                if best == Some(0.0) {
                    self.dropped.push(question.goal[at].0);
                }
                if at + 1 < question.goal.len() { Aim::Measure(at + 1) } else { Aim::FinalAnswer }
            }
            (Aim::Answer, None) => Aim::Keep,
            (Aim::Keep, None) => {
                let reason = Phrase::new("dota.refusal.keep").with("slots", constraints.slots);
                return Err(Field::new("search.keep").refuse(reason));
            }
            (Aim::Keep, Some(_)) if floors.len() > 1 => Aim::Floor(0),
            (Aim::Floor(at), Some(_)) if at + 1 < floors.len() => Aim::Floor(at + 1),
            (Aim::Floor(at), None) => return Err(constraints.unmet(&floors[at..=at], self.gold)),
            _ => return Err(constraints.unmet(floors, self.gold)),
        };
        self.aim_at(aim, question, constraints);
        Ok(false)
    }

    fn advance(&mut self, question: &Question) {
        let encoding = self.encodings.last_mut().expect("an optimizer starts with an aim");
        match &mut self.search {
            Some(search) => search.step(&encoding.problem),
            None if encoding.write_program() => {}
            None => {
                let hints: Vec<_> =
                    self.hints.iter().map(|picks| encoding.choices_of(picks)).collect();
                let top =
                    if matches!(self.aim, Aim::Answer | Aim::FinalAnswer) { self.top } else { 1 };
                let budget = question.shopping.budget(self.gold);
                self.search = Some(Search::new(&encoding.problem, budget, top, &hints));
            }
        }
    }

    /// Once enough is known for the aim, the best score, if any build is legal.
    fn result(&self) -> Option<Option<f64>> {
        let search = self.search.as_ref()?;
        let best = search.listed().first().map(|best| best.score());
        let is_enough = best.is_some_and(|best| match self.aim {
            Aim::Answer => search.ceiling() == Some(0.0),
            Aim::Measure(_) => best > 0.0 || search.ceiling() == Some(0.0),
            Aim::Keep | Aim::Floor(_) => true,
            Aim::FinalAnswer => false,
        });
        (is_enough || search.is_proven()).then_some(best)
    }
}

pub(crate) fn without(goal: &[(Figure, f64)], dropped: &[Figure]) -> Vec<(Figure, f64)> {
    goal.iter().copied().filter(|(measure, _)| !dropped.contains(measure)).collect()
}
