//! Lists in the draft.

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_engine::Phrase;
use serde_json::Value;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::{Button, Glyph, field};
use crate::state::{draft::draft, words::say};

/// A view for each entry of the list at `path`, made from the entry's own path and its index.
#[component]
pub fn Entries(
    #[prop(into)] path: String,
    entry: impl Fn(String, usize) -> AnyView + Send + Sync + 'static,
) -> impl IntoView {
    entries(path, Arc::new(entry))
}

fn entries(path: String, entry: Arc<dyn Fn(String, usize) -> AnyView + Send + Sync>) -> AnyView {
    /// No list may be longer. One that is, from a link, is refused before it is worth drawing.
    const MAX_SHOWN: usize = 100;
    let (draft, list) = (draft(), path.clone());
    let count = Memo::new(move |_| draft.count(&list).min(MAX_SHOWN));
    let children = move |index| entry(format!("{path}.{index}"), index);
    view! { <For each=move || 0..count.get() key=|index| *index children /> }.into_any()
}

/// Adds `value` to the list at `path`, and moves the keyboard there. It also shows the list's own
/// refusal, such as being too long.
#[component]
pub fn AddButton(#[prop(into)] path: String, label: String, value: Value) -> impl IntoView {
    let (draft, list) = (draft(), path.clone());
    let add = move || {
        let entry = field::id(&format!("{list}.{}", untrack(|| draft.count(&list))));
        draft.push(&list, value.clone());
        request_animation_frame(move || {
            focus(
                document()
                    .query_selector(&format!("[id='{entry}'], [id^='{entry}.']"))
                    .ok()
                    .flatten(),
            );
        });
    };
    view! {
        <div class="add" id=format!("add.{path}")>
            <Button label=label.clone() icon=Glyph::ADD class="quiet" on_press=add />
            <super::Refused path=path.clone() label />
        </div>
    }
}

/// Takes the entry at `path` out of its list. `what` names it for screen readers.
#[component]
pub fn RemoveButton(#[prop(into)] path: String, what: String) -> impl IntoView {
    let draft = draft();
    let remove = move || {
        // This button may be about to go, and the keyboard should not be left nowhere.
        let list = path.rsplit_once('.').map_or("", |(list, _)| list);
        focus(
            document()
                .get_element_by_id(&format!("add.{list}"))
                .and_then(|add| add.first_element_child()),
        );
        draft.set(&path, Value::Null);
    };
    let label = say(&Phrase::new("ui.remove").with("what", what));
    view! { <Button label icon=Glyph::CLOSE class="bare quiet remove" on_press=remove /> }
}

/// Moves the keyboard there.
pub fn focus(element: Option<Element>) {
    if let Some(element) = element {
        let _ = element.unchecked_ref::<HtmlElement>().focus();
    }
}
