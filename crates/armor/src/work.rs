//! Armour as a job: the worn outfit and the catalogue's weak pieces first, then the search.

use oddsmith_core::{
    Refusal, Tally,
    job::{Step, Work},
};

use crate::{Proof, Report, check::Design, outclassed::Sieve, search::Hunt};

pub(crate) struct ArmorWork {
    design: Design,
    report: Report,
    /// `None` once the outclassed pieces are in the report.
    sieve: Option<Sieve>,
    hunt: Option<Hunt>,
}

impl ArmorWork {
    pub(crate) fn new(design: Design) -> Self {
        Self { report: design.report(), sieve: Some(Sieve::new(&design)), hunt: None, design }
    }
}

impl Work<Report> for ArmorWork {
    fn step(&mut self) -> Result<Step, Refusal> {
        if let Some(sieve) = self.sieve.take_if(Sieve::step) {
            self.report.outclassed = sieve.found(&self.design.pieces);
        }
        Ok(match (&self.design.goal, &mut self.hunt) {
            _ if self.sieve.is_some() => Step::Working(0.0),
            (None, _) => Step::Done,
            (Some(goal), None) => self.hunt.insert(Hunt::new(&self.design, goal)?).step(),
            (Some(_), Some(hunt)) => hunt.step(),
        })
    }

    fn report(&self, _: &Tally) -> Option<Report> {
        if self.sieve.is_some() {
            return None;
        }
        let mut report = self.report.clone();
        if let (Some(goal), Some(hunt)) = (&self.design.goal, &self.hunt) {
            let worn = self.design.body.wearing(&self.design.worn());
            report.outfits = hunt.best().map(|best| self.design.outfit(best, &goal.blow)).collect();
            report.search = Some(Proof {
                proven: hunt.is_proven(),
                gap: hunt.gap(),
                mix: goal.mix,
                worn_damage: worn.expected_damage(&goal.blow),
                nodes: hunt.nodes(),
            });
        }
        Some(report)
    }
}
