//! Plays both attempts round by round, and combines them.

use super::{
    chain::{Chain, Standing},
    deadlock::{self, Checkpoint},
    steady::{HarmfulTurns, Steady},
};
use crate::duel::{
    budget::{Budget, Exhausted},
    matchup::Duel,
    plan::Plan,
    pmf::Pmf,
    report::{MAX_ROUNDS, Outcome, Tail},
    round::{self, Phase},
};

/// The answer is complete once less than this chance is undecided.
const UNDECIDED: f64 = 1e-15;

/// Why there is no exact answer.
#[derive(Debug)]
pub(in crate::duel) enum Unsolved {
    /// Even at best, the fight lasts more than [`MAX_ROUNDS`] on average.
    TooManyRounds,
    /// Some fights were still undecided after that many.
    RanOutOfRounds,
    TooMuchWork,
}

impl From<Exhausted> for Unsolved {
    fn from(_: Exhausted) -> Self {
        Self::TooMuchWork
    }
}

pub(in crate::duel) struct Solver {
    plans: [Plan; 2],
    /// One fight for each side that may go first.
    fights: Vec<Fight>,
    harmful: [Option<HarmfulTurns>; 2],
    wins: [Vec<f64>; 2],
    /// What is left of a deadlocked fight after the rounds of `wins`.
    tail: Tail,
    /// Each side's wins by the damage that it has taken, if they are being kept.
    wounds: Option<[Pmf; 2]>,
    /// The chance of a deadlock whose end is too rare to reckon, which counts as endless.
    unending: f64,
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
    Chain(Chain),
}

impl Solver {
    pub(in crate::duel) fn new(duel: &Duel, budget: &mut Budget) -> Result<Self, Unsolved> {
        let plans = Plan::pair(duel, budget)?;
        let harmful =
            [HarmfulTurns::new(&plans[0], budget)?, HarmfulTurns::new(&plans[1], budget)?];
        Self::with(plans, duel.a_first(), harmful)
    }

    /// A solver that also keeps the winner's [`wounds`](Self::wounds), and takes no short cut.
    pub(in crate::duel) fn keeping_wounds(
        duel: &Duel,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let solver = Self::with(Plan::pair(duel, budget)?, duel.a_first(), [None, None])?;
        Ok(Self { wounds: Some(Default::default()), ..solver })
    }

    fn with(
        plans: [Plan; 2],
        a_first: f64,
        harmful: [Option<HarmfulTurns>; 2],
    ) -> Result<Self, Unsolved> {
        let attempt = |side: usize| match harmful[side] {
            Some(_) => Attempt::Steady(Steady::new()),
            None => Attempt::Chain(Chain::new(&plans[side])),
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
            plans,
            fights,
            harmful,
            wins,
            tail: Tail::default(),
            wounds: None,
            unending: 0.0,
            undecided: 1.0,
            length: 0.0,
            expected_rounds,
            checkpoint: None,
        };
        solver.undecided = solver.chances().0;
        Ok(solver)
    }

    pub(in crate::duel) fn is_done(&self) -> bool {
        self.undecided < UNDECIDED
    }

    pub(in crate::duel) fn progress(&self) -> f64 {
        let begun = (self.wins[0].len() as f64 / self.expected_rounds).min(1.0);
        let settled = libm::log(self.undecided.max(UNDECIDED)) / libm::log(UNDECIDED);
        (begun + settled) / 2.0
    }

    /// Plays rounds until the answer is complete, or about `allowance` of the budget is spent.
    pub(in crate::duel) fn advance(
        &mut self,
        allowance: u64,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let stop_at = budget.left().saturating_sub(allowance);
        while !self.is_done() && budget.left() >= stop_at {
            if self.wins[0].len() == MAX_ROUNDS {
                return Err(Unsolved::RanOutOfRounds);
            }
            let open = self.undecided;
            self.length += open;
            let wins = self.play_round(1.0, budget)?;
            self.wins.iter_mut().zip(wins).for_each(|(rounds, win)| rounds.push(win));
            self.undecided = self.chances().0;
            if let Some(rate) = self.deadlock(open) {
                if rate < deadlock::RAREST {
                    self.unending = self.undecided;
                } else {
                    // Every later round is the next one, scaled down: together, 1 / rate times it.
                    let wins = self.play_round(1.0 / rate, budget)?;
                    self.tail = Tail { wins, rounds: 1.0 / rate };
                }
                self.undecided = f64::MIN_POSITIVE;
            }
        }
        Ok(())
    }

