//! Works out one point, a step at a time.

use super::plan::Plan;
use crate::{Calculator, Job, Status, path, sampling::Reading};

pub(super) struct Measurement<C: Calculator> {
    /// `None` if the point's scenario is refused.
    job: Option<Job<C>>,
    pub(super) steps: usize,
}

impl<C: Calculator> Measurement<C> {
    pub(super) fn new(plan: &Plan, values: (f64, Option<f64>)) -> Self {
        let job = C::read(&plan.document(values)).and_then(|point| Job::new(&point, &plan.data));
        Self { job: job.ok(), steps: 0 }
    }

    /// Takes one step, and gives the watched figure after the last.
    pub(super) fn step(&mut self, plan: &Plan) -> Option<Reading> {
        self.steps += 1;
        let report = match self.job.as_mut().map(|job| (job.step(), job)) {
            Some((Ok(Status::Done), job)) => job.report().expect("work that is done has a report"),
            Some((Ok(_), _)) => return None,
            Some((Err(_), _)) | None => return Some(Reading::default()),
        };
        let json = serde_json::to_value(&report).expect("a report is plain data");
        let figure = |path: &String| path::get(&json, path).as_f64();
        Some(Reading {
            figure: figure(&plan.watch),
            interval: C::interval(&report, &plan.watch),
            also: std::array::from_fn(|at| plan.also.get(at).and_then(figure)),
        })
    }
}
