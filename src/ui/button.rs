use leptos::{html, prelude::*, task::spawn_local};
use oddsmith_engine::{Phrase, files};
use wasm_bindgen_futures::JsFuture;

use super::{Glyph, Icon};
use crate::state::notices;

/// A button. Its `class` may be `primary`, `quiet`, or `bare` to show the icon alone.
#[component]
pub fn Button(
    label: String,
    #[prop(optional)] icon: Option<Glyph>,
    #[prop(optional)] class: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
    /// Whether it is on, for a button that stays on.
    #[prop(optional, into)]
    pressed: Option<Signal<bool>>,
    on_press: impl Fn() + 'static,
) -> impl IntoView {
    button(label, icon, class, disabled, pressed, Box::new(on_press))
}

/// Not generic, so that the page holds one copy of it.
fn button(
    label: String,
    icon: Option<Glyph>,
    class: &'static str,
    disabled: Signal<bool>,
    pressed: Option<Signal<bool>>,
    on_press: Box<dyn Fn()>,
) -> AnyView {
    // A disabled button would drop the keyboard's focus, so this one only says that it is.
    let press = move |_| {
        if !disabled.get_untracked() {
            on_press();
        }
    };
    view! {
        <button
            type="button"
            class=format!("button {class}")
            title=class.contains("bare").then(|| label.clone())
            aria-disabled=move || disabled.get().then_some("true")
            aria-pressed=move || pressed.map(|pressed| if pressed.get() { "true" } else { "false" })
            on:click=press
        >
            {icon.map(|glyph| view! { <Icon glyph /> })}
            <span>{label.clone()}</span>
        </button>
    }
    .into_any()
}

/// A button that asks for a file, and passes on its name and bytes.
#[component]
pub fn FileButton(
    label: String,
    accept: &'static str,
    #[prop(into)] on_file: Callback<(String, Vec<u8>)>,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let read = move |_| {
        let Some(input) = input.get_untracked() else { return };
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        // Cleared, the input reports the same file again once it is corrected.
        input.set_value("");
        read_file(file, on_file);
    };
    view! {
        <label class="button">
            <Icon glyph=Glyph::UPLOAD />
            <span>{label}</span>
            <input type="file" class="unseen" accept=accept node_ref=input on:change=read />
        </label>
    }
}

/// Passes on the name and the bytes of a file that was chosen or dropped.
pub fn read_file(file: web_sys::File, on_file: Callback<(String, Vec<u8>)>) {
    if file.size() > files::MAX_BYTES as f64 {
        let reason = Phrase::new("refusal.file_too_large");
        return notices::warn(reason.with("megabytes", files::MAX_BYTES >> 20));
    }
    spawn_local(async move {
        match JsFuture::from(file.array_buffer()).await {
            Ok(buffer) => {
                _ = on_file.try_run((file.name(), js_sys::Uint8Array::new(&buffer).to_vec()));
            }
            Err(_) => notices::warn(Phrase::new("shell.file_unreadable")),
        }
    });
}
