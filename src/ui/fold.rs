//! What is folded away until it is wanted, and is not built before it is needed.

use leptos::prelude::*;
use serde_json::Value;
use web_sys::HtmlDetailsElement;

use super::{
    deferred::{Deferred, once},
    in_force::{Folded, Settings},
};
use crate::state::{answer::run, draft::draft, path};

/// Set while every field of the form must exist, so that they can all be listed.
#[derive(Clone, Copy, Default)]
pub(super) struct AllFields(pub(super) RwSignal<bool>);

/// The paths of these `keys` of the object at `owner`, which is `""` for the scenario itself.
pub fn paths(owner: &str, keys: &[&str]) -> Vec<String> {
    let dot = if owner.is_empty() { "" } else { "." };
    keys.iter().map(|key| format!("{owner}{dot}{key}")).collect()
}

/// Its children are built when it is first opened, or when one of its `paths` is needed: the draft
/// sets it, so that its control has something to list beside the answer, or a refusal or a `vary`
/// names it.
#[component]
pub fn Fold(
    title: String,
    #[prop(optional)] class: &'static str,
    /// Where in the draft its controls are. A path stands for all that is under it.
    #[prop(optional, into)]
    paths: Signal<Vec<String>>,
    /// Whether nothing in it is listed beside the answer, whatever the draft sets.
    #[prop(optional)]
    quiet: bool,
    /// Follows whether the fold is open, and opens it when set.
    #[prop(optional)]
    open: RwSignal<bool>,
    children: Children,
) -> impl IntoView {
    let (draft, refusal, AllFields(wants_all)) = (draft(), run().refusal, expect_context());
    let is_needed = move |path: &String| {
        wants_all.get()
            || refusal.read().as_ref().is_some_and(|refusal| is_within(&refusal.field, path))
            || draft.with(|scenario| {
                is_varied(scenario, path) || !quiet && !path::get(scenario, path).is_null()
            })
    };
    let is_due = Signal::derive(move || open.get() || paths.read().iter().any(is_needed));
    let content = move || {
        provide_context(Folded(!quiet));
        if quiet {
            // The folds inside it report to a list that is not shown.
            provide_context(Settings::default());
        }
        if open.get() { children() } else { view! { <Deferred children /> }.into_any() }
    };
    let toggle = move |event| open.set(event_target::<HtmlDetailsElement>(&event).open());
    let listed = Signal::derive(move || paths.read().join(" "));
    view! {
        <details class=format!("fold {class}") data-paths=listed prop:open=open on:toggle=toggle>
            <summary>{title}</summary>
            <div class="stack">{once(is_due, Box::new(content))}</div>
        </details>
    }
}

fn is_within(field: &str, path: &str) -> bool {
    field.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

fn is_varied(scenario: &Value, path: &str) -> bool {
    let vary = &scenario["vary"];
    [&vary["field"], &vary["and"]["field"]]
        .into_iter()
        .flat_map(|field| field.as_array().map_or(std::slice::from_ref(field), Vec::as_slice))
        .any(|field| field.as_str().is_some_and(|field| is_within(field, path)))
}
