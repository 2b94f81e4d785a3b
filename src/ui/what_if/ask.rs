//! The form's number fields, and a sensible range for each.

use leptos::prelude::document;
use oddsmith_core::{numbers::to_json, path, vary::round_step};
use serde_json::{Value, json};
use wasm_bindgen::JsCast;
use web_sys::Element;

use crate::ui::{Candidate, field};

/// Every number of the form that can be charted, by its labels.
pub(super) fn fields() -> Vec<Candidate> {
    let inputs = document().query_selector_all("#form [data-range]").expect("a valid selector");
    let candidate = |index| {
        let id = inputs.get(index)?.unchecked_into::<Element>().id();
        let path = field::path(&id)?.to_owned();
        Some(Candidate {
            name: field::label(&path),
            id: path,
            detail: String::new(),
            nicknames: Vec::new(),
        })
    };
    (0..inputs.length()).filter_map(candidate).collect()
}

/// The `field`, `from`, `to` and `step` for a field: as far above its value in the `scenario` as
/// below, in about so many `points`.
pub(super) fn range(scenario: &Value, path: &str, points: f64) -> Value {
    let input = field::control(path);
    let data = |name: &str| input.as_ref()?.get_attribute(name).filter(|text| !text.is_empty());
    let json = |name| serde_json::from_str::<Value>(&data(name)?).ok();
    let (kind, span) = (data("data-range"), json("data-span"));
    let value = path::get(scenario, path).as_f64().or_else(|| json("data-default")?.as_f64());
    let value = value.unwrap_or_default();
    let span = span.and_then(|span| span[0].as_f64().zip(span[1].as_f64()));
    let is_small = span.is_none()
        && (kind.as_deref() == Some("fraction") || value.fract() != 0.0 && value.abs() < 5.0);
    let reach = value.abs().max(if is_small { 1.0 } else { 10.0 });
    let from = if kind.as_deref() == Some("signed") { value - reach } else { 0.0 };
    let (from, to) = span.map_or((from, value + reach), |(from, to)| (from, to.max(value)));
    let step = round_step((to - from) * 20.0 / points, !is_small);
    let first = if span.is_some() { (from / step).ceil() } else { (from / step).floor() };
    let [from, to] =
        [first, (to / step).ceil()].map(|steps| to_json((steps * step * 1e6).round() / 1e6));
    json!({"field": path, "from": from, "to": to, "step": to_json(step)})
}
