//! What a chart shows. The page describes it, and the charts module makes an ECharts option of it.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Spec {
    /// What the categories are, such as "Round".
    pub category_title: String,
    pub categories: Vec<String>,
    /// Where each category stands on a line of numbers. Without them they are spaced evenly.
    pub positions: Vec<f64>,
    pub series: Vec<Series>,
    /// Whether the values are fractions, to be shown as percentages.
    pub chances: bool,
    /// Whether the categories run down the side, with each bar in its category's colour.
    pub horizontal: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    pub mark: Mark,
    /// The `n` of the stylesheet's `--series-n`.
    pub colour: usize,
    /// One for each category; `None` leaves a gap.
    pub values: Vec<Option<f64>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// Bars side by side.
    Bar,
    /// Bars on top of each other.
    Stacked,
    Line,
    Dashed,
    /// A line that holds each value until the next.
    Steps,
    /// Rings, to draw over bars.
    Dots,
}

/// How many colours the stylesheet has for series.
pub const COLOURS: usize = 8;

impl Series {
    pub fn new(name: String, mark: Mark, colour: usize, values: &[f64]) -> Self {
        Self {
            name,
            mark,
            colour: colour % COLOURS,
            values: values.iter().copied().map(Some).collect(),
        }
    }
}
