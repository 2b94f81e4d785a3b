//! A scenario's job, and then the jobs of its points.

use std::{collections::VecDeque, iter};

use serde::{Deserialize, Serialize};

use super::{Curve, Point, Vary, measure::Measurement, plan::Plan, target::Search};
use crate::{Calculator, GameData, Job, Refusal, Status, Tally, job, sampling::Reading};

/// A scenario being solved, with its `vary` if it has one. It is driven as a [`Job`] is.
pub struct Sweep<C: Calculator> {
    job: Job<C>,
    is_solved: bool,
    points: Option<Points<C>>,
}

/// Part of a sweep, for another thread or worker to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Share {
    Batches(job::Share),
    /// Every `stride`th point from the `first`, in the order in which they are worked out.
    Points {
        first: usize,
        stride: usize,
    },
}

impl Share {
    /// Does this share of the sweep that it was delegated from, a step for each item.
    pub fn play<C: Calculator + 'static>(
        self,
        scenario: &C,
        vary: Option<&Vary>,
        data: &GameData,
    ) -> Result<Box<dyn Iterator<Item = Tally>>, Refusal> {
        Ok(match (self, vary) {
            (Self::Batches(share), _) => Box::new(share.play(scenario, data)?),
            (Self::Points { .. }, None) => Box::new(iter::empty()),
            (Self::Points { first, stride }, Some(vary)) => {
                let plan = Plan::new(scenario, vary, data)?;
                let mut queue =
                    Queue::<C>::new(plan.order().into_iter().skip(first).step_by(stride));
                Box::new(iter::from_fn(move || queue.step(&plan)))
            }
        })
    }
}

impl<C: Calculator> Sweep<C> {
    pub fn new(scenario: &C, vary: Option<&Vary>, data: &GameData) -> Result<Self, Refusal> {
        let job = Job::new(scenario, data)?;
        let plan = vary.map(|vary| Plan::new(scenario, vary, data)).transpose()?;
        Ok(Self { job, is_solved: false, points: plan.map(Points::new) })
    }

    pub fn recall(&mut self, earlier: &C::Report) {
        self.job.recall(earlier);
    }

    pub fn step(&mut self) -> Result<Status, Refusal> {
        let Some(points) = &mut self.points else { return self.job.step() };
        if self.is_solved {
            return Ok(points.step());
        }
        let status = self.job.step()?;
        if status != Status::Done {
            return Ok(status);
        }
        let report = serde_json::to_value(self.job.report()).expect("a report is plain data");
        points.plan.check_watch(&report)?;
        self.is_solved = true;
        Ok(Status::Working)
    }

    pub fn progress(&self) -> f64 {
        self.points.as_ref().map_or(self.job.progress(), |points| {
            (self.job.progress() + points.known() as f64) / (1 + points.plan.len()) as f64
        })
    }

    /// The progress, if it grows steadily enough to tell the time that is left from it.
    pub fn steady_progress(&self) -> Option<f64> {
        if self.is_solved { Some(self.progress()) } else { self.job.played() }
    }

    /// The scenario's own report, as far as it is known.
    pub fn report(&self) -> Option<C::Report> {
        self.job.report()
    }

    /// The points that are known so far, if the scenario has a `vary`.
    pub fn curve(&self) -> Option<Curve> {
        self.points.as_ref().map(Points::curve)
    }

    /// Splits the simulation with as many `helpers`, and later the points.
    pub fn delegate(&mut self, helpers: usize) -> Vec<Share> {
        match &mut self.points {
            Some(points) if self.is_solved => points.delegate(helpers),
            _ => self.job.delegate(helpers).into_iter().map(Share::Batches).collect(),
        }
    }

    pub fn absorb(&mut self, tally: &Tally) {
        self.job.absorb(tally);
        if let Some(points) = &mut self.points {
            points.absorb(tally);
        }
    }
}

