//! Groups of foes that give a party the risk that was asked for.
//!
//! A [lineup](lineups) is up to three kinds of monster from one [band](bands). Its counts make a
//! ladder, from the weakest group to the strongest, which is bisected. Each rung that is tried is
//! [raced](trial): it is played only until it is clearly off the target, so most fights go to the
//! groups that are near it.

mod bands;
mod lineups;
mod request;
mod trial;

use std::ops::Range;

use oddsmith_core::{GameData, Interval, Phrase, Refusal, Sort, Tally, field::Field, job::Step};
use serde::{Deserialize, Serialize};

pub use self::{
    lineups::USUAL_MOST,
    request::{Risk, Shape, Suggest},
};
use self::{
    lineups::{Ladder, Lineups},
    request::Goal,
    trial::{Trial, Verdict},
};
use super::{
    check::{self, Question},
    plan::Plan,
    rating::{self, Rating},
    report::Watch,
};
use crate::{
    combat::Group,
    fighter::{Fighter, Play},
};

/// How many groups are looked for.
pub(super) const WANTED: usize = 5;
/// The search for new groups ends after so many ladders, or so many dice.
const MAX_LADDERS: u32 = 300;
const MAX_WORK: u64 = 400_000_000;
/// So many of the nearest misses are kept, for a closer look if too few groups are found.
const MISSES: usize = 8;

/// A group of foes, and how the party fares against it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The foes, as a scenario takes them.
    pub b: Vec<Fighter>,
    /// The name of each, or a phrase that stands for one.
    pub names: Vec<serde_json::Value>,
    /// The chance that was watched.
    pub figure: f64,
    /// Its 95% interval.
    pub interval: Interval,
    /// The chance that the party wins.
    pub win_a: f64,
    /// The chance that some character dies.
    pub any_dead_a: f64,
    /// How many simulated fights these rest on.
    pub runs: u64,
    /// Its official ratings.
    pub rating: Option<Rating>,
}

/// How the search for suggestions went.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    /// The chance that it watched.
    pub watch: Watch,
    /// What that was to be.
    pub target: f64,
    /// Whether it has ended.
    pub done: bool,
    /// Whether the rest of the report is of the group that it found first, for want of a `b`.
    pub gives_foes: bool,
    /// How many groups it played.
    pub groups: u32,
    /// The group that came nearest, if it has ended and none was near enough.
    pub nearest: Option<Suggestion>,
}

pub(super) struct Searcher {
    question: Question,
    goal: Goal,
    play: Play,
    data: GameData,
    lineups: Lineups,
    /// The strength at which the target was met on earlier ladders, and how many these were.
    aim: f64,
    ladders: u32,
    climb: Option<Climb>,
    /// The nearest rung of a ladder of the user's own monster. With one kind the rungs are far apart,
    /// so it gets its closer look at once.
    own_miss: Option<(Ladder, Trial)>,
    found: Vec<Trial>,
    /// The nearest of each ladder that gave nothing, from the nearest of all.
    misses: Vec<Trial>,
    /// Once no new groups are tried, how many of the misses have had their closer look.
    reviewed: Option<usize>,
    groups: u32,
    work: u64,
}

/// The bisection of one ladder.
struct Climb {
    ladder: Ladder,
    /// The rungs that may yet be right, and the one that is being played.
    open: Range<usize>,
    rung: usize,
    trial: Option<Trial>,
    nearest: Option<Trial>,
}

impl Searcher {
    pub(super) fn new(
        suggest: &Suggest,
        question: &Question,
        play: Play,
        data: &GameData,
    ) -> Result<Self, Refusal> {
        let goal = suggest.goal()?;
        let draw = Field::new("suggest.draw").seed(suggest.draw)?;
        // The dice of the search are not those that the scenario would play a suggestion with.
        let seed = !(question.seed ^ draw.rotate_left(32));
        let budget = |group: &Group| {
            let level = group.creature.features.level;
            let xp = level.map_or_else(|| bands::xp(&group.creature), rating::moderate_budget);
            group.count as f64 * bands::strength(xp)
        };
        Ok(Self {
            lineups: Lineups::new(bands::Pool::new(suggest, question, data)?, suggest, seed)?,
            aim: question.party.iter().map(budget).sum(),
            question: Question { seed, ..question.clone() },
            goal,
            play,
            data: data.clone(),
            ladders: 0,
            climb: None,
            own_miss: None,
            found: Vec::new(),
            misses: Vec::new(),
            reviewed: None,
            groups: 0,
            work: 0,
        })
    }

    pub(super) fn step(&mut self) -> Result<Step, Refusal> {
        match (self.climb.take(), self.reviewed) {
            _ if self.is_done() => return Ok(Step::Done),
            (Some(climb), _) => self.climb(climb)?,
            (None, None) if self.own_miss.is_some() => self.review_own(),
            (None, None) => self.next_ladder()?,
            (None, Some(at)) => self.review(at),
        }
        Ok(Step::Working(self.found.len() as f64 / (WANTED + 1) as f64))
    }

