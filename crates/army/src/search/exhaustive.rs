//! Exhaustive search: tries every army that could be cheaper than the best so far.
//!
//! Its one bound is the price. No unit's price is negative, so once the best army so far has no
//! losses to improve on, an army that costs more cannot beat it, and neither can any that contains
//! that army.

use super::{
    available::Available,
    evaluator::{Candidate, Evaluator},
};

/// Not even the shortest battles cost less work than this, counting those that price rules out.
const LEAST_WORK: f64 = 10.0;

/// Gives whether it got through them all within `budget`. It does not start on a hopeless number.
pub(super) async fn try_all(
    evaluator: &mut Evaluator<'_>,
    best: &mut Option<Candidate>,
    budget: u64,
) -> bool {
    let available = evaluator.available;
    if armies_within(available, price_limit(best)) * LEAST_WORK > budget as f64 {
        return false;
    }
    let deadline = evaluator.spent() + budget;
    let mut counts = vec![0; available.stacks.len()];
    while evaluator.spent() < deadline {
        if let Some(cheaper) = evaluator.admit(&counts, best.as_ref()).await {
            *best = Some(cheaper);
        }
        if !advance(&mut counts, available, price_limit(best)) {
            return true;
        }
    }
    false
}

/// A dearer army can only be better by losing less.
fn price_limit(best: &Option<Candidate>) -> f64 {
    match best {
        Some(Candidate { cost, .. }) if cost.losses == 0.0 => cost.price,
        _ => f64::INFINITY,
    }
}

/// No fewer than the armies that cost at most `limit`.
fn armies_within(available: &Available, limit: f64) -> f64 {
    // A free unit makes the quotient infinite or NaN, and `min` then takes what is available.
    let most = available.stacks.iter().map(|stack| (limit / stack.price).min(stack.most.into()));
    most.map(|most| most.floor() + 1.0).product()
}

/// Counts up, in mixed radix, to the next army that costs at most `limit`, if there is one.
fn advance(counts: &mut [u32], available: &Available, limit: f64) -> bool {
    for (digit, stack) in available.stacks.iter().enumerate() {
        counts[digit] += 1;
        if counts[digit] <= stack.most && available.price(counts) <= limit {
            return true;
        }
        counts[digit] = 0;
    }
    false
}
