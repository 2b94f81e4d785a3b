use serde::{Deserialize, Serialize};

use crate::Phrase;

/// Why a scenario, link or file gets no answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("refused at `{field}`: {}", reason.code)]
#[non_exhaustive]
pub struct Refusal {
    /// The dotted path of the field at fault, such as `a.attacks.0.damage`.
    /// It is empty when the fault is in the input as a whole.
    pub field: String,
    /// What is wrong, and what is allowed.
    pub reason: Phrase,
}

impl From<Phrase> for Refusal {
    /// A refusal of the input as a whole.
    fn from(reason: Phrase) -> Self {
        let field = String::new();
        Self { field, reason }
    }
}
