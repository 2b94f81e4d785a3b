//! The job: the best builds first, and then whatever else the scenario asks for.

use std::cmp::Reverse;

use oddsmith_core::{
    Refusal, Tally,
    job::{Step, Work},
};

use crate::{
    Build, Figure, Holding, ItemKind, Outlook, Proof, Purchase, Report, Trade,
    model::Pick,
    optimizer::{Optimizer, without},
    order::Ordering,
    outlook::{SAVING_MINUTES, Sweep},
    question::{Question, Task},
    scoring::{Scorer, shortfall},
    slots::{INVENTORY_SLOTS, slot_kind, slots_taken},
    solver::Search,
    summary,
    trade::Holdings,
};

/// Most searches end within this many steps. Until then the best so far is not worth a report: it
/// would flash up, and hold back the proven one.
const QUIET_STEPS: u32 = 64;

pub(crate) struct Solving {
    question: Question,
    /// There is none for an inventory that is given.
    optimizer: Option<Optimizer>,
    stage: Stage,
    steps: u32,
    /// The report of the proven answer, to which the extras are added as they come.
    report: Option<Report>,
}

enum Stage {
    Answering,
    Ordering(Ordering),
    Saving(Sweep),
    Curving(Sweep),
    Done,
}

impl Solving {
    pub(crate) fn new(question: Question) -> Result<Self, Refusal> {
        let shopping = &question.shopping;
        let golds = shopping.curve_golds().into_iter().chain(shopping.saving_golds());
        let optimizer = match &shopping.task {
            Task::Search(constraints) => {
                Some(Optimizer::new(&question, constraints, golds.fold(shopping.gold, f64::max))?)
            }
            Task::Evaluate(_) => None,
        };
        Ok(Self { question, optimizer, stage: Stage::Answering, steps: 0, report: None })
    }

