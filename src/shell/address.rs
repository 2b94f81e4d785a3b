//! Keeps the address bar and the draft in step.

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use oddsmith_engine::{Phrase, link};
use serde_json::Value;
use wasm_bindgen::JsValue;

use super::app_state::{self, AppState};
use crate::{
    CALCULATORS,
    state::{notices, storage::Storage},
};

/// Safari throws if the address is replaced too often, so it waits for a pause in typing.
const PAUSE: u32 = 300;

/// Stands in the address for a scenario too large for one. It names the calculator, for a reload.
const TOO_LARGE: &str = "?large=";

/// Holds the address that the tab was left at, if the draft had already moved on from it.
const OUTDATED: &str = "oddsmith.outdated";

/// The longest address that every browser keeps whole.
const MAX_ADDRESS: usize = 60_000;

/// The address, from `?` on, that holds a scenario, unless it is too long for one.
pub fn query(document: &Value) -> Option<String> {
    link::encode(document).ok().filter(|query| query.len() <= MAX_ADDRESS)
}

/// Opens what the address holds, and from then on writes every edit back to it.
pub fn follow(app: AppState) {
    let opened = open(app, &search());
    if let Err(reason) = opened.clone() {
        notices::warn(Phrase::new("shell.link_not_opened").with("reason", reason));
    }
    // A link that did not open stays until the first edit: an update may yet open it.
    let is_held = Memo::new(move |was_held: Option<&bool>| {
        app.current_draft().with(|_| ());
        was_held.is_none() && opened.is_err()
    });
    let is_behind = StoredValue::new(false);
    Effect::new(move |_: Option<Option<Timeout>>| {
        app.current_draft().track_shareable();
        is_behind.set_value(!is_held.get());
        let catch_up = move || {
            is_behind.set_value(false);
            untrack(|| {
                app.keep();
                write(app, false);
            });
        };
        is_behind.get_value().then(|| Timeout::new(PAUSE, catch_up))
    });
    // These listeners are for the life of the page.
    EventListener::new(&window(), "pagehide", move |_| {
        untrack(|| app.keep());
        if is_behind.get_value() {
            // Without storage, the edits of the last moment are lost to a reload.
            let _ = Storage::Session.set(OUTDATED, &search());
        }
    })
    .forget();
    EventListener::new(&window(), "popstate", move |_| {
        if let Some(index) = calculator_in(&search()) {
            app.current.set(index);
        }
    })
    .forget();
    // Going from one long link to another changes only what is after `#`, which loads no page.
    EventListener::new(&window(), "hashchange", move |_| {
        let opened = link::decode(&search()).map_err(|refusal| refusal.reason);
        if let Err(reason) = opened.and_then(|document| app.open(document)) {
            notices::warn(Phrase::new("shell.link_not_opened").with("reason", reason));
        }
    })
    .forget();
}

/// Turns to another calculator, as a step that the browser's Back button undoes.
pub fn go_to(app: AppState, index: usize) {
    if app.current.get_untracked() != index {
        untrack(|| write(app, false));
        app.current.set(index);
        untrack(|| write(app, true));
    }
}

fn open(app: AppState, search: &str) -> Result<(), Phrase> {
    if let Some(index) = search.strip_prefix(TOO_LARGE).and_then(app_state::index_of) {
        app.current.set(index);
        return app_state::kept(index)
            .map(drop)
            .ok_or_else(|| Phrase::new("refusal.link_too_large"));
    }
    let is_outdated = Storage::Session.get(OUTDATED).is_some_and(|outdated| outdated == search);
    let _ = Storage::Session.remove(OUTDATED);
    match link::decode(search) {
        Ok(document) => {
            let index = app_state::calculator_of(&document)?;
            if search != app_state::bare_address(index)
                && !(is_outdated && app_state::kept(index).is_some())
            {
                app.draft(index).reset(document);
            }
            app.current.set(index);
            Ok(())
        }
        Err(refusal) if refusal.reason.code == "refusal.not_a_link" => Ok(()),
        Err(refusal) => Err(refusal.reason),
    }
}

fn calculator_in(search: &str) -> Option<usize> {
    match search.strip_prefix(TOO_LARGE) {
        Some(name) => app_state::index_of(name),
        None => app_state::calculator_of(&link::decode(search).ok()?).ok(),
    }
}

fn write(app: AppState, as_new_entry: bool) {
    let query = query(&app.current_draft().shareable());
    let query =
        query.unwrap_or_else(|| format!("{TOO_LARGE}{}", CALCULATORS[app.current.get()].name));
    let Ok(history) = window().history() else { return };
    // If the browser declines, the next edit tries again, and Copy link does not depend on it.
    let _ = if as_new_entry {
        history.push_state_with_url(&JsValue::NULL, "", Some(&query))
    } else {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&query))
    };
}

/// The address from `?` on.
fn search() -> String {
    [location().search(), location().hash()].into_iter().flatten().collect()
}
