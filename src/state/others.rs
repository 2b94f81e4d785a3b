//! The scenarios other than the one in view, for a calculator that takes parts of them.

use leptos::prelude::*;
use oddsmith_core::Phrase;
use oddsmith_web::library::Saved;
use serde_json::Value;

use super::notices;

/// The shell provides it, as only the shell knows every calculator.
#[derive(Clone, Copy)]
pub struct Others {
    /// Gives the draft of the calculator that has this name.
    pub draft: Callback<&'static str, Value>,
    /// Gives every saved scenario that can be read, the newest first.
    pub library: fn() -> Result<Vec<Saved>, Phrase>,
    /// Saves a scenario under a name.
    pub save: fn(String, Value) -> Result<(), Phrase>,
}

pub fn others() -> Others {
    expect_context()
}

impl Others {
    /// One calculator's saved scenarios, with their names.
    pub fn saved(self, calc: &str) -> Vec<(String, Value)> {
        let all = (self.library)().map_err(notices::warn).unwrap_or_default();
        let own = all.into_iter().filter(|saved| saved.scenario["calc"] == calc);
        own.map(|saved| (saved.name, saved.scenario)).collect()
    }
}
