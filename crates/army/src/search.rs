//! The cheapest part of the player's army that meets a [`Goal`].
//!
//! **Method.** A [multi-start local search](local) at fixed rolls, where a candidate costs one
//! battle, and then an [exhaustive search](exhaustive) of every cheaper army, if there are few
//! enough. Under random rolls the find is refined by sample average approximation with common
//! random numbers, and then confirmed on fresh ones.
//!
//! **What it proves.** Damage is shared by head count, so more troops can lose where fewer win, and
//! one army's defeat rules out no other. So a result is proven only if the exhaustive search ran to
//! its end at fixed rolls, or if all the carriers together cannot hold the loot.
//!
//! **What it does not.** Any other army is only the best found, and finding none does not show
//! that there is none. Under random rolls nothing is proven, and the chance is an estimate. A
//! margin is one larger garrison to beat, not every size up to it.

mod available;
mod counter;
mod evaluator;
mod exhaustive;
mod goal;
mod local;

use std::{
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

pub(crate) use self::goal::Goal;
use self::{
    available::Available,
    counter::WorkCounter,
    evaluator::{Candidate, Evaluator, Sample, Test},
    exhaustive::try_all,
    local::LocalSearch,
};
use crate::{
    battlefield::Battlefield,
    report::{Chance, Cheapest},
    scenario::Rolls,
};

/// The work that each stage may take.
const EXPLORING: u64 = 15_000_000;
const ENUMERATING: u64 = 40_000_000;
const REFINING: u64 = 20_000_000;
const REINFORCING: u64 = 4_000_000;

/// How many shared seeds screen a candidate: at first, and after a find has failed its confirmation.
const SCREENING_RUNS: u32 = 1_000;
const STRICT_RUNS: u32 = 5_000;

const CONFIRMING_RUNS: u64 = 10_000;
const CONFIRMATIONS: u32 = 5;

/// A search under way. It is a future only so that it can pause in the middle of its loops.
pub(crate) struct Running {
    search: Pin<Box<dyn Future<Output = Cheapest>>>,
    counter: Rc<WorkCounter>,
}

impl Running {
    pub(crate) fn new(field: Battlefield, goal: Goal) -> Self {
        let counter = Rc::new(WorkCounter::default());
        let shared = Rc::clone(&counter);
        Self { search: Box::pin(async move { search(&field, goal, &shared).await }), counter }
    }

    /// Searches for a few milliseconds, and gives the result if that was the end.
    pub(crate) fn step(&mut self) -> Option<Cheapest> {
        match self.search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(cheapest) => Some(cheapest),
            Poll::Pending => None,
        }
    }

    pub(crate) fn progress(&self) -> f64 {
        (self.counter.spent() as f64 / (EXPLORING + ENUMERATING) as f64).min(0.99)
    }
}

async fn search(field: &Battlefield, goal: Goal, counter: &WorkCounter) -> Cheapest {
    let available = Available::new(field);
    let mut evaluator = Evaluator::new(field, &available, goal, counter);
    if goal.asked.carry_loot && available.capacity() < field.share_of_loot() {
        return Cheapest { proven: true, lacks_carriers: true, ..nothing(&evaluator) };
    }
    let mut local = LocalSearch::new(&available, goal.seed);
    let mut best = local.explore(&mut evaluator, EXPLORING).await;
    if goal.rolls == Rolls::Random {
        return at_random_rolls(field, &mut evaluator, &mut local, best).await;
    }
    let proven = try_all(&mut evaluator, &mut best, ENUMERATING).await;
    let Some(Candidate { counts, .. }) = best else {
        return Cheapest { proven, ..nothing(&evaluator) };
    };
    let fixed = evaluator.at_fixed_rolls(&counts).await;
    let fresh = evaluator.confirm(&counts, CONFIRMING_RUNS, 0).await;
    Cheapest { proven, ..found(field, &evaluator, &counts, &fixed, &fresh) }
}

/// Goes on from the army that is best at mean rolls.
async fn at_random_rolls(
    field: &Battlefield,
    evaluator: &mut Evaluator<'_>,
    local: &mut LocalSearch<'_>,
    at_mean_rolls: Option<Candidate>,
) -> Cheapest {
    let asked = evaluator.goal.chance;
    evaluator.test = Test::shared_seeds(SCREENING_RUNS, asked);
    let mut best = local.refine(evaluator, at_mean_rolls, REFINING).await;
    try_all(evaluator, &mut best, ENUMERATING / 4).await;

    for attempt in 0..CONFIRMATIONS {
        if attempt > 0 {
            evaluator.test = stricter(asked, attempt);
            best = local.refine(evaluator, best, REINFORCING).await;
        }
        let Some(Candidate { counts, .. }) = &best else { break };
        let fresh = evaluator.confirm(counts, CONFIRMING_RUNS, attempt).await;
        if Chance::new(fresh.successes, fresh.runs, false).reaches(asked) {
            return found(field, evaluator, counts, &fresh, &fresh);
        }
    }
    nothing(evaluator)
}

/// The cheapest army to pass on some seeds is likely to have been lucky on them. After each that
/// fails its confirmation, the next needs a wider margin, and the last must win at the worst rolls.
fn stricter(asked: f64, failures: u32) -> Test {
    if failures == CONFIRMATIONS - 1 {
        return Test::Fixed(Rolls::Worst);
    }
    let standard_error = (asked * (1.0 - asked) / f64::from(STRICT_RUNS)).sqrt();
    let demanded = asked + f64::from(failures) * standard_error;
    Test::shared_seeds(failures * STRICT_RUNS, demanded.min(1.0))
}

fn nothing(evaluator: &Evaluator) -> Cheapest {
    Cheapest {
        counts: None,
        price: None,
        losses_price: None,
        dead: None,
        raid: None,
        confirmed: None,
        fulfilled: None,
        asked: evaluator.goal.asked,
        lacks_carriers: false,
        proven: false,
        candidates: evaluator.candidates,
    }
}

/// The army's losses and loot are those of `typical`, and its chances those of `fresh`.
fn found(
    field: &Battlefield,
    evaluator: &Evaluator,
    counts: &[u32],
    typical: &Sample,
    fresh: &Sample,
) -> Cheapest {
    let mean = |sum: f64| sum / typical.runs as f64;
    let chance = |battles| Chance::new(battles, fresh.runs, false);
    Cheapest {
        counts: Some(evaluator.available.as_listed(counts)),
        price: Some(evaluator.available.price(counts)),
        losses_price: Some(mean(typical.losses_price)),
        dead: Some(mean(typical.dead as f64)),
        raid: field.raid(mean(typical.carried), mean(typical.losses_price)),
        confirmed: Some(chance(fresh.wins)),
        fulfilled: evaluator.goal.has_conditions().then(|| chance(fresh.successes)),
        ..nothing(evaluator)
    }
}
