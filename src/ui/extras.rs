//! An object with many possible numbers, of which a user sets a few.

use leptos::prelude::*;
use oddsmith_engine::numbers::Kind;

use super::{Choices, Menu, NumberField, Row, dynamic, field, list::focus};
use crate::state::{draft::draft, words::t};

/// A field for each of the `keys` that the object at `path` has, and a menu that adds another.
#[component]
pub fn Extras(
    #[prop(into)] path: String,
    label: String,
    keys: Choices,
    kind: Kind,
) -> impl IntoView {
    let object = draft().watch(&path);
    let (path, keys) = (StoredValue::new(path), StoredValue::new(keys));
    let key =
        move |index: usize| keys.read_value()[index].0.as_str().unwrap_or_default().to_owned();
    let path_of = move |index: usize| format!("{}.{}", path.get_value(), key(index));
    let added = RwSignal::new(None);
    // Indices into `keys`. A field stays once it is shown, as emptying it takes its key out.
    let shown = Memo::new(move |before: Option<&Vec<usize>>| {
        let mut shown = before.cloned().unwrap_or_default();
        let set =
            (0..keys.read_value().len()).filter(|&index| !object.read()[key(index)].is_null());
        for index in set.chain(added.get()) {
            if !shown.contains(&index) {
                shown.push(index);
            }
        }
        shown
    });
    let left =
        move || (0..keys.read_value().len()).filter(move |index| !shown.read().contains(index));
    let options = Signal::derive(move || {
        let labels = left().map(|index| keys.read_value()[index].1.clone());
        ([t("ui.add")].into_iter().chain(labels).collect(), 0)
    });
    let add = move |choice: usize| {
        if let Some(index) = choice.checked_sub(1).and_then(|choice| untrack(|| left().nth(choice)))
        {
            added.set(Some(index));
            let path = path_of(index);
            request_animation_frame(move || focus(field::control(&path)));
        }
    };
    let fields = dynamic(move || {
        let field = |index: usize| {
            let label = keys.read_value()[index].1.clone();
            view! { <NumberField path=path_of(index) label kind signed=kind != Kind::Whole class="wide" /> }
        };
        shown.get().into_iter().map(field).collect_view()
    });
    view! { <Row>{fields} <Menu path=format!("{}.more", path.get_value()) label options on_choose=add /></Row> }
}
