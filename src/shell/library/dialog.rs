//! The dialog of saved scenarios.

use gloo_events::EventListener;
use leptos::{html, prelude::*, task::spawn_local};
use oddsmith_engine::{Phrase, version};
use oddsmith_web::{
    file_task::FileTask,
    host,
    library::{self, Contents, Saved},
};
use serde_json::Value;

use super::{
    Opened,
    entries::{self, Entry, saved_now},
    save_file, save_json,
};
use crate::{
    calculator::View,
    shell::app_state::AppState,
    state::{
        draft::draft,
        storage::Storage,
        words::{say, t},
    },
    ui::{Button, FileButton, Glyph, dynamic},
};

pub(super) async fn load() -> Result<View, Phrase> {
    Ok(view)
}

#[derive(Clone, Copy)]
struct State {
    app: AppState,
    dialog: NodeRef<html::Dialog>,
    entries: RwSignal<Vec<Entry>>,
    /// What has just happened. The page's own notices are out of reach behind a modal dialog.
    message: RwSignal<Option<Phrase>>,
    /// What was deleted since the page opened, the latest last.
    deleted: RwSignal<Vec<Entry>>,
    /// Whether the browser has declined to keep the entries for good.
    may_be_erased: RwSignal<bool>,
}

impl State {
    fn refresh(self) {
        match entries::all() {
            Ok(entries) => {
                // Some browsers put the question to the user, so it waits for something to keep.
                if !entries.is_empty() {
                    spawn_local(async move {
                        self.may_be_erased.try_set(host::persist_storage().await.is_falsy());
                    });
                }
                self.entries.set(entries);
            }
            Err(reason) => self.message.set(Some(reason)),
        }
    }

    fn report(self, outcome: Result<Phrase, Phrase>) {
        self.message.set(Some(outcome.unwrap_or_else(|reason| reason)));
        self.refresh();
    }

    fn show(self) {
        self.message.set(None);
        self.refresh();
        self.dialog.get_untracked().map(|dialog| dialog.show_modal());
    }

    fn close(self) {
        self.dialog.get_untracked().inspect(|dialog| dialog.close());
    }

    fn open(self, scenario: Value) {
        match self.app.open(scenario) {
            Ok(()) => self.close(),
            Err(reason) => self.report(Err(reason)),
        }
    }

    fn store(self, saved: &Saved) {
        self.report(
            entries::store(saved)
                .map(|()| Phrase::new("library.saved").with("name", saved.name.as_str())),
        );
    }

    fn delete(self, entry: Entry) {
        self.report(Storage::Local.remove(&entry.key).map(|()| {
            self.deleted.write().push(entry);
            Phrase::new("library.deleted")
        }));
    }

    fn undelete(self) {
        let Some(entry) = self.deleted.read_untracked().last().cloned() else { return };
        self.report(Storage::Local.set(&entry.key, &entry.stored).map(|()| {
            self.deleted.write().pop();
            Phrase::new("library.restored")
        }));
    }

    async fn import(self, file: String, bytes: Vec<u8>) {
        let name = file.rsplit_once('.').map_or(&*file, |(stem, _)| stem);
        let documents =
            FileTask::Documents.run::<Vec<_>>(&bytes).await.map_err(|refusal| refusal.reason);
        match documents.and_then(|documents| {
            library::read(name, &documents, js_sys::Date::now(), version::upgrade)
        }) {
            Ok(Contents::One(scenario)) => self.open(scenario),
            Ok(Contents::Many(found, unreadable)) => {
                let had = entries::all().unwrap_or_default();
                let is_new =
                    |saved: &&Saved| had.iter().all(|entry| entry.saved.as_ref() != Some(saved));
                let code =
                    if unreadable == 0 { "library.imported" } else { "library.imported_some" };
                let done =
                    Phrase::new(code).with("count", found.len()).with("unreadable", unreadable);
                self.report(
                    found.iter().filter(is_new).try_for_each(entries::store).map(|()| done),
                );
            }
            Err(reason) => self.report(Err(reason)),
        }
    }
}

