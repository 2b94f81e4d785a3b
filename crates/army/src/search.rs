//! The cheapest part of the player's army that wins.
//!
//! More troops are not always better, so no army can be ruled out by another's defeat. The search
//! [explores](explore) from many starts at fixed rolls, where a candidate costs one battle, and
//! [sweeps](sweep) through every cheaper army if there are few enough. Only a sweep proves.
//! Under random rolls it then refines its find on shared seeds, and confirms it on fresh ones.

mod effort;
mod explore;
mod judge;
mod stock;
mod sweep;

use std::{
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use oddsmith_core::{Refusal, field::Field};

use self::{
    effort::Effort,
    explore::Explorer,
    judge::{Candidate, Judge, Test},
    stock::Stock,
    sweep::sweep,
};
use crate::{Cheapest, Measure, Rolls, Search, battlefield::Battlefield};

/// The effort that each stage may take.
const EXPLORING: u64 = 15_000_000;
const SWEEPING: u64 = 40_000_000;
const REFINING: u64 = 20_000_000;
const REINFORCING: u64 = 4_000_000;

/// How many shared seeds screen a candidate: at first, and after a find has failed its confirmation.
const SCREENING_RUNS: u32 = 1_000;
const STRICT_RUNS: u32 = 5_000;

const CONFIRMING_RUNS: u64 = 10_000;
const CONFIRMATIONS: u32 = 5;

/// A checked [`Search`].
#[derive(Clone, Copy)]
pub(crate) struct Quest {
    by: Measure,
    rolls: Rolls,
    /// The least chance of winning, as a fraction.
    chance: f64,
    seed: u64,
}

impl Quest {
    pub(crate) fn check(search: Search, rolls: Rolls, seed: u64) -> Result<Self, Refusal> {
        let chance = Field::new("search.chance").number(search.chance, 1.0..=100.0)? / 100.0;
        Ok(Self { by: search.by, rolls, chance, seed })
    }
}

/// A search under way. It is a future only so that it can pause in the middle of its loops.
pub(crate) struct Running {
    search: Pin<Box<dyn Future<Output = Cheapest>>>,
    effort: Rc<Effort>,
}

impl Running {
    pub(crate) fn new(field: Rc<Battlefield>, quest: Quest) -> Self {
        let effort = Rc::new(Effort::default());
        let meter = Rc::clone(&effort);
        Self { search: Box::pin(async move { search(&field, quest, &meter).await }), effort }
    }

    /// Searches for a few milliseconds, and gives the result if that was the end.
    pub(crate) fn step(&mut self) -> Option<Cheapest> {
        match self.search.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(cheapest) => Some(cheapest),
            Poll::Pending => None,
        }
    }

    pub(crate) fn progress(&self) -> f64 {
        (self.effort.spent() as f64 / (EXPLORING + SWEEPING) as f64).min(0.99)
    }
}

async fn search(field: &Battlefield, quest: Quest, effort: &Effort) -> Cheapest {
    let stock = Stock::new(field);
    let mut judge = Judge::new(field, &stock, quest, effort);
    let mut explorer = Explorer::new(&stock, quest.seed);
    let mut best = explorer.explore(&mut judge, EXPLORING).await;
    if quest.rolls == Rolls::Random {
        return at_random_rolls(&mut judge, &mut explorer, best).await;
    }
    let proven = sweep(&mut judge, &mut best, SWEEPING).await;
    let Some(Candidate { counts, .. }) = best else {
        return Cheapest { proven, ..nothing(&judge) };
    };
    let losses_price = judge.losses(&counts).await;
    Cheapest { proven, ..found(&judge, &counts, losses_price) }
}

/// Goes on from the army that is best at mean rolls.
async fn at_random_rolls(
    judge: &mut Judge<'_>,
    explorer: &mut Explorer<'_>,
    at_mean_rolls: Option<Candidate>,
) -> Cheapest {
    let asked = judge.quest.chance;
    judge.test = Test::shared_seeds(SCREENING_RUNS, asked);
    let mut best = explorer.refine(judge, at_mean_rolls, REFINING).await;
    sweep(judge, &mut best, SWEEPING / 4).await;

    for attempt in 0..CONFIRMATIONS {
        if attempt > 0 {
            judge.test = stricter(asked, attempt);
            best = explorer.refine(judge, best, REINFORCING).await;
        }
        let Some(Candidate { counts, .. }) = &best else { break };
        let (chance, losses_price) = judge.confirm(counts, CONFIRMING_RUNS, attempt).await;
        if chance.chance >= asked - 1e-12 {
            return Cheapest { confirmed: Some(chance), ..found(judge, counts, losses_price) };
        }
    }
    nothing(judge)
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

fn nothing(judge: &Judge) -> Cheapest {
    Cheapest {
        counts: None,
        price: None,
        losses_price: None,
        confirmed: None,
        proven: false,
        candidates: judge.candidates,
    }
}

fn found(judge: &Judge, counts: &[u32], losses_price: f64) -> Cheapest {
    Cheapest {
        counts: Some(judge.stock.as_listed(counts)),
        price: Some(judge.stock.price(counts)),
        losses_price: Some(losses_price),
        ..nothing(judge)
    }
}
