//! The way into the "What if" tab, whose own code is only downloaded when it is opened.

mod ask;
mod curve;
mod panel;

use std::sync::Arc;

use leptos::prelude::*;
use oddsmith_core::numbers::Kind;
use serde_json::Value;
use wasm_bindgen::JsCast;

use super::{
    Glyph, Icon, OnDemand, ReadyQuestion, Tab, Watch, field, layout::show_results, tabs::Tabs,
};
use crate::{
    calculator::on_demand,
    state::{draft::draft, words::t},
};

/// What the calculator in view offers to watch and to ask.
#[derive(Clone, Copy)]
struct Offer {
    figures: Signal<Vec<Watch>>,
    questions: Signal<Vec<ReadyQuestion>>,
    /// The path of a field whose "chart this" was pressed, until the tab has taken it up.
    wanted: RwSignal<Option<String>>,
}

/// In context, it readies a scenario for the number at a path to be charted.
#[derive(Clone)]
pub struct BeforeCharting(pub Arc<Preparation>);

type Preparation = dyn Fn(&mut Value, &str) + Send + Sync;

thread_local! {
    static WANTED: ArcRwSignal<Option<String>> = ArcRwSignal::default();
}

#[component]
pub(super) fn WhatIfTab(
    figures: Signal<Vec<Watch>>,
    questions: Signal<Vec<ReadyQuestion>>,
) -> impl IntoView {
    let (draft, tabs) = (draft(), expect_context::<Tabs>());
    let wanted = WANTED.with(|wanted| wanted.clone().into());
    provide_context(Offer { figures, questions, wanted });
    // A scenario that comes with a `vary` opens on its chart.
    let has_vary = Memo::new(move |_| draft.with(|document| !document["vary"].is_null()));
    Effect::new(move || {
        if has_vary.get() || wanted.read().is_some() {
            tabs.choose(t("vary.tab"));
        }
    });
    view! { <Tab title=t("vary.tab")><OnDemand load=on_demand!(what_if, panel::load) /></Tab> }
}

/// The button in a number's field. The keyboard finds the same fields in the tab's own menu.
pub(super) fn chart_button(path: String) -> AnyView {
    let label = t("vary.chart_this");
    let chart = move |_| ask_for(&path);
    view! {
        <button type="button" class="chart-this" tabindex="-1" title=label.clone() aria-label=label on:click=chart>
            <Icon glyph=Glyph::CHART />
        </button>
    }
    .into_any()
}

/// On a phone the form has no room for that button, so the answer's bar has one for the focused field.
pub(super) fn focused_chart_button() -> AnyView {
    let label = t("vary.chart_this");
    let chart = move |_| {
        if let Ok(Some(input)) = document().query_selector("[data-range]:focus") {
            field::path(&input.id()).into_iter().for_each(ask_for);
            let _ = input.unchecked_ref::<web_sys::HtmlElement>().blur();
        }
    };
    let keep_focus = |event: web_sys::MouseEvent| event.prevent_default();
    view! {
        <button type="button" class="button bare chart-focused" tabindex="-1" aria-label=label on:mousedown=keep_focus on:click=chart>
            <Icon glyph=Glyph::CHART />
        </button>
    }
    .into_any()
}

fn ask_for(path: &str) {
    WANTED.with(|wanted| wanted.set(Some(path.to_owned())));
    show_results();
}

/// What a field's `data-range` says of the values that it takes.
pub(super) fn range_name(kind: Kind, is_signed: bool) -> &'static str {
    match (kind, is_signed) {
        (Kind::Fraction, _) => "fraction",
        (_, true) => "signed",
        _ => "positive",
    }
}
