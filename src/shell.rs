//! What is around every calculator: navigation, the address bar, saved scenarios and notices.

mod address;
mod app_state;
mod header;
mod kept;
mod library;
mod toasts;
mod toolbar;

use futures::future::try_join;
use leptos::{context::Provider, prelude::*, task::spawn_local};
use oddsmith_engine::Phrase;
use oddsmith_web::host;
use wasm_bindgen::{JsValue, closure::Closure};

use self::{app_state::AppState, header::Header, toasts::Toasts, toolbar::Toolbar};
use crate::{
    CALCULATORS,
    calculator::{Calculator, View},
    state::{
        notices, pool,
        words::{self, t},
    },
    ui::Deferred,
};

#[component]
pub fn App() -> impl IntoView {
    let app = AppState::new();
    provide_context(app);
    provide_context(library::others(app));
    address::follow(app);
    toolbar::listen_for_undo(app);
    offer_updates();

    // A language or a calculator comes into view once its words and its code have arrived.
    let shown = RwSignal::new(None);
    Effect::new(move || {
        let wanted = (app.language.get(), app.current.get());
        spawn_local(async move {
            let Calculator { name, load, .. } = CALCULATORS[wanted.1];
            let loaded = try_join(words::load(wanted.0, name), load()).await;
            if wanted != (app.language.get_untracked(), app.current.get_untracked()) {
                return;
            }
            match (loaded, shown.get_untracked().map(|(shown, _)| shown)) {
                (_, Some(shown)) if shown == wanted => {}
                (Ok((put_in_force, view)), _) => {
                    put_in_force();
                    shown.set(Some((wanted, view)));
                }
                (Err(reason), Some((language, current))) => {
                    notices::warn(reason);
                    app.language.set(language);
                    app.current.set(current);
                }
                (Err(_), None) => set_stage("failed"),
            }
        });
    });
    // Keyed, so that nothing of one calculator's view is reused for another's.
    view! { <For each=move || shown.get() key=|shown| shown.0 children=|((_, index), calculator)| view! { <Page index calculator /> } /> }
}

#[component]
fn Page(index: usize, calculator: View) -> impl IntoView {
    let name = CALCULATORS[index].name;
    pool::turn_to(name);
    let app: AppState = expect_context();
    document().set_title(&format!("{} · Oddsmith", t(&format!("nav.{name}"))));
    set_stage("ready");
    view! {
        <Header index />
        <main id="main" class=name>
            <Provider value=app.draft(index)>
                <Toolbar name />
                <Deferred>{calculator()}</Deferred>
            </Provider>
        </main>
        <footer>
            <p>{words::try_t(&format!("{name}.credit"))}</p>
            <p>{t("shell.about")}</p>
        </footer>
        <Toasts />
    }
}

/// Tells the stylesheet whether to show the words that `index.html` has for loading and failing.
fn set_stage(stage: &str) {
    if let Some(body) = document().body() {
        let _ = body.set_attribute("data-stage", stage);
    }
}

fn offer_updates() {
    let offer = Closure::<dyn Fn(js_sys::Function)>::new(|apply: js_sys::Function| {
        let apply = StoredValue::new_local(apply);
        let apply = move || _ = apply.read_value().call0(&JsValue::NULL);
        notices::offer(Phrase::new("shell.update_ready"), "shell.update", apply);
    });
    host::watch_for_updates(&offer.into_js_value());
}
