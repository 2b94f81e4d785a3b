//! A partial build with the choices that are still open to it.

use super::{
    count::completions,
    knapsack::Candidate,
    problem::{Problem, SlotKind},
};

/// The builds that add at least one candidate to the picks.
#[derive(Clone)]
pub struct Branch {
    pub picks: Vec<usize>,
    pub totals: Vec<f64>,
    pub candidates: Vec<Candidate>,
    /// No build in the branch scores more.
    pub ceiling: f64,
    /// How many builds of the whole count this branch answers for.
    pub size: u64,
    /// By step, the figures of a build that is likely to be the best here; NaN at first.
    pub guesses: Vec<f64>,
    /// By floor, the Lagrange multiplier that served the last bound.
    pub rates: Vec<f64>,
}

impl Branch {
    /// The gates that are not among the picks stay shut, so that one program serves the branch.
    pub fn root(problem: &Problem, picks: Vec<usize>) -> Self {
        let (program, gates) = (problem.program(&picks), problem.gates(&picks));
        let candidates = problem.choices.iter().enumerate().filter_map(|(choice, wanted)| {
            let copies = problem.copies_left(&picks, choice);
            let candidate =
                Candidate { choice, price: wanted.price.into(), kind: wanted.kind, copies };
            (copies > 0 && wanted.gate & !gates == 0).then_some(candidate)
        });
        let mut root = Self {
            totals: program.totals(&picks),
            candidates: candidates.collect(),
            ceiling: f64::INFINITY,
            size: 0,
            guesses: vec![f64::NAN; program.steps.len()],
            rates: vec![0.0; program.floors.len()],
            picks,
        };
        root.size = root.count(problem);
        root
    }

    pub fn count(&self, problem: &Problem) -> u64 {
        completions(&self.candidates, problem.free_slots(&self.picks)) - 1
    }

    /// Splits off the builds with one more copy of a candidate, and keeps those with no more.
    pub fn split(&mut self, problem: &Problem, at: usize) -> Self {
        let mut with = self.clone();
        let Candidate { choice, kind, .. } = self.candidates.remove(at);
        with.picks.push(choice);
        problem.program(&with.picks).add(&mut with.totals, choice);
        with.candidates[at].copies -= 1;
        with.candidates
            .retain(|other| other.copies > 0 && !(kind.holds_one() && other.kind == kind));
        (self.size, with.size) = (self.count(problem), with.count(problem));
        with
    }

    /// Drops the candidates that the slots, the gold or their item's stock no longer allow.
    pub fn drop_unfit(&mut self, problem: &Problem, gold: u32) {
        let has_slot = problem.free_slots(&self.picks) > 0;
        let gold = f64::from(gold) - f64::from(problem.least_price(&self.picks));
        let last_item = self.picks.last().map(|&pick| problem.choices[pick].item);
        self.candidates.retain_mut(|candidate| {
            if last_item == Some(problem.choices[candidate.choice].item) {
                candidate.copies = problem.copies_left(&self.picks, candidate.choice);
            }
            candidate.copies > 0
                && candidate.price <= gold
                && (has_slot || !candidate.kind.takes_slot())
        });
    }

    /// Whether the candidates all compete for one last place.
    pub fn has_one_place(&self, problem: &Problem) -> bool {
        match (self.candidates.first(), self.candidates.last()) {
            (Some(_), Some(last)) if last.kind.takes_slot() => problem.free_slots(&self.picks) == 1,
            (Some(first), Some(last)) => first.kind == last.kind && last.kind != SlotKind::Consumed,
            _ => true,
        }
    }
}
