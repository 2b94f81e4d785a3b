//! The best outfits, by branch and bound.
//!
//! # Method
//!
//! Expected damage is a sum of *terms*, one for each limb and type of damage, and each term is a
//! convex, falling function of the summed strengths of its layers ([`problem`]). The search fills
//! one slot after another, depth first ([`tree`]), and keeps the best outfits so far ([`top`]).
//!
//! # Why the bound is sound
//!
//! A convex function lies above its tangent. Put a tangent in the place of each term, and a price
//! in the place of each limit, and damage becomes a constant less a sum over the slots. Its least
//! value takes the worthiest choice in each slot, and no outfit within the limits takes less.
//!
//! That alone lets an outfit spread a thick piece thinly over the body, so each tangent is *lifted*:
//! a layer that by itself goes past the point of contact is worth only what it really stops. The
//! gap between a term and its tangent is convex, and can be taken as 0 up to that point. So it is
//! superadditive, and the gaps of the single layers add up to no more than the gap of their sum.
//! This holds whichever layers a blow meets, and hence on average too.
//!
//! The bound holds for any points of contact and any prices ([`bound`]). Choosing them well
//! ([`prices`]) saves time, and can never change the answer.

mod bound;
mod branch;
mod frontier;
mod prices;
mod problem;
mod top;
mod tree;
mod unmet;

use std::rc::Rc;

use oddsmith_core::{Refusal, job::Step};

use self::tree::{PATIENCE, STEP, Tree};
pub(crate) use self::{frontier::Frontier, problem::Problem};
use crate::design::{Design, Goal};

/// The search for the best outfits within the limits.
pub(crate) struct BestOutfits {
    /// Looks for the best outfits that are not lethal.
    safe: Tree,
    /// Lethal outfits are equal but for weight. If the list has room for some, the lightest of all
    /// outfits include them, and this looks for those. It also tells if the limits can be met.
    light: Option<Tree>,
    top: usize,
    progress: f64,
}

impl BestOutfits {
    pub(crate) fn new(problem: Rc<Problem>, goal: &Goal) -> Self {
        let max_weight = goal.max_weight.unwrap_or(f64::INFINITY);
        let safe = Tree::new(problem, max_weight, goal.top);
        Self { safe, light: None, top: goal.top, progress: 0.0 }
    }

    /// Refuses limits that no outfit meets.
    pub(crate) fn step(&mut self, design: &Design) -> Result<Step, Refusal> {
        let goes_on = |tree: &Tree| !tree.is_exhausted() && tree.effort() < PATIENCE;
        if goes_on(&self.safe) {
            self.safe.advance(STEP);
        }
        if !goes_on(&self.safe) && self.safe.best().count() < self.top {
            let lightest =
                || Tree::new(self.safe.problem().of_weight().into(), f64::INFINITY, self.top);
            let light = self.light.get_or_insert_with(lightest);
            if goes_on(light) {
                light.advance(STEP);
            }
            let least = light.best().next().map(|found| found.weight);
            if self.is_proven() && self.outfits().next().is_none() {
                return Err(unmet::refusal(design, self.safe.problem(), least));
            }
        }
        let spent = self.safe.effort() as f64 / PATIENCE as f64;
        self.progress = self.progress.max(self.safe.progress()).max(spent).min(1.0);
        Ok(if self.trees().any(goes_on) { Step::Working(self.progress) } else { Step::Done })
    }

    /// The best outfits so far, best first, each as positions in the catalogue.
    pub(crate) fn outfits(&self) -> impl Iterator<Item = Vec<usize>> {
        let lethal = self.light.iter().flat_map(Tree::best).filter(|light| {
            self.safe.allows(light.weight) && self.safe.best().all(|it| it.picks != light.picks)
        });
        let all = self.safe.best().chain(lethal).take(self.top);
        all.map(|found| self.safe.problem().positions(&found.picks))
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
