//! The range of each figure over all the builds of a branch, by interval arithmetic.

use super::{demand::possible_uses, program::Step};
use crate::expression::{Operation, Range, Use, harmonic, is_superseded, total_given};

/// The range of a step that is no input, from its operands'.
pub(super) fn range_of(step: &Step, ranges: &[Range], buffer: &mut Vec<Use<f64>>) -> Option<Range> {
    Some(match *step {
        Step::Input { .. } => return None,
        Step::Sum(constant, ref parts) => {
            let add = |sum: Range, &(scale, part): &(f64, usize)| sum.plus(scale, ranges[part]);
            parts.iter().fold(Range::point(constant), add)
        }
        Step::Operation(Operation::Product(a, b)) => ranges[a].times(ranges[b]),
        Step::Operation(Operation::Curve(curve, x)) => curve.over(ranges[x]),
        Step::Operation(Operation::Harmonic(a, b)) => Range {
            low: harmonic(ranges[a].low, ranges[b].low),
            high: harmonic(ranges[a].high, ranges[b].high),
        },
        Step::Operation(Operation::Allocated(pool, ref uses)) => {
            unrivalled(ranges, uses, |step| ranges[step].high, buffer);
            let high = total_given(ranges[pool].high, buffer);
            Range { low: least_given(ranges, pool, uses, buffer).min(high), high }
        }
    })
}

/// Fills the buffer with the possible uses that give something, each worth just what it gives.
/// They give no less that way than with rivals for the pool.
pub(super) fn unrivalled(
    ranges: &[Range],
    uses: &[Use<usize>],
    read: impl Fn(usize) -> f64,
    buffer: &mut Vec<Use<f64>>,
) {
    let giving = possible_uses(ranges, uses).filter(|used| ranges[used.gives].high > 0.0);
    buffer.clear();
    buffer.extend(giving.map(|used| {
        let gives = read(used.gives);
        Use { count: read(used.count), worth: gives, gives, cost: used.cost, family: None }
    }));
}

/// The uses that are certain have what all the others leave, and spend it in the worst order.
fn least_given(
    ranges: &[Range],
    pool: usize,
    uses: &[Use<usize>],
    buffer: &mut Vec<Use<f64>>,
) -> f64 {
    let mut left = ranges[pool].low;
    buffer.clear();
    for (at, used) in uses.iter().enumerate() {
        let Range { low, high } = ranges[used.count];
        let is_certain = low > 0.0 && !is_superseded(uses, at, |&count| ranges[count].high > 0.0);
        left -= if is_certain { high - low } else { high } * used.cost;
        if is_certain {
            let gives = ranges[used.gives].low;
            buffer.push(Use { count: low, worth: -gives, gives, cost: used.cost, family: None });
        }
    }
    total_given(left.max(0.0), buffer)
}
