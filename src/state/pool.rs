//! The pool of the calculator in view, on real workers.

use std::{cell::RefCell, rc::Rc};

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use leptos::prelude::window;
use oddsmith_core::Phrase;
use oddsmith_web::{
    host,
    pool::{Channel, Pool, Recovery},
    protocol::{self, News, Order, Question},
};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageEvent;

use super::notices;

const MAX_WORKERS: usize = 8;

/// How often the workers of a job are asked for a sign of life, in milliseconds.
const PING_EVERY: u32 = 500;

pub type Listener = Rc<dyn Fn(News)>;

struct CalculatorPool {
    calc: &'static str,
    pool: Pool<Worker, Listener>,
    _watchdog: Interval,
}

struct Worker {
    handle: web_sys::Worker,
    _listeners: [EventListener; 2],
}

thread_local! {
    static CURRENT: RefCell<Option<CalculatorPool>> = const { RefCell::new(None) };
}

/// Lets the workers of any other calculator go. This one's start with its first job.
pub fn turn_to(calc: &'static str) {
    if CURRENT.with_borrow(|current| current.as_ref().is_none_or(|current| current.calc != calc)) {
        let cores = window().navigator().hardware_concurrency() as usize;
        let pool =
            Pool::new(cores.clamp(1, MAX_WORKERS) - 1, move |index| Worker::spawn(calc, index));
        let _watchdog = Interval::new(PING_EVERY, || {
            if with_pool(Pool::ping) {
                recover();
            }
        });
        CURRENT.set(Some(CalculatorPool { calc, pool, _watchdog }));
    }
}

/// Starts a job in place of the current one. `listener` hears of its progress or its refusal.
pub fn solve(question: Question, listener: Listener) {
    with_pool(|pool| pool.solve(question, listener));
}

pub fn stop() {
    with_pool(Pool::stop);
}

fn with_pool<T>(act: impl FnOnce(&mut Pool<Worker, Listener>) -> T) -> T {
    CURRENT.with_borrow_mut(|current| {
        act(&mut current.as_mut().expect("a calculator is in view").pool)
    })
}

impl Worker {
    fn spawn(calc: &str, index: usize) -> Option<Self> {
        let handle = host::start_worker(calc).ok()?;
        let _listeners = [
            EventListener::new(&handle, "message", move |event| {
                hear(index, event.unchecked_ref::<MessageEvent>().data());
            }),
            EventListener::new(&handle, "error", |_| recover()),
        ];
        Some(Self { handle, _listeners })
    }

    fn post(&self, message: &JsValue) {
        // A message that is lost shows as silence, which the watchdog deals with.
        let _ = self.handle.post_message(message);
    }
}

impl Channel for Worker {
    fn send(&self, order: &Order) {
        self.post(&protocol::encode(order));
    }

    fn ping(&self) {
        self.post(&"ping".into());
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.terminate();
    }
}

fn hear(index: usize, message: JsValue) {
    with_pool(|pool| pool.hear_from(index));
    if message != "pong" {
        let (id, news) = protocol::decode(message).expect("the worker is of this build");
        if let Some((listener, news)) = with_pool(|pool| pool.route(id, news)) {
            listener(news);
        }
    }
}

fn recover() {
    match with_pool(Pool::recover) {
        Recovery::Restarted => notices::warn(Phrase::new("shell.worker_restarted")),
        Recovery::GivenUp(listener) => {
            listener(News::Refused(Phrase::new("shell.worker_failed").into()));
        }
    }
}
