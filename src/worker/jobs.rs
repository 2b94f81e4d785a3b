//! Drives one job at a time. A job that is no longer the current one ends after its slice.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    iter::zip,
};

use gloo_timers::future::TimeoutFuture;
use oddsmith_core::{
    Calculator, GameData, Reading, Refusal, Status, Tally,
    vary::{Share, Sweep, Vary},
};
use serde_json::{Map, Value};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use crate::{
    file_task::FileTask,
    host,
    protocol::{self, JobId, News, Progress, Question},
};

/// How long a job runs before it looks for new orders, in milliseconds.
const SLICE: f64 = 8.0;

/// The milliseconds between a running job's reports. They grow, as drawing each takes the page time
/// that the workers could use.
const REPORT_EVERY: [f64; 2] = [100.0, 400.0];

thread_local! {
    static CURRENT: Cell<Option<JobId>> = const { Cell::new(None) };
    static DATA: RefCell<GameData> = RefCell::default();
    /// What helpers have counted for the current job since its last slice.
    static INBOX: RefCell<Vec<Tally>> = RefCell::default();
    /// The last report. Most edits are small, so it gives the next search a good start.
    static LAST: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
}

/// This worker's part in a job.
pub struct Assignment {
    job: JobId,
    document: Value,
    extras: Map<String, Value>,
    role: Role,
}

#[derive(Clone, Copy)]
pub(super) enum Role {
    Solve { helpers: usize },
    Help(Share),
}

/// Carries out an assignment whose scenario is a `C`.
pub fn run<C: Calculator + 'static>(assignment: Assignment) {
    spawn_local(async move {
        let outcome = match assignment.role {
            Role::Solve { helpers } => assignment.solve::<C>(helpers).await,
            Role::Help(share) => assignment.help::<C>(share).await,
        };
        if let Err(refusal) = outcome {
            assignment.tell(News::Refused(refusal));
        }
    });
}

pub(super) fn stop() {
    CURRENT.set(None);
}

pub(super) fn deliver(job: JobId, tally: Tally) {
    if CURRENT.get() == Some(job) {
        INBOX.with_borrow_mut(|inbox| inbox.push(tally));
    }
}

impl Assignment {
    /// Takes the place of the current job.
    pub(super) fn begin(job: JobId, question: Question, role: Role) -> Self {
        CURRENT.set(Some(job));
        INBOX.take();
        let document = serde_json::from_str(&question.document).expect("the page writes JSON");
        let extras = serde_json::from_str(&question.extras).expect("the page writes JSON");
        Self { job, document, extras, role }
    }

    async fn solve<C: Calculator>(&self, helpers: usize) -> Result<(), Refusal> {
        let scenario = self.scenario::<C>().await?;
        let vary = Vary::of(&self.asked())?;
        let mut job = DATA.with_borrow(|data| Sweep::new(&scenario, vary.as_ref(), data))?;
        LAST.with_borrow(|last| {
            if let Some(last) = last.as_ref().and_then(|last| last.downcast_ref()) {
                job.recall(last);
            }
        });
        let mut spelled_out = self.document.clone();
        DATA.with_borrow(|data| scenario.spell_out(data, &mut spelled_out))?;
        // What suits the scenario's own numbers may not suit those of its points.
        if spelled_out != self.document && vary.is_none() {
            self.tell(News::SpelledOut(spelled_out.to_string()));
        }
        let (start, mut next_report, mut sent) = (host::now(), 0.0, String::new());
        while self.is_current() {
            INBOX.take().iter().for_each(|tally| job.absorb(tally));
            let status = self.run_slice(&mut job, helpers)?;
            if status == Status::Done || host::now() >= next_report {
                // Until there is a report to show, every slice is a chance for one.
                let shown = self.report(&job, status == Status::Done, &mut sent);
                let pause = (host::now() - start).clamp(REPORT_EVERY[0], REPORT_EVERY[1]);
                next_report = if shown { host::now() + pause } else { 0.0 };
            }
            match status {
                Status::Working => host::yield_now().await,
                Status::Waiting => TimeoutFuture::new(2).await,
                _ => break,
            }
        }
        Ok(())
    }

    fn run_slice<C: Calculator>(
        &self,
        job: &mut Sweep<C>,
        helpers: usize,
    ) -> Result<Status, Refusal> {
        let end = host::now() + SLICE;
        loop {
            let status = job.step()?;
            let shares = job.delegate(helpers);
            if !shares.is_empty() {
                self.tell(News::Delegate(shares));
            }
            if status != Status::Working || host::now() >= end {
                return Ok(status);
            }
        }
    }

    /// Sends the progress, with the report unless it is the one that was last `sent`.
    fn report<C: Calculator>(&self, job: &Sweep<C>, done: bool, sent: &mut String) -> bool {
        let report = job.report();
        // One text crosses into JavaScript far faster than its thousands of keys and values.
        let json = serde_json::to_string(&report).expect("a report is plain data");
        let is_new = done || json != *sent;
        let parse = || js_sys::JSON::parse(&json).expect("serde_json writes JSON");
        self.tell(News::Progress(Progress {
            fraction: job.progress(),
            steady_fraction: job.steady_progress(),
            done,
            curve: job.curve().map_or(JsValue::NULL, |curve| protocol::encode(&curve)),
            report: if is_new { parse() } else { JsValue::NULL },
            summary: report.as_ref().map(C::summary).unwrap_or_default(),
        }));
        *sent = json;
        report.map(|report| LAST.set(Some(Box::new(report)))).is_some()
    }

    async fn help<C: Calculator + 'static>(&self, share: Share) -> Result<(), Refusal> {
        let scenario = self.scenario::<C>().await?;
        let vary = Vary::of(&self.asked())?;
        let batches = DATA.with_borrow(|data| share.play(&scenario, vary.as_ref(), data))?;
        let mut batches = batches.peekable();
        while self.is_current() && batches.peek().is_some() {
            let end = host::now() + 4.0 * SLICE;
            let mut tally = Tally::default();
            while host::now() < end
                && let Some(batch) = batches.next()
            {
                tally.add(&batch);
            }
            self.tell(News::Counted(tally));
            host::yield_now().await;
        }
        Ok(())
    }

    /// The document with its extras.
    fn asked(&self) -> Value {
        let mut asked = self.document.clone();
        if let Value::Object(asked) = &mut asked {
            asked.extend(self.extras.clone());
        }
        asked
    }

    /// The scenario, once the game data that it needs is loaded.
    async fn scenario<C: Calculator>(&self) -> Result<C, Refusal> {
        let scenario = C::read(&self.asked())?;
        for &file in scenario.data_files() {
            if !DATA.with_borrow(|data| data.contains(file)) {
                let json = host::fetch(&format!("data/{file}")).await?;
                DATA.with_borrow_mut(|data| data.insert(file, json));
            }
        }
        let texts = scenario.texts();
        if DATA.with_borrow(|data| texts.iter().any(|text| data.reading(text).is_none())) {
            let readings: Vec<Reading> = FileTask::Read(texts.clone()).run(&[]).await?;
            if self.is_current() {
                DATA.with_borrow_mut(|data| data.set_readings(zip(texts, readings).collect()));
            }
        }
        Ok(scenario)
    }

    fn is_current(&self) -> bool {
        CURRENT.get() == Some(self.job)
    }

    fn tell(&self, news: News) {
        host::post(&protocol::encode(&(self.job, news)));
    }
}
