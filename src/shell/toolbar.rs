//! The calculator's question, and what can be done with its scenario as a whole.

use gloo_events::{EventListener, EventListenerOptions};
use leptos::{prelude::*, task::spawn_local};
use oddsmith_core::{Phrase, link::MAX_QUERY};
use oddsmith_web::host;
use wasm_bindgen::JsCast;

use super::{
    address,
    app_state::{self, AppState},
    library::{self, Library},
};
use crate::{
    state::{
        draft::{Draft, draft},
        notices,
        words::{self, t},
    },
    ui::{Button, Glyph},
};

#[component]
pub fn Toolbar(name: &'static str) -> impl IntoView {
    let draft = draft();
    let (no_undo, no_redo) = (move || !draft.can_undo(), move || !draft.can_redo());
    view! {
        <div class="toolbar">
            <h1>{t(&format!("{name}.question"))}</h1>
            <div class="row">
                <Button label=t("shell.undo") icon=Glyph::UNDO class="bare" disabled=Signal::derive(no_undo) on_press=move || draft.undo() />
                <Button label=t("shell.redo") icon=Glyph::REDO class="bare" disabled=Signal::derive(no_redo) on_press=move || draft.redo() />
                <Library />
                <Button label=t("shell.copy_link") icon=Glyph::LINK class="primary" on_press=move || copy_link(draft) />
            </div>
        </div>
        <Examples name />
    }
}

/// The opening scenario, then a button for each `{name}.example.{n}` that has words.
#[component]
fn Examples(name: &'static str) -> impl IntoView {
    let draft = draft();
    let example = move |number: usize, label: String| {
        let open = move || spawn_local(open_example(draft, name, number));
        view! { <Button label class="pill" on_press=open /> }
    };
    let labels = (0..).map_while(|number| words::try_t(&format!("{name}.example.{number}")));
    view! {
        <div class="examples" role="group" aria-label=t("shell.examples")>
            <span class="hint" aria-hidden="true">{t("shell.examples")}</span>
            {labels.enumerate().map(|(number, label)| example(number, label)).collect_view()}
        </div>
    }
}

async fn open_example(draft: Draft, name: &str, number: usize) {
    let Some(line) = number.checked_sub(1) else {
        return draft
            .replace(app_state::opening(app_state::index_of(name).expect("it is in view")));
    };
    let path = format!("examples/{name}.jsonl");
    let example = host::fetch(&path)
        .await
        .and_then(|file| host::parse(&path, file.lines().nth(line).unwrap_or_default()));
    match example {
        Ok(document) => draft.replace(document),
        Err(reason) => notices::warn(reason),
    }
}

fn copy_link(draft: Draft) {
    let document = untrack(|| draft.shareable());
    let query = address::query(&document);
    let save = move || library::save_file("oddsmith", &document);
    let Some(query) = query else {
        return notices::offer(Phrase::new("refusal.link_too_large"), "shell.save_file", save);
    };
    let page = location().href().unwrap_or_default();
    let link = format!("{}{query}", page.split(['?', '#']).next().unwrap_or_default());
    spawn_local(async move {
        if host::copy_text(&link).await.is_falsy() {
            notices::warn(Phrase::new("shell.link_not_copied"));
        } else if query.len() > MAX_QUERY {
            notices::offer(Phrase::new("shell.long_link_copied"), "shell.save_file", save);
        } else {
            notices::confirm(Phrase::new("shell.link_copied"));
        }
    });
}

#[derive(PartialEq, Eq)]
pub enum Travel {
    Undo,
    Redo,
}

/// Tells Ctrl+Z, and Ctrl+Y or Ctrl+Shift+Z.
pub fn travel_key(event: &web_sys::Event) -> Option<Travel> {
    let event = event.dyn_ref::<web_sys::KeyboardEvent>()?;
    // On a Russian keyboard, Z and Y are я and н.
    match (event.key().to_lowercase().as_str(), event.shift_key()) {
        _ if !(event.ctrl_key() || event.meta_key()) || event.alt_key() => None,
        ("z" | "я", false) => Some(Travel::Undo),
        ("z" | "я", true) | ("y" | "н", false) => Some(Travel::Redo),
        _ => None,
    }
}

/// For the life of the page.
pub fn listen_for_undo(app: AppState) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "keydown", options, move |event| {
        let Some(travel) = travel_key(event) else { return };
        // A dialog hides the draft, and a search box's text keeps the browser's own undo.
        if let Ok(Some(_)) = document().query_selector("dialog[open], [role=combobox]:focus") {
            return;
        }
        let draft = untrack(|| app.current_draft());
        match travel {
            Travel::Undo => draft.undo(),
            Travel::Redo => draft.redo(),
        }
        event.prevent_default();
    })
    .forget();
}