    /// The share of the undecided fights that end in each round from now on, if it is steady and
    /// too small for a report to list them all. The last round began with `open` undecided.
    fn deadlock(&mut self, open: f64) -> Option<f64> {
        let rounds = self.wins[0].len();
        if !rounds.is_multiple_of(deadlock::INTERVAL) {
            return None;
        }
        let attempts = self.fights.iter().flat_map(|fight| &fight.attempts);
        let wounds = attempts.map(Attempt::wounds).collect::<Option<_>>()?;
        let rates = [0, 1].map(|side| self.wins[side][rounds - 1] / open);
        let then = self.checkpoint.replace(Checkpoint { rates, wounds })?;
        let rate = self.checkpoint.as_ref()?.steady_rate(&then)?;
        // Fights are also decided by turning out endless, which is no deadlock.
        let rate = Some(rate).filter(|rate| 1.0 - self.undecided / open < rate + 1e-6)?;
        (rate * ((MAX_ROUNDS - rounds) as f64) < libm::log(open / UNDECIDED)).then_some(rate)
    }

    /// Whether the fight was found to be a deadlock, which is too long to simulate.
    pub(in crate::duel) fn is_deadlocked(&self) -> bool {
        self.tail.rounds > 0.0 || self.unending > 0.0
    }

    pub(in crate::duel) fn plans(&self) -> &[Plan; 2] {
        &self.plans
    }

    /// Each side's chance to win in the next round, which counts so many `times`.
    fn play_round(&mut self, times: f64, budget: &mut Budget) -> Result<[f64; 2], Exhausted> {
        let (plans, mut wins) = (&self.plans, [0.0; 2]);
        for Fight { first, weight, attempts } in &mut self.fights {
            let weight = times * *weight;
            for (side, phase) in round::phases(*first) {
                let foe = 1 - side;
                if let (Phase::Turn, Attempt::Chain(chain)) = (phase, &mut attempts[foe]) {
                    chain.regenerate(&plans[foe]);
                }
                let drops = match (&mut attempts[side], &mut self.harmful[side], phase) {
                    (Attempt::Chain(chain), ..) => chain.play(&plans[side], phase, budget)?,
                    (Attempt::Steady(steady), Some(harmful), Phase::Turn) => {
                        steady.play(harmful, budget)?
                    }
                    (Attempt::Steady(_), ..) => 0.0,
                };
                if drops == 0.0 {
                    continue;
                }
                wins[side] += weight * drops * attempts[foe].unfinished();
                if let (Some(wounds), Attempt::Chain(chain)) = (&mut self.wounds, &attempts[foe]) {
                    wounds[side].merge(chain.damage().scaled(weight * drops));
                }
            }
        }
        Ok(wins)
    }

    /// The chances that the fight is undecided, and that it is endless.
    fn chances(&self) -> (f64, f64) {
        self.fights.iter().fold((0.0, 0.0), |(undecided, endless), fight| {
            let [a, b] = [0, 1]
                .map(|side| fight.attempts[side].standing(&self.plans[side], side == fight.first));
            let open = a.at_risk * (b.at_risk + b.safe) + a.safe * b.at_risk;
            (undecided + fight.weight * open, endless + fight.weight * a.safe * b.safe)
        })
    }

    pub(in crate::duel) fn length(&self) -> f64 {
        self.length
    }

    pub(in crate::duel) fn wounds(&self) -> Option<&[Pmf; 2]> {
        self.wounds.as_ref()
    }

    pub(in crate::duel) fn outcome(&self) -> Outcome {
        let mut outcome =
            Outcome::new(self.wins.clone(), self.tail, self.chances().1 + self.unending);
        // A win too unlikely to be reached is still possible, unless a blow that cannot miss has
        // ended every fight before it. Only what is certain may read as 0 or 1.
        let could_win = |side: usize| {
            let (plan, foe) = (&self.plans[side], &self.plans[1 - side]);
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
    /// The mean and the most damage on the target; `None` if it never heals, as a steady one's.
    fn wounds(&self) -> Option<(f64, i32)> {
        let Self::Chain(chain) = self else { return None };
        let damage = chain.magnified_damage();
        Some((damage.mean() / damage.total().max(f64::MIN_POSITIVE), damage.max()))
    }

    fn unfinished(&self) -> f64 {
        match self {
            Self::Steady(steady) => steady.unfinished(),
            Self::Chain(chain) => chain.unfinished(),
        }
    }

    fn standing(&self, plan: &Plan, opens: bool) -> Standing {
        match self {
            Self::Steady(steady) => Standing { at_risk: steady.unfinished(), safe: 0.0 },
            Self::Chain(chain) => chain.standing(plan, opens),
        }
    }
}

/// Roughly the fewest rounds that the attempt takes on average; infinite if it does no harm.
fn rounds_at_best(plan: &Plan) -> f64 {
    let best_blow = plan.blows.iter().map(|blow| blow.mean).fold(0.0, f64::max);
    let blows = (plan.attacks.len().max(1) + plan.legendary_attacks.len()) as f64;
    f64::from(plan.target_hp) / (best_blow * blows)
}
