//! The scenario being edited.
//!
//! It is a JSON document and not a typed scenario, so that it can hold whatever was typed: a bad
//! value stays in its field, in the undo history and in the link, and the engine says what is wrong.

use leptos::prelude::*;
use oddsmith_web::{history::History, host, rows};
use serde_json::Value;

use super::path;

#[derive(Clone, Copy)]
pub struct Draft {
    document: RwSignal<Value>,
    /// The document as JSON, written at most once for an edit.
    text: Memo<String>,
    watchers: StoredValue<Vec<Watcher>>,
    history: RwSignal<History>,
    /// The document with the engine's own choices written in, once the worker has sent it.
    spelled_out: RwSignal<Option<Value>>,
    /// Whether the tab's storage has this document and its history.
    is_kept: StoredValue<bool>,
}

/// The value at a path, which is only read again when `changed` says so.
struct Watcher {
    path: String,
    value: Memo<Value>,
    changed: ArcTrigger,
}

/// The draft of the calculator in view.
pub fn draft() -> Draft {
    expect_context()
}

impl Draft {
    pub fn new(document: Value) -> Self {
        let (watchers, history, spelled_out, is_kept) = Default::default();
        let document = RwSignal::new(document);
        let text = Memo::new(move |_| document.read().to_string());
        Self { document, text, watchers, history, spelled_out, is_kept }
    }

    /// Goes on from a document and its history, as a tab kept them.
    pub fn resume(self, document: Value, history: History) {
        self.reset(document);
        self.history.set(history);
    }

    /// Whether it has changed since this was last asked.
    pub fn take_unkept(self) -> bool {
        !std::mem::replace(&mut self.is_kept.write_value(), true)
    }

    /// See [`History::to_text`].
    pub fn history_text(self, room: usize) -> String {
        self.history.read_untracked().to_text(room)
    }

    /// The document as JSON.
    pub fn text(self) -> String {
        self.text.get()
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
        let changed = ArcTrigger::new();
        let (at, trigger) = (path.to_owned(), changed.clone());
        let value = Memo::new(move |_| {
            trigger.track();
            path::get(&self.document.read_untracked(), &at).clone()
        });
        self.watchers.write_value().push(Watcher { path: path.to_owned(), value, changed });
        value.into()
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
        match value {
            Value::Null => self.edit(|document| path::set(document, path, Value::Null)),
            value => self.amend(path, |document| path::set(document, path, value)),
        }
    }

    /// Adds an entry to the list at a path.
    pub fn push(self, path: &str, value: Value) {
        self.edit(|document| path::list(path::entry(document, path)).push(value));
    }

    /// Any change to the document, as one step of its history. A `vary` follows the rows that move.
    pub fn edit(self, edit: impl FnOnce(&mut Value)) {
        self.rearrange(Box::new(edit));
    }

    /// Like [`edit`](Self::edit), for typing at `path` that other keys must follow.
    pub fn amend(self, path: &str, edit: impl FnOnce(&mut Value)) {
        self.change(Some(path), Box::new(edit));
    }

    pub fn replace(self, document: Value) {
        self.change(None, Box::new(|old| *old = document));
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
        self.history.read().can_undo()
    }

    pub fn can_redo(self) -> bool {
        self.history.read().can_redo()
    }

    pub fn undo(self) {
        self.travel(History::undo);
    }

    pub fn redo(self) {
        self.travel(History::redo);
    }

    fn rearrange(self, edit: Box<dyn FnOnce(&mut Value) + '_>) {
        let edit = |document: &mut Value| {
            let before = document["vary"].is_object().then(|| document.clone());
            edit(document);
            before.inspect(|before| rows::follow_vary(before, document));
        };
        self.change(None, Box::new(edit));
    }

    fn change(self, typed_at: Option<&str>, edit: Box<dyn FnOnce(&mut Value) + '_>) {
        let before = self.text.get_untracked();
        self.show(edit);
        let typing = typed_at.map(|path| (path, host::now()));
        self.history.write().record(before, &self.text.read_untracked(), typing);
    }

    fn travel(self, way: fn(&mut History, &str) -> Option<Value>) {
        let document = way(&mut self.history.write(), &self.text.read_untracked());
        if let Some(document) = document {
            self.reset(document);
        }
    }

    fn show(self, edit: impl FnOnce(&mut Value)) {
        self.spelled_out.set(None);
        self.is_kept.set_value(false);
        edit(&mut self.document.write());
        self.wake_watchers();
    }

    /// Values are compared, and not paths: an edit may move a list's entries, or touch any key.
    fn wake_watchers(self) {
        let (document, mut watchers) =
            (self.document.read_untracked(), self.watchers.write_value());
        // A watcher whose view is gone has no value, and is dropped.
        watchers.retain(|Watcher { path, value, changed }| {
            let is_same = value.try_with_untracked(|value| value == path::get(&document, path));
            if is_same == Some(false) {
                changed.notify();
            }
            is_same.is_some()
        });
    }
}
