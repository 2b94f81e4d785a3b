//! The exact answer.
//!
//! How soon A would drop B does not depend on how soon B would drop A. So each attempt is followed
//! on its own, as a distribution of damage done, and a side wins at a moment with the chance that
//! its attempt succeeds just then, times the chance that the other's has not yet.

mod deadlock;
mod siege;
mod steady;

use self::{
    deadlock::Checkpoint,
    siege::Siege,
    steady::{Ladder, Steady},
};
use super::{
    Outcome,
    budget::{Budget, Exhausted},
    plan::Plan,
    pmf::Pmf,
    report::Tail,
    round::{self, Phase},
};

/// The answer is complete once less than this chance is undecided.
const UNDECIDED: f64 = 1e-15;

/// The most rounds that a report lists.
pub(super) const MAX_ROUNDS: usize = 100_000;

/// Why there is no exact answer.
#[derive(Debug)]
pub(super) enum Unsolved {
    TooManyRounds,
    TooMuchWork,
}

impl From<Exhausted> for Unsolved {
    fn from(_: Exhausted) -> Self {
        Self::TooMuchWork
    }
}

pub(super) struct Solver {
    /// One fight for each side that may go first.
    fights: Vec<Fight>,
    ladders: [Option<Ladder>; 2],
    wins: [Vec<f64>; 2],
    /// What is left of a deadlocked fight after the rounds of `wins`.
    tail: Tail,
    /// Each side's wins by the damage that it has taken, if they are being kept.
    wounds: Option<[Pmf; 2]>,
    undecided: f64,
    /// The mean number of rounds until the fight is won, or known to be endless.
    length: f64,
    expected_rounds: f64,
    checkpoint: Option<Checkpoint>,
}

struct Fight {
    first: usize,
    /// The chance that `first` goes first.
    weight: f64,
    attempts: [Attempt; 2],
}

/// One side's attempt on the other.
enum Attempt {
    Steady(Steady),
    Siege(Siege),
}

/// The chance that an attempt has not succeeded, split by whether it still can.
#[derive(Clone, Copy)]
struct Standing {
    at_risk: f64,
    safe: f64,
}

impl Solver {
    pub(super) fn new(
        plans: &[Plan; 2],
        a_first: f64,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let ladders = [Ladder::new(&plans[0], budget)?, Ladder::new(&plans[1], budget)?];
        Self::with(plans, a_first, ladders)
    }

    /// A solver that also keeps the winner's [`wounds`](Self::wounds), and takes no short cut.
    pub(super) fn keeping_wounds(plans: &[Plan; 2], a_first: f64) -> Result<Self, Unsolved> {
        Ok(Self { wounds: Some(Default::default()), ..Self::with(plans, a_first, [None, None])? })
    }

    fn with(
        plans: &[Plan; 2],
        a_first: f64,
        ladders: [Option<Ladder>; 2],
    ) -> Result<Self, Unsolved> {
        let attempt = |side: usize| match ladders[side] {
            Some(_) => Attempt::Steady(Steady::new()),
            None => Attempt::Siege(Siege::new(&plans[side])),
        };
        let firsts = [(0, a_first), (1, 1.0 - a_first)].into_iter().filter(|first| first.1 > 0.0);
        let fights = firsts
            .map(|(first, weight)| Fight { first, weight, attempts: [0, 1].map(attempt) })
            .collect();
        let expected_rounds = rounds_at_best(&plans[0]).min(rounds_at_best(&plans[1]));
        if expected_rounds > MAX_ROUNDS as f64 && expected_rounds.is_finite() {
            return Err(Unsolved::TooManyRounds);
        }
        let wins = Default::default();
        let mut solver = Self {
            fights,
            ladders,
            wins,
            tail: Tail::default(),
            wounds: None,
            undecided: 1.0,
            length: 0.0,
            expected_rounds,
            checkpoint: None,
        };
        solver.undecided = solver.chances(plans).0;
        Ok(solver)
    }

    pub(super) fn is_done(&self) -> bool {
        self.undecided < UNDECIDED
    }

    pub(super) fn progress(&self) -> f64 {
        let begun = (self.wins[0].len() as f64 / self.expected_rounds).min(1.0);
        let settled = libm::log(self.undecided.max(UNDECIDED)) / libm::log(UNDECIDED);
        (begun + settled) / 2.0
    }

    /// Plays rounds until the answer is complete, or about `allowance` of the budget is spent.
    pub(super) fn advance(
        &mut self,
        plans: &[Plan; 2],
        allowance: u64,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let stop_at = budget.left().saturating_sub(allowance);
        while !self.is_done() && budget.left() >= stop_at {
            if self.wins[0].len() == MAX_ROUNDS {
                return Err(Unsolved::TooManyRounds);
            }
            let open = self.undecided;
            self.length += open;
            let wins = self.play_round(plans, 1.0, budget)?;
            self.wins.iter_mut().zip(wins).for_each(|(rounds, win)| rounds.push(win));
            self.undecided = self.chances(plans).0;
            if let Some(rate) = self.deadlock(open)? {
                // Every later round is the next one, scaled down: together, 1 / rate times it.
                let wins = self.play_round(plans, 1.0 / rate, budget)?;
                self.tail = Tail { wins, rounds: 1.0 / rate };
                self.undecided = f64::MIN_POSITIVE;
            }
        }
        Ok(())
    }

