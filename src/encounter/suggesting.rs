//! When the search for suggestions runs, and what it has found.
//!
//! The draft's `suggest` is only asked while its tab is open, or the foes are left to it. What was
//! found stays while only the foes change, so that one suggestion after another can be tried.

use oddsmith_dnd5e::encounter::{Report, Search, Suggestion};

use super::common::word;
use crate::{monsters::kept, state::draft::Draft, ui::prelude::*};

#[derive(Clone, PartialEq)]
pub struct Found {
    pub search: Search,
    pub suggestions: Vec<Suggestion>,
}

#[derive(Clone, Copy)]
pub struct Suggesting {
    pub is_open: RwSignal<bool>,
    draft: Draft,
    /// All that the search depends on: the scenario without its first foes.
    question: Memo<Value>,
    /// With the question that it answers.
    found: RwSignal<Option<(Value, Found)>>,
}

impl Suggesting {
    pub fn new() -> Self {
        let (draft, is_open) = (draft(), RwSignal::new(false));
        let question = Memo::new(move |_| {
            if !is_open.get() && draft.with(|scenario| scenario["suggest"].is_null()) {
                return Value::Null;
            }
            let mut question = draft.with(Value::clone);
            path::set(&mut question, "b", Value::Null);
            let among = path::list(path::entry(&mut question, "suggest.among"));
            among.extend(kept::all());
            question
        });
        Self { is_open, draft, question, found: RwSignal::new(None) }
    }

    /// The `suggest` to solve the draft with.
    pub fn request(self) -> Option<Value> {
        let question = self.question.read();
        let has_foes = self.draft.with(|scenario| !scenario["b"][0].is_null());
        // Not tracked: the end of a search is no reason to solve anew.
        let is_known = untrack(|| self.found()).is_some_and(|found| found.search.done);
        let is_wanted = !has_foes || self.is_open.get() && !is_known;
        (is_wanted && !question.is_null()).then(|| question["suggest"].clone())
    }

    pub fn follow(self, answer: Answer<Report>) {
        Effect::new(move || {
            let Some(report) = answer.get() else { return };
            if let Some(search) = report.search.clone() {
                let found = Found { search, suggestions: report.suggestions.clone() };
                self.found.set(Some((self.question.get_untracked(), found)));
            }
        });
    }

    /// What has been found for the draft as it is now.
    pub fn found(self) -> Option<Found> {
        let (question, found) = self.found.get()?;
        (question == *self.question.read()).then_some(found)
    }

    /// A scenario that comes with a `suggest` and no foes opens on its suggestions.
    pub fn open_if_asked(self) {
        let is_asked =
            |scenario: &Value| !scenario["suggest"].is_null() && scenario["b"][0].is_null();
        if untrack(|| self.draft.with(is_asked)) {
            expect_context::<Tabs>().choose(word("suggest"));
        }
    }
}
