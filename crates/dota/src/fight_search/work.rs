//! The job of a played fight: a first build at once, then the search, then the extras.

use oddsmith_core::{
    Phrase, Refusal, Sort, Tally,
    field::Field,
    job::{Step, Work},
};

use super::{
    climb::Climb,
    ladder::Ladder,
    path::Path,
    scores::{Scores, merit},
    seeds::Seeds,
    shop::{Picks, Shop},
};
use crate::{
    ItemKind, Lineup, Outlook, Proof, Report,
    buyer::Buyer,
    draft::{Draft, at_minute},
    fight::Matchup,
    model::{Pick, Situation},
    outlook::SAVING_MINUTES,
    question::{Constraints, Question, Task},
    scoring::Scorer,
    summary, training,
};

/// The builds that one step plays.
const BUILDS_AT_ONCE: usize = 8;
/// About as many builds as a search of the whole shop plays.
const USUAL_BUILDS: f64 = 2000.0;
/// With `search.skills`, items and skills are chosen in turn, up to this many times.
const MOST_RETRAININGS: u32 = 3;

pub(crate) struct Fighting {
    /// Its situation is that at the end of the horizon.
    question: Question,
    now: Situation,
    matchup: Matchup,
    lineup: Lineup,
    /// There is none for an inventory that is given.
    search: Option<Search>,
    /// The final report, to which the outlooks are added as they come.
    report: Option<Report>,
}

struct Search {
    constraints: Constraints,
    shop: Shop,
    scores: Scores,
    climb: Climb,
    seeds: Option<Seeds>,
    retrainings: u32,
    /// The builds that were played with skills that have since been changed.
    played_before: usize,
    /// The amounts of gold in hand that are still to be searched, the current one last. Those for
    /// `saving` come with their minutes.
    outlooks: Vec<(f64, Option<u8>)>,
}

impl Fighting {
    pub(crate) fn new(mut question: Question, draft: &Draft) -> Self {
        let now = question.situation.clone();
        let mut search = match &question.shopping.task {
            Task::Search(constraints) => Some(Search::new(&question, constraints, draft)),
            Task::Evaluate(_) => None,
        };
        if let Some(horizon) =
            search.as_ref().map(|it| it.constraints.horizon).filter(|&it| it > 0.0)
        {
            question.situation = at_minute(&draft.popularity, &now, now.minute + horizon);
        }
        let (matchup, lineup) = draft.at(&question.situation);
        if let Some(search) = &mut search {
            search.prepare(&question, &Scorer::playing(&question.situation, &matchup));
        }
        Self { question, now, matchup, lineup, search, report: None }
    }

