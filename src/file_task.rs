//! Reading and writing files. The readers are large, so they are in a worker of their own, which is
//! only downloaded for a task.

use js_sys::Uint8Array;
use oddsmith_core::{Phrase, Refusal, Text};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use wasm_bindgen::JsValue;

use crate::{host, protocol};

/// What `worker/import.rs` can do with a file's bytes. Each says what it gives.
#[derive(Debug, Serialize, Deserialize)]
pub enum FileTask {
    /// The stacks in `text`, for an army that so far has this `race`, as an `oddsmith_army::Pasted`.
    PasteArmy { text: String, race: Option<String> },
    /// The keys that a character's classes and choices come to, as a `Value`.
    Character(Value),
    /// What each text says, as a `Vec<oddsmith_core::Reading>`.
    Read(Vec<Text>),
    /// The file's scenarios, as a `Vec<Result<Value, Refusal>>`.
    Documents,
    /// A stat block's keys as `fighter`, and its `lines`, in a `Value`.
    StatBlock,
    /// The characters and monsters of another tool's file, as an `oddsmith_dnd5e_import::Contents`.
    Creatures,
    /// The keys and lines of some of those, as a list of `Result<oddsmith_dnd5e_import::Reading, Phrase>`.
    ReadCreatures(Vec<Value>),
    /// The top of a table of pieces and a guess at its layout, as an `oddsmith_armor::table::Preview`.
    PreviewPieces { document: Value },
    /// The scenario with the file's pieces and their game, and what to tell the user of it, as a
    /// `(Value, Vec<Phrase>)`. The `layout` is an `oddsmith_armor::table::Layout`.
    ImportPieces { document: Value, layout: Value },
    /// The same with the file's weapons.
    ImportWeapons { document: Value },
    /// The scenario's `list` as a `String` of CSV.
    ExportTable { document: Value, list: String },
    /// The file's Dota 2 match, as a `Match`.
    DotaMatch,
}

/// A task on its way to the worker, which answers with the JSON of a `Result`.
#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The task's JSON.
    pub task: String,
    /// A `Uint8Array`.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub file: JsValue,
}

impl FileTask {
    /// Has the worker do this with `file`, which is empty for a task that needs none.
    pub async fn run<T: DeserializeOwned>(self, file: &[u8]) -> Result<T, Refusal> {
        let task = serde_json::to_string(&self).expect("a task is plain data");
        let request = Request { task, file: Uint8Array::from(file).into() };
        let reply = host::run_file_task(&protocol::encode(&request)).await;
        let reply = reply.ok().and_then(|reply| reply.as_string());
        let reply = reply.ok_or_else(|| Phrase::new("shell.file_task_failed"))?;
        serde_json::from_str(&reply).expect("the worker gives what the task says")
    }
}
