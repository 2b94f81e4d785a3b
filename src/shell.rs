//! What is around every calculator: navigation, the address bar, saved scenarios and notices.

mod address;
mod desk;
mod header;
mod library;
mod toasts;
mod toolbar;

use futures::future::try_join;
use leptos::{context::Provider, prelude::*, task::spawn_local};
use oddsmith_engine::Phrase;
use oddsmith_web::host;
use wasm_bindgen::{JsValue, closure::Closure};

use self::{desk::Desk, header::Header, toasts::Toasts, toolbar::Toolbar};
use crate::{
    CALCULATORS,
    calculator::{Calculator, View},
    state::{
        notices, pool,
        words::{self, t},
    },
    ui::dynamic,
};

#[component]
pub fn App() -> impl IntoView {
    let desk = Desk::new();
    provide_context(desk);
    provide_context(library::others(desk));
    address::follow(desk);
    toolbar::listen_for_undo(desk);
    offer_updates();

    // A language or a calculator comes into view once its words and its code have arrived.
    let shown = RwSignal::new(None);
    Effect::new(move || {
        let wanted = (desk.language.get(), desk.current.get());
        spawn_local(async move {
            let Calculator { name, shared_words, load, .. } = CALCULATORS[wanted.1];
            let loaded = try_join(words::load(wanted.0, name, shared_words), load()).await;
            if wanted != (desk.language.get_untracked(), desk.current.get_untracked()) {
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
                    desk.language.set(language);
                    desk.current.set(current);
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
    let Calculator { name, game, .. } = CALCULATORS[index];
    pool::turn_to(game);
    let desk: Desk = expect_context();
    document().set_title(&format!("{} · Oddsmith", t(&format!("nav.{name}"))));
    set_stage("ready");
    view! {
        <Header index />
        <main id="main" class=name>
            <Provider value=desk.draft(index)>
                <Toolbar name />
                {dynamic(move || untrack(calculator))}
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