fn view() -> AnyView {
    let (draft, name) = (draft(), RwSignal::new(String::new()));
    let (dialog, entries, message, deleted, may_be_erased) = Default::default();
    let state = State { app: expect_context(), dialog, entries, message, deleted, may_be_erased };
    let Opened(opened) = expect_context();
    Effect::new(move || {
        opened.track();
        untrack(|| state.show());
    });
    // Another tab may save at any time.
    StoredValue::new_local(EventListener::new(&window(), "storage", move |_| state.refresh()));

    let title =
        move || Some(name.get_untracked().trim().to_owned()).filter(|name| !name.is_empty());
    let scenario = move || untrack(|| draft.shareable());
    let save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        state.store(&saved_now(title().unwrap_or_else(|| t("library.untitled")), scenario()));
    };
    let export_all = move || {
        let file = library::export(entries.read_untracked().iter().map(|entry| &*entry.stored));
        save_json("oddsmith-library", &file);
    };
    let is_empty = Signal::derive(move || entries.read().is_empty());
    let nothing_deleted = move || deleted.read().is_empty();
    view! {
        <dialog class="library" aria-label=t("library.title") node_ref=dialog>
            <div class="stack">
                <h2>{t("library.title")}</h2>
                <form class="row" on:submit=save>
                    <label class="field wide">
                        {t("library.name")}
                        <input type="text" maxlength="200" autocomplete="off" on:input=move |event| name.set(event_target_value(&event)) />
                    </label>
                    <button type="submit" class="button primary">{t("library.save")}</button>
                </form>
                <div class="row">
                    <p role="status">{move || message.read().as_ref().map(say).unwrap_or_default()}</p>
                    <span hidden=nothing_deleted>
                        <Button label=t("library.undelete") icon=Glyph::UNDO class="small" on_press=move || state.undelete() />
                    </span>
                </div>
                <p class="hint" hidden=move || !is_empty.get()>{t("library.empty")}</p>
                <p class="hint caution" hidden=move || is_empty.get() || !may_be_erased.get()>{t("library.may_be_erased")}</p>
                <ul>{dynamic(move || entries.get().into_iter().map(|entry| row(state, entry)).collect_view())}</ul>
                <div class="row">
                    <Button label=t("shell.save_file") icon=Glyph::DOWNLOAD on_press=move || save_file(title().as_deref().unwrap_or("oddsmith"), &scenario()) />
                    <Button label=t("library.export") icon=Glyph::DOWNLOAD disabled=is_empty on_press=export_all />
                    <FileButton label=t("library.import") accept=".json,.jsonl,.txt" on_file=move |(file, bytes): (String, Vec<u8>)| spawn_local(state.import(file, bytes)) />
                </div>
                <Button label=t("library.close") icon=Glyph::CLOSE class="bare quiet close" on_press=move || state.close() />
            </div>
        </dialog>
    }
    .into_any()
}

fn row(state: State, entry: Entry) -> AnyView {
    let whole = entry.clone();
    let delete = view! { <Button label=t("library.delete") class="quiet small" on_press=move || state.delete(whole.clone()) /> };
    let Some(saved) = entry.saved else {
        let rescue = move || host::download("oddsmith-unreadable.txt", "text/plain", &entry.stored);
        return view! {
            <li>
                <p class="hint">{t("library.unreadable")}</p>
                <div class="row"><Button label=t("library.file") class="quiet small" on_press=rescue /> {delete}</div>
            </li>
        }
        .into_any();
    };
    let calculator = t(&format!("nav.{}", saved.scenario["calc"].as_str().unwrap_or_default()));
    let (about, name) =
        (format!("{calculator} · {}", host::format_date(saved.time)), saved.name.clone());
    let saved = StoredValue::new(saved);
    let rename = move |event| {
        let renamed = Saved { name: event_target_value(&event), ..saved.get_value() };
        state.report(
            entries::store_at(&entry.key, &renamed).map(|()| Phrase::new("library.renamed")),
        );
    };
    let duplicate = move || {
        let Saved { name, scenario, .. } = saved.get_value();
        state.store(&saved_now(say(&Phrase::new("library.copy_of").with("name", name)), scenario));
    };
    let export = move || saved.with_value(|saved| save_file(&saved.name, &saved.scenario));
    view! {
        <li>
            <input type="text" maxlength="200" aria-label=t("library.rename") prop:value=name on:change=rename />
            <div class="row">
                <span class="hint">{about}</span>
                <Button label=t("library.open") class="small" on_press=move || state.open(saved.get_value().scenario) />
                <Button label=t("library.duplicate") class="quiet small" on_press=duplicate />
                <Button label=t("library.file") class="quiet small" on_press=export />
                {delete}
            </div>
        </li>
    }
    .into_any()
}
