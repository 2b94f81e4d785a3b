//! Works out the sheets' damage a round. They share a worker of their own, so that the answer never
//! waits for them.

use std::{
    cell::RefCell,
    collections::VecDeque,
    rc::{Rc, Weak},
};

use gloo_events::EventListener;
use oddsmith_web::{
    host,
    protocol::{self, JobId, News, Order, Question},
};
use wasm_bindgen::JsCast;
use web_sys::MessageEvent;

use crate::ui::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Damage {
    /// Over the first three rounds, and with nothing left to spend.
    pub means: Option<[f64; 2]>,
    /// Whether that is for the character as it is now.
    pub is_current: bool,
}

struct Trials {
    worker: web_sys::Worker,
    /// Each duel as JSON, and who waits for it. The first is being solved.
    queue: RefCell<VecDeque<(String, RwSignal<Damage>)>>,
    _listener: EventListener,
}

thread_local! {
    /// It lives as long as some sheet does.
    static SHARED: RefCell<Weak<Trials>> = RefCell::default();
}

/// The damage of the first fighter of a `duel`.
pub fn follow(duel: Signal<Value>) -> Signal<Damage> {
    let (damage, trials) = (RwSignal::new(Damage::default()), Trials::shared());
    Effect::new(move |_| {
        if let Some(trials) = &trials {
            damage.write().is_current = false;
            trials.ask(duel.read().to_string(), damage);
        }
    });
    damage.into()
}

impl Trials {
    fn shared() -> Option<Rc<Self>> {
        SHARED.with_borrow(Weak::upgrade).or_else(|| {
            let worker = host::start_worker("duel").ok()?;
            let _listener = EventListener::new(&worker, "message", |event| {
                let news =
                    protocol::decode::<(JobId, News)>(event.unchecked_ref::<MessageEvent>().data());
                if let (Some(trials), Ok((_, news))) = (SHARED.with_borrow(Weak::upgrade), news) {
                    trials.hear(news);
                }
            });
            let trials = Rc::new(Self { worker, queue: RefCell::default(), _listener });
            SHARED.set(Rc::downgrade(&trials));
            Some(trials)
        })
    }

    fn ask(&self, duel: String, damage: RwSignal<Damage>) {
        let mut queue = self.queue.borrow_mut();
        match queue.iter_mut().skip(1).find(|waiting| waiting.1 == damage) {
            Some(waiting) => waiting.0 = duel,
            None => queue.push_back((duel, damage)),
        }
        if queue.len() == 1 {
            self.solve(&queue[0].0);
        }
    }

    fn solve(&self, duel: &str) {
        let question = Question { document: duel.to_owned(), extras: "{}".to_owned() };
        let order = Order::Solve { job: 0, question, helpers: 0 };
        // Without an answer the sheet only lacks this figure.
        let _ = self.worker.post_message(&protocol::encode(&order));
    }

    fn hear(&self, news: News) {
        let mut queue = self.queue.borrow_mut();
        let Some(&(_, damage)) = queue.front() else { return };
        match news {
            News::Refused(_) => _ = damage.try_update(|damage| damage.means = None),
            News::Progress(progress) => {
                let report: Value = protocol::decode(progress.report).unwrap_or_default();
                let mean = |key: &str| report["fighters"]["a"][key].as_f64();
                if let Some(means) = mean("damage_three_rounds").zip(mean("damage_sustained")) {
                    damage.try_update(|damage| damage.means = Some(means.into()));
                }
                if !progress.done {
                    return;
                }
            }
            _ => return,
        }
        queue.pop_front();
        let is_current = queue.iter().all(|waiting| waiting.1 != damage);
        damage.try_update(|damage| damage.is_current = is_current);
        if let Some((duel, _)) = queue.front() {
            self.solve(duel);
        }
    }
}

impl Drop for Trials {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
