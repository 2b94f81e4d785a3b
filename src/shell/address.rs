//! Keeps the address bar and the draft in step, so that each entry of the browser's history has its
//! own scenario.
//!
//! An entry's scenario is in its address. But the address is only written after a pause, cannot be
//! written once the entry is left, and may have no room. So each entry has an id, under which the
//! tab keeps what the address lacks.

use std::cell::RefCell;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use oddsmith_engine::{Phrase, link, version};
use oddsmith_web::host;
use serde_json::Value;

use super::{
    app_state::{self, AppState},
    kept,
};
use crate::{
    CALCULATORS,
    state::{notices, session},
};

/// Safari throws if the address is replaced too often, so it waits for a pause in typing.
const PAUSE: u32 = 300;

/// Stands in the address for a scenario too large for one. It names the calculator, for a reload.
const TOO_LARGE: &str = "?large=";

/// Holds the id of the entry that the page was last left at, and its calculator. A reload opens the
/// address as it was when the reload began, though the draft may have moved on.
const LEFT_AT: &str = "oddsmith.left_at";

/// The longest address that every browser keeps whole.
const MAX_ADDRESS: usize = 60_000;

/// The entry of the browser's history that the page is at.
#[derive(Default)]
struct Entry {
    id: String,
    /// Whether the address holds the draft as it is now.
    is_written: bool,
    /// The draft that is in view in place of a link that did not open. The link stays in the
    /// address until that is edited: an update may yet open it.
    stand_in: Option<String>,
}

thread_local! {
    static ENTRY: RefCell<Entry> = RefCell::default();
}

/// The address, from `?` on, that holds a scenario, unless it is too long for one.
pub fn query(document: &Value) -> Option<String> {
    link::encode(document).ok().filter(|query| query.len() <= MAX_ADDRESS)
}

/// Opens what the address holds, and from then on writes every edit back to it.
pub fn follow(app: AppState) {
    // Chromium drops the id of an entry whose address is written while it reloads.
    if host::was_reloaded()
        && let Some(id) = session::get(LEFT_AT)[0].as_str()
    {
        mark(id);
    }
    untrack(|| arrive(app));
    Effect::new(move |_: Option<Timeout>| {
        app.current_draft().track_shareable();
        ENTRY.with_borrow_mut(|entry| entry.is_written = false);
        Timeout::new(PAUSE, move || {
            untrack(|| {
                app.keep();
                write(app);
            });
        })
    });
    // These listeners are for the life of the page.
    let on = |event, act: fn(AppState, &web_sys::Event)| {
        EventListener::new(&window(), event, move |event| untrack(|| act(app, event))).forget();
    };
    on("pagehide", |app, _| {
        app.keep();
        if !is_held(app) {
            leave(app);
            let id = ENTRY.with_borrow(|entry| entry.id.clone());
            session::set(LEFT_AT, [id.as_str(), CALCULATORS[app.current.get()].name].into());
        }
    });
    // A page that the browser kept whole knows nothing of what the tab did in the meantime.
    on("pageshow", |app, event| {
        if js_sys::Reflect::get(event, &"persisted".into()).is_ok_and(|kept| kept.is_truthy()) {
            app.take_up_kept();
            arrive(app);
        }
    });
    // Going from one long link to another changes only what is after `#`, and also comes here.
    on("popstate", |app, _| {
        leave(app);
        arrive(app);
    });
}

/// Turns to another calculator, as a step that the browser's Back button undoes.
pub fn go_to(app: AppState, index: usize) {
    untrack(|| {
        if app.current.get() == index {
            return;
        }
        write(app);
        leave(app);
        app.current.set(index);
        let id = new_id();
        if let Ok(history) = window().history() {
            let _ = history.push_state(&id.as_str().into(), "");
        }
        ENTRY.set(Entry { id, ..Entry::default() });
        write(app);
    });
}

/// Shows a scenario in its calculator. What it replaces can be brought back with undo.
pub fn open(app: AppState, document: Value) -> Result<(), Phrase> {
    let index = app_state::calculator_of(&document)?;
    go_to(app, index);
    app.draft(index).replace(document);
    Ok(())
}

