//! Controls to type in.

use leptos::prelude::*;
pub use oddsmith_core::numbers::to_json as json_number;
use oddsmith_core::numbers::{self, Kind};
use serde_json::Value;

use super::{field::Slot, in_force, what_if};
use crate::state::{
    draft::draft,
    words::{self, say},
};

/// What an empty field shows: a default of the engine's, such as `Scenario::default().seed`, or words.
#[derive(Default, Clone, Copy)]
pub struct Placeholder {
    text: Signal<String>,
    /// The number that the text stands for, which cannot be read back from "18,600".
    number: Signal<Option<f64>>,
}

impl From<f64> for Placeholder {
    fn from(number: f64) -> Self {
        let text = write(&json_number(number), Some(Kind::Decimal));
        Self { text: text.into(), number: Some(number).into() }
    }
}

impl From<Signal<f64>> for Placeholder {
    fn from(number: Signal<f64>) -> Self {
        let text = Signal::derive(move || words::number(number.get(), 4));
        Self { text, number: Signal::derive(move || Some(number.get())) }
    }
}

impl From<Signal<String>> for Placeholder {
    /// Only bare digits count as a number, as they read the same in any language.
    fn from(text: Signal<String>) -> Self {
        Self { text, number: Signal::derive(move || Some(text.read().parse::<i64>().ok()? as f64)) }
    }
}

macro_rules! texts {
    ($($source:ty),*) => {$(
        impl From<$source> for Placeholder {
            fn from(source: $source) -> Self {
                Signal::<String>::from(source.to_string()).into()
            }
        }
    )*};
}

texts!(i64, &str, String);

/// A number at `path`. Left empty, the key is left out, and `default` applies.
///
/// The `class` may be `narrow`, `wide`, or `bare` to hide the label in a table's cell.
#[component]
pub fn NumberField(
    #[prop(into)] path: String,
    label: String,
    #[prop(default = Kind::Whole)] kind: Kind,
    /// The engine's default, to show while the field is empty.
    #[prop(optional, into)]
    default: Placeholder,
    /// Whether it can be negative. Phones' number pads have no minus.
    #[prop(optional)]
    signed: bool,
    #[prop(optional)] class: &'static str,
    /// Tells text that is no number, but that the engine makes one of.
    #[prop(optional_no_strip)]
    also_takes: Option<fn(&str) -> bool>,
    /// The range to chart, if the field's own value is no guide to one.
    #[prop(optional)]
    span: Option<[f64; 2]>,
) -> impl IntoView {
    bound(path, label, default, class, Some(Numeric { kind, signed, also_takes, span }))
}

/// Text at `path`. Left empty, the key is left out.
#[component]
pub fn TextField(
    #[prop(into)] path: String,
    label: String,
    #[prop(optional, into)] placeholder: Signal<String>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    bound(path, label, placeholder.into(), class, None)
}

/// What a [`NumberField`] has that a [`TextField`] lacks.
#[derive(Clone, Copy)]
struct Numeric {
    kind: Kind,
    signed: bool,
    also_takes: Option<fn(&str) -> bool>,
    span: Option<[f64; 2]>,
}

fn bound(
    path: String,
    label: String,
    placeholder: Placeholder,
    class: &'static str,
    numeric: Option<Numeric>,
) -> AnyView {
    let (kind, signed) = (numeric.map(|it| it.kind), numeric.is_some_and(|it| it.signed));
    let (also_takes, span) = (numeric.and_then(|it| it.also_takes), numeric.and_then(|it| it.span));
    let draft = draft();
    let value = draft.watch(&path);
    in_force::if_folded(&label, move || {
        let text = write(&value.read(), kind);
        (!text.is_empty() && (kind.is_none() || text != placeholder.text.get())).then_some(text)
    });
    // Leaving an entry out of a list would move the rest up under the user's hands.
    let is_in_list = path.rsplit('.').next().is_some_and(|last| last.parse::<usize>().is_ok());
    let target = path.clone();
    let on_change = Callback::new(move |value: Value| {
        draft.set(&target, if is_in_list && value.is_null() { "".into() } else { value });
    });
    view! { <Input path label kind value on_change placeholder signed class also_takes is_bound=true span /> }
        .into_any()
}

