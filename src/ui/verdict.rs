//! The answer in one sentence, or the reason why there is none.

use gloo_timers::callback::Timeout;
use leptos::{prelude::*, task::spawn_local};
use oddsmith_engine::{Phrase, Refusal};
use oddsmith_web::host;

use super::{
    Button, Glyph, dynamic, field, layout::show_results, list::focus, pin::Pin, tabs::Tabs, what_if,
};
use crate::state::{
    answer::{Run, Stage, run},
    notices,
    words::{say, t},
};

/// Screen readers hear the answer once it has stood for this many milliseconds.
const SETTLED: u32 = 600;

#[component]
pub(super) fn Verdict(pin: Pin, tabs: Tabs) -> impl IntoView {
    let run = run();
    let headline = Memo::new(move |_| match (&*run.refusal.read(), run.summary.read().first()) {
        (Some(refusal), _) => explain(refusal),
        (None, Some(headline)) => say(headline),
        (None, None) => t("ui.working"),
    });
    let announced = RwSignal::new(String::new());
    Effect::new(move |_: Option<Timeout>| {
        let headline = headline.get();
        Timeout::new(SETTLED, move || _ = announced.try_set(headline))
    });
    Effect::new(move || _ = culprit(run).inspect(field::unfold));
    let state = Memo::new(move |_| {
        let is_quiet = run.stage.get() == Stage::Working && !run.looks_busy();
        (if is_quiet { Stage::Done } else { run.stage.get() }, run.refusal.read().is_some())
    });
    let class = move || match (run.refusal.read().is_some(), run.is_current.get()) {
        (true, _) => "headline refused",
        (false, true) => "headline",
        (false, false) if run.looks_outdated() => "headline stale faded",
        (false, false) => "headline stale",
    };
    let aside = move || match run.minutes_left.get().filter(|_| run.looks_busy()) {
        Some(minutes) => say(&Phrase::new("run.takes_minutes").with("minutes", minutes)),
        None => pin.difference().unwrap_or_default(),
    };
    view! {
        <div class="verdict" class:working=move || run.looks_busy()>
            <p id="headline" class=class>{move || headline.get()}</p>
            <p class="aside" class:faded=move || run.looks_outdated()>{aside}</p>
            <div class="row">{dynamic(move || actions(run, state.get()))} {what_if::focused_chart_button()} {pin.button()} {expander(tabs)}</div>
            <progress max="1" aria-label=t("ui.progress") prop:value=run.progress></progress>
        </div>
        <p class="unseen" role="status" aria-live="polite">{move || announced.get()}</p>
    }
}

/// On a phone, goes to the full results, and back to where the user was in the form.
fn expander(tabs: Tabs) -> AnyView {
    let left_at = StoredValue::new(0.0);
    let toggle = move |_| {
        if tabs.is_expanded.get_untracked() {
            tabs.collapse();
            request_animation_frame(move || {
                window().scroll_to_with_x_and_y(0.0, left_at.get_value());
            });
        } else {
            left_at.set_value(window().scroll_y().unwrap_or_default());
            tabs.is_expanded.set(true);
            show_results();
        }
    };
    let label = move || t(if tabs.is_expanded.get() { "ui.to_form" } else { "ui.to_results" });
    view! { <button type="button" class="button small expander" on:click=toggle>{label}</button> }
        .into_any()
}

fn actions(run: Run, (stage, is_refused): (Stage, bool)) -> AnyView {
    let again = move || view! { <Button label=t("ui.run_again") on_press=move || run.restart() /> };
    let is_stale = Signal::derive(move || !run.is_current.get());
    let copy = view! { <Button label=t("ui.copy_answer") icon=Glyph::COPY class="bare copy" disabled=is_stale on_press=move || copy_answer(run) /> };
    match stage {
        Stage::Working => {
            view! { <Button label=t("ui.stop") on_press=move || run.stop() /> {copy} }.into_any()
        }
        Stage::Stopped => {
            view! { <span class="hint">{t("ui.stopped")}</span> {again()} {copy} }.into_any()
        }
        Stage::Done if !is_refused => copy.into_any(),
        Stage::Done if culprit(run).is_none() => again().into_any(),
        Stage::Done => {
            let go = move || focus(untrack(|| culprit(run)).inspect(field::unfold));
            view! { <Button label=t("ui.show_field") on_press=go /> }.into_any()
        }
    }
}

fn copy_answer(run: Run) {
    let lines: Vec<String> = run.summary.read_untracked().iter().map(say).collect();
    spawn_local(async move {
        if host::copy_text(&lines.join("\n")).await.is_truthy() {
            notices::confirm(Phrase::new("ui.answer_copied"));
        } else {
            notices::warn(Phrase::new("ui.not_copied"));
        }
    });
}

fn culprit(run: Run) -> Option<web_sys::Element> {
    field::control(&run.refusal.read().as_ref()?.field)
}

/// The refusal, after the labels of its card and its control, or else after its path.
fn explain(refusal: &Refusal) -> String {
    let place = field::label(&refusal.field);
    let reason = say(&refusal.reason);
    if place.is_empty() { reason } else { format!("{place}: {reason}") }
}
