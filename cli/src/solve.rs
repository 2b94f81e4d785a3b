//! Runs a job to its end, on several threads, with progress on a terminal.

use std::{
    io::{self, IsTerminal},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use oddsmith_core::forecast::Forecast;
use oddsmith_engine::{GameData, Job, Language, Phrase, Refusal, Report, Scenario, Status};
use serde_json::Value;

use crate::english::English;

const MAX_THREADS: usize = 64;

pub fn solve(
    document: &Value,
    data: &GameData,
    threads: usize,
    english: &English,
) -> Result<Report, Refusal> {
    let scenario = &Scenario::from_document(document)?;
    let mut job = Job::new(scenario, data)?;
    let mut meter = Meter::new();
    let (start, mut forecast) = (Instant::now(), Some(Forecast::default()));
    thread::scope(|scope| {
        // Inside the scope, so that a refusal hangs up on the helpers before they are joined.
        let (outbox, inbox) = mpsc::channel();
        loop {
            match job.step()? {
                Status::Done => return job.finish(),
                Status::Waiting => job.absorb(&inbox.recv().expect("this thread holds a sender")?),
                _ => {}
            }
            for share in job.delegate(threads.min(MAX_THREADS) - 1) {
                let outbox = outbox.clone();
                scope.spawn(move || match share.play(scenario, data) {
                    Ok(mut batches) => batches.all(|tally| outbox.send(Ok(tally)).is_ok()),
                    Err(refusal) => outbox.send(Err(refusal)).is_ok(),
                });
            }
            for tally in inbox.try_iter() {
                job.absorb(&tally?);
            }
            let (seconds, progress) = (start.elapsed().as_secs_f64(), job.steady_progress());
            if let Some(minutes) =
                forecast.as_mut().and_then(|it| it.minutes_left(seconds, progress))
            {
                let warning = Phrase::new("run.takes_minutes").with("minutes", minutes);
                eprintln!("oddsmith: {}", english.say(&warning));
                forecast = None;
            }
            meter.show(job.progress());
        }
    })
}

/// A percentage on a terminal's standard error, for work that takes more than a second.
struct Meter {
    /// `None` if nobody is watching.
    next: Option<Instant>,
    is_shown: bool,
}

impl Meter {
    fn new() -> Self {
        let next = io::stderr().is_terminal().then(|| Instant::now() + Duration::from_secs(1));
        Self { next, is_shown: false }
    }

    fn show(&mut self, progress: f64) {
        if self.next.is_some_and(|next| Instant::now() >= next) {
            eprint!("\r{:3.0}% (Ctrl+C stops)", 100.0 * progress);
            self.next = Some(Instant::now() + Duration::from_millis(200));
            self.is_shown = true;
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.is_shown {
            eprint!("\r{:20}\r", "");
        }
    }
}
