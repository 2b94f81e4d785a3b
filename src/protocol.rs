//! The messages between the page and its workers.

use oddsmith_core::{Phrase, Refusal, Tally, vary::Share};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

/// Tells a job's messages from those of the jobs that it replaced.
pub type JobId = u32;

/// A scenario, and the keys that the page adds to get more of a report. Both are JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Question {
    pub document: String,
    pub extras: String,
}

/// From the page to a worker. Every order but `Absorb` ends the worker's current job.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    Solve { job: JobId, question: Question, helpers: usize },
    Help { job: JobId, question: Question, share: Share },
    Absorb { job: JobId, tally: Tally },
    Stop,
}

/// From a worker to the page, after the id of its job.
#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// The scenario's JSON with the engine's choices written in, if it made any.
    SpelledOut(String),
    Progress(Progress),
    Refused(Refusal),
    /// Asks the page to have other workers play these.
    Delegate(Vec<Share>),
    Counted(Tally),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Progress {
    pub fraction: f64,
    /// The fraction, while the time that is left can be told from it.
    pub steady_fraction: Option<f64>,
    pub done: bool,
    /// The curve so far, or `null` if the scenario has no `vary`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub curve: JsValue,
    /// The report so far, or `null` if there is no new one. Only its calculator knows its type.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub report: JsValue,
    pub summary: Vec<Phrase>,
}

/// A message as plain objects, which `postMessage` and `JSON.stringify` both take.
pub fn encode(message: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::json_compatible();
    message.serialize(&serializer).expect("a message is plain data")
}

pub fn decode<T: DeserializeOwned>(message: JsValue) -> Result<T, serde_wasm_bindgen::Error> {
    serde_wasm_bindgen::from_value(message)
}
