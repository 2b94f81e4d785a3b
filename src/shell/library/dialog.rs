//! The dialog of saved scenarios.

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use leptos::{prelude::*, task::spawn_local};
use oddsmith_engine::Phrase;
use oddsmith_web::{
    host,
    library::{self, Saved},
};
use wasm_bindgen::JsCast;

use super::{
    Opened,
    entries::{Entry, saved_now},
    save_file,
    state::State,
};
use crate::{
    calculator::View,
    shell::toolbar::{Travel, travel_key},
    state::{
        draft::draft,
        words::{say, t},
    },
    ui::{Button, FileButton, Glyph},
};

/// How many entries are listed at first, and how many more at each press.
const PAGE: usize = 100;

/// Another tab's import changes the storage once for each entry. The list waits this many
/// milliseconds for the last.
const QUIET: u32 = 50;

pub(super) async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    let (draft, name) = (draft(), RwSignal::new(String::new()));
    let state = State::new(expect_context());
    let State { dialog, entries, message, can_undelete, may_be_erased, .. } = state;
    let Opened(opened) = expect_context();
    Effect::new(move || {
        opened.track();
        untrack(|| state.show());
    });
    listen(state);

    let title =
        move || Some(name.get_untracked().trim().to_owned()).filter(|name| !name.is_empty());
    let scenario = move || untrack(|| draft.shareable());
    let save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        state.store(&saved_now(title().unwrap_or_else(|| t("library.untitled")), scenario()));
    };
    let is_empty = Signal::derive(move || entries.read().is_empty());
    let limit = RwSignal::new(PAGE);
    let listed = move || entries.read().iter().take(limit.get()).cloned().collect::<Vec<_>>();
    // A row outlives a change of its name, and a change of the other rows, with the keyboard in it.
    let key = |entry: &Entry| (entry.key.clone(), entry.saved.is_some());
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
                    <span id="undelete" hidden=move || !can_undelete.get()>
                        <Button label=t("library.undelete") icon=Glyph::UNDO class="small" on_press=move || state.undelete() />
                    </span>
                </div>
                <p class="hint" hidden=move || !is_empty.get()>{t("library.empty")}</p>
                <p class="hint caution" hidden=move || is_empty.get() || !may_be_erased.get()>{t("library.may_be_erased")}</p>
                <ul><For each=listed key children=move |entry| row(state, entry) /></ul>
                <div hidden=move || limit.get().ge(&entries.read().len())>
                    <Button label=t("library.more") class="small" on_press=move || *limit.write() += PAGE />
                </div>
                <div class="row">
                    <Button label=t("shell.save_file") icon=Glyph::DOWNLOAD on_press=move || save_file(title().as_deref().unwrap_or("oddsmith"), &scenario()) />
                    <Button label=t("library.export") icon=Glyph::DOWNLOAD disabled=is_empty on_press=move || export(&entries.read_untracked()) />
                    <FileButton label=t("library.import") accept=".json,.jsonl,.txt" on_file=move |(file, bytes): (String, Vec<u8>)| spawn_local(state.import(file, bytes)) />
                </div>
                <Button label=t("library.close") icon=Glyph::CLOSE class="bare quiet close" on_press=move || state.close() />
            </div>
        </dialog>
    }
    .into_any()
}

/// Follows other tabs, the second half of a double click, and Ctrl+Z.
fn listen(state: State) {
    let mut waiting = None;
    let storage = EventListener::new(&window(), "storage", move |_| {
        waiting.replace(Timeout::new(QUIET, move || state.refresh()));
    });
    let is_open = move || state.dialog.get_untracked().is_some_and(|dialog| dialog.open());
    let early =
        EventListenerOptions { passive: false, ..EventListenerOptions::run_in_capture_phase() };
    let on = |name, act: Box<dyn Fn(&web_sys::Event)>| {
        EventListener::new_with_options(&window(), name, early, move |event| {
            if is_open() {
                act(event);
            }
        })
    };
    // It would land on whatever has moved into the deleted row's place.
    let ignore_repeat = move |event: &web_sys::Event| {
        if event.unchecked_ref::<web_sys::UiEvent>().detail() > 1 && state.has_just_deleted() {
            event.prevent_default();
            event.stop_propagation();
        }
    };
    let undo = move |event: &web_sys::Event| {
        let is_typing = document().active_element().is_some_and(|it| it.tag_name() == "INPUT");
        if !is_typing && travel_key(event) == Some(Travel::Undo) {
            event.prevent_default();
            state.undelete();
        }
    };
    let clicks = ["mousedown", "click"].map(|name| on(name, Box::new(ignore_repeat)));
    StoredValue::new_local((storage, clicks, on("keydown", Box::new(undo))));
}

fn export(entries: &[Entry]) {
    let stored: Vec<&str> = entries.iter().map(|entry| &*entry.stored).collect();
    for (number, file) in (1..).zip(library::export(&stored)) {
        let part = if number == 1 { String::new() } else { format!("-{number}") };
        host::download(&format!("oddsmith-library{part}.json"), "application/json", &file);
    }
}

fn row(state: State, Entry { key, stored, saved }: Entry) -> AnyView {
    let own_key = key.clone();
    let delete = view! { <Button label=t("library.delete") class="quiet small" on_press=move || state.delete(&own_key) /> };
    let Some(first) = saved else {
        let rescue = move || host::download("oddsmith-unreadable.txt", "text/plain", &stored);
        return view! {
            <li id=key>
                <p class="hint">{t("library.unreadable")}</p>
                <div class="row"><Button label=t("library.file") class="quiet small" on_press=rescue /> {delete}</div>
            </li>
        }
        .into_any();
    };
    let calculator = t(&format!("nav.{}", first.scenario["calc"].as_str().unwrap_or_default()));
    let about = format!("{calculator} · {}", host::format_date(first.time));
    let (own_key, first_name) = (key.clone(), first.name.clone());
    let name = Memo::new(move |_| {
        let entries = state.entries.read();
        let now = entries.iter().find(|it| it.key == own_key).and_then(|it| it.saved.as_ref());
        now.map_or(&first_name, |saved| &saved.name).clone()
    });
    // A browser raises `change` even as the row goes, when nothing that the row owns can be read.
    let (own_key, unnamed) = (key.clone(), first.clone());
    let rename = move |event| {
        let (key, renamed) =
            (own_key.clone(), Saved { name: event_target_value(&event), ..unnamed.clone() });
        spawn_local(async move { state.rename(&key, &renamed) });
    };
    let scenario = StoredValue::new(first.scenario);
    let duplicate = move || {
        let name = say(&Phrase::new("library.copy_of").with("name", name.get_untracked()));
        state.store(&saved_now(name, scenario.get_value()));
    };
    let export = move || save_file(&name.read_untracked(), &scenario.read_value());
    view! {
        <li id=key>
            <input type="text" maxlength="200" aria-label=t("library.rename") prop:value=name on:change=rename />
            <div class="row">
                <span class="hint">{about}</span>
                <Button label=t("library.open") class="small" on_press=move || state.open(scenario.get_value()) />
                <Button label=t("library.duplicate") class="quiet small" on_press=duplicate />
                <Button label=t("library.file") class="quiet small" on_press=export />
                {delete}
            </div>
        </li>
    }
    .into_any()
}