/// Shows the scenario of the entry that the browser has come to.
fn arrive(app: AppState) {
    let known = window().history().ok().and_then(|history| history.state().ok()?.as_string());
    let id = known.unwrap_or_else(new_id);
    mark(&id);
    let stand_in = show(app, &id).err().map(|reason| {
        notices::warn(Phrase::new("shell.link_not_opened").with("reason", reason));
        app.current_draft().text()
    });
    ENTRY.set(Entry { id, is_written: false, stand_in });
}

fn show(app: AppState, id: &str) -> Result<(), Phrase> {
    let (search, left_at) = (search(), session::get(LEFT_AT));
    session::set(LEFT_AT, Value::Null);
    let resumed = left_at[1].as_str().filter(|_| left_at[0] == id).and_then(app_state::index_of);
    if let Some(index) = resumed.filter(|&index| kept::document(index).is_some()) {
        app.current.set(index);
        return Ok(());
    }
    let document = match (version::upgrade(session::get(&key(id))), link::decode(&search)) {
        (Ok(unwritten), _) => unwritten,
        _ if let Some(index) = search.strip_prefix(TOO_LARGE).and_then(app_state::index_of) => {
            app.current.set(index);
            let too_large = || Phrase::new("refusal.link_too_large");
            return kept::document(index).map(drop).ok_or_else(too_large);
        }
        (_, Ok(document)) => {
            let index = app_state::calculator_of(&document)?;
            if search == app_state::bare_address(index) {
                app.current.set(index);
                return Ok(());
            }
            document
        }
        (_, Err(refusal)) if refusal.reason.code == "refusal.not_a_link" => return Ok(()),
        (_, Err(refusal)) => return Err(refusal.reason),
    };
    let index = app_state::calculator_of(&document)?;
    let draft = app.draft(index);
    let is_untouched = !draft.can_undo() && !draft.can_redo();
    if is_untouched && draft.with(|shown| *shown == app_state::opening(index)) {
        draft.reset(document);
    } else if draft.shareable() != document {
        draft.replace(document);
    }
    app.current.set(index);
    Ok(())
}

/// Keeps the entry's scenario, unless its address has it.
fn leave(app: AppState) {
    let (id, is_written) = ENTRY.with_borrow(|entry| (entry.id.clone(), entry.is_written));
    if !is_written && !is_held(app) {
        let document = app.current_draft().with(Value::clone);
        session::set(&key(&id), version::marked(document, version::CURRENT));
    }
}

fn write(app: AppState) {
    if is_held(app) {
        return;
    }
    let (query, name) =
        (query(&app.current_draft().shareable()), CALCULATORS[app.current.get()].name);
    let address = query.clone().unwrap_or_else(|| format!("{TOO_LARGE}{name}"));
    let Ok(history) = window().history() else { return };
    ENTRY.with_borrow_mut(|entry| {
        // If the browser declines, the next edit tries again, and Copy link does not depend on it.
        let written = history.replace_state_with_url(&entry.id.as_str().into(), "", Some(&address));
        (entry.is_written, entry.stand_in) = (written.is_ok() && query.is_some(), None);
        session::set(&key(&entry.id), Value::Null);
    });
}

fn is_held(app: AppState) -> bool {
    let is_shown = |stand_in: &String| *stand_in == app.current_draft().text();
    ENTRY.with_borrow(|entry| entry.stand_in.as_ref().is_some_and(is_shown))
}

/// Gives the browser's present entry its id.
fn mark(id: &str) {
    let _ = window().history().and_then(|history| history.replace_state(&id.into(), ""));
}

fn new_id() -> String {
    format!("{:x}", getrandom::u64().unwrap_or(js_sys::Date::now() as u64))
}

fn key(id: &str) -> String {
    format!("oddsmith.entry.{id}")
}

/// The address from `?` on.
fn search() -> String {
    [location().search(), location().hash()].into_iter().flatten().collect()
}
