//! Every calculator's draft, and which one is in view.

use leptos::prelude::*;
use oddsmith_engine::{Phrase, link};
use serde_json::Value;

use super::kept;
use crate::{
    CALCULATORS,
    state::{draft::Draft, words},
};

#[derive(Clone, Copy)]
pub struct AppState {
    /// An index into [`CALCULATORS`].
    pub current: RwSignal<usize>,
    pub language: RwSignal<&'static str>,
    drafts: [Draft; CALCULATORS.len()],
}

impl AppState {
    /// Each draft is as this tab left it before a reload, or else the calculator's opening.
    pub fn new() -> Self {
        let app = Self {
            current: RwSignal::new(0),
            language: RwSignal::new(words::preferred()),
            drafts: std::array::from_fn(|index| Draft::new(opening(index))),
        };
        app.take_up_kept();
        app
    }

    pub fn draft(self, index: usize) -> Draft {
        self.drafts[index]
    }

    pub fn current_draft(self) -> Draft {
        self.drafts[self.current.get()]
    }

    /// Keeps the drafts for a reload of this tab, if storage allows.
    pub fn keep(self) {
        kept::keep(&self.drafts);
    }

    pub fn take_up_kept(self) {
        for (index, draft) in self.drafts.iter().enumerate() {
            if let Some(document) = kept::document(index) {
                draft.resume(document, kept::history(index));
            }
        }
    }
}

pub fn index_of(name: &str) -> Option<usize> {
    CALCULATORS.iter().position(|calculator| calculator.name == name)
}

pub fn calculator_of(document: &Value) -> Result<usize, Phrase> {
    document["calc"].as_str().and_then(index_of).ok_or_else(|| {
        let known: Vec<_> = CALCULATORS.iter().map(|calculator| calculator.name).collect();
        Phrase::new("refusal.no_calc").with("known", known)
    })
}

/// The address that only names a calculator.
pub fn bare_address(index: usize) -> String {
    format!("?calc={}", CALCULATORS[index].name)
}

/// The scenario that a calculator opens on.
pub fn opening(index: usize) -> Value {
    match CALCULATORS[index].opening {
        Some(json) => serde_json::from_str(json).expect("an opening scenario is JSON"),
        None => link::decode(&bare_address(index)).expect("every calculator has a starter"),
    }
}
