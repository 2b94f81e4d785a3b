//! The job: the best builds first, and then whatever else the scenario asks for.

use oddsmith_core::{
    Refusal, Tally,
    job::{Step, Work},
};

use crate::{
    Build, Figure, ItemKind, Outlook, Proof, Purchase, Report,
    model::{Pick, Situation},
    optimizer::{Optimizer, without},
    order::Ordering,
    outlook::{SAVING_MINUTES, Sweep},
    question::{Question, Task},
    scoring::Scorer,
    solver::Search,
    summary, training,
};

/// Most searches end within this many steps. Until then the best so far is not worth a report: it
/// would flash up, and hold back the proven one.
const QUIET_STEPS: u32 = 64;

/// With `search.skills`, items and skills are chosen in turn. It settles within a few rounds.
const MOST_RETRAININGS: u32 = 8;

pub(crate) struct Solving {
    question: Question,
    /// There is none for an inventory that is given. The sweeps take it over.
    optimizer: Option<Optimizer>,
    stage: Stage,
    steps: u32,
    retrainings: u32,
    /// The report of the proven answer, to which the extras are added as they come.
    report: Option<Report>,
}

enum Stage {
    Answering,
    Ordering(Ordering),
    Saving(Box<Sweep>),
    Curving(Box<Sweep>),
    Done,
}

impl Solving {
    pub(crate) fn new(question: Question) -> Result<Self, Refusal> {
        let optimizer = optimizer(&question)?;
        let stage = Stage::Answering;
        Ok(Self { question, optimizer, stage, steps: 0, retrainings: 0, report: None })
    }

    fn search(&self) -> Option<&Search> {
        self.optimizer.as_ref()?.search()
    }

    /// Chooses the ranks and talents that suit one of the best builds, if any beat the present
    /// ones, and starts the search for items again. Gives whether it did.
    fn retrain(&mut self) -> Result<bool, Refusal> {
        let Question { situation, goal, shopping, .. } = &self.question;
        let (Task::Search(constraints), Some(answered)) = (&shopping.task, &self.optimizer) else {
            return Ok(false);
        };
        if !constraints.skills || self.retrainings == MOST_RETRAININGS {
            return Ok(false);
        }
        let merit = |situation: &Situation, picks: &[Pick]| {
            Scorer::new(situation, goal).merit(picks, &constraints.floors)
        };
        let builds = answered.listed();
        let (mut best, mut retrained) = (merit(situation, &builds[0]), None);
        for picks in builds.iter().take(training::RETRAINED_BUILDS) {
            let mut trial = situation.clone();
            let reached = training::climb(&mut trial, |situation| merit(situation, picks));
            if reached > best && trial.training != situation.training {
                (best, retrained) = (reached, Some(trial.training));
            }
        }
        let Some(training) = retrained else { return Ok(false) };
        self.question.situation.training = training;
        self.retrainings += 1;
        self.optimizer = optimizer(&self.question)?;
        self.optimizer.iter_mut().for_each(|optimizer| optimizer.hints.clone_from(&builds));
        Ok(true)
    }

    /// The measures that count for nothing because no build lifts them above 0.
    fn dropped(&self) -> Vec<Figure> {
        let Question { situation, goal, shopping, .. } = &self.question;
        let Task::Evaluate(items) = &shopping.task else {
            return self.optimizer.iter().flat_map(|optimizer| optimizer.dropped.clone()).collect();
        };
        let is_zero = |measure: &&(Figure, f64)| {
            let scorer = Scorer::new(situation, std::slice::from_ref(measure));
            scorer.score(&scorer.best_switches(items, &shopping.switches)) <= 0.0
        };
        goal.iter().filter(is_zero).map(|&(measure, _)| measure).collect()
    }

    fn with_scorer<T>(&self, task: impl FnOnce(&Scorer) -> T) -> T {
        let goal = without(&self.question.goal, &self.dropped());
        task(&Scorer::new(&self.question.situation, &goal))
    }

