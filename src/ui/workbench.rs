//! The frame of every calculator: the form, and beside it the answer and its results.

use leptos::{html, prelude::*};
use oddsmith_core::Phrase;
use oddsmith_web::host;

use super::{
    Deferred, ReadyQuestion, Watch,
    deferred::is_building,
    dynamic,
    export::{Exports, offer_export},
    fold::AllFields,
    in_force::Settings,
    pin::Pin,
    tabs::Tabs,
    verdict::Verdict,
    what_if::WhatIfTab,
};
use crate::state::{
    answer::{Run, Stage, run},
    draft::draft,
    words::{say, t},
};

/// The notes under the headline that show before the user asks for the rest.
const FIRST_NOTES: usize = 2;

/// Follows an [`Answer`](crate::state::answer::Answer). The class `wide-form` gives the form more room.
#[component]
pub fn Workbench(
    /// Its cards, each [`Deferred`].
    #[prop(into)]
    form: ViewFnOnce,
    /// A [`Tab`](super::Tab) for each part of the results.
    #[prop(into)]
    results: ViewFnOnce,
    /// The figures to pin and to chart. The first is the headline's.
    #[prop(optional, into)]
    figures: Signal<Vec<Watch>>,
    #[prop(optional, into)] questions: Signal<Vec<ReadyQuestion>>,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let (run, settings, tabs, exports) =
        (run(), Settings::default(), Tabs::new(), Exports::default());
    provide_context(settings);
    provide_context(tabs);
    provide_context(exports);
    provide_context(AllFields::default());
    let pin = Pin::new(run, figures);
    let calc = untrack(|| draft().get("calc"));
    let save_report = move |()| {
        let report = run.report_json(calc.as_str().expect("a draft names its calculator"));
        host::download("oddsmith-report.json", "application/json", &report);
    };
    offer_export(
        &t("ui.report"),
        "JSON",
        Signal::derive(move || run.is_settled()),
        Callback::new(save_report),
    );
    let column = NodeRef::<html::Div>::new();
    column.on_load(|column| host::measure_children(&column));
    view! {
        <div class=format!("workbench {class}") class:expanded=tabs.is_expanded>
            <div class="answer" node_ref=column>
                <Verdict pin tabs />
                <section
                    id="results"
                    class="stack"
                    class:stale=move || !run.is_current.get()
                    class:faded=move || run.looks_outdated()
                    tabindex="-1"
                    aria-label=t("ui.results")
                    aria-busy=move || (run.stage.get() == Stage::Working || is_building()).to_string()
                >
                    <div class="notes">{notes(run)} {in_force(settings)}</div>
                    {pin.comparison()}
                    <div class="tabs">{tabs.list()} {exports.menu()}</div>
                    <Deferred>{results.run()} <WhatIfTab figures questions /></Deferred>
                </section>
            </div>
            <section id="form" class="stack" aria-label=t("ui.form") aria-busy=move || is_building().to_string()>
                {form.run()}
            </section>
        </div>
    }
}

fn notes(run: Run) -> AnyView {
    let shows_all = RwSignal::new(false);
    let notes = dynamic(move || {
        let note = |(index, note): (usize, Phrase)| {
            let is_hidden = index >= FIRST_NOTES && !shows_all.get();
            view! { <li data-code=note.code.clone() hidden=is_hidden>{say(&note)}</li> }
        };
        run.summary.get().into_iter().skip(1).enumerate().map(note).collect_view()
    });
    let more = Memo::new(move |_| run.summary.read().len().saturating_sub(1 + FIRST_NOTES));
    let label = move || match shows_all.get() {
        true => t("ui.fewer_notes"),
        false => say(&Phrase::new("ui.more_notes").with("count", more.get())),
    };
    let toggle = move |_| shows_all.update(|all| *all = !*all);
    view! {
        <ul id="notes">{notes}</ul>
        <button type="button" class="link" hidden=move || more.get() == 0 on:click=toggle>{label}</button>
    }
    .into_any()
}

fn in_force(settings: Settings) -> AnyView {
    let group = |(owner, settings): (String, Vec<String>)| {
        let chips =
            settings.into_iter().map(|setting| view! { <span class="chip">{setting}</span> });
        view! { <li><b>{owner}</b> {chips.collect_view()}</li> }
    };
    let groups = dynamic(move || settings.listed().into_iter().map(group).collect_view());
    view! { <ul id="in-force" aria-label=t("ui.in_force")>{groups}</ul> }.into_any()
}