/// The points that one thread is to work out.
struct Queue<C: Calculator> {
    points: VecDeque<usize>,
    /// That of the first of them, once it has begun.
    measurement: Option<Measurement<C>>,
}

impl<C: Calculator> Queue<C> {
    fn new(points: impl IntoIterator<Item = usize>) -> Self {
        Self { points: points.into_iter().collect(), measurement: None }
    }

    /// Takes a step, unless no point is left. The tally has the reading that it ended in, if any.
    fn step(&mut self, plan: &Plan) -> Option<Tally> {
        let &point = self.points.front()?;
        let begin = || Measurement::new(plan, plan.values(point));
        let mut tally = Tally::default();
        if let Some(reading) = self.measurement.get_or_insert_with(begin).step(plan) {
            self.points.pop_front();
            self.measurement = None;
            tally.readings.push((point, reading));
        }
        Some(tally)
    }
}

struct Points<C: Calculator> {
    plan: Plan,
    own: Queue<C>,
    readings: Vec<Option<Reading>>,
    search: Option<Search>,
    trial: Option<Measurement<C>>,
}

impl<C: Calculator> Points<C> {
    fn new(plan: Plan) -> Self {
        let (own, readings) = (Queue::new(plan.order()), vec![None; plan.len()]);
        Self { plan, own, readings, search: None, trial: None }
    }

    fn step(&mut self) -> Status {
        if let Some(tally) = self.own.step(&self.plan) {
            self.absorb(&tally);
            return Status::Working;
        }
        if self.known() < self.plan.len() {
            return Status::Waiting;
        }
        let Some(search) = &mut self.search else { return Status::Done };
        let Some(value) = search.next() else { return Status::Done };
        let trial = self.trial.get_or_insert_with(|| Measurement::new(&self.plan, (value, None)));
        if let Some(reading) = trial.step(&self.plan) {
            search.record(reading, trial.steps);
            self.trial = None;
        }
        Status::Working
    }

    /// Adds readings, and begins the search for the target with the last of them.
    fn absorb(&mut self, tally: &Tally) {
        for &(point, reading) in &tally.readings {
            self.readings[point] = Some(reading);
        }
        if let (Some(target), None, None) = (self.plan.target, &self.plan.and, &self.search)
            && self.known() == self.plan.len()
        {
            let readings = self.readings.iter().flatten().copied();
            let points: Vec<_> = self.plan.axis.values.iter().copied().zip(readings).collect();
            self.search = Search::new(&points, target, self.plan.axis.precision);
        }
    }

    /// Points are shared out once, before any has begun.
    fn delegate(&mut self, helpers: usize) -> Vec<Share> {
        let stride = (helpers + 1).min(self.plan.len());
        if self.own.points.len() < self.plan.len() || self.own.measurement.is_some() {
            return Vec::new();
        }
        self.own = Queue::new(self.own.points.iter().copied().step_by(stride));
        (1..stride).map(|first| Share::Points { first, stride }).collect()
    }

    fn known(&self) -> usize {
        self.readings.iter().flatten().count()
    }

    fn curve(&self) -> Curve {
        let Plan { axis, and, watch, also, target, .. } = &self.plan;
        let point = |(point, reading): (usize, &Option<Reading>)| {
            Some(Point::new(self.plan.values(point), (*reading)?))
        };
        let figures = |at: usize| self.readings.iter().flatten().map(|it| it.also[at]).collect();
        let ended = self.search.as_ref().filter(|search| search.next().is_none());
        let answer = ended.and_then(Search::nearest);
        Curve {
            field: axis.paths.clone(),
            and: and.iter().flat_map(|and| and.paths.clone()).collect(),
            watch: watch.clone(),
            target: *target,
            points: self.readings.iter().enumerate().filter_map(point).collect(),
            answer: answer.map(|(value, reading)| Point::new((value, None), reading)),
            also: (0..also.len()).map(figures).collect(),
        }
    }
}