    /// The builds to list, each with its dearest item first and its neutrals last.
    fn listed(&self, scorer: &Scorer) -> Vec<Vec<Pick>> {
        let shopping = &self.question.shopping;
        match &shopping.task {
            Task::Evaluate(items) => vec![scorer.best_switches(items, &shopping.switches)],
            Task::Search(_) => {
                let listed = self.optimizer.iter().flat_map(Optimizer::listed);
                listed.map(|picks| self.question.arranged(picks)).collect()
            }
        }
    }

    fn answer(&self, scorer: &Scorer) -> Report {
        let Question { situation, shopping, .. } = &self.question;
        let mut report = self.question.report(scorer, &self.listed(scorer), shopping.gold);
        let best = &report.builds[0];
        let chooses_skills = matches!(&shopping.task, Task::Search(constraints) if constraints.skills)
            && !training::neighbours(situation).is_empty();
        report.notices =
            summary::notices(&self.question, &self.dropped(), best, report.mine.as_ref());
        report.search = self.search().map(|search| proof(search, best.score, chooses_skills));
        report.summary = summary::summary(situation, &report);
        report
    }

    fn start_ordering(&mut self) -> Stage {
        let Question { situation, shopping, .. } = &self.question;
        if !shopping.order {
            return self.start_saving();
        }
        let best = self.with_scorer(|scorer| self.listed(scorer)).swap_remove(0);
        let plan = shopping.inventory.as_ref().map(|held| held.plan(&self.question.bought(&best)));
        Stage::Ordering(Ordering::new(&situation.game, &best, plan))
    }

    fn start_saving(&mut self) -> Stage {
        let Some(optimizer) = self.optimizer.take() else { return Stage::Done };
        let mut sweep = Sweep::new(&self.question, optimizer);
        sweep.add(self.question.shopping.saving_golds());
        Stage::Saving(Box::new(sweep))
    }

    /// Advances the order of purchase, and gives it once it is final.
    fn order(&self, ordering: &mut Ordering) -> Option<Vec<Purchase>> {
        let game = &self.question.situation.game;
        self.with_scorer(|scorer| {
            (!ordering.improve(game, scorer)).then(|| ordering.purchases(game, scorer))
        })
    }

    /// Advances a sweep, and gives whether it has more to do.
    fn sweep(&self, sweep: &mut Sweep) -> bool {
        let task = &self.question.shopping.task;
        matches!(task, Task::Search(constraints) if sweep.step(&self.question, constraints))
    }

    fn outlook(&self, sweep: &Sweep, gold: f64, minutes: Option<u8>) -> Option<Outlook> {
        let Question { situation, goal, shopping, .. } = &self.question;
        let best = sweep.best(shopping.budget(gold))??;
        let (picks, goal) =
            (self.question.arranged(best.picks.clone()), without(goal, &best.dropped));
        let scorer = Scorer::new(situation, &goal);
        Some(Outlook {
            gold,
            minutes,
            score: scorer.score(&picks),
            dropped: best.dropped.clone(),
            items: scorer.ids(&picks, ItemKind::Shop),
            trade: self.question.trade(&picks, gold),
        })
    }

    /// Takes one step in the extras, which go into the report as each is finished.
    fn advance(&mut self, stage: Stage, report: &mut Report) -> Stage {
        let shopping = &self.question.shopping;
        match stage {
            Stage::Ordering(mut ordering) => {
                report.order = self.order(&mut ordering);
                if report.order.is_some() { self.start_saving() } else { Stage::Ordering(ordering) }
            }
            Stage::Saving(mut sweep) => {
                if self.sweep(&mut sweep) {
                    return Stage::Saving(sweep);
                }
                let after =
                    |minutes| self.outlook(&sweep, shopping.gold_after(minutes), Some(minutes));
                report.saving =
                    shopping.saving.then(|| SAVING_MINUTES.into_iter().filter_map(after).collect());
                sweep.add(shopping.curve_golds());
                Stage::Curving(sweep)
            }
            Stage::Curving(mut sweep) => {
                if self.sweep(&mut sweep) {
                    return Stage::Curving(sweep);
                }
                let points = shopping
                    .curve_golds()
                    .into_iter()
                    .filter_map(|gold| self.outlook(&sweep, gold, None));
                report.curve = shopping.curve.then(|| points.collect());
                Stage::Done
            }
            Stage::Answering | Stage::Done => stage,
        }
    }

