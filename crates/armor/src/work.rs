//! Armour as a job: the worn outfit and the outclassed pieces, then the best outfits, and last the
//! trade-off, which takes a search for each of its points.

use std::rc::Rc;

use oddsmith_core::{
    Refusal, Tally,
    job::{Step, Work},
};

use crate::{
    Proof, Report, TradeOff,
    design::Design,
    outclassed::Dominance,
    search::{BestOutfits, Frontier, Problem},
};

pub(crate) struct ArmorWork {
    design: Design,
    report: Report,
    /// `None` once the outclassed pieces are in the report.
    dominance: Option<Dominance>,
    best: Option<BestOutfits>,
    frontier: Option<Frontier>,
}

impl ArmorWork {
    pub(crate) fn new(design: Design) -> Self {
        let (report, dominance) = (design.report(), Some(Dominance::new(&design)));
        Self { design, report, dominance, best: None, frontier: None }
    }

    fn start_searches(&mut self) {
        let design = &self.design;
        if design.wants_best || design.wants_trade_off {
            let problem = Rc::new(Problem::new(design));
            self.best = design.wants_best.then(|| BestOutfits::new(problem.clone(), &design.goal));
            self.frontier = design.wants_trade_off.then(|| Frontier::new(problem));
        }
    }
}

impl Work<Report> for ArmorWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        if let Some(dominance) = self.dominance.take_if(Dominance::step) {
            self.report.outclassed = dominance.found(&self.design.catalogue.pieces);
            self.start_searches();
        }
        if self.dominance.is_some() {
            return Ok(Step::Working(0.0));
        }
        let best = match self.best.as_mut().map_or(Ok(Step::Done), |best| best.step(&self.design)) {
            Err(unmet) if self.design.allows_unmet => {
                (self.best, self.report.unmet) = (None, Some(unmet));
                Step::Done
            }
            step => step?,
        };
        Ok(match (best, &mut self.frontier) {
            (step, None) => step,
            (Step::Working(_), Some(_)) => Step::Working(0.0),
            (Step::Done, Some(frontier)) => frontier.step(),
        })
    }

    fn report(&self, _: &Tally) -> Option<Report> {
        if self.dominance.is_some() {
            return None;
        }
        let (design, mut report) = (&self.design, self.report.clone());
        let outfit = |positions| design.outfit(positions, design.goal.faced());
        if let Some(best) = &self.best {
            report.outfits = best.outfits().map(outfit).collect();
            report.search = Some(Proof {
                proven: best.is_proven(),
                gap: best.gap(),
                mix: design.goal.mix,
                worn_damage: design.expected_damage(&design.worn(), design.goal.faced()),
                nodes: best.nodes(),
            });
        }
        report.trade_off = self.frontier.as_ref().map(|frontier| TradeOff {
            outfits: frontier.outfits().map(outfit).collect(),
            complete: frontier.is_complete(),
            dead: design.pieces(&frontier.dead()).iter().map(|piece| piece.name.clone()).collect(),
        });
        Some(report)
    }
}