    fn search(&self) -> Option<&Search> {
        self.optimizer.as_ref()?.attempt.search.as_ref()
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
                let listed = self.optimizer.iter().flat_map(|optimizer| optimizer.attempt.listed());
                listed.map(|picks| self.arranged(picks)).collect()
            }
        }
    }

    fn arranged(&self, mut picks: Vec<Pick>) -> Vec<Pick> {
        let game = &self.question.situation.game;
        picks.sort_by_key(|&pick| {
            let kind = slot_kind(game, pick);
            ((!kind.takes_slot()).then_some(kind), Reverse(game.items[pick.item].cost), pick)
        });
        picks
    }

    fn bought(&self, picks: &[Pick]) -> Vec<usize> {
        let items = &self.question.situation.game.items;
        picks
            .iter()
            .map(|pick| pick.item)
            .filter(|&item| items[item].kind == ItemKind::Shop)
            .collect()
    }

    fn trade(&self, picks: &[Pick], gold_in_hand: f64) -> Option<Trade> {
        let Question { situation, shopping, .. } = &self.question;
        let slots = match &shopping.task {
            Task::Search(constraints) => constraints.slots,
            Task::Evaluate(_) => INVENTORY_SLOTS,
        };
        let free_slots = slots.saturating_sub(slots_taken(&situation.game, picks));
        shopping
            .inventory
            .as_ref()
            .map(|held| held.trade(&self.bought(picks), gold_in_hand, free_slots))
    }

    fn answer(&self, scorer: &Scorer) -> Report {
        let Question { situation, shopping, .. } = &self.question;
        let describe = |picks: &Vec<Pick>| Build {
            trade: self.trade(picks, shopping.gold),
            ..scorer.build(picks, shopping.task.floors())
        };
        let mut builds: Vec<Build> = self.listed(scorer).iter().map(describe).collect();
        let mine =
            shopping.mine.as_ref().map(|items| scorer.best_switches(items, &shopping.switches));
        let mut mine = mine.map(|picks| scorer.build(&picks, &[]));
        let best = builds[0].score;
        builds.iter_mut().for_each(|build| build.behind = shortfall(build.score, best).max(0.0));
        mine.iter_mut().for_each(|build| build.behind = shortfall(build.score, best));

        let hero = situation.hero();
        let mut report = Report {
            summary: Vec::new(),
            notices: summary::notices(&self.question, &self.dropped(), &builds[0]),
            patch: situation.game.patch.clone(),
            gold: shopping.gold + f64::from(shopping.inventory.as_ref().map_or(0, Holdings::worth)),
            skills: situation.training.skills(hero),
            talents: situation.training.talent_ids(hero),
            attribute_bonus: situation.training.attribute_bonus,
            usual_build: situation.training.is_usual(hero, situation.level),
            enemy: situation.enemy,
            lineup: None,
            next: None,
            builds,
            mine,
            search: self.search().map(|search| proof(search, best)),
            curve: None,
            saving: None,
            order: None,
        };
        report.summary = summary::summary(situation, &report);
        report
    }

    fn start_ordering(&self) -> Stage {
        let Question { situation, shopping, .. } = &self.question;
        if !shopping.order {
            return self.start_saving();
        }
        let best = self.with_scorer(|scorer| self.listed(scorer)).swap_remove(0);
        let plan = shopping.inventory.as_ref().map(|held| held.plan(&self.bought(&best)));
        Stage::Ordering(Ordering::new(&situation.game, &best, plan))
    }

    fn start_saving(&self) -> Stage {
        let shopping = &self.question.shopping;
        let Some(search) = self.search() else { return Stage::Done };
        let mut sweep =
            Sweep::new((shopping.budget(shopping.gold), search.listed().first().cloned()));
        sweep.add(shopping.saving_golds().into_iter().map(|gold| shopping.budget(gold)));
        Stage::Saving(sweep)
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
        self.optimizer
            .as_ref()
            .is_some_and(|optimizer| sweep.step(&optimizer.attempt.encoding.problem))
    }

    fn outlook(&self, sweep: &Sweep, gold: f64, minutes: Option<u8>) -> Option<Outlook> {
        let best = sweep.best(self.question.shopping.budget(gold))??;
        let picks = self.arranged(self.optimizer.as_ref()?.attempt.encoding.picks_of(&best.picks));
        Some(self.with_scorer(|scorer| Outlook {
            gold,
            minutes,
            score: scorer.score(&picks),
            items: scorer.ids(&picks, ItemKind::Shop),
            trade: self.trade(&picks, gold),
        }))
    }

    /// Takes one step in the extras, which go into the report as each is finished.
    fn advance(&self, stage: Stage, report: &mut Report) -> Stage {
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
                sweep.add(shopping.curve_golds().into_iter().map(|gold| shopping.budget(gold)));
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

fn proof(search: &Search, best: f64) -> Proof {
    let counts = search.counts();
    let gap = search.ceiling().map(|ceiling| (ceiling / best - 1.0).max(0.0));
    Proof {
        proven: search.is_proven(),
        gap: if search.is_proven() {
            Some(0.0)
        } else {
            gap.filter(|gap| gap.is_finite() && best > 0.0)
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
            if is_answered {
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
        let pick = |held: &Holding| {
            let item = game.item(&held.id)?;
            let mode =
                game.items[item].modes.iter().position(|mode| Some(&mode.id) == held.mode.as_ref());
            Some(Pick { item, mode: mode.unwrap_or(0) })
        };
        let picks = |build: &Build| build.holdings.iter().filter_map(pick).collect();
        optimizer.attempt.hints = earlier.builds.iter().map(picks).collect();
    }

    fn report(&self, _: &Tally) -> Option<Report> {
        let so_far = || {
            let has_answer = self.optimizer.as_ref().is_some_and(Optimizer::has_answer);
            (has_answer && self.steps >= QUIET_STEPS)
                .then(|| self.with_scorer(|scorer| self.answer(scorer)))
        };
        self.report.clone().or_else(so_far)
    }
}