    fn progress(&self) -> f64 {
        /// The share of the bar that the answer has, when the slow curve comes after it.
        const BEFORE_CURVE: f64 = 0.2;
        let answer_share = if self.question.shopping.curve { BEFORE_CURVE } else { 0.95 };
        match &self.stage {
            Stage::Answering => answer_share * self.search().map_or(0.0, Search::progress),
            Stage::Curving(sweep) => answer_share + (1.0 - answer_share) * sweep.progress(),
            _ => answer_share,
        }
    }
}

fn optimizer(question: &Question) -> Result<Option<Optimizer>, Refusal> {
    let shopping = &question.shopping;
    let Task::Search(constraints) = &shopping.task else { return Ok(None) };
    let golds = shopping.curve_golds().into_iter().chain(shopping.saving_golds());
    Optimizer::new(question, constraints, golds.fold(shopping.gold, f64::max)).map(Some)
}

fn proof(search: &Search, best: f64, chooses_skills: bool) -> Proof {
    let counts = search.counts();
    let gap = search.ceiling().map(|ceiling| (ceiling / best - 1.0).max(0.0));
    Proof {
        proven: search.is_proven() && !chooses_skills,
        skills_chosen: search.is_proven() && chooses_skills,
        gap: match search.is_proven() {
            _ if chooses_skills => None,
            true => Some(0.0),
            false => gap.filter(|gap| gap.is_finite() && best > 0.0),
        },
        builds: counts.builds,
        evaluated: counts.evaluated,
        pruned: counts.pruned,
        nodes: counts.nodes,
    }
}

impl Work<Report> for Solving {
    fn step(&mut self) -> Result<Step, Refusal> {
        self.steps = self.steps.saturating_add(1);
        if let Some(mut report) = self.report.take() {
            let stage = std::mem::replace(&mut self.stage, Stage::Done);
            self.stage = self.advance(stage, &mut report);
            self.report = Some(report);
        } else {
            let is_answered = match (&mut self.optimizer, &self.question.shopping.task) {
                (Some(optimizer), Task::Search(constraints)) => {
                    optimizer.step(&self.question, constraints)?
                }
                _ => true,
            };
            if is_answered && !self.retrain()? {
                self.report = Some(self.with_scorer(|scorer| self.answer(scorer)));
                self.stage = self.start_ordering();
            }
        }
        Ok(if matches!(self.stage, Stage::Done) {
            Step::Done
        } else {
            Step::Working(self.progress())
        })
    }

    fn recall(&mut self, earlier: &Report) {
        let Some(optimizer) = &mut self.optimizer else { return };
        let game = &self.question.situation.game;
        let picks = |build: &Build| {
            let pick = |id: &String| {
                let (item, side) = (game.item(id)?, build.switches.get(id));
                let mode = game.items[item].modes.iter().position(|mode| Some(&mode.id) == side);
                Some(Pick { item, mode: mode.unwrap_or(0) })
            };
            build.held().filter_map(pick).collect()
        };
        optimizer.hints = earlier.builds.iter().map(picks).collect();
    }

    fn report(&self, _: &Tally) -> Option<Report> {
        let so_far = || {
            let has_answer = self.optimizer.as_ref().is_some_and(|it| !it.listed().is_empty());
            (has_answer && self.steps >= QUIET_STEPS)
                .then(|| self.with_scorer(|scorer| self.answer(scorer)))
        };
        self.report.clone().or_else(so_far)
    }
}
