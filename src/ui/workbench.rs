//! The frame of every calculator: the answer, then the form beside the results.

use leptos::prelude::*;
use oddsmith_web::host;

use super::{Button, Glyph, dynamic, in_force::Settings, verdict::Verdict};
use crate::state::{
    answer::{Stage, run},
    words::{say, t},
};

/// Follows an [`Answer`](crate::state::answer::Answer). The class `wide-form` gives the form more room.
#[component]
pub fn Workbench(
    #[prop(into)] form: ViewFnOnce,
    #[prop(into)] results: ViewFnOnce,
    #[prop(optional)] class: &'static str,
) -> impl IntoView {
    let (run, settings) = (run(), Settings::default());
    provide_context(settings);
    let is_stale = move || !run.is_current.get();
    let is_faded = move || run.looks_outdated();
    let notes = dynamic(move || {
        let notes = run.summary.get().into_iter().skip(1);
        notes.map(|note| view! { <li data-code=note.code.clone()>{say(&note)}</li> }).collect_view()
    });
    let in_force = dynamic(move || {
        let group = |(owner, settings): (String, Vec<String>)| {
            let chips =
                settings.into_iter().map(|setting| view! { <span class="chip">{setting}</span> });
            view! { <li><b>{owner}</b> {chips.collect_view()}</li> }
        };
        settings.listed().into_iter().map(group).collect_view()
    });
    let save_report = move || {
        if let Some(json) = run.report_json() {
            host::download("oddsmith-report.json", "application/json", &json);
        }
    };
    let has_no_report = Signal::derive(move || is_stale() || run.stage.get() == Stage::Working);
    view! {
        <Verdict />
        <div class="notes">
            <ul id="notes" class:faded=is_faded>{notes}</ul>
            <ul id="in-force" aria-label=t("ui.in_force")>{in_force}</ul>
        </div>
        <div class=format!("workbench {class}")>
            <section id="form" class="stack" aria-label=t("ui.form")>{form.run()}</section>
            <section
                id="results"
                class="stack"
                class:stale=is_stale
                class:faded=is_faded
                tabindex="-1"
                aria-label=t("ui.results")
                aria-busy=move || (run.stage.get() == Stage::Working).to_string()
            >
                {results.run()}
                <div>
                    <Button label=t("ui.save_report") icon=Glyph::DOWNLOAD class="quiet small" disabled=has_no_report on_press=save_report />
                </div>
            </section>
        </div>
    }
}
