//! Tries every army that could be cheaper than the best so far.

use super::{
    judge::{Candidate, Judge},
    stock::Stock,
};

/// Not even the shortest battles cost less effort than this, counting those that price rules out.
const LEAST_EFFORT: f64 = 10.0;

/// Gives whether it got through them all within `budget`. It does not start on a hopeless number.
pub(super) async fn sweep(
    judge: &mut Judge<'_>,
    best: &mut Option<Candidate>,
    budget: u64,
) -> bool {
    let stock = judge.stock;
    if armies_within(stock, price_limit(best)) * LEAST_EFFORT > budget as f64 {
        return false;
    }
    let deadline = judge.spent() + budget;
    let mut counts = vec![0; stock.items.len()];
    while judge.spent() < deadline {
        if let Some(cheaper) = judge.admit(&counts, best.as_ref()).await {
            *best = Some(cheaper);
        }
        if !advance(&mut counts, stock, price_limit(best)) {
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
fn armies_within(stock: &Stock, limit: f64) -> f64 {
    // A free unit makes the quotient infinite or NaN, and `min` then takes what is available.
    let most = stock.items.iter().map(|item| (limit / item.price).min(item.available.into()));
    most.map(|most| most.floor() + 1.0).product()
}

/// Turns `counts` like an odometer to the next army that costs at most `limit`, if there is one.
fn advance(counts: &mut [u32], stock: &Stock, limit: f64) -> bool {
    for (wheel, item) in stock.items.iter().enumerate() {
        counts[wheel] += 1;
        if counts[wheel] <= item.available && stock.price(counts) <= limit {
            return true;
        }
        counts[wheel] = 0;
    }
    false
}
