//! The name, the calculators' tabs, and the switches for language and theme.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::{
    address,
    app_state::{self, AppState},
};
use crate::{
    CALCULATORS,
    calculator::Calculator,
    state::{
        storage::Storage,
        words::{self, t},
    },
    ui::{Button, Glyph},
};

#[component]
pub fn Header(index: usize) -> impl IntoView {
    let app: AppState = expect_context();
    let tab = |(tab, Calculator { name, .. }): (usize, &Calculator)| {
        let go = move |event: web_sys::MouseEvent| {
            if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
                event.prevent_default();
                keep_focus(format!("#tab-{tab}"));
                address::go_to(app, tab);
            }
        };
        view! {
            <a id=format!("tab-{tab}") href=app_state::bare_address(tab) aria-current=(tab == index).then_some("page") on:click=go>
                {t(&format!("nav.{name}"))}
            </a>
        }
    };
    let (other, other_name) =
        if words::language() == "en" { ("ru", "Русский") } else { ("en", "English") };
    let switch_language = move || {
        words::remember(other);
        keep_focus("#language button".to_owned());
        app.language.set(other);
    };
    restore_focus();
    view! {
        <header>
            <Button label=t("shell.skip") class="skip" on_press=|| focus("#results") />
            <span class="brand">"Oddsmith"</span>
            <nav aria-label=t("shell.calculators")>{CALCULATORS.iter().enumerate().map(tab).collect_view()}</nav>
            <span id="language" lang=other>
                <Button label=other_name.to_owned() class="quiet" on_press=switch_language />
            </span>
            <Button label=t("shell.theme") icon=Glyph::THEME class="bare quiet" on_press=switch_theme />
        </header>
    }
}

/// `js/boot.js` sets the theme at first, before the page has loaded.
fn switch_theme() {
    let Some(root) = document().document_element() else { return };
    let theme =
        if root.get_attribute("data-theme").as_deref() == Some("dark") { "light" } else { "dark" };
    let _ = root.set_attribute("data-theme", theme);
    // Without storage the choice still holds for this visit.
    let _ = Storage::Local.set("oddsmith.theme", theme);
}

thread_local! {
    /// The header is built anew after each of its switches, and the keyboard should stay where it was.
    static FOCUSED: std::cell::Cell<Option<String>> = const { std::cell::Cell::new(None) };
}

fn keep_focus(selector: String) {
    FOCUSED.set(Some(selector));
}

fn restore_focus() {
    if let Some(selector) = FOCUSED.take() {
        request_animation_frame(move || focus(&selector));
    }
}

fn focus(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        let _ = element.unchecked_ref::<web_sys::HtmlElement>().focus();
    }
}
