//! An answer that is kept, to compare the next ones with.

use leptos::prelude::*;
use oddsmith_core::Phrase;
use oddsmith_engine::version;
use oddsmith_web::rows;
use serde_json::{Value, json};

use super::{Button, Cell, Glyph, Grid, Table, Watch, dynamic};
use crate::state::{
    answer::Run,
    draft::{Draft, draft},
    session,
    words::{say, t},
};

/// A figure of the answer in view, with its pinned value and its present one.
#[derive(Clone, PartialEq)]
struct Comparison {
    watch: Watch,
    from: Option<f64>,
    to: Option<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Pin {
    /// The `scenario`, its `headline` and its `figures`, as the tab keeps them; `null` without a pin.
    pinned: RwSignal<Value>,
    compared: Memo<Vec<Comparison>>,
    run: Run,
    draft: Draft,
    figures: Signal<Vec<Watch>>,
}

impl Pin {
    pub(super) fn new(run: Run, figures: Signal<Vec<Watch>>) -> Self {
        let draft = draft();
        let pinned = RwSignal::new(untrack(|| session::get(&key(draft))));
        // Names follow the draft at once, and figures only with the next report. Until then the last
        // comparison stands.
        let compared = Memo::new(move |last: Option<&Vec<Comparison>>| {
            let pinned = pinned.read();
            if pinned.is_null() {
                return Vec::new();
            }
            if !run.has_reported_on(draft) {
                return last.cloned().unwrap_or_default();
            }
            let compare = |watch: Watch| Comparison {
                from: draft.with(|scenario| pinned_figure(&pinned, &watch, scenario)),
                to: run.report.read().figure(&watch.path),
                watch,
            };
            figures.get().into_iter().map(compare).collect()
        });
        Self { pinned, compared, run, draft, figures }
    }

    pub(super) fn button(self) -> AnyView {
        let is_pinned = Signal::derive(move || !self.pinned.read().is_null());
        let disabled = Signal::derive(move || !is_pinned.get() && !self.run.is_settled());
        let toggle = move || {
            untrack(|| {
                let pinned = if is_pinned.get() { Value::Null } else { self.now() };
                session::set(&key(self.draft), pinned.clone());
                self.pinned.set(pinned);
            });
        };
        view! { <Button label=t("pin.pin") icon=Glyph::PIN class="bare" pressed=is_pinned disabled on_press=toggle /> }
            .into_any()
    }

    /// How the headline's figure has moved, or else the other side's, if that one is still there.
    pub(super) fn difference(self) -> Option<String> {
        let compared = self.compared.read();
        let first = compared.first()?;
        let mut alike = compared.iter().filter(|other| other.watch.key == first.watch.key);
        let Some((watch, (from, to))) = alike.find_map(|it| Some((&it.watch, it.from.zip(it.to)?)))
        else {
            return Some(t("pin.not_comparable"));
        };
        let phrase = Phrase::new("pin.difference").with("figure", watch.label.as_str());
        Some(say(&phrase.with("change", watch.difference(from, to))))
    }

    /// The two answers side by side.
    pub(super) fn comparison(self) -> AnyView {
        let go_back = move || {
            if let Ok(scenario) = version::upgrade(self.pinned.read_untracked()["scenario"].clone())
            {
                self.draft.replace(scenario);
            }
        };
        dynamic(move || {
            let pinned = self.pinned.read();
            let mut headline = Phrase::new(pinned["headline"]["code"].as_str()?);
            headline.args = pinned["headline"]["args"].as_object().cloned().unwrap_or_default();
            Some(view! {
                <section class="card pinned">
                    <Table title=t("pin.title") grid=Signal::derive(move || self.grid()) />
                    <p class="hint">{say(&Phrase::new("pin.headline").with("headline", say(&headline)))}</p>
                    <div><Button label=t("pin.back") icon=Glyph::UNDO class="small" on_press=go_back /></div>
                </section>
            })
        })
    }

    fn now(self) -> Value {
        let figure = |watch: Watch| {
            let value = self.run.report.read().figure(&watch.path);
            json!({"key": watch.key, "of": watch.of, "value": value})
        };
        json!({
            "scenario": version::marked(self.draft.with(Value::clone), version::CURRENT),
            "headline": self.run.summary.read().first().cloned().map(Value::from),
            "figures": self.figures.get().into_iter().map(figure).collect::<Value>(),
        })
    }

    fn grid(self) -> Grid {
        let row = |&Comparison { ref watch, from, to }: &Comparison| {
            let change = from.zip(to).map(|(from, to)| (to - from, watch.difference(from, to)));
            let (change, text) = change.unzip();
            let change = Cell::figure(change, text.unwrap_or_default()).class("strong");
            from.or(to)?;
            Some(vec![Cell::text(&watch.label), watch.cell(from), watch.cell(to), change])
        };
        let rows = self.compared.read().iter().filter_map(row).collect();
        Grid { rows, ..Grid::new(&["pin.figure", "pin.pinned", "pin.now", "pin.change"]) }
    }
}

/// The pinned value of the same figure of the same creature as `watch` is in `scenario`.
fn pinned_figure(pinned: &Value, watch: &Watch, scenario: &Value) -> Option<f64> {
    let is_same = |figure: &&Value| {
        let now_at = |row| rows::find(row, &pinned["scenario"], scenario);
        figure["key"] == watch.key && figure["of"].as_str().and_then(now_at) == watch.of
    };
    pinned["figures"].as_array()?.iter().find(is_same)?["value"].as_f64()
}

fn key(draft: Draft) -> String {
    format!("oddsmith.pin.{}", draft.get("calc").as_str().unwrap_or_default())
}
