//! A scenario's `vary`, as it is written.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use crate::{Refusal, field::Field, reader};

/// A scenario's `vary`, with the document whose numbers it varies.
#[derive(Debug, Clone)]
pub struct Vary {
    pub(super) document: Value,
    pub(super) range: Range,
    pub(super) and: Option<Range>,
    pub(super) watch: Option<String>,
    pub(super) also: Vec<String>,
    pub(super) target: Option<f64>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Range {
    /// A path, or a list of paths that move together.
    pub(super) field: Value,
    pub(super) from: f64,
    pub(super) to: f64,
    pub(super) step: Option<f64>,
}

/// The first range's keys are spelt out, as `flatten` would lose the path of a fault.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    field: Value,
    from: f64,
    to: f64,
    step: Option<f64>,
    and: Option<Range>,
    watch: Option<String>,
    #[serde(default)]
    also: Vec<String>,
    target: Option<f64>,
}

impl Vary {
    /// Reads the `vary` of a scenario's document, if it has one.
    pub fn of(document: &Value) -> Result<Option<Self>, Refusal> {
        let keys: Option<Keys> = reader::part(Field::new("vary"), &document["vary"])?;
        Ok(keys.map(|Keys { field, from, to, step, and, watch, also, target }| {
            let range = Range { field, from, to, step };
            Self { document: document.clone(), range, and, watch, also, target }
        }))
    }
}

impl Serialize for Vary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document["vary"].serialize(serializer)
    }
}
