//! A chart, with its numbers in a table.

use leptos::{html, prelude::*};
use oddsmith_web::{
    chart::{Mark, Spec},
    host, protocol,
};
use wasm_bindgen::JsValue;

use super::{Cell, Fold, Grid, dynamic, export::offer_export, table::table};
use crate::state::words::t;

/// A titled chart. It is left out while it has no categories.
#[component]
pub fn Chart(
    title: String,
    spec: Signal<Spec>,
    /// Called with the index of a category that is clicked.
    #[prop(optional, into)]
    on_pick: Option<Callback<usize>>,
) -> impl IntoView {
    let (spec, title) = (Memo::new(move |_| spec.get()), StoredValue::new(title));
    let canvas = NodeRef::<html::Div>::new();
    Effect::new(move || {
        if let Some(canvas) = canvas.get() {
            host::draw_chart(&canvas, &protocol::encode(&*spec.read()));
        }
    });
    on_cleanup(move || {
        if let Some(Some(canvas)) = canvas.try_get_untracked() {
            host::draw_chart(&canvas, &JsValue::NULL);
        }
    });
    let has_data = Signal::derive(move || !spec.read().categories.is_empty());
    let save_picture =
        move |()| host::save_chart(&protocol::encode(&*spec.read_untracked()), &title.read_value());
    let grid = Memo::new(move |_| numbers(&spec.read()));
    let save_numbers = move |()| grid.read_untracked().save(&title.read_value());
    offer_export(&title.read_value(), "PNG", has_data, Callback::new(save_picture));
    offer_export(&title.read_value(), "CSV", has_data, Callback::new(save_numbers));
    // `js/plot.js` raises this event.
    let pick = move |event: web_sys::CustomEvent| {
        if let Some((on_pick, category)) = on_pick.zip(event.detail().as_f64()) {
            on_pick.run(category as usize);
        }
    };
    view! {
        <figure hidden=move || !has_data.get() class=on_pick.map(|_| "pickable")>
            <figcaption><h3>{title.get_value()}</h3></figcaption>
            <div
                on:pick=pick
                class=move || if spec.read().horizontal { "chart low" } else { "chart" }
                role="img"
                aria-label=title.get_value()
                node_ref=canvas
            ></div>
            <ul class="legend">{dynamic(move || legend(&spec.read()))}</ul>
            <Fold title=t("ui.numbers") class="small">{table(grid, title.get_value())}</Fold>
        </figure>
    }
}

fn legend(spec: &Spec) -> Vec<AnyView> {
    // One series is named by the title, and horizontal bars by their categories.
    let named = spec
        .series
        .iter()
        .filter(|series| spec.series.len() > 1 && !(spec.horizontal && series.mark == Mark::Bar));
    named
        .map(|series| {
            let mark = match series.mark {
                Mark::Bar | Mark::Stacked => "bar",
                Mark::Line | Mark::Steps => "line",
                Mark::Dashed => "dashed",
                Mark::Dots => "dots",
            };
            view! { <li class=format!("{mark} series-{}", series.colour)>{series.name.clone()}</li> }.into_any()
        })
        .collect()
}

fn numbers(spec: &Spec) -> Grid {
    let values = || spec.series.iter().flat_map(|series| series.values.iter().flatten());
    let decimals = if values().all(|value| value.fract() == 0.0) { 0 } else { 2 };
    let row = |(at, category): (usize, &String)| {
        let values = spec.series.iter().map(|series| series.values.get(at).copied().flatten());
        let cells = values.map(|value| {
            if spec.chances { Cell::chance(value) } else { Cell::number(value, decimals) }
        });
        [Cell::text(category)].into_iter().chain(cells).collect()
    };
    let names = spec.series.iter().map(|series| series.name.clone());
    Grid {
        head: [spec.category_title.clone()].into_iter().chain(names).collect(),
        rows: spec.categories.iter().enumerate().map(row).collect(),
    }
}