    fn scorer(&self) -> Scorer<'_> {
        Scorer::playing(&self.question.situation, &self.matchup)
    }

    fn answer(&self, listed: Vec<Picks>, is_final: bool) -> Report {
        let (question, scorer) = (&self.question, self.scorer());
        let shopping = &question.shopping;
        let horizon = self.search.as_ref().map_or(0.0, |it| it.constraints.horizon);
        let mut report = question.report(&scorer, &listed, shopping.gold + horizon * shopping.gpm);
        if !self.search.as_ref().is_some_and(|it| it.constraints.skills) {
            report.set_training(&self.now);
        }
        report.lineup = Some(self.lineup.clone());
        report.search =
            self.search.as_ref().map(|search| search.proof(&question.situation, is_final));
        let wants_order = shopping.order && is_final;
        let wants_next = shopping.inventory.is_some() && self.search.is_some();
        if wants_order || wants_next {
            let sales = report.builds[0].trade.as_ref().map_or(&[][..], |trade| &trade.sell);
            let path = Path::new(question, &scorer, &listed[0], sales);
            report.order = wants_order.then(|| path.purchases(&scorer));
            report.next = self.search.as_ref().and_then(|Search { constraints, shop, .. }| {
                path.next(shopping.gold - constraints.reserve, shop.begun())
            });
        }
        if is_final && self.search.is_some() {
            report.notices.extend(summary::mine_outside(&report));
        }
        report.summary = summary::of_fight(&question.situation, &report, horizon, is_final);
        report
    }

    /// The search for the answer is over: changes the skills and searches again, or else reports.
    fn conclude(&mut self, mut search: Search) -> Result<(), Refusal> {
        let Search { constraints, shop, scores, climb, .. } = &mut search;
        let Constraints { top, ref floors, skills, .. } = *constraints;
        let listed = scores.listed(shop, climb.budget, top, &self.scorer(), floors);
        let Some(best) = listed.first().cloned() else {
            return Err(Field::new("search.sell").refuse(Phrase::new("dota.refusal.must_sell")));
        };
        // The best build may have other neutral items than those that `mine` was played with.
        if let Some(mine) = search.mine(&self.question, &self.scorer(), &best)
            && search.scores.get(&mine) > search.scores.get(&best)
        {
            search.climb = Climb::thorough(&search.shop, mine, search.climb.budget);
            self.search = Some(search);
            return Ok(());
        }
        let is_retrained = skills && search.retrainings < MOST_RETRAININGS && self.retrain(&best);
        if is_retrained {
            search.retrainings += 1;
            search.played_before += std::mem::take(&mut search.scores).len();
            search.climb = Climb::thorough(&search.shop, best, search.climb.budget);
        }
        self.search = Some(search);
        if !is_retrained {
            let mut report = self.answer(
                listed.into_iter().map(|picks| self.question.arranged(picks)).collect(),
                true,
            );
            let shopping = &self.question.shopping;
            (report.saving, report.curve) =
                (shopping.saving.then(Vec::new), shopping.curve.then(Vec::new));
            self.report = Some(report);
            self.search.iter_mut().for_each(|search| search.start_outlook(&self.question));
        }
        Ok(())
    }

    /// Chooses the ranks and talents that suit a build. Gives whether they changed.
    fn retrain(&mut self, picks: &[Pick]) -> bool {
        let mut trial = self.matchup.situation.clone();
        training::climb(&mut trial, |situation| {
            let floors = self.question.shopping.task.floors();
            merit(&Scorer::new(situation, &[]), picks, floors, || {
                self.matchup.score_as(situation, picks)
            })
        });
        let has_changed = trial.training != self.matchup.situation.training;
        self.question.situation.training.clone_from(&trial.training);
        self.matchup.situation = trial;
        has_changed
    }

    /// The search for another amount of gold is over.
    fn add_outlook(&mut self, search: &mut Search) {
        let Some((gold, minutes)) = search.outlooks.pop() else { return };
        let scorer = self.scorer();
        let Search { shop, scores, climb, constraints, .. } = search;
        let best = scores.listed(shop, climb.budget, 1, &scorer, &constraints.floors).pop();
        let outlook = best.map(|picks| self.question.arranged(picks)).map(|picks| Outlook {
            gold,
            minutes,
            score: scorer.score(&picks),
            dropped: Vec::new(),
            items: scorer.ids(&picks, ItemKind::Shop),
            trade: self.question.trade(&picks, gold),
        });
        if let Some(report) = &mut self.report {
            let list = if minutes.is_some() { &mut report.saving } else { &mut report.curve };
            list.get_or_insert_default().extend(outlook);
        }
        search.start_outlook(&self.question);
    }
}

impl Search {
    fn new(question: &Question, constraints: &Constraints, draft: &Draft) -> Self {
        let Question { situation, shopping, .. } = question;
        let budget = shopping.budget(shopping.gold + constraints.horizon * shopping.gpm);
        let buyer = Buyer::new(&draft.popularity, situation.hero, situation.role.position);
        let shop = Shop::new(question, constraints, &buyer);
        let offer = |item| shop.offers.iter().rfind(|pick: &&Pick| pick.item == item).copied();
        let no_lift = vec![0.0; situation.game.items.len()];
        let usual = buyer.inventory_for(f64::from(budget / 2), situation.minute, &[], &no_lift);
        let start = shop.filled(usual.into_iter().filter_map(offer), budget);
        let mut climb = Climb::thorough(&shop, start.clone(), budget);
        // It is played first, so that there is a build to show at once.
        climb.queue.push(start);
        climb.ladder = Some(Ladder::new(&shop, budget));

        let saving = SAVING_MINUTES.into_iter().filter(|_| shopping.saving);
        let saving = saving.map(|minutes| (shopping.gold_after(minutes), Some(minutes)));
        let curve = shopping.curve_golds().into_iter().map(|gold| (gold, None));
        Self {
            constraints: constraints.clone(),
            shop,
            scores: Scores::default(),
            climb,
            seeds: None,
            retrainings: 0,
            played_before: 0,
            outlooks: saving.chain(curve).rev().collect(),
        }
    }

