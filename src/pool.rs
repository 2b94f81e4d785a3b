//! Which worker does what. The first solves the job, and the others help with its long parts.

use crate::protocol::{JobId, News, Order, Question};

/// A worker that misses this many pings has fallen silent.
const SILENT: u32 = 20;

/// The same for one that is still in a long step of a job that was given up.
const BEHIND: u32 = 3;

/// The pool's way to a worker. Dropping it ends the worker.
pub trait Channel {
    fn send(&self, order: &Order);
    fn ping(&self);
}

/// Workers on channels `C`, and the current job, whose news goes to a listener `L`.
pub struct Pool<C, L> {
    /// Starts the worker with this index.
    spawn: Box<dyn Fn(usize) -> Option<C>>,
    helpers: usize,
    workers: Vec<Worker<C>>,
    job: Option<Job<L>>,
    last_id: JobId,
}

struct Worker<C> {
    channel: C,
    missed_pings: u32,
    is_behind: bool,
}

struct Job<L> {
    question: Question,
    listener: L,
    is_retry: bool,
}

/// What became of the job after a worker failed.
#[derive(Debug, PartialEq)]
pub enum Recovery<L> {
    Restarted,
    /// It has failed twice, which its listener is to be told.
    GivenUp(L),
}

impl<C: Channel, L: Clone> Pool<C, L> {
    pub fn new(helpers: usize, spawn: impl Fn(usize) -> Option<C> + 'static) -> Self {
        Self { spawn: Box::new(spawn), helpers, workers: Vec::new(), job: None, last_id: 0 }
    }

    /// Starts a job in place of the current one.
    pub fn solve(&mut self, question: Question, listener: L) {
        self.start(Job { question, listener, is_retry: false });
    }

    pub fn stop(&mut self) {
        if self.job.take().is_some() {
            for worker in &mut self.workers {
                worker.is_behind = true;
                worker.channel.send(&Order::Stop);
            }
        }
    }

    /// Notes any sign of life from a worker.
    pub fn hear_from(&mut self, index: usize) {
        if let Some(worker) = self.workers.get_mut(index) {
            (worker.missed_pings, worker.is_behind) = (0, false);
        }
    }

    /// Passes on what is between workers, and gives back what is for the job's listener.
    pub fn route(&mut self, id: JobId, news: News) -> Option<(L, News)> {
        let job = self.job.as_ref().filter(|_| id == self.last_id)?;
        let listener = job.listener.clone();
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

    /// Pings the workers of a job, and tells whether one has fallen silent.
    pub fn ping(&mut self) -> bool {
        if self.job.is_none() {
            return false;
        }
        for worker in &mut self.workers {
            worker.missed_pings += 1;
            worker.channel.ping();
        }
        // Nobody should wait for the end of a step whose result is no longer wanted.
        if self.workers.iter().any(|worker| worker.is_behind && worker.missed_pings > BEHIND)
            && let Some(job) = self.job.take()
        {
            self.workers.clear();
            self.start(job);
        }
        self.workers.is_empty() || self.workers.iter().any(|worker| worker.missed_pings > SILENT)
    }

    /// Replaces the workers after one has failed, and gives their job one more try.
    pub fn recover(&mut self) -> Recovery<L> {
        self.workers.clear();
        match self.job.take() {
            Some(job) if job.is_retry => return Recovery::GivenUp(job.listener),
            Some(job) => self.start(Job { is_retry: true, ..job }),
            None => {}
        }
        Recovery::Restarted
    }

    fn start(&mut self, job: Job<L>) {
        self.stop();
        self.last_id += 1;
        let (question, helpers) = (job.question.clone(), self.helpers);
        self.send(0, &Order::Solve { job: self.last_id, question, helpers });
        self.job = Some(job);
    }

    fn send(&mut self, index: usize, order: &Order) {
        while self.workers.len() <= index
            && let Some(channel) = (self.spawn)(self.workers.len())
        {
            self.workers.push(Worker { channel, missed_pings: 0, is_behind: false });
        }
        if let Some(worker) = self.workers.get(index) {
            worker.channel.send(order);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, rc::Rc};

    use oddsmith_core::{Tally, vary::Share};

    use super::*;

    type Log = Rc<RefCell<Vec<String>>>;

    struct Recorder(usize, Log);

    impl Channel for Recorder {
        fn send(&self, order: &Order) {
            let order = format!("{order:?}");
            let name = order.split(' ').next().unwrap();
            self.1.borrow_mut().push(format!("{name} {}", self.0));
        }

        fn ping(&self) {}
    }

    impl Drop for Recorder {
        fn drop(&mut self) {
            self.1.borrow_mut().push(format!("End {}", self.0));
        }
    }

    fn question() -> Question {
        Question { document: String::new(), extras: String::new() }
    }

    /// A pool at work on job 1, and the orders that it sends from then on.
    fn busy() -> (Pool<Recorder, &'static str>, Log) {
        let log = Log::default();
        let shared = Rc::clone(&log);
        let mut pool = Pool::new(1, move |index| Some(Recorder(index, Rc::clone(&shared))));
        pool.solve(question(), "first");
        assert_eq!(log.take(), ["Solve 0"]);
        (pool, log)
    }

    #[test]
    fn shares_go_to_helpers_and_their_tallies_to_the_solver() {
        let (mut pool, log) = busy();
        let share = Share::Points { first: 1, stride: 2 };
        assert!(pool.route(1, News::Delegate(vec![share])).is_none());
        assert!(pool.route(1, News::Counted(Tally::default())).is_none());
        assert_eq!(log.take(), ["Help 1", "Absorb 0"]);
    }

    #[test]
    fn late_news_of_a_replaced_job_is_dropped() {
        let (mut pool, _) = busy();
        pool.solve(question(), "second");
        let heard = [1, 2].map(|id| Some(pool.route(id, News::SpelledOut(String::new()))?.0));
        assert_eq!(heard, [None, Some("second")]);
    }

    #[test]
    fn a_worker_stuck_in_an_old_job_is_replaced_without_a_fuss() {
        let (mut pool, log) = busy();
        pool.solve(question(), "second");
        assert!((0..=BEHIND).all(|_| !pool.ping()));
        assert_eq!(log.take(), ["Stop 0", "Solve 0", "End 0", "Solve 0"]);
    }

    #[test]
    fn a_silent_worker_gets_one_more_try() {
        let (mut pool, _) = busy();
        assert!((0..SILENT).all(|_| !pool.ping()));
        pool.hear_from(0);
        assert_eq!((1..99).find(|_| pool.ping()), Some(SILENT + 1));
        assert_eq!(
            [pool.recover(), pool.recover()],
            [Recovery::Restarted, Recovery::GivenUp("first")]
        );
    }
}
