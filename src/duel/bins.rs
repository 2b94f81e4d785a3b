//! A distribution as the bars of a chart.

use std::ops::Range;

/// The part of some distributions that is worth drawing, in few enough bars to read.
pub struct Bins {
    ranges: Vec<Range<usize>>,
    /// The value that a distribution's first entry stands for.
    origin: usize,
}

impl Bins {
    pub fn of(distributions: &[&[f64]], origin: usize) -> Self {
        const MAX_BARS: usize = 40;
        /// Entries this much smaller than the largest would not show.
        const VISIBLE: f64 = 5e-4;
        let (mut start, mut end) = (usize::MAX, 0);
        for chances in distributions {
            let floor = chances.iter().copied().fold(0.0, f64::max) * VISIBLE;
            start =
                start.min(chances.iter().position(|&chance| chance > floor).unwrap_or(usize::MAX));
            end = end
                .max(chances.iter().rposition(|&chance| chance > floor).map_or(0, |last| last + 1));
        }
        let width = end.saturating_sub(start).div_ceil(MAX_BARS).max(1);
        Self {
            ranges: (start..end).step_by(width).map(|from| from..from + width).collect(),
            origin,
        }
    }

    pub fn sum(&self, chances: &[f64]) -> Vec<f64> {
        let sum = |range: &Range<usize>| chances.iter().take(range.end).skip(range.start).sum();
        self.ranges.iter().map(sum).collect()
    }

    pub fn labels(&self) -> Vec<String> {
        let label = |range: &Range<usize>| match (range.start + self.origin, range.len()) {
            (from, 1) => from.to_string(),
            (from, width) => format!("{from}–{}", from + width - 1),
        };
        self.ranges.iter().map(label).collect()
    }
}
