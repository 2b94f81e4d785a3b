//! What a `vary` adds to the report.

use serde::{Deserialize, Serialize};

use crate::{Interval, Phrase, sampling::Reading};

/// One figure of a report, against one or two numbers of its scenario.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Curve {
    /// The paths of the numbers that take each point's `value`.
    pub field: Vec<String>,
    /// The paths of those that take its `and`; none unless this is a grid.
    pub and: Vec<String>,
    /// The figure's path.
    pub watch: String,
    /// The figure that is wanted.
    pub target: Option<f64>,
    /// The points that are worked out so far, by `and` and then by `value`.
    pub points: Vec<Point>,
    /// The value whose figure is nearest the target, if two points lie on either side of it.
    pub answer: Option<Point>,
    /// For each path of `also`, its figure at each of the `points`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Vec<Option<f64>>>,
}

/// The figure that the scenario gives with one value.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Point {
    /// The varied number.
    pub value: f64,
    /// The second varied number, in a grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub and: Option<f64>,
    /// `None` if the value is refused, or the figure does not exist there.
    pub figure: Option<f64>,
    /// The 95% confidence interval of a simulated chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<Interval>,
}

impl Point {
    pub(super) fn new((value, and): (f64, Option<f64>), reading: Reading) -> Self {
        Self { value, and, figure: reading.figure, interval: reading.interval }
    }
}

impl Curve {
    /// The least and the greatest figure, if any point has one.
    pub fn range(&self) -> Option<(f64, f64)> {
        let figures = || self.points.iter().filter_map(|point| point.figure);
        figures().reduce(f64::min).zip(figures().reduce(f64::max))
    }

    /// The values of the first two neighbouring points that lie on either side of the target.
    pub fn crossing(&self) -> Option<(f64, f64)> {
        let target = self.target.filter(|_| self.and.is_empty())?;
        let known = || self.points.iter().filter_map(|point| Some((point.value, point.figure?)));
        let mut pairs = known().zip(known().skip(1).chain(known().next_back()));
        let (low, high) = pairs.find(|(a, b)| (a.1.min(b.1)..=a.1.max(b.1)).contains(&target))?;
        Some((low.0, high.0))
    }

    /// The finding in one sentence. `write` gives a figure as the argument of a phrase.
    pub fn sentence(&self, write: &dyn Fn(f64) -> serde_json::Value) -> Phrase {
        let phrase = match (self.answer, self.range()) {
            (Some(Point { value, figure: Some(figure), .. }), _) => {
                Phrase::new("vary.answer").with("value", value).with("figure", write(figure))
            }
            // The work was stopped before it had narrowed the range.
            _ if let Some((target, (from, to))) = self.target.zip(self.crossing()) => {
                let phrase = Phrase::new("vary.crossed").with("target", write(target));
                phrase.with("from", from).with("to", to)
            }
            (_, Some((low, high))) => {
                let target = self.target.filter(|_| self.and.is_empty());
                let phrase = target.map_or(Phrase::new("vary.range"), |target| {
                    Phrase::new("vary.unreached").with("target", write(target))
                });
                phrase.with("low", write(low)).with("high", write(high))
            }
            (_, None) => Phrase::new("vary.nothing"),
        };
        phrase.with("field", self.field.clone()).with("watch", self.watch.as_str())
    }
}
