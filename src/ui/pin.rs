//! An answer that is kept, to compare the next ones with.

use leptos::prelude::*;
use oddsmith_core::Phrase;
use serde_json::Value;

use super::{Button, Cell, Glyph, Grid, Table, Watch, dynamic};
use crate::state::{
    answer::{RawReport, Run},
    draft::{Draft, draft},
    words::{say, t},
};

#[derive(Clone)]
struct Pinned {
    document: Value,
    headline: Phrase,
    report: RawReport,
}

#[derive(Clone, Copy)]
pub(super) struct Pin {
    pinned: RwSignal<Option<Pinned>, LocalStorage>,
    run: Run,
    draft: Draft,
    figures: Signal<Vec<Watch>>,
}

impl Pin {
    pub(super) fn new(run: Run, figures: Signal<Vec<Watch>>) -> Self {
        Self { pinned: RwSignal::new_local(None), run, draft: draft(), figures }
    }

    pub(super) fn button(self) -> AnyView {
        let is_pinned = Signal::derive(move || self.pinned.read().is_some());
        let disabled = Signal::derive(move || !is_pinned.get() && !self.run.is_settled());
        let toggle = move || untrack(|| self.pinned.set(self.now().filter(|_| !is_pinned.get())));
        view! { <Button label=t("pin.pin") icon=Glyph::PIN class="bare" pressed=is_pinned disabled on_press=toggle /> }
            .into_any()
    }

    /// How the headline's figure has moved.
    pub(super) fn difference(self) -> Option<String> {
        let pinned = self.pinned.read();
        let (pinned, figures) = (&pinned.as_ref()?.report, self.figures.read());
        let watch = figures.first()?;
        let (from, to) = (pinned.figure(&watch.path)?, self.run.report.read().figure(&watch.path)?);
        let phrase = Phrase::new("pin.difference").with("figure", watch.label.as_str());
        Some(say(&phrase.with("change", watch.difference(from, to))))
    }

    /// The two answers side by side.
    pub(super) fn comparison(self) -> AnyView {
        let go_back = move || {
            if let Some(pinned) = self.pinned.get_untracked() {
                self.draft.replace(pinned.document);
            }
        };
        dynamic(move || {
            let headline = say(&self.pinned.read().as_ref()?.headline);
            Some(view! {
                <section class="card pinned">
                    <Table title=t("pin.title") grid=Signal::derive(move || self.grid()) />
                    <p class="hint">{say(&Phrase::new("pin.headline").with("headline", headline))}</p>
                    <div><Button label=t("pin.back") icon=Glyph::UNDO class="small" on_press=go_back /></div>
                </section>
            })
        })
    }

    fn now(self) -> Option<Pinned> {
        let headline = self.run.summary.read().first()?.clone();
        Some(Pinned {
            document: self.draft.with(Value::clone),
            headline,
            report: self.run.report.get(),
        })
    }

    fn grid(self) -> Grid {
        let (pinned, now) = (self.pinned.read(), self.run.report.read());
        let row = |watch: &Watch| {
            let (from, to) = (pinned.as_ref()?.report.figure(&watch.path), now.figure(&watch.path));
            let change = from.zip(to).map(|(from, to)| (to - from, watch.difference(from, to)));
            let (change, text) = change.unzip();
            let change = Cell::figure(change, text.unwrap_or_default()).class("strong");
            from.or(to)?;
            Some(vec![Cell::text(&watch.label), watch.cell(from), watch.cell(to), change])
        };
        let rows = self.figures.read().iter().filter_map(row).collect();
        Grid { rows, ..Grid::new(&["pin.figure", "pin.pinned", "pin.now", "pin.change"]) }
    }
}
