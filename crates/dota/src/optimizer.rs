//! The search for the best builds, with what it takes to make sense of the goal and the floors.

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    Figure,
    encoding::Encoding,
    model::Pick,
    question::{Constraints, Question},
    solver::Search,
};

/// One search, from writing its programs to its proof.
pub(crate) struct Attempt {
    pub encoding: Encoding,
    goal: Vec<(Figure, f64)>,
    floors: Vec<(Figure, f64)>,
    top: usize,
    budget: u32,
    /// Builds to try first.
    pub hints: Vec<Vec<Pick>>,
    pub search: Option<Search>,
}

impl Attempt {
    fn step(&mut self, question: &Question) {
        match &mut self.search {
            Some(search) => search.step(&self.encoding.problem),
            None if self.encoding.write_program(&question.situation, &self.goal, &self.floors) => {}
            None => {
                let hints: Vec<_> =
                    self.hints.iter().map(|picks| self.encoding.choices_of(picks)).collect();
                self.search =
                    Some(Search::new(&self.encoding.problem, self.budget, self.top, &hints));
            }
        }
    }

    /// Once enough is known for the aim, the best score, if any build is legal.
    fn result(&self, aim: Aim) -> Option<Option<f64>> {
        let search = self.search.as_ref()?;
        let best = search.listed().first().map(|best| best.score());
        let is_enough = best.is_some_and(|best| match aim {
            Aim::Answer => search.ceiling() == Some(0.0),
            Aim::Measure(_) => best > 0.0 || search.ceiling() == Some(0.0),
            Aim::Floor(_) => true,
            Aim::FinalAnswer => false,
        });
        (is_enough || search.is_proven()).then_some(best)
    }

    pub(crate) fn listed(&self) -> Vec<Vec<Pick>> {
        let listed = self.search.iter().flat_map(Search::listed);
        listed.map(|build| self.encoding.picks_of(&build.picks)).collect()
    }
}

/// What the current attempt is for.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Answer,
    /// The best score was 0: can any legal build lift the goal's measure at this index?
    Measure(usize),
    /// No build was legal: can any meet the floor at this index by itself?
    Floor(usize),
    /// The same as `Answer`, without the measures that cannot be lifted.
    FinalAnswer,
}

pub(crate) struct Optimizer {
    pub attempt: Attempt,
    aim: Aim,
    /// The measures that no legal build lifts above 0.
    pub dropped: Vec<Figure>,
    most_gold: f64,
}

impl Optimizer {
    /// Its encoding will serve later searches with up to `most_gold`.
    pub(crate) fn new(
        question: &Question,
        constraints: &Constraints,
        most_gold: f64,
    ) -> Result<Self, Refusal> {
        let Question { situation, shopping, .. } = question;
        let (price, budget) =
            (shopping.price(&situation.game, &constraints.owned), shopping.budget(shopping.gold));
        if price > budget {
            let reason = Phrase::new("dota.refusal.owned_gold")
                .with("lacking", (price - budget).div_ceil(2));
            return Err(Field::new("search.owned").refuse(reason.with("gold", shopping.gold)));
        }
        let attempt = attempt(question, constraints, most_gold, Aim::Answer, &[]);
        Ok(Self { attempt, aim: Aim::Answer, dropped: Vec::new(), most_gold })
    }

    /// Whether the attempt's builds answer the question, proven or not.
    pub(crate) fn has_answer(&self) -> bool {
        matches!(self.aim, Aim::Answer | Aim::FinalAnswer) && !self.attempt.listed().is_empty()
    }

    /// Gives whether the answer is proven.
    pub(crate) fn step(
        &mut self,
        question: &Question,
        constraints: &Constraints,
    ) -> Result<bool, Refusal> {
        self.attempt.step(question);
        let Some(best) = self.attempt.result(self.aim) else { return Ok(false) };
        self.aim = match (self.aim, best) {
            (Aim::Answer, Some(0.0)) => Aim::Measure(0),
            (Aim::Answer | Aim::FinalAnswer, Some(_)) => return Ok(true),
            (Aim::Measure(at), _) => {
                if best == Some(0.0) {
                    self.dropped.push(question.goal[at].0);
                }
                if at + 1 < question.goal.len() { Aim::Measure(at + 1) } else { Aim::FinalAnswer }
            }
            (Aim::Answer, None) if constraints.floors.len() > 1 => Aim::Floor(0),
            (Aim::Floor(at), Some(_)) if at + 1 < constraints.floors.len() => Aim::Floor(at + 1),
            (Aim::Floor(at), None) => {
                return Err(unmet(question, constraints, &constraints.floors[at..=at]));
            }
            _ => return Err(unmet(question, constraints, &constraints.floors)),
        };
        self.attempt = attempt(question, constraints, self.most_gold, self.aim, &self.dropped);
        Ok(false)
    }
}

pub(crate) fn without(goal: &[(Figure, f64)], dropped: &[Figure]) -> Vec<(Figure, f64)> {
    goal.iter().copied().filter(|(measure, _)| !dropped.contains(measure)).collect()
}

fn attempt(
    question: &Question,
    constraints: &Constraints,
    most_gold: f64,
    aim: Aim,
    dropped: &[Figure],
) -> Attempt {
    let Question { situation, shopping, goal, .. } = question;
    let floors = &constraints.floors;
    let (goal, floors, top) = match aim {
        Aim::Answer | Aim::FinalAnswer => (without(goal, dropped), floors.clone(), constraints.top),
        Aim::Measure(at) => (vec![goal[at]], floors.clone(), 1),
        Aim::Floor(at) => (Vec::new(), vec![floors[at]], 1),
    };
    let encoding = Encoding::new(situation, shopping, constraints, most_gold);
    let budget = shopping.budget(shopping.gold);
    Attempt { encoding, goal, floors, top, budget, hints: Vec::new(), search: None }
}

fn unmet(question: &Question, constraints: &Constraints, floors: &[(Figure, f64)]) -> Refusal {
    let name = |&(figure, floor): &(Figure, f64)| {
        let code = if figure.is_share() { "dota.floor.share" } else { "dota.floor.plain" };
        Phrase::new(code).with("figure", figure.phrase()).with("floor", floor)
    };
    let reason = Phrase::new("dota.refusal.unmet")
        .with("floors", floors.iter().map(name).collect::<Vec<_>>());
    let field = match floors {
        [(only, _)] => Field::new("search.min").at(only.key()),
        _ => Field::new("search.min"),
    };
    field.refuse(reason.with("gold", question.shopping.gold).with("slots", constraints.slots))
}
