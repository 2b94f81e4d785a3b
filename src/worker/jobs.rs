//! Drives one job at a time. A job that is no longer the current one ends at its next breath.

use std::cell::{Cell, RefCell};

use gloo_timers::future::TimeoutFuture;
use oddsmith_engine::{GameData, Job, Refusal, Report, Scenario, Share, Status, Tally};
use oddsmith_web::{
    host,
    protocol::{self, JobId, News, Progress, Question},
};
use serde_json::Value;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::DedicatedWorkerGlobalScope;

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
    static LAST: RefCell<Option<Report>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Ticket(JobId);

pub fn begin(job: JobId) -> Ticket {
    CURRENT.set(Some(job));
    INBOX.take();
    Ticket(job)
}

pub fn stop() {
    CURRENT.set(None);
}

pub fn deliver(job: JobId, tally: Tally) {
    if Ticket(job).is_current() {
        INBOX.with_borrow_mut(|inbox| inbox.push(tally));
    }
}

impl Ticket {
    pub async fn solve(self, question: Question, helpers: usize) {
        if let Err(refusal) = self.try_solve(question, helpers).await {
            self.tell(News::Refused(refusal));
        }
    }

    pub async fn help(self, question: Question, share: Share) {
        if let Err(refusal) = self.try_help(question, share).await {
            self.tell(News::Refused(refusal));
        }
    }

    async fn try_solve(self, question: Question, helpers: usize) -> Result<(), Refusal> {
        let (document, scenario) = prepare(&question).await?;
        let mut job = DATA.with_borrow(|data| Job::new(&scenario, data))?;
        LAST.with_borrow(|last| last.iter().for_each(|last| job.recall(last)));
        let mut spelled_out = document.clone();
        DATA.with_borrow(|data| scenario.spell_out(data, &mut spelled_out))?;
        if spelled_out != document {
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
                Status::Working => host::breathe().await,
                Status::Waiting => TimeoutFuture::new(2).await,
                _ => break,
            }
        }
        Ok(())
    }

    fn run_slice(self, job: &mut Job, helpers: usize) -> Result<Status, Refusal> {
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
    fn report(self, job: &Job, done: bool, sent: &mut String) -> bool {
        let report = job.report();
        // One text crosses into JavaScript far faster than its thousands of keys and values.
        let json = serde_json::to_string(&report).unwrap_or_default();
        let news = (done || json != *sent).then(|| js_sys::JSON::parse(&json).ok()).flatten();
        *sent = json;
        self.tell(News::Progress(Progress {
            fraction: job.progress(),
            done,
            report: news.unwrap_or(JsValue::NULL),
            summary: report.as_ref().map(Report::summary).unwrap_or_default(),
        }));
        report.map(|report| LAST.set(Some(report))).is_some()
    }

    async fn try_help(self, question: Question, share: Share) -> Result<(), Refusal> {
        let (_, scenario) = prepare(&question).await?;
        let mut batches = DATA.with_borrow(|data| share.play(&scenario, data))?.peekable();
        while self.is_current() && batches.peek().is_some() {
            let end = host::now() + 4.0 * SLICE;
            let mut tally = Tally::default();
            while host::now() < end
                && let Some(batch) = batches.next()
            {
                tally.add(&batch);
            }
            self.tell(News::Counted(tally));
            host::breathe().await;
        }
        Ok(())
    }

    fn is_current(self) -> bool {
        CURRENT.get() == Some(self.0)
    }

    fn tell(self, news: News) {
        tell(self.0, news);
    }
}

pub fn tell(job: JobId, news: News) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    // Plain data can always be posted.
    let _ = scope.post_message(&protocol::encode(&(job, news)));
}

/// The question's document and its scenario, with the game data that it needs loaded.
async fn prepare(question: &Question) -> Result<(Value, Scenario), Refusal> {
    let [document, extras] = [&question.document, &question.extras]
        .map(|json| serde_json::from_str::<Value>(json).unwrap_or_default());
    let mut asked = document.clone();
    if let (Value::Object(asked), Value::Object(extras)) = (&mut asked, extras) {
        asked.extend(extras);
    }
    let scenario = Scenario::from_document(&asked)?;
    for &file in scenario.data_files() {
        if !DATA.with_borrow(|data| data.contains(file)) {
            let json = host::fetch(&format!("data/{file}")).await?;
            DATA.with_borrow_mut(|data| data.insert(file, json));
        }
    }
    Ok((document, scenario))
}
