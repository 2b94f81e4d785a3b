//! The best outfits, by branch and bound.
//!
//! [`problem`] states the question as sums of vectors, [`tree`] fills one slot after another,
//! [`bound`] rules branches out, and [`podium`] keeps the best outfits so far.

mod bound;
mod podium;
mod problem;
mod tree;

use oddsmith_core::{Refusal, job::Step};

use self::{problem::Problem, tree::Tree};
use crate::check::{Design, Goal};

/// The effort of one step, in about as many multiplications: a few milliseconds.
const STEP: u64 = 2_000_000;

/// The effort after which a search ends unproven: some tens of seconds.
const PATIENCE: u64 = 10_000 * STEP;

/// A search in progress.
pub(crate) struct Hunt {
    /// Looks for the best outfits that are not lethal.
    safe: Tree,
    /// Lethal outfits are equal but for weight. If the list has room for some, the lightest of all
    /// outfits include them, and this looks for those.
    light: Option<Tree>,
    top: usize,
    progress: f64,
}

impl Hunt {
    /// Refuses limits that no outfit meets.
    pub(crate) fn new(design: &Design, goal: &Goal) -> Result<Self, Refusal> {
        let safe = Tree::new(Problem::new(design, goal)?, goal.top);
        Ok(Self { safe, light: None, top: goal.top, progress: 0.0 })
    }

    pub(crate) fn step(&mut self) -> Step {
        let goes_on = |tree: &Tree| !tree.is_exhausted() && tree.effort() < PATIENCE;
        if goes_on(&self.safe) {
            self.safe.advance(STEP);
        }
        if !goes_on(&self.safe) && self.safe.best().count() < self.top {
            let harmless = || Tree::new(self.safe.problem().without_damage(), self.top);
            self.light.get_or_insert_with(harmless).advance(STEP);
        }
        let spent = self.safe.effort() as f64 / PATIENCE as f64;
        self.progress = self.progress.max(self.safe.progress()).max(spent).min(1.0);
        if self.trees().any(goes_on) { Step::Working(self.progress) } else { Step::Done }
    }

    /// The best outfits so far, best first, each as positions in the catalogue.
    pub(crate) fn best(&self) -> impl Iterator<Item = Vec<usize>> {
        let light = self.light.iter().flat_map(Tree::best);
        let others = light.filter(|outfit| self.safe.best().all(|safe| safe != *outfit));
        self.safe.best().chain(others).take(self.top)
    }

    pub(crate) fn is_proven(&self) -> bool {
        self.trees().all(Tree::is_exhausted)
    }

    pub(crate) fn gap(&self) -> Option<f64> {
        if self.safe.is_exhausted() { Some(0.0) } else { self.safe.gap() }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.trees().map(Tree::nodes).sum()
    }

    fn trees(&self) -> impl Iterator<Item = &Tree> {
        std::iter::once(&self.safe).chain(&self.light)
    }
}
