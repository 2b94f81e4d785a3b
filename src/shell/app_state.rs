//! Every calculator's draft, and which one is in view.

use leptos::prelude::*;
use oddsmith_engine::{Phrase, link};
use serde_json::Value;

use crate::{
    CALCULATORS,
    state::{draft::Draft, storage::Storage, words},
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
        let draft = |index: usize| Draft::new(kept(index).unwrap_or_else(|| opening(index)));
        Self {
            current: RwSignal::new(0),
            language: RwSignal::new(words::preferred()),
            drafts: std::array::from_fn(draft),
        }
    }

    pub fn draft(self, index: usize) -> Draft {
        self.drafts[index]
    }

    pub fn current_draft(self) -> Draft {
        self.drafts[self.current.get()]
    }

    /// Shows a scenario in its calculator. What it replaces can be brought back with undo.
    pub fn open(self, document: Value) -> Result<(), Phrase> {
        let index = calculator_of(&document)?;
        self.drafts[index].replace(document);
        self.current.set(index);
        Ok(())
    }

    /// Keeps the drafts for a reload of this tab, if storage allows.
    pub fn keep(self) {
        for (index, draft) in self.drafts.iter().enumerate() {
            if Storage::Session.set(&key(index), &draft.text()).is_err() {
                // An older draft must not come back in place of this one.
                let _ = Storage::Session.remove(&key(index));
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

pub fn kept(index: usize) -> Option<Value> {
    let document = serde_json::from_str(&Storage::Session.get(&key(index))?).ok()?;
    (calculator_of(&document) == Ok(index)).then_some(document)
}

fn key(index: usize) -> String {
    format!("oddsmith.draft.{}", CALCULATORS[index].name)
}