    fn is_done(&self) -> bool {
        self.found.len() == WANTED || self.reviewed == Some(self.misses.len())
    }

    fn next_ladder(&mut self) -> Result<(), Refusal> {
        let may_go_on = self.ladders < MAX_LADDERS && self.work < MAX_WORK;
        match may_go_on.then(|| self.lineups.next(self.aim)).flatten() {
            Some(ladder) => {
                let (open, rung) = (0..ladder.len(), ladder.nearest(self.aim));
                self.climb = Some(Climb { ladder, open, rung, trial: None, nearest: None });
            }
            None if self.ladders == 0 => {
                return Err(Field::new("suggest").refuse(Phrase::new("encounter.refusal.no_group")));
            }
            None => self.reviewed = Some(0),
        }
        Ok(())
    }

    fn climb(&mut self, mut climb: Climb) -> Result<(), Refusal> {
        let mut trial = match climb.trial.take() {
            Some(trial) => trial,
            None => self.trial(self.lineups.foes(&climb.ladder, climb.rung))?,
        };
        self.work += trial.play(self.goal.runs());
        let strength = climb.ladder.strength(climb.rung);
        // Most ladders meet the target near the aim, so the steps from it begin small.
        let next = match trial.verdict(self.goal) {
            Verdict::Open => {
                self.climb = Some(Climb { trial: Some(trial), ..climb });
                return Ok(());
            }
            Verdict::Near => {
                self.learn(strength);
                self.lineups.take(&climb.ladder);
                self.found.push(trial);
                return Ok(());
            }
            Verdict::Off(factor) => {
                climb.open = if factor > 1.0 {
                    climb.rung + 1..climb.open.end
                } else {
                    climb.open.start..climb.rung
                };
                strength * factor
            }
        };
        let nearest = match climb.nearest.take() {
            Some(earlier) if earlier.distance(self.goal) < trial.distance(self.goal) => earlier,
            _ => trial,
        };
        if climb.open.is_empty() {
            // A ladder that ends short of the target only says that the aim is past its end.
            self.learn(match climb.open.start {
                0 => next.min(self.aim),
                start if start == climb.ladder.len() => next.max(self.aim),
                _ => next,
            });
            if self.lineups.is_awaited(&climb.ladder) {
                self.own_miss = Some((climb.ladder, nearest));
            } else {
                self.keep_miss(nearest);
            }
        } else {
            let rung = climb.ladder.nearest(next).clamp(climb.open.start, climb.open.end - 1);
            self.climb = Some(Climb { rung, nearest: Some(nearest), ..climb });
        }
        Ok(())
    }

    fn keep_miss(&mut self, miss: Trial) {
        self.misses.push(miss);
        let goal = self.goal;
        self.misses.order_by(|one, other| one.distance(goal).total_cmp(&other.distance(goal)));
        self.misses.truncate(MISSES);
    }

    /// Moves the aim towards the strength at which a ladder has met the target, or would have.
    fn learn(&mut self, strength: f64) {
        self.ladders += 1;
        self.aim *= libm::pow(strength / self.aim, 1.0 / f64::from(self.ladders.min(4)));
    }

    fn trial(&mut self, foes: Vec<Fighter>) -> Result<Trial, Refusal> {
        self.groups += 1;
        let mut question = self.question.clone();
        question.encounters[0].foes =
            check::foes(&Field::new("suggest.with"), &foes, self.play, &self.data)?;
        Ok(Trial::new(foes, Plan::new(question)))
    }

    /// Plays a miss on, until it is known whether it is within the promised error after all.
    fn review(&mut self, at: usize) {
        match self.misses[at].review(self.goal) {
            None => {}
            Some(true) => self.found.push(self.misses.remove(at)),
            Some(false) => self.reviewed = Some(at + 1),
        }
    }

    fn review_own(&mut self) {
        let Some((ladder, mut trial)) = self.own_miss.take() else { return };
        match trial.review(self.goal) {
            None => self.own_miss = Some((ladder, trial)),
            Some(true) => {
                self.lineups.take(&ladder);
                self.found.push(trial);
            }
            Some(false) => self.keep_miss(trial),
        }
    }

    fn nearest(&self) -> Option<&Trial> {
        let misses = self.misses.iter().filter(|_| self.found.is_empty() && self.is_done());
        misses.min_by(|one, other| one.distance(self.goal).total_cmp(&other.distance(self.goal)))
    }

    /// The first group that was found, or else the nearest, with what its fights have counted.
    pub(super) fn best(&self) -> Option<(&Plan, Tally)> {
        self.found.first().or_else(|| self.nearest()).map(Trial::played)
    }

    pub(super) fn suggestions(&self) -> Vec<Suggestion> {
        self.found.iter().map(|trial| trial.suggestion(self.goal)).collect()
    }

    pub(super) fn search(&self, gives_foes: bool) -> Search {
        let Goal { watch, target } = self.goal;
        let nearest = self.nearest().map(|trial| trial.suggestion(self.goal));
        Search { watch, target, done: self.is_done(), gives_foes, groups: self.groups, nearest }
    }
}
