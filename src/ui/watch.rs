//! The figures of a report that users pin and chart, and the questions that they ask about them.

use oddsmith_core::Phrase;
use serde_json::Value;

use super::Cell;
use crate::state::words::{self, say};

/// A figure of the report, by the name that users know it.
#[derive(Clone, PartialEq)]
pub struct Watch {
    /// Its dotted path in the report.
    pub path: String,
    pub label: String,
    pub is_chance: bool,
    /// Which figure it is, whoever has it. The pin compares only those with one key.
    pub(super) key: String,
    /// The path in the scenario of the creature that has it.
    pub(super) of: Option<String>,
}

impl Watch {
    pub fn chance(path: impl Into<String>, label: String) -> Self {
        Self { is_chance: true, ..Self::number(path, label) }
    }

    pub fn number(path: impl Into<String>, label: String) -> Self {
        let path = path.into();
        Self { key: path.clone(), path, label, is_chance: false, of: None }
    }

    /// Makes it the figure `key` of the creature at the path `row`, wherever that moves.
    pub fn of(self, row: impl Into<String>, key: &str) -> Self {
        Self { key: key.to_owned(), of: Some(row.into()), ..self }
    }

    /// Makes it another figure for each `basis`, such as what a score is made of.
    pub fn under(self, basis: &str) -> Self {
        Self { key: format!("{} {basis}", self.key), ..self }
    }

    pub fn cell(&self, figure: Option<f64>) -> Cell {
        Cell::figure(figure, figure.map_or_else(|| "—".to_owned(), |figure| self.write(figure)))
    }

    pub fn write(&self, figure: f64) -> String {
        if self.is_chance { words::chance(figure) } else { words::number(figure, decimals(figure)) }
    }

    /// The change from one figure to another: "+6.2 points" for a chance.
    pub(super) fn difference(&self, from: f64, to: f64) -> String {
        if self.is_chance {
            say(&Phrase::new("pin.points").with("change", words::signed(100.0 * (to - from), 1)))
        } else {
            words::signed(to - from, decimals(from))
        }
    }
}

/// Enough for three or four digits.
fn decimals(figure: f64) -> u8 {
    [100.0, 10.0].iter().filter(|&&limit| figure.abs() < limit).count() as u8
}

/// A ready question for the "What if" tab.
#[derive(Clone)]
pub struct ReadyQuestion {
    pub label: String,
    /// Gives the scenario its `vary`, and changes whatever else the question needs.
    pub ask: fn(&mut Value),
}
