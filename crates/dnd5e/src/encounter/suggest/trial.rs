//! One group of foes, played for only as long as it may be the right one.

use oddsmith_core::{Interval, Tally};

use super::{Suggestion, bands, request::Goal};
use crate::{
    combat::REHEARSAL,
    encounter::{plan::Plan, rating::Rating, report::Watch, simulation::Totals},
    fighter::Fighter,
};

/// A suggestion's true chance is within this of the target.
const PROMISED: f64 = 0.05;
/// That holds with so many standard errors to spare.
const SPARE: f64 = 3.0;
/// A group is dropped once it is so many standard errors off. A good one is now and then dropped
/// too, which costs less than playing on with every doubtful one.
const DOUBT: f64 = 1.5;
const FIRST_RUNS: u64 = 24;

impl Goal {
    /// Of the mean of so many runs, if the chance is near the target.
    fn standard_error(self, runs: u64) -> f64 {
        let chance = self.target.clamp(0.03, 0.97);
        (chance * (1.0 - chance) / runs as f64).sqrt()
    }

    /// The runs behind a suggestion. They leave a third of the promised error to its figure.
    pub(super) fn runs(self) -> u64 {
        let ratio = SPARE * self.standard_error(1) / (PROMISED * 2.0 / 3.0);
        ((ratio * ratio) as u64).max(800)
    }

    /// How far the figure of so many runs may be from the target. A small risk is held to a share
    /// of itself, or no risk at all would pass for one of 5%.
    fn tolerance(self, runs: u64) -> f64 {
        let of_itself = 0.005 + self.target.min(1.0 - self.target) / 3.0;
        (PROMISED - SPARE * self.standard_error(runs)).min(of_itself)
    }
}

pub(super) enum Verdict {
    Open,
    Near,
    /// The foes should be about so many times as strong.
    Off(f64),
}

pub(super) struct Trial {
    foes: Vec<Fighter>,
    plan: Plan,
    totals: Totals,
    batches: u64,
}

impl Trial {
    pub(super) fn new(foes: Vec<Fighter>, plan: Plan) -> Self {
        Self { foes, totals: Totals::new(&plan.question), plan, batches: 0 }
    }

    /// Plays a batch towards so many runs in all, and gives about how many dice that took.
    pub(super) fn play(&mut self, runs: u64) -> u64 {
        let so_far = self.totals.runs();
        let days =
            so_far.max(FIRST_RUNS).min(self.plan.batch_size()).min(runs.saturating_sub(so_far));
        self.plan.play(self.batches, days, &mut self.totals);
        self.batches += 1;
        if (so_far..so_far + days).contains(&REHEARSAL) {
            self.plan.shortlist();
        }
        days * self.plan.work_per_day
    }

    fn chance(&self, watch: Watch) -> f64 {
        self.totals.times(watch) as f64 / self.totals.runs() as f64
    }

    fn error(&self, goal: Goal) -> f64 {
        (self.chance(goal.watch) - goal.target).abs()
    }

    /// Its error, and of groups that are equally far off, as those that never harm anyone are, the
    /// one whose strength errs least.
    pub(super) fn distance(&self, goal: Goal) -> f64 {
        let foes = self.plan.question.encounters[0].foes.iter();
        let strength: f64 =
            foes.map(|it| it.count as f64 * bands::strength(bands::xp(&it.creature))).sum();
        let is_too_weak = (self.chance(goal.watch) < goal.target) != (goal.watch == Watch::Win);
        self.error(goal) + 1e-9 * if is_too_weak { -strength } else { strength }
    }

    pub(super) fn verdict(&self, goal: Goal) -> Verdict {
        let (runs, tolerance) = (self.totals.runs(), goal.tolerance(goal.runs()));
        let is_played = runs >= goal.runs();
        let allowed =
            if is_played { tolerance } else { tolerance.max(DOUBT * goal.standard_error(runs)) };
        if self.error(goal) <= allowed {
            return if is_played { Verdict::Near } else { Verdict::Open };
        }
        // The log-odds of a risk grow about so many times as fast as the log of the foes' strength.
        const STEEPNESS: f64 = 6.0;
        let log_odds = |chance: f64| libm::log((chance + 0.02) / (1.02 - chance));
        let lacking = log_odds(goal.target) - log_odds(self.chance(goal.watch));
        Verdict::Off(libm::exp(
            if goal.watch == Watch::Win { -lacking } else { lacking } / STEEPNESS,
        ))
    }

    /// Plays on, and says whether the group keeps the promise, once that is known.
    pub(super) fn review(&mut self, goal: Goal) -> Option<bool> {
        let (runs, most) = (self.totals.runs(), 8 * goal.runs());
        let is_hopeless =
            self.error(goal) > goal.tolerance(most) + DOUBT * goal.standard_error(runs);
        if runs >= goal.runs() && self.error(goal) <= goal.tolerance(runs) {
            return Some(true);
        } else if runs >= most || is_hopeless && runs >= goal.runs() / 4 {
            return Some(false);
        }
        self.play(most);
        None
    }

    pub(super) fn played(&self) -> (&Plan, Tally) {
        let mut tally = Tally::default();
        self.totals.add_to(&mut tally);
        (&self.plan, tally)
    }

    pub(super) fn suggestion(&self, goal: Goal) -> Suggestion {
        let (question, runs) = (&self.plan.question, self.totals.runs());
        let foes = &question.encounters[0].foes;
        Suggestion {
            b: self.foes.clone(),
            names: foes.iter().map(|group| group.name.clone()).collect(),
            figure: self.chance(goal.watch),
            interval: Interval::wilson(self.totals.times(goal.watch), runs),
            win_a: self.chance(Watch::Win),
            any_dead_a: self.chance(Watch::Death),
            runs,
            rating: Rating::of(&question.party, foes),
        }
    }
}