    /// Each side's chance to win in the next round, which counts so many `times`.
    fn play_round(
        &mut self,
        plans: &[Plan; 2],
        times: f64,
        budget: &mut Budget,
    ) -> Result<[f64; 2], Exhausted> {
        let mut wins = [0.0; 2];
        for Fight { first, weight, attempts } in &mut self.fights {
            let weight = times * *weight;
            for (side, phase) in round::phases(*first) {
                let foe = 1 - side;
                if let (Phase::Turn, Attempt::Siege(siege)) = (phase, &mut attempts[foe]) {
                    siege.regenerate(&plans[foe]);
                }
                let drops = match (&mut attempts[side], &mut self.ladders[side], phase) {
                    (Attempt::Siege(siege), ..) => siege.play(&plans[side], phase, budget)?,
                    (Attempt::Steady(steady), Some(ladder), Phase::Turn) => {
                        steady.play(ladder, budget)?
                    }
                    (Attempt::Steady(_), ..) => 0.0,
                };
                if drops == 0.0 {
                    continue;
                }
                wins[side] += weight * drops * attempts[foe].unfinished();
                if let (Some(wounds), Attempt::Siege(siege)) = (&mut self.wounds, &attempts[foe]) {
                    wounds[side].merge(siege.damage().scaled(weight * drops));
                }
            }
        }
        Ok(wins)
    }

    /// The chances that the fight is undecided, and that it is endless.
    fn chances(&self, plans: &[Plan; 2]) -> (f64, f64) {
        self.fights.iter().fold((0.0, 0.0), |(undecided, endless), fight| {
            let [a, b] =
                [0, 1].map(|side| fight.attempts[side].standing(&plans[side], side == fight.first));
            let open = a.at_risk * (b.at_risk + b.safe) + a.safe * b.at_risk;
            (undecided + fight.weight * open, endless + fight.weight * a.safe * b.safe)
        })
    }

    pub(super) fn length(&self) -> f64 {
        self.length
    }

    pub(super) fn wounds(&self) -> Option<&[Pmf; 2]> {
        self.wounds.as_ref()
    }

    pub(super) fn outcome(&self, plans: &[Plan; 2]) -> Outcome {
        let mut outcome = Outcome::new(self.wins.clone(), self.tail, self.chances(plans).1);
        // A win too unlikely to be reached is still possible, unless a blow that cannot miss has
        // ended every fight before it. Only what is certain may read as 0 or 1.
        let could_win = |side: usize| {
            let (plan, foe) = (&plans[side], &plans[1 - side]);
            let can_miss = foe.blows.iter().all(|blow| blow.outcomes.merged().total_below(1) > 0.0);
            plan.can_win() && (can_miss && !plan.can_stall() || self.undecided > 0.0)
        };
        let chances = [&mut outcome.win_a, &mut outcome.win_b, &mut outcome.endless];
        for side in (0..2).filter(|&side| could_win(side)) {
            *chances[side] = chances[side].max(f64::MIN_POSITIVE);
        }
        let possible = chances.iter().filter(|chance| ***chance > 0.0).count();
        for chance in chances.into_iter().filter(|chance| **chance > 0.0) {
            *chance = if possible == 1 { 1.0 } else { chance.min(1.0 - f64::EPSILON) };
        }
        outcome
    }
}

impl Attempt {
    fn unfinished(&self) -> f64 {
        match self {
            Self::Steady(steady) => steady.unfinished(),
            Self::Siege(siege) => siege.unfinished(),
        }
    }

    fn standing(&self, plan: &Plan, opens: bool) -> Standing {
        match self {
            Self::Steady(steady) => Standing { at_risk: steady.unfinished(), safe: 0.0 },
            Self::Siege(siege) => siege.standing(plan, opens),
        }
    }
}

/// Roughly the fewest rounds that the attempt takes on average; infinite if it does no harm.
fn rounds_at_best(plan: &Plan) -> f64 {
    let best_blow = plan.blows.iter().map(|blow| blow.mean).fold(0.0, f64::max);
    let blows = (plan.attacks.len().max(1) + plan.legendary_attacks.len()) as f64;
    f64::from(plan.target_hp) / (best_blow * blows)
}

/// The distribution of the damage of a first turn.
pub(super) fn first_turn(plan: &Plan, cap: i32, budget: &mut Budget) -> Result<Pmf, Exhausted> {
    Ok(siege::turn(plan, siege::start(plan), cap, budget)?.merged())
}
