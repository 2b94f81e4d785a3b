//! Keeps a report in step with the draft.

use std::{rc::Rc, sync::Arc};

use gloo_timers::callback::Timeout;
use js_sys::{JSON, Object, Reflect};
use leptos::prelude::*;
use oddsmith_core::forecast::Forecast;
use oddsmith_engine::{Phrase, Refusal};
use oddsmith_web::{
    host,
    protocol::{self, News, Progress, Question},
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::JsValue;

use super::{
    draft::{Draft, draft},
    pool,
};

/// The worker's download waits this many milliseconds for a first answer that needs none to show.
const FIRST_PAINT: u32 = 50;

/// Work that ends within this many milliseconds changes nothing in view until it does. A frame spent
/// on greying the old answer would hold up the new one.
const AT_ONCE: u32 = 100;

/// How the work on the draft stands, whichever calculator it is for.
#[derive(Clone, Copy)]
pub struct Run {
    pub stage: RwSignal<Stage>,
    pub progress: RwSignal<f64>,
    /// Whether the report in view answers the draft as it is now.
    pub is_current: RwSignal<bool>,
    /// Whether the work has gone on for long enough to show that it does.
    is_slow: RwSignal<bool>,
    pub summary: RwSignal<Vec<Phrase>>,
    pub refusal: RwSignal<Option<Refusal>>,
    /// A fault that the report bears with, which is only marked at its field.
    pub caveat: RwSignal<Option<Refusal>>,
    /// The worker's last report, and the curve of its `vary`.
    pub report: RwSignal<RawReport, LocalStorage>,
    pub curve: RwSignal<RawReport, LocalStorage>,
    /// The draft, as JSON, that those two are for.
    reported_on: RwSignal<String>,
    /// Set while the work is expected to take minutes.
    pub minutes_left: RwSignal<Option<f64>>,
    forecast: StoredValue<Forecast>,
    draft: Draft,
    /// The draft, as JSON, on which the user has stopped the work.
    stopped_on: StoredValue<Option<String>>,
    again: Trigger,
}

/// A report as it came from the worker, whose figures can be read without knowing its type.
#[derive(Clone)]
pub struct RawReport(JsValue);

impl RawReport {
    pub fn figure(&self, path: &str) -> Option<f64> {
        self.at(path)?.as_f64()
    }

    pub fn text(&self, path: &str) -> Option<String> {
        self.at(path)?.as_string()
    }

    pub fn decode<T: DeserializeOwned>(&self) -> T {
        protocol::decode(self.0.clone()).expect("the worker is of this build")
    }

    fn at(&self, path: &str) -> Option<JsValue> {
        path.split('.')
            .try_fold(self.0.clone(), |value, key| Reflect::get(&value, &key.into()).ok())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Working,
    Stopped,
    Done,
}

/// The run of the calculator in view.
pub fn run() -> Run {
    expect_context()
}

/// The latest report of type `R`. It stays while the next is worked out.
pub struct Answer<R>(RwSignal<Option<Arc<R>>>);

impl<R> Clone for Answer<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Answer<R> {}

/// Answers on the page itself, with a report and its summary, when that is quick.
pub type AtOnce<R> = fn(&Value) -> Result<Option<(R, Vec<Phrase>)>, Refusal>;

impl<R: DeserializeOwned + Send + Sync + 'static> Answer<R> {
    /// Solves the draft after every edit. `extras` has top-level keys to add to it, which ask for
    /// more of a report but do not belong in a link.
    pub fn follow(extras: Signal<Value>, at_once: Option<AtOnce<R>>) -> Self {
        let report = RwSignal::new(None);
        let show = move |new: R| report.set(Some(Arc::new(new)));
        let preview = move |document: &Value| {
            let answer = at_once.map_or(Ok(None), |at_once| at_once(document))?;
            Ok(answer.map(|(report, summary)| {
                show(report);
                summary
            }))
        };
        let receive = move |raw: &RawReport| show(raw.decode());
        Run::follow(extras, Rc::new(preview), Rc::new(receive));
        Self(report)
    }

    /// The report, once there is one.
    pub fn get(self) -> Option<Arc<R>> {
        self.0.get()
    }

    /// Something worked out from the report, or its default until there is one.
    pub fn map<T>(self, read: impl Fn(&R) -> T + Send + Sync + 'static) -> Signal<T>
    where
        T: Default + Send + Sync + 'static,
    {
        // Boxed, so that the page has one copy of the signal's code for each `T`, not for each use.
        let derive: Box<dyn Fn() -> T + Send + Sync> =
            Box::new(move || self.get().map(|report| read(&report)).unwrap_or_default());
        Signal::derive(derive)
    }
}

type Preview = dyn Fn(&Value) -> Result<Option<Vec<Phrase>>, Refusal>;
type ShowReport = dyn Fn(&RawReport);

impl Run {
    /// Whether to show progress and a way to stop.
    pub fn looks_busy(self) -> bool {
        self.stage.get() == Stage::Working && self.is_slow.get()
    }

    /// Whether to grey the report in view.
    pub fn looks_outdated(self) -> bool {
        !self.is_current.get() && (self.stage.get() != Stage::Working || self.is_slow.get())
    }

    pub fn stop(self) {
        pool::stop();
        self.stopped_on.set_value(Some(untrack(|| self.draft.text())));
        self.stage.set(Stage::Stopped);
    }

    pub fn restart(self) {
        self.stopped_on.set_value(None);
        self.again.notify();
    }

    /// Starts again if the work was stopped, as the user asks something new of it.
    pub fn resume(self) {
        if self.stage.get_untracked() == Stage::Stopped {
            self.restart();
        }
    }

    /// Whether the report in view is the final one for the draft, or all that there will be.
    pub fn is_settled(self) -> bool {
        self.is_current.get() && self.stage.get() != Stage::Working
    }

    /// Whether `report` and `curve` are for the draft as it is now.
    pub fn has_reported_on(self, draft: Draft) -> bool {
        *self.reported_on.read() == draft.text()
    }

    /// The report as the command prints it.
    pub fn report_json(self, calc: &str) -> String {
        let report = Object::new();
        let set = |key: &str, value: &JsValue| {
            Reflect::set(&report, &key.into(), value).expect("a plain object takes any key");
        };
        set("calc", &calc.into());
        Object::assign(&report, &self.report.get_untracked().0.into());
        let RawReport(curve) = self.curve.get_untracked();
        if !curve.is_null() {
            set("vary", &curve);
        }
        JSON::stringify(&report).expect("a report is plain data").into()
    }

    fn follow(extras: Signal<Value>, preview: Rc<Preview>, show: Rc<ShowReport>) {
        let draft = draft();
        let run = Self {
            stage: RwSignal::new(Stage::Working),
            progress: RwSignal::new(0.0),
            is_current: RwSignal::new(false),
            is_slow: RwSignal::new(false),
            summary: RwSignal::default(),
            refusal: RwSignal::new(None),
            caveat: RwSignal::new(None),
            report: RwSignal::new_local(RawReport(JsValue::NULL)),
            curve: RwSignal::new_local(RawReport(JsValue::NULL)),
            reported_on: RwSignal::default(),
            minutes_left: RwSignal::new(None),
            forecast: StoredValue::default(),
            draft,
            stopped_on: StoredValue::default(),
            again: Trigger::new(),
        };
        provide_context(run);
        on_cleanup(pool::stop);
        let is_working = Memo::new(move |_| run.stage.get() == Stage::Working);
        Effect::new(move |_: Option<Option<Timeout>>| {
            run.is_slow.set(false);
            is_working.get().then(|| Timeout::new(AT_ONCE, move || _ = run.is_slow.try_set(true)))
        });
        let extras = Memo::new(move |_| extras.get());
        let listener: pool::Listener = Rc::new(move |news| run.hear(news, draft, &*show));
        Effect::new(move |earlier: Option<Option<Timeout>>| {
            run.again.track();
            let question = Question { document: draft.text(), extras: extras.read().to_string() };
            // Only an edit or the user's word ends a stop. Another tab, with its other extras, does not.
            if run.stopped_on.read_value().as_ref() == Some(&question.document) {
                return None;
            }
            run.stopped_on.set_value(None);
            run.stage.set(Stage::Working);
            run.progress.set(0.0);
            run.minutes_left.set(None);
            run.forecast.set_value(Forecast::default());
            run.is_current.set(false);
            let listener = Rc::clone(&listener);
            let solve = move || pool::solve(question, listener);
            match draft.with(|document| preview(document)) {
                Err(refusal) => run.refuse(refusal),
                Ok(None) => solve(),
                Ok(Some(summary)) => {
                    run.accept(summary);
                    if earlier.is_none() {
                        return Some(Timeout::new(FIRST_PAINT, solve));
                    }
                    solve();
                }
            }
            None
        });
    }

    fn hear(self, news: News, draft: Draft, show: &ShowReport) {
        match news {
            News::Refused(refusal) => self.refuse(refusal),
            News::SpelledOut(json) => {
                draft.spell_out(serde_json::from_str(&json).expect("the worker writes JSON"));
            }
            News::Progress(Progress {
                fraction,
                steady_fraction,
                done,
                curve,
                report,
                summary,
            }) => {
                self.progress.set(fraction);
                let seconds = host::now() / 1e3;
                self.minutes_left
                    .set(self.forecast.write_value().minutes_left(seconds, steady_fraction));
                self.curve.set(RawReport(curve));
                if !report.is_null() {
                    let report = RawReport(report);
                    show(&report);
                    self.report.set(report);
                    self.reported_on.set(untrack(|| draft.text()));
                    self.accept(summary);
                } else if done {
                    self.refuse(Phrase::new("shell.worker_failed").into());
                }
                if done {
                    self.stage.set(Stage::Done);
                }
            }
            News::Delegate(_) | News::Counted(_) => {}
        }
    }

    fn accept(self, summary: Vec<Phrase>) {
        self.summary.set(summary);
        self.refusal.set(None);
        self.is_current.set(true);
    }

    fn refuse(self, refusal: Refusal) {
        pool::stop();
        self.refusal.set(Some(refusal));
        self.is_current.set(false);
        self.stage.set(Stage::Done);
    }
}
