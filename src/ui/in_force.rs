//! Settings that are folded away, yet change the answer, are listed beside it.

use leptos::{context::Provider, prelude::*};

use super::layout::Heading;

/// A setting's owner, such as a fighter's name, and its words while it is in force.
type Setting = (Signal<String>, Signal<Option<String>>);

#[derive(Clone, Copy, Default)]
pub(super) struct Settings(RwSignal<Vec<Setting>>);

/// Whether the controls below report themselves.
#[derive(Clone, Copy)]
pub(super) struct Folded(pub(super) bool);

impl Settings {
    /// The settings in force, by owner.
    pub(super) fn listed(self) -> Vec<(String, Vec<String>)> {
        let mut groups: Vec<(String, Vec<String>)> = Vec::new();
        for (owner, words) in self.0.get() {
            let (Some(owner), Some(Some(words))) = (owner.try_get(), words.try_get()) else {
                continue;
            };
            match groups.iter_mut().find(|group| group.0 == owner) {
                Some((_, settings)) if settings.contains(&words) => {}
                Some((_, settings)) => settings.push(words),
                None => groups.push((owner, vec![words])),
            }
        }
        groups
    }
}

/// Lists `words` beside the answer whenever they are `Some`, for as long as this view lives.
pub fn in_force(words: Signal<Option<String>>) {
    let Some(Settings(settings)) = use_context() else { return };
    let owner = use_context().map(|Heading(title)| title).unwrap_or_default();
    settings.write().push((owner, words));
    on_cleanup(move || {
        _ = settings.try_update(|settings| settings.retain(|setting| setting.1 != words));
    });
}

/// Lists a control's value if the control is in a fold.
pub(super) fn if_folded(label: &str, value: impl Fn() -> Option<String> + Send + Sync + 'static) {
    if use_context().is_some_and(|Folded(folded)| folded) {
        let (label, value): (_, Box<dyn Fn() -> Option<String> + Send + Sync>) =
            (label.to_owned(), Box::new(value));
        in_force(labelled(label, value));
    }
}

fn labelled(
    label: String,
    value: Box<dyn Fn() -> Option<String> + Send + Sync>,
) -> Signal<Option<String>> {
    Memo::new(move |_| {
        value()
            .map(|value| if value.is_empty() { label.clone() } else { format!("{label}: {value}") })
    })
    .into()
}

/// Keeps its controls from listing themselves, where one line of [`in_force`] says it better.
#[component]
pub fn Quiet(children: Children) -> impl IntoView {
    view! { <Provider value=Folded(false)>{children()}</Provider> }
}
