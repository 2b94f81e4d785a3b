//! What the dialog of saved scenarios knows, and what its buttons do.

use leptos::{html, prelude::*, task::spawn_local};
use oddsmith_engine::{Phrase, version};
use oddsmith_web::{
    file_task::FileTask,
    host,
    library::{self, Contents, Saved},
};
use serde_json::Value;

use super::{
    deleted,
    entries::{self, Entry},
};
use crate::{
    shell::{address, app_state::AppState},
    state::storage::Storage,
    ui::focus,
};

#[derive(Clone, Copy)]
pub struct State {
    app: AppState,
    pub dialog: NodeRef<html::Dialog>,
    pub entries: RwSignal<Vec<Entry>>,
    /// What has just happened. The page's own notices are out of reach behind a modal dialog.
    pub message: RwSignal<Option<Phrase>>,
    pub can_undelete: RwSignal<bool>,
    /// Whether the browser has declined to keep the entries for good.
    pub may_be_erased: RwSignal<bool>,
}

impl State {
    pub fn new(app: AppState) -> Self {
        let (dialog, entries, message, can_undelete, may_be_erased) = Default::default();
        Self { app, dialog, entries, message, can_undelete, may_be_erased }
    }

    pub fn refresh(self) {
        self.can_undelete.try_set(!deleted::is_empty());
        match entries::all() {
            Ok(entries) => {
                // Some browsers put the question to the user, so it waits for something to keep.
                if !entries.is_empty() {
                    spawn_local(async move {
                        self.may_be_erased.try_set(host::persist_storage().await.is_falsy());
                    });
                }
                self.entries.try_set(entries);
            }
            Err(reason) => _ = self.message.try_set(Some(reason)),
        }
    }

    fn report(self, outcome: Result<Phrase, Phrase>) {
        self.message.try_set(Some(outcome.unwrap_or_else(|reason| reason)));
        self.refresh();
    }

    pub fn show(self) {
        self.message.set(None);
        self.refresh();
        self.dialog.get_untracked().map(|dialog| dialog.show_modal());
    }

    pub fn close(self) {
        self.dialog.try_get_untracked().flatten().inspect(|dialog| dialog.close());
    }

    pub fn open(self, scenario: Value) {
        match address::open(self.app, scenario) {
            Ok(()) => self.close(),
            Err(reason) => self.report(Err(reason)),
        }
    }

    pub fn store(self, saved: &Saved) {
        let done = Phrase::new("library.saved").with("name", saved.name.as_str());
        self.report(entries::store(saved).map(|()| done));
    }

    /// A name that was being typed when another tab deleted the entry is not lost either.
    pub fn rename(self, key: &str, renamed: &Saved) {
        if Storage::Local.get(key).is_some() {
            let done = Phrase::new("library.renamed");
            return self.report(entries::store_at(key, renamed).map(|()| done));
        }
        let stored = renamed.to_json().to_string();
        deleted::remember(&Entry { key: key.to_owned(), stored, saved: None });
        self.report(Err(Phrase::new("library.deleted_elsewhere")));
    }

    pub fn delete(self, key: &str) {
        let Some(entry) = entries::get(key.to_owned()) else { return self.refresh() };
        self.report(Storage::Local.remove(key).map(|()| {
            deleted::remember(&entry);
            focus_soon("#undelete button".to_owned());
            Phrase::new("library.deleted")
        }));
    }

    pub fn has_just_deleted(self) -> bool {
        self.message.read_untracked().as_ref().is_some_and(|it| it.code == "library.deleted")
    }

    pub fn undelete(self) {
        if deleted::is_empty() {
            return;
        }
        self.report(deleted::restore().map(|key| {
            if deleted::is_empty() {
                focus_soon(format!("[id='{key}'] button"));
            }
            Phrase::new("library.restored")
        }));
    }

    pub async fn import(self, file: String, bytes: Vec<u8>) {
        let name = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
        let documents =
            FileTask::Documents.run::<Vec<_>>(&bytes).await.map_err(|refusal| refusal.reason);
        match documents.and_then(|documents| {
            library::read(name, &documents, js_sys::Date::now(), version::upgrade)
        }) {
            Ok(Contents::One(scenario)) => self.open(scenario),
            Ok(Contents::Many(found, unreadable)) => self.report(add(&found, unreadable)),
            Err(reason) => self.report(Err(reason)),
        }
    }
}

/// Stores those of a file's entries that the library lacks, for as long as there is room.
fn add(found: &[Saved], unreadable: usize) -> Result<Phrase, Phrase> {
    let had: Vec<Saved> = entries::all()?.into_iter().filter_map(|entry| entry.saved).collect();
    let new: Vec<&Saved> = found.iter().filter(|saved| !had.contains(saved)).collect();
    let stored = new.iter().take_while(|saved| entries::store(saved).is_ok()).count();
    Ok(library::imported(found.len(), unreadable, new.len() - stored))
}

/// Moves the keyboard there once the list has followed the change.
fn focus_soon(selector: String) {
    spawn_local(async move {
        host::yield_now().await;
        focus(document().query_selector(&selector).ok().flatten());
    });
}
