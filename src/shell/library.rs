//! Saved scenarios, and the way into their dialog, whose code is only downloaded when it is opened.

mod deleted;
mod dialog;
mod entries;
mod state;

use leptos::{prelude::*, task::spawn_local};
use oddsmith_core::version;
use oddsmith_web::host;
use serde_json::Value;

use self::entries::saved_now;
use super::app_state::{AppState, index_of};
use crate::{
    calculator::on_demand,
    state::{others::Others, words::t},
    ui::{Button, Glyph, dynamic, on_demand_with},
};

/// Saves a scenario with its format's version.
pub fn save_file(name: &str, scenario: &Value) {
    let document = version::marked(scenario.clone(), version::CURRENT);
    host::download(&format!("{name}.json"), "application/json", &format!("{document:#}\n"));
}

/// What one calculator may see of the rest.
pub fn others(app: AppState) -> Others {
    let draft = move |name| app.draft(index_of(name).expect("a calculator")).with(Value::clone);
    Others {
        draft: Callback::new(move |name| untrack(|| draft(name))),
        library: || Ok(entries::all()?.into_iter().filter_map(|entry| entry.saved).collect()),
        save: |name, scenario| {
            spawn_local(async { _ = host::persist_storage().await });
            entries::store(&saved_now(name, scenario))
        },
    }
}

/// Is set each time that the user asks for the dialog.
#[derive(Clone, Copy)]
struct Opened(RwSignal<bool>);

#[component]
pub fn Library() -> impl IntoView {
    let opened = RwSignal::new(false);
    let is_wanted = Memo::new(move |_| opened.get());
    let dialog = move || on_demand_with(Opened(opened), on_demand!(library, dialog::load));
    view! {
        <Button label=t("library.title") icon=Glyph::SAVED on_press=move || opened.set(true) />
        {dynamic(move || is_wanted.get().then(|| untrack(dialog)))}
    }
}
