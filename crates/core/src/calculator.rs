//! What a calculator provides to plug into jobs, workers and links.

use serde::Serialize;
use serde_json::Value;

use crate::{GameData, Interval, Phrase, Refusal, Text, work::Work};

/// Implemented by each calculator's scenario.
pub trait Calculator: Sized {
    type Report: Serialize + 'static;

    /// Reads a JSON document, refusing unknown keys and values of the wrong kind.
    fn read(document: &Value) -> Result<Self, Refusal>;

    /// Rewrites a `document` of [format 1](crate::version) so that it means the same today: it
    /// writes in each default that has changed since. The document is unchecked, and may be faulty.
    fn upgrade_v1(_document: &mut Value) {}

    /// Checks the scenario and sets up its work. Anything slow belongs in the work's steps.
    fn start(&self, data: &GameData) -> Result<Box<dyn Work<Self::Report>>, Refusal>;

    /// The answer in one sentence, then the few lines that a reader should have with it.
    fn summary(report: &Self::Report) -> Vec<Phrase>;

    /// The path of the report's figure that the headline gives, which `vary` watches by default.
    fn headline(&self) -> &'static str;

    /// The confidence interval of the figure at the path `watch`, if that is a simulated chance.
    fn interval(_report: &Self::Report, _watch: &str) -> Option<Interval> {
        None
    }

    /// Takes out of `document` the work that the figure at `watch` does not depend on, which each
    /// point of a `vary` would do again. The document still has its `vary`.
    fn trim(_document: &mut Value, _watch: &str) {}

    /// The files of game data that [`start`](Self::start) will read.
    fn data_files(&self) -> &'static [&'static str] {
        &[]
    }

    /// The prose in it, whose readings [`start`](Self::start) will ask the game data for.
    fn texts(&self) -> Vec<Text> {
        Vec::new()
    }

    /// Writes into `document` the choices that it leaves to the engine and that a later release
    /// might make differently, so that a link keeps its meaning.
    fn spell_out(&self, _data: &GameData, _document: &mut Value) -> Result<(), Refusal> {
        Ok(())
    }
}
