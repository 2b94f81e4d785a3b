//! What every control has around it: a label, and the reason why its value is refused.

use leptos::prelude::*;
use web_sys::Element;

use super::{deferred::is_building, focus};
use crate::state::{answer::run, words::say};

/// The id of the control for a path.
pub(super) fn id(path: &str) -> String {
    format!("field.{path}")
}

/// The path of the control with this id.
pub(super) fn path(id: &str) -> Option<&str> {
    id.strip_prefix("field.")
}

/// The control for a path, or else for the nearest path that holds it.
pub(super) fn control(mut path: &str) -> Option<Element> {
    // Whoever asks must ask again once more of the form is built.
    is_building();
    loop {
        if let Some(element) = document().get_element_by_id(&id(path)) {
            return Some(element);
        }
        path = path.rsplit_once('.')?.0;
    }
}

/// Moves the keyboard to the control for a path.
pub fn focus_field(path: &str) {
    focus(document().get_element_by_id(&id(path)));
}

/// The labels of a path's card and control, or else the path itself.
pub(super) fn label(path: &str) -> String {
    let mut labels = Vec::new();
    let mut element = control(path);
    while let Some(labelled) = element.and_then(|element| element.closest("[data-label]").ok()?) {
        labels.insert(0, labelled.get_attribute("data-label").unwrap_or_default());
        element = labelled.parent_element();
    }
    labels.dedup();
    if labels.is_empty() { path.to_owned() } else { labels.join(" › ") }
}

/// Opens every fold around an element.
pub(super) fn unfold(element: &Element) {
    while let Ok(Some(fold)) = element.closest("details:not([open])") {
        let _ = fold.set_attribute("open", "");
    }
}

/// A control's place in the draft, and its fault.
#[derive(Clone)]
pub(super) struct Slot {
    pub(super) id: String,
    pub(super) fault: Signal<Option<String>>,
}

impl Slot {
    /// The slot at `path`. A refusal is its own if no control is nearer to the field at fault.
    pub(super) fn new(path: &str, own_fault: Signal<Option<String>>) -> Self {
        let (run, id, path) = (run(), id(path), path.to_owned());
        let own_id = id.clone();
        let fault = Memo::new(move |_| {
            own_fault.get().or_else(|| {
                let (refusal, caveat) = (run.refusal.read(), run.caveat.read());
                let refusal = refusal
                    .as_ref()
                    .or(caveat.as_ref())
                    .filter(|refusal| refusal.field.starts_with(&path))?;
                let is_nearest =
                    || control(&refusal.field).is_some_and(|nearest| nearest.id() == own_id);
                (refusal.field == path || is_nearest()).then(|| say(&refusal.reason))
            })
        });
        Self { id, fault: fault.into() }
    }

    pub(super) fn invalid(&self) -> Signal<Option<&'static str>> {
        let fault = self.fault;
        Signal::derive(move || fault.read().is_some().then_some("true"))
    }

    pub(super) fn fault_id(&self) -> String {
        format!("{}:fault", self.id)
    }

    pub(super) fn fault_view(&self) -> AnyView {
        let fault = self.fault;
        view! { <p class="fault" id=self.fault_id()>{move || fault.get().unwrap_or_default()}</p> }
            .into_any()
    }

    /// The `control` with its label above and its fault below.
    pub(super) fn frame(&self, label: String, class: &str, control: AnyView) -> AnyView {
        view! {
            <div class=format!("field {class}")>
                <label for=self.id.clone()>{label}</label>
                {control}
                {self.fault_view()}
            </div>
        }
        .into_any()
    }
}

/// Shows the refusal of a list or an object that has no control of its own.
#[component]
pub fn Refused(#[prop(into)] path: String, label: String) -> impl IntoView {
    let slot = Slot::new(&path, Signal::default());
    view! { <div class="refused" id=slot.id.clone() data-label=label tabindex="-1">{slot.fault_view()}</div> }
}

/// Several controls that make one value, under one label and with its refusal.
#[component]
pub fn Group(
    #[prop(into)] path: String,
    label: String,
    /// That of the element around the controls.
    class: &'static str,
    children: Children,
) -> impl IntoView {
    let slot = Slot::new(&path, Signal::default());
    view! {
        <div class="field group" role="group" id=slot.id.clone() aria-label=label.clone() data-label=label.clone() tabindex="-1">
            <span aria-hidden="true">{label.clone()}</span>
            <div class=class>{children()}</div>
            {slot.fault_view()}
        </div>
    }
}
