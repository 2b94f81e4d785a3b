//! The form's number fields, and a sensible range for each.

use leptos::prelude::document;
use oddsmith_core::{
    numbers::{self, Kind, to_json},
    vary::round_step,
};
use serde_json::{Value, json};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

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

/// The `field`, `from`, `to` and `step` for a field: as far above its value as below, in about
/// so many `points`.
pub(super) fn range(path: &str, points: f64) -> Value {
    let input = field::control(path).map(JsCast::unchecked_into::<HtmlInputElement>);
    let kind = input.as_ref().and_then(|input| input.get_attribute("data-range"));
    let shown = input.into_iter().flat_map(|input| [input.value(), input.placeholder()]);
    let value = shown.filter_map(|text| numbers::parse(&text, Kind::Fraction).ok()).next();
    let value = value.unwrap_or_default();
    let is_small = kind.as_deref() == Some("fraction") || value.fract() != 0.0 && value.abs() < 5.0;
    let reach = value.abs().max(if is_small { 1.0 } else { 10.0 });
    let from = if kind.as_deref() == Some("signed") { value - reach } else { 0.0 };
    let step = round_step((value + reach - from) * 20.0 / points, !is_small);
    let [from, to] = [(from / step).floor(), ((value + reach) / step).ceil()]
        .map(|steps| to_json((steps * step * 1e6).round() / 1e6));
    json!({"field": path, "from": from, "to": to, "step": to_json(step)})
}
