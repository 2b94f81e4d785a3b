//! The workers. The first solves the job, and the others help with a long simulation.

use std::{cell::RefCell, rc::Rc};

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use leptos::prelude::window;
use oddsmith_engine::Phrase;
use oddsmith_web::{
    host,
    protocol::{self, JobId, News, Order, Question},
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, WorkerOptions, WorkerType};

use super::notices;

const MAX_WORKERS: usize = 8;

/// How often the workers of a job are asked for a sign of life, in milliseconds.
const PING_EVERY: u32 = 500;

/// A worker that misses this many pings has fallen silent.
const SILENT: u32 = 20;

pub type Listener = Rc<dyn Fn(News)>;

#[derive(Default)]
struct Pool {
    workers: Vec<Worker>,
    job: Option<Job>,
    /// Whose workers these are.
    game: &'static str,
    last_id: JobId,
}

struct Job {
    id: JobId,
    question: Question,
    listener: Listener,
    is_retry: bool,
    _watchdog: Interval,
}

struct Worker {
    handle: web_sys::Worker,
    missed_pings: u32,
    /// Whether it may still be in a long step of a job that was given up.
    is_behind: bool,
    _listeners: [EventListener; 2],
}

thread_local! {
    static POOL: RefCell<Pool> = RefCell::default();
}

/// Starts a job in place of the current one. `listener` hears of its progress or its refusal.
pub fn solve(question: Question, listener: Listener) {
    POOL.with_borrow_mut(|pool| pool.start(question, listener, false));
}

/// Lets the workers of any other game go.
pub fn turn_to(game: &'static str) {
    POOL.with_borrow_mut(|pool| {
        if pool.game != game {
            *pool = Pool { game, last_id: pool.last_id, ..Pool::default() };
        }
    });
}

pub fn stop() {
    POOL.with_borrow_mut(Pool::stop);
}

impl Pool {
    fn start(&mut self, question: Question, listener: Listener, is_retry: bool) {
        self.stop();
        self.last_id += 1;
        let id = self.last_id;
        let cores = window().navigator().hardware_concurrency() as usize;
        let helpers = cores.clamp(1, MAX_WORKERS) - 1;
        self.send(0, &Order::Solve { job: id, question: question.clone(), helpers });
        let _watchdog = Interval::new(PING_EVERY, check_on_workers);
        self.job = Some(Job { id, question, listener, is_retry, _watchdog });
    }

    fn stop(&mut self) {
        if self.job.take().is_some() {
            for worker in &mut self.workers {
                worker.is_behind = true;
                worker.post(&protocol::encode(&Order::Stop));
            }
        }
    }

    fn send(&mut self, index: usize, order: &Order) {
        while self.workers.len() <= index
            && let Some(worker) = Worker::spawn(self.game, self.workers.len())
        {
            self.workers.push(worker);
        }
        if let Some(worker) = self.workers.get(index) {
            worker.post(&protocol::encode(order));
        }
    }

    /// Passes on what is between workers, and gives back what is for the job's listener.
    fn route(&mut self, id: JobId, news: News) -> Option<(Listener, News)> {
        let job = self.job.as_ref().filter(|job| job.id == id)?;
        let listener = Rc::clone(&job.listener);
        match news {
            News::Delegate(shares) => {
                let question = job.question.clone();
                for (helper, share) in (1..).zip(shares) {
                    self.send(helper, &Order::Help { job: id, question: question.clone(), share });
                }
                return None;
            }
            News::Counted(tally) => {
                self.send(0, &Order::Absorb { job: id, tally });
                return None;
            }
            News::Refused(_) => self.stop(),
            News::Progress(ref progress) if progress.done => self.job = None,
            _ => {}
        }
        Some((listener, news))
    }
}

impl Worker {
    fn spawn(game: &str, index: usize) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let script = host::asset(&format!("worker-{game}.js"));
        let handle = web_sys::Worker::new_with_options(&script, &options).ok()?;
        let _listeners = [
            EventListener::new(&handle, "message", move |event| {
                hear(index, event.unchecked_ref::<MessageEvent>().data());
            }),
            EventListener::new(&handle, "error", |_| recover()),
        ];
        Some(Self { handle, missed_pings: 0, is_behind: false, _listeners })
    }

    fn post(&self, message: &JsValue) {
        // A message that is lost shows as silence, which the watchdog deals with.
        let _ = self.handle.post_message(message);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.terminate();
    }
}

fn hear(index: usize, message: JsValue) {
    let for_listener = POOL.with_borrow_mut(|pool| {
        let worker = pool.workers.get_mut(index)?;
        (worker.missed_pings, worker.is_behind) = (0, false);
        if message == "pong" {
            return None;
        }
        let (id, news) = protocol::decode(message).expect("the worker is of this build");
        pool.route(id, news)
    });
    if let Some((listener, news)) = for_listener {
        listener(news);
    }
}

fn check_on_workers() {
    let is_silent = POOL.with_borrow_mut(|pool| {
        for worker in &mut pool.workers {
            worker.missed_pings += 1;
            worker.post(&"ping".into());
        }
        // Nobody should wait for the end of a step whose result is no longer wanted.
        if pool.workers.iter().any(|worker| worker.is_behind && worker.missed_pings > 3)
            && let Some(job) = pool.job.take()
        {
            pool.workers.clear();
            pool.start(job.question, job.listener, job.is_retry);
        }
        pool.workers.is_empty() || pool.workers.iter().any(|worker| worker.missed_pings > SILENT)
    });
    if is_silent {
        recover();
    }
}

/// Replaces the workers after one has failed, and gives their job one more try.
fn recover() {
    let job = POOL.with_borrow_mut(|pool| {
        pool.workers.clear();
        pool.job.take()
    });
    match job {
        Some(job) if job.is_retry => {
            (job.listener)(News::Refused(Phrase::new("shell.worker_failed").into()));
        }
        Some(job) => {
            notices::warn(Phrase::new("shell.worker_restarted"));
            POOL.with_borrow_mut(|pool| pool.start(job.question, job.listener, true));
        }
        None => notices::warn(Phrase::new("shell.worker_restarted")),
    }
}
