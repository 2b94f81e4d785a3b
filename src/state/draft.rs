//! The scenario being edited.
//!
//! It is a JSON document and not a typed scenario, so that it can hold whatever was typed: a bad
//! value stays in its field, in the undo history and in the link, and the engine says what is wrong.

use leptos::prelude::*;
use oddsmith_web::host;
use serde_json::Value;

use super::path;

const MAX_UNDO: usize = 100;

/// Edits of one field within this many milliseconds of each other are undone together.
const ONE_EDIT: f64 = 1_500.0;

#[derive(Clone, Copy)]
pub struct Draft {
    document: RwSignal<Value>,
    history: RwSignal<History>,
    /// The document with the engine's own choices written in, once the worker has sent it.
    spelled_out: RwSignal<Option<Value>>,
}

/// Documents are kept as JSON text, which takes a tenth of the memory.
#[derive(Default)]
struct History {
    past: Vec<String>,
    future: Vec<String>,
    last_path: String,
    last_time: f64,
}

/// The draft of the calculator in view.
pub fn draft() -> Draft {
    expect_context()
}

impl Draft {
    pub fn new(document: Value) -> Self {
        let (history, spelled_out) = Default::default();
        Self { document: RwSignal::new(document), history, spelled_out }
    }

    pub fn with<T>(self, read: impl FnOnce(&Value) -> T) -> T {
        read(&self.document.read())
    }

    /// The value at a dotted path; `null` if there is none.
    pub fn get(self, path: &str) -> Value {
        path::get(&self.document.read(), path).clone()
    }

    /// The value at a path, as a signal that only wakes its readers when that value changes.
    pub fn watch(self, path: &str) -> Signal<Value> {
        let path = path.to_owned();
        Memo::new(move |_| self.get(&path)).into()
    }

    /// The length of the list at a path.
    pub fn count(self, path: &str) -> usize {
        path::get(&self.document.read(), path).as_array().map_or(0, Vec::len)
    }

    /// The document to put in a link or a file.
    pub fn shareable(self) -> Value {
        let document = self.document.read();
        self.spelled_out.get().unwrap_or_else(|| document.clone())
    }

    /// Follows changes to [`shareable`](Self::shareable) without the cost of making it.
    pub fn track_shareable(self) {
        self.document.track();
        self.spelled_out.track();
    }

    pub fn spell_out(self, document: Value) {
        self.spelled_out.set(Some(document));
    }

    /// Sets the value at a path. `null` takes the key, or the list's entry, out.
    pub fn set(self, path: &str, value: impl Into<Value>) {
        let value = value.into();
        // Taking something out is always a step of its own in the history.
        let typed_at = if value.is_null() { "" } else { path };
        self.change(typed_at, Box::new(|document| path::set(document, path, value)));
    }

    /// Adds an entry to the list at a path.
    pub fn push(self, path: &str, value: Value) {
        self.edit(|document| path::list(path::entry(document, path)).push(value));
    }

    /// Any change to the document, as one step of its history.
    pub fn edit(self, edit: impl FnOnce(&mut Value)) {
        self.change("", Box::new(edit));
    }

    /// Like [`edit`](Self::edit), for typing at `path` that other keys must follow.
    pub fn amend(self, path: &str, edit: impl FnOnce(&mut Value)) {
        self.change(path, Box::new(edit));
    }

    pub fn replace(self, document: Value) {
        self.edit(|old| *old = document);
    }

    /// Starts from another document, with nothing to undo.
    pub fn reset(self, document: Value) {
        self.show(|old| *old = document);
    }

    /// A change that says the same thing another way, and so is not worth undoing.
    pub fn restate(self, path: &str, value: Value) {
        self.show(|document| *path::entry(document, path) = value);
    }

    pub fn can_undo(self) -> bool {
        !self.history.read().past.is_empty()
    }

    pub fn can_redo(self) -> bool {
        !self.history.read().future.is_empty()
    }

    pub fn undo(self) {
        self.travel(|history| (&mut history.past, &mut history.future));
    }

    pub fn redo(self) {
        self.travel(|history| (&mut history.future, &mut history.past));
    }

    fn change(self, path: &str, edit: Box<dyn FnOnce(&mut Value) + '_>) {
        let before = self.document.read_untracked().to_string();
        self.show(edit);
        if self.document.read_untracked().to_string().eq(&before) {
            return;
        }
        let (mut history, now) = (self.history.write(), host::now());
        if path.is_empty() || path != history.last_path || now - history.last_time > ONE_EDIT {
            history.past.push(before);
            if history.past.len() > MAX_UNDO {
                history.past.remove(0);
            }
        }
        history.future.clear();
        (history.last_path, history.last_time) = (path.to_owned(), now);
    }

    fn travel(self, way: fn(&mut History) -> (&mut Vec<String>, &mut Vec<String>)) {
        let mut history = self.history.write();
        history.last_path.clear();
        let (from, to) = way(&mut history);
        if let Some(document) = from.pop().and_then(|json| serde_json::from_str(&json).ok()) {
            to.push(self.document.read_untracked().to_string());
            self.show(|old| *old = document);
        }
    }

    fn show(self, edit: impl FnOnce(&mut Value)) {
        self.spelled_out.set(None);
        edit(&mut self.document.write());
    }
}
