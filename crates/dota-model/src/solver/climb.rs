//! Quick guesses at a good build. They prove nothing, but the proof prunes by what they find.

use super::{
    problem::Problem,
    program::{Outcome, Scratch},
};

/// As much of a wished build as is legal, with the owned items. What is missed least is dropped
/// until it is within the gold, or nothing more can go.
pub(super) fn made_legal(problem: &Problem, wished: &[usize], gold: u32) -> Vec<usize> {
    let strangers =
        |start: &&Vec<usize>| start.iter().filter(|pick| !wished.contains(pick)).count();
    let mut picks = problem.starts.iter().min_by_key(strangers).cloned().unwrap_or_default();
    for &choice in wished {
        let copies = |picks: &[usize]| picks.iter().filter(|&&pick| pick == choice).count();
        if copies(&picks) < copies(wished) && problem.fits(&picks, choice, u32::MAX) {
            picks.push(choice);
        }
    }
    let mut scratch = Scratch::default();
    while problem.price(&picks) > gold {
        let cheaper = problem
            .without_one(&picks)
            .filter(|fewer| problem.price(fewer) < problem.price(&picks));
        let scored = cheaper.map(|fewer| (problem.evaluate(&fewer, &mut scratch).score, fewer));
        let Some((_, fewer)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        picks = fewer;
    }
    picks
}

/// A build that gets better by adding or swapping one pick at a time.
pub(super) struct Climb {
    picks: Vec<usize>,
    outcome: Outcome,
    gold: u32,
    scratch: Scratch,
}

impl Climb {
    pub(super) fn new(problem: &Problem, picks: Vec<usize>, gold: u32) -> Self {
        let mut scratch = Scratch::default();
        Self { outcome: problem.evaluate(&picks, &mut scratch), picks, gold, scratch }
    }

    /// Makes one move if any helps. Every build that it tries is `seen`.
    pub(super) fn step(
        &mut self,
        problem: &Problem,
        mut seen: impl FnMut(&[usize], Outcome),
    ) -> bool {
        self.improve(problem, vec![self.picks.clone()], &mut seen)
            || self.improve(problem, problem.without_one(&self.picks).collect(), &mut seen)
    }

    fn improve(
        &mut self,
        problem: &Problem,
        bases: Vec<Vec<usize>>,
        mut seen: impl FnMut(&[usize], Outcome),
    ) -> bool {
        let merit = |outcome: Outcome| (-outcome.shortfall, outcome.score);
        let (mut improved, mut totals) = (false, Vec::new());
        for mut picks in bases {
            let program = problem.program(&picks);
            let base_totals = program.totals(&picks);
            for (choice, wanted) in problem.choices.iter().enumerate() {
                let is_idle = wanted.gate == 0 && program.gains[choice].is_empty();
                if is_idle || !problem.fits(&picks, choice, self.gold) {
                    continue;
                }
                picks.push(choice);
                let outcome = if wanted.gate == 0 {
                    totals.clone_from(&base_totals);
                    program.add(&mut totals, choice);
                    program.evaluate(&totals, &mut self.scratch)
                } else {
                    problem.evaluate(&picks, &mut self.scratch)
                };
                seen(&picks, outcome);
                if merit(outcome) > merit(self.outcome) {
                    (self.outcome, improved) = (outcome, true);
                    self.picks.clone_from(&picks);
                }
                picks.pop();
            }
        }
        improved
    }
}
