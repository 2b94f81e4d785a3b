//! Finds the value whose figure is nearest a target, between two points on either side of it.
//!
//! Where points are cheap, every value between the two is tried. Otherwise bisection narrows the
//! range until the rest are few enough to try, which gives the same answer if the figure only rises
//! or only falls there.

use std::collections::BTreeMap;

use super::axis::tidy;
use crate::sampling::Reading;

/// How many of a job's steps may go to trying every value that is left.
const SCAN_STEPS: usize = 600;

pub(super) struct Search {
    target: f64,
    precision: f64,
    /// The figures found so far. Values are counted in units of the precision.
    tried: BTreeMap<i64, (f64, Reading)>,
    /// The target is crossed between these.
    bracket: [i64; 2],
    is_scanning: bool,
}

impl Search {
    /// Starts between the first two of `points` that lie on either side of `target`, if any do.
    pub(super) fn new(points: &[(f64, Reading)], target: f64, precision: f64) -> Option<Self> {
        let known: Vec<_> =
            points.iter().filter_map(|&point| Some((point, point.1.figure?))).collect();
        let next = known.iter().skip(1).chain(known.last());
        let (low, high) = known
            .iter()
            .zip(next)
            .find(|(low, high)| (low.1.min(high.1)..=low.1.max(high.1)).contains(&target))?;
        let ends = [low.0, high.0].map(|point| ((point.0 / precision).round() as i64, point));
        let bracket = ends.map(|(unit, _)| unit);
        Some(Self { target, precision, tried: ends.into(), bracket, is_scanning: false })
    }

    /// The next value to try, until the search is over.
    pub(super) fn next(&self) -> Option<f64> {
        self.next_unit().map(|unit| tidy(unit as f64 * self.precision))
    }

    /// Takes the reading at the [`next`](Self::next) value, which took so many `steps`.
    pub(super) fn record(&mut self, reading: Reading, steps: usize) {
        let (Some(unit), Some(value)) = (self.next_unit(), self.next()) else { return };
        self.tried.insert(unit, (value, reading));
        let [low, high] = self.bracket;
        self.is_scanning |= ((high - low) as usize).saturating_mul(steps) <= SCAN_STEPS;
        if !self.is_scanning {
            let side = |reading: Reading| reading.figure?.partial_cmp(&self.target);
            let start = side(self.tried[&low].1);
            let is_short = side(reading) == start && start.is_some_and(|side| side.is_ne());
            self.bracket = if is_short { [unit, high] } else { [low, unit] };
        }
    }

    /// The value nearest the target, of those tried in the bracket; of equals, the lowest.
    pub(super) fn nearest(&self) -> Option<(f64, Reading)> {
        let tried = self.tried.range(self.bracket[0]..=self.bracket[1]).map(|(_, &point)| point);
        let misses = tried.filter_map(|point| Some((point, (point.1.figure? - self.target).abs())));
        misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
    }

    fn next_unit(&self) -> Option<i64> {
        let [low, high] = self.bracket;
        if self.is_scanning {
            (low..high).find(|unit| !self.tried.contains_key(unit))
        } else {
            (high - low > 1).then(|| low.midpoint(high))
        }
    }
}
