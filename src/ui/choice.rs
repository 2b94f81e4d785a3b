//! Controls to choose with.

use leptos::prelude::*;
use serde_json::Value;

use super::{dynamic, field::Slot, in_force, picks::chip};
use crate::state::{draft::draft, words::t};

/// Values with their labels. The value `null` leaves the key out.
pub type Choices = Vec<(Value, String)>;

/// A choice for each id, labelled by the words at `{prefix}.{id}`. The id `""` leaves the key out,
/// and is labelled by `{prefix}.none`.
pub fn choices(prefix: &str, ids: &[&str]) -> Choices {
    let choice = |&id: &&str| match id {
        "" => (Value::Null, t(&format!("{prefix}.none"))),
        _ => (id.into(), t(&format!("{prefix}.{id}"))),
    };
    ids.iter().map(choice).collect()
}

/// One of `options` at `path`. While the key is left out it shows `default`, or else the first.
#[component]
pub fn Select(
    #[prop(into)] path: String,
    label: String,
    #[prop(into)] options: Signal<Choices>,
    #[prop(optional, into)] default: Value,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let (draft, slot) = (draft(), Slot::new(&path, Signal::default()));
    let value = draft.watch(&path);
    // The options, with a value from a link that is not among them; which is chosen; the default.
    let state = Memo::new(move |_| {
        let (mut options, value) = (options.get(), value.get());
        let find =
            |wanted: &Value| options.iter().position(|option| plain(&option.0) == plain(wanted));
        let default = find(&default).unwrap_or(0);
        let chosen = if value.is_null() { Some(default) } else { find(&value) };
        let chosen = chosen.unwrap_or_else(|| {
            options.push((value.clone(), plain(&value)));
            options.len() - 1
        });
        (options, chosen, default)
    });
    in_force::if_folded(&label, move || {
        let (options, chosen, default) = &*state.read();
        (chosen != default).then(|| options[*chosen].1.clone())
    });
    let choose = move |index: usize| {
        let value = state.read_untracked().0[index].0.clone();
        draft.set(&path, value);
    };
    let labels = Signal::derive(move || {
        let (options, chosen, _) = state.get();
        (options.into_iter().map(|option| option.1).collect(), chosen)
    });
    slot.frame(label.clone(), class, menu(&slot, label, labels, Box::new(choose)))
}

/// A menu for a choice that is not simply a key of the draft. `path` only names it.
#[component]
pub fn Menu(
    #[prop(into)] path: String,
    label: String,
    /// The labels, and the index of the chosen one.
    #[prop(into)]
    options: Signal<(Vec<String>, usize)>,
    on_choose: impl Fn(usize) + 'static,
) -> impl IntoView {
    let slot = Slot::new(&path, Signal::default());
    slot.frame(label.clone(), "", menu(&slot, label, options, Box::new(on_choose)))
}

/// Any of `options`, as a list at `path`.
#[component]
pub fn Toggles(
    #[prop(into)] path: String,
    label: String,
    #[prop(into)] options: Signal<Choices>,
) -> impl IntoView {
    let (draft, slot) = (draft(), Slot::new(&path, Signal::default()));
    let value = draft.watch(&path);
    let chosen = move || value.read().as_array().cloned().unwrap_or_default();
    let path = StoredValue::new(path);
    let name = move |value: &Value| {
        let options = options.read();
        options
            .iter()
            .find(|option| option.0 == *value)
            .map_or_else(|| plain(value), |option| option.1.clone())
    };
    in_force::if_folded(&label, move || {
        Some(chosen().iter().map(name).collect::<Vec<_>>().join(", "))
            .filter(|names| !names.is_empty())
    });
    let left = move || {
        let chosen = chosen();
        options.get().into_iter().filter(move |option| !chosen.contains(&option.0))
    };
    let labels = Signal::derive(move || {
        ([t("ui.add")].into_iter().chain(left().map(|option| option.1)).collect(), 0)
    });
    let add = move |index: usize| {
        if let Some((value, _)) = index.checked_sub(1).and_then(|index| untrack(left).nth(index)) {
            draft.push(&path.read_value(), value);
        }
    };
    let chips = dynamic(move || {
        let chip = |(index, value): (usize, &Value)| {
            let remove =
                move || draft.set(&format!("{}.{index}", path.read_value().as_str()), Value::Null);
            chip(name(value), Box::new(remove))
        };
        chosen().iter().enumerate().map(chip).collect_view()
    });
    let menu = menu(&slot, label.clone(), labels, Box::new(add));
    slot.frame(label, "wide", view! { <div class="chips">{menu} {chips}</div> }.into_any())
}

fn menu(
    slot: &Slot,
    label: String,
    labels: Signal<(Vec<String>, usize)>,
    choose: Box<dyn Fn(usize)>,
) -> AnyView {
    let element = NodeRef::<leptos::html::Select>::new();
    // Options are made by hand so that they exist before the choice among them is set.
    Effect::new(move || {
        let (Some(select), (labels, chosen)) = (element.get(), labels.get()) else { return };
        select.set_length(labels.len() as u32);
        for (index, label) in (0..).zip(labels) {
            if let Some(option) = select.item(index) {
                option.set_text_content(Some(&label));
            }
        }
        select.set_selected_index(chosen as i32);
    });
    let change = move |event| {
        if let Ok(index) =
            event_target::<web_sys::HtmlSelectElement>(&event).selected_index().try_into()
        {
            choose(index);
        }
    };
    view! {
        <select
            id=slot.id.clone()
            node_ref=element
            data-label=label
            aria-invalid=slot.invalid()
            aria-describedby=slot.fault_id()
            on:change=change
        ></select>
    }
    .into_any()
}

/// A switch at `path`. At its `default` the key is left out.
#[component]
pub fn Checkbox(
    #[prop(into)] path: String,
    label: String,
    #[prop(optional)] default: bool,
    /// What the key holds while it is on, if that is not `true`: an object that other controls fill.
    #[prop(optional)]
    on: Option<Value>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let (draft, target) = (draft(), path.clone());
    let value = draft.watch(&path);
    let is_on = move || value.with(|value| value.as_bool().unwrap_or(default || !value.is_null()));
    in_force::if_folded(&label, move || {
        (is_on() != default).then(|| if default { t("ui.off") } else { String::new() })
    });
    let on_change = move |checked: bool| {
        draft.set(&target, (checked != default).then(|| on.clone().unwrap_or(checked.into())));
    };
    view! { <Switch path label is_on=Signal::derive(is_on) on_change class /> }
}

/// A switch for a state that is not simply a key of the draft. `path` only names it.
#[component]
pub fn Switch(
    #[prop(into)] path: String,
    label: String,
    #[prop(into)] is_on: Signal<bool>,
    #[prop(into)] on_change: Callback<bool>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let slot = Slot::new(&path, Signal::default());
    let change = move |event| on_change.run(event_target_checked(&event));
    let input = view! {
        <input
            type="checkbox"
            id=slot.id.clone()
            data-label=label.clone()
            aria-describedby=slot.fault_id()
            prop:checked=is_on
            on:change=change
        />
    };
    slot.frame(label, &format!("check {class}"), input.into_any())
}

/// A value as bare text, so that `2014` and `"2014"` are one choice, as they are to the engine.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