/// A text box for a value that is not simply a key of the draft. `path` only names it.
///
/// What does not read as a number of its `kind` is passed on as text, for the engine to refuse.
#[component]
pub fn Input(
    path: String,
    label: String,
    kind: Option<Kind>,
    value: Signal<Value>,
    on_change: Callback<Value>,
    /// Why the owner does not take what was typed, if it does not.
    #[prop(optional)]
    objection: Signal<Option<String>>,
    #[prop(optional, into)] placeholder: Placeholder,
    #[prop(optional)] signed: bool,
    #[prop(optional)] class: &'static str,
    #[prop(optional_no_strip)] also_takes: Option<fn(&str) -> bool>,
    /// Whether the value is the scenario's own at `path`, which `vary` can chart and a test checks.
    #[prop(optional)]
    is_bound: bool,
    /// As a [`NumberField`]'s.
    #[prop(optional_no_strip, into)]
    span: Option<[f64; 2]>,
) -> impl IntoView {
    let is_chartable = is_bound && kind.is_some() && !path.starts_with("vary.");
    let text = RwSignal::new(write(&value.read_untracked(), kind));
    // The text is only rewritten when the value changes from elsewhere, never under the cursor.
    Effect::new(move || {
        let shown = write(&value.read(), kind);
        if shown != write(&read(&text.read_untracked(), kind), kind) {
            text.set(shown);
        }
    });
    let own_fault = Signal::derive(move || {
        let text = text.read();
        let fault = numbers::parse(&text, kind.filter(|_| !text.trim().is_empty())?).err()?;
        also_takes.is_none_or(|takes| !takes(&text)).then(|| say(&fault))
    });
    let own_fault = Signal::derive(move || objection.get().or_else(|| own_fault.get()));
    let enter = move |typed: String| {
        let value = read(&typed, kind);
        text.set(typed);
        on_change.run(value);
    };
    let step = move |event: web_sys::KeyboardEvent| {
        let by = match (event.key().as_str(), kind) {
            ("ArrowUp", Some(Kind::Whole)) => 1.0,
            ("ArrowDown", Some(Kind::Whole)) => -1.0,
            _ => return,
        };
        let value = value.get_untracked();
        let default =
            || placeholder.number.get_untracked().filter(|_| value.is_null() || value == "");
        if let Some(number) = value.as_f64().or_else(default) {
            event.prevent_default();
            enter(write(&json_number(number + by), kind));
        }
    };
    let mode = match kind {
        Some(Kind::Whole) if !signed => "numeric",
        // A phone's number pad has no colon.
        Some(Kind::Minutes) => "text",
        Some(_) if !signed => "decimal",
        _ => "text",
    };
    let slot = Slot::new(&path, own_fault);
    let input = view! {
        <input
            type="text"
            id=slot.id.clone()
            class=kind.map(|_| "number")
            inputmode=mode
            autocomplete="off"
            spellcheck="false"
            placeholder=placeholder.text
            data-label=label.clone()
            data-bound=is_bound
            data-range=kind.filter(|_| is_chartable).map(|kind| what_if::range_name(kind, signed))
            data-span=span.map(|span| Value::from(span).to_string())
            data-default=move || placeholder.number.get().filter(|_| is_chartable).map(|it| json_number(it).to_string())
            aria-invalid=slot.invalid()
            aria-describedby=slot.fault_id()
            prop:value=text
            on:input=move |event| enter(event_target_value(&event))
            on:keydown=step
        />
        {is_chartable.then(|| what_if::chart_button(path))}
    };
    slot.frame(label, class, input.into_any())
}

/// A number at `path`, to drag between `min` and `max`.
#[component]
pub fn Slider(
    #[prop(into)] path: String,
    label: String,
    #[prop(optional)] min: f64,
    max: f64,
    #[prop(default = 1.0)] step: f64,
    #[prop(optional)] default: f64,
) -> impl IntoView {
    let (draft, slot) = (draft(), Slot::new(&path, Signal::default()));
    let value = draft.watch(&path);
    let number = move || value.read().as_f64().unwrap_or(default);
    let input = view! {
        <div class="slider">
            <input
                type="range"
                data-bound
                id=slot.id.clone()
                min=min.to_string()
                max=max.to_string()
                step=step.to_string()
                data-label=label.clone()
                aria-describedby=slot.fault_id()
                prop:value=move || number().to_string()
                on:input=move |event| draft.set(&path, read(&event_target_value(&event), Some(Kind::Fraction)))
            />
            <span aria-hidden="true">{move || words::number(number(), 2)}</span>
        </div>
    };
    slot.frame(label, "wide", input.into_any())
}

fn read(text: &str, kind: Option<Kind>) -> Value {
    match kind.map(|kind| numbers::parse(text, kind)) {
        Some(Ok(number)) => json_number(number),
        Some(Err(_)) if text.trim().is_empty() => Value::Null,
        None if text.is_empty() => Value::Null,
        _ => text.into(),
    }
}

fn write(value: &Value, kind: Option<Kind>) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(_) if let Some(clock) = clock(value, kind) => clock,
        other => {
            let plain = other.to_string();
            let plain = plain.strip_suffix(".0").unwrap_or(&plain);
            let local = plain.replace('.', ",");
            let reads_back =
                kind.is_some_and(|kind| numbers::parse(&local, kind).ok() == other.as_f64());
            if words::language() == "ru" && reads_back { local } else { plain.to_owned() }
        }
    }
}

/// Minutes that are not whole as a clock shows them, if that reads back as the same number.
fn clock(minutes: &Value, kind: Option<Kind>) -> Option<String> {
    let minutes = minutes.as_f64().filter(|it| kind == Some(Kind::Minutes) && it.fract() > 0.0)?;
    let seconds = (60.0 * minutes).round() as u32;
    let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
    (numbers::parse(&clock, Kind::Minutes) == Ok(minutes)).then_some(clock)
}