    /// Adds the starts that depend on the moment of the fight.
    fn prepare(&mut self, question: &Question, scorer: &Scorer) {
        let shopping = &question.shopping;
        let gold = shopping.gold + self.constraints.horizon * shopping.gpm;
        self.seeds = Some(Seeds::new(question, gold));
        let mine = self.mine(question, scorer, &self.shop.base.clone());
        self.climb.starts.extend(mine);
    }

    /// Plays `mine` with the neutral items of another build, if it is legal.
    fn mine(&mut self, question: &Question, scorer: &Scorer, other: &[Pick]) -> Option<Picks> {
        let mut mine = question.mine(scorer, other)?;
        mine.order();
        self.shop.is_legal(&mine, self.climb.budget).then(|| {
            self.scores.play(&mine, scorer, &self.constraints.floors);
            mine
        })
    }

    /// Gives whether the current climb is over.
    fn step(&mut self, scorer: &Scorer) -> Result<bool, Refusal> {
        let Self { constraints, shop, scores, climb, .. } = self;
        let known = scores.len();
        if let Some(seeds) = self.seeds.as_mut().filter(|_| known > 0 || climb.queue.is_empty()) {
            if seeds.step(constraints)? {
                let mut play =
                    |picks: Picks| (scores.play(&picks, scorer, &constraints.floors), picks);
                let legal =
                    seeds.builds.drain(..).filter(|picks| shop.is_legal(picks, climb.budget));
                let best = legal.map(&mut play).max_by(|a, b| a.0.total_cmp(&b.0));
                climb.starts.extend(best.map(|(_, picks)| picks));
                self.seeds = None;
            }
            return Ok(false);
        }
        while scores.len() < known + BUILDS_AT_ONCE {
            let Some(picks) = climb.queue.pop() else {
                climb.advance(shop, scores);
                break;
            };
            scores.play(&picks, scorer, &constraints.floors);
        }
        Ok(climb.is_done() && self.seeds.is_none())
    }

    /// Climbs from the best build that is known for the next amount of gold.
    fn start_outlook(&mut self, question: &Question) {
        let Some(&(gold, _)) = self.outlooks.last() else { return };
        let budget = question.shopping.budget(gold);
        let known = self.scores.ranked(&self.shop, budget).next().cloned();
        let start = known.unwrap_or_else(|| self.shop.filled([], budget));
        self.climb = Climb::quick(&self.shop, start, budget, Vec::new());
    }

    fn proof(&self, situation: &Situation, is_final: bool) -> Proof {
        let chooses_skills = self.constraints.skills && !training::neighbours(situation).is_empty();
        let proven = is_final && self.climb.enumerated.is_some() && !chooses_skills;
        let played = self.played_before + self.scores.len();
        let evaluated = self.climb.enumerated.filter(|_| proven).unwrap_or(played) as u64;
        Proof {
            proven,
            skills_chosen: is_final && chooses_skills,
            gap: proven.then_some(0.0),
            builds: evaluated,
            evaluated,
            pruned: 0,
            nodes: 0,
        }
    }

    /// A search cannot know how long it will climb, so the bar slows down as it fills.
    fn progress(&self) -> f64 {
        let played = (self.played_before + self.scores.len()) as f64;
        1.0 - libm::exp(-2.0 * played / USUAL_BUILDS)
    }
}

impl Work<Report> for Fighting {
    fn step(&mut self) -> Result<Step, Refusal> {
        let Some(mut search) = self.search.take() else {
            if let Task::Evaluate(items) = &self.question.shopping.task {
                let picks = self.scorer().best_switches(items, &self.question.shopping.switches);
                self.report = Some(self.answer(vec![picks], true));
            }
            return Ok(Step::Done);
        };
        let is_over = search.step(&self.scorer())?;
        if is_over && self.report.is_none() {
            self.conclude(search)?;
        } else {
            if is_over {
                self.add_outlook(&mut search);
            }
            self.search = Some(search);
        }
        let working =
            self.search.as_ref().filter(|it| self.report.is_none() || !it.outlooks.is_empty());
        Ok(working.map_or(Step::Done, |search| Step::Working(search.progress())))
    }

    fn report(&self, _: &Tally) -> Option<Report> {
        self.report.clone().or_else(|| {
            let Search { scores, shop, climb, .. } = self.search.as_ref()?;
            let best = scores.ranked(shop, climb.budget).next()?;
            Some(self.answer(vec![self.question.arranged(best.clone())], false))
        })
    }
}
