//! Bounds a branch, and cuts it down by the bound.

use super::{
    branch::Branch,
    demand::Demand,
    floors::Floors,
    knapsack::{Knapsack, Optimum, Weight, list_weights},
    problem::Problem,
    program::{Program, Step},
    ranking::Cutoff,
    relaxation::Relaxation,
    tangent::{self, Tangent},
};
use crate::expression::{Curve, Operation};

/// The tangent is moved a second time only if the bound's logarithm is this near to the cutoff's.
const WITHIN_REACH: f64 = 0.1;

/// The logarithm of a factor that is too large for a plane to follow.
const DRASTIC: f64 = 1.0;

/// The buffers are reused from branch to branch. Rows have an entry for each candidate.
#[derive(Default)]
pub(super) struct Pruner {
    planes: Relaxation,
    tangent: Tangent,
    optimum: Optimum,
    kept: Vec<bool>,
    floors: Floors,
    /// The weights that were last reached for.
    blend: Vec<f64>,
    listed: Vec<Weight>,
}

impl Pruner {
    /// Lowers the branch's ceiling and drops the candidates that no listed build can hold.
    /// Gives the choice to split it on, unless the whole branch can go.
    pub(super) fn prune(
        &mut self,
        problem: &Problem,
        branch: &mut Branch,
        gold: u32,
        cutoff: Cutoff,
    ) -> Option<usize> {
        let Branch { picks, totals, candidates, ceiling, guesses, .. } = branch;
        let (program, spent) = (problem.program(picks), problem.least_price(picks));
        let mut knapsack =
            Knapsack { candidates, slots: problem.free_slots(picks), gold: (gold - spent).into() };
        self.planes.find_ranges(program, totals, &knapsack);
        self.peak(program, cutoff)?;
        self.planes.fit_planes(program, totals, &knapsack, guesses);
        let peak = self.peak(program, cutoff)?;
        *ceiling = ceiling.min(peak);
        if !cutoff.is_beaten_by(peak) {
            // It can only tie with the build that sets the cutoff, so it must not cost more.
            knapsack.gold = gold.min(cutoff.price).checked_sub(spent)?.into();
        }
        self.keep_useful(program, totals, &knapsack);

        for _ in 0..2 {
            self.floors.gather(program, &self.planes, guesses, candidates.len());
            self.tangent.flatten(libm::log(peak.max(f64::MIN_POSITIVE)), candidates.len());
            // While there is no score to prune by, only the floors can cut a branch.
            if peak > 0.0 && (cutoff.score > 0.0 || self.floors.shares.is_empty()) {
                self.tangent.fit(program, &program.goal, &self.planes, guesses);
            }
            let log_ceiling = self.tangent.base + self.rise(&knapsack)?;
            *ceiling = ceiling.min(libm::exp(log_ceiling));
            if cutoff.rejects(*ceiling) {
                return None;
            }
            let slack = log_ceiling - libm::log(cutoff.score.max(0.0)) + 1e-9;
            self.keep_within(&knapsack, slack);
            tangent::follow(program, &self.planes, &self.optimum, guesses);
            if slack > WITHIN_REACH {
                break;
            }
        }
        let choice = candidates[self.drastic(program).or_else(|| self.weightiest())?].choice;
        let mut kept = self.kept.iter();
        candidates.retain(|_| kept.next() == Some(&true));
        Some(choice)
    }

    /// The score with every measure at its highest, unless even that misses the cutoff or a floor.
    fn peak(&self, program: &Program, cutoff: Cutoff) -> Option<f64> {
        let high = |step: usize| self.planes.ranges[step].high;
        let meets_floors = program.floors.iter().all(|&(step, floor)| high(step) >= floor);
        Some(program.score(high)).filter(|&peak| meets_floors && !cutoff.rejects(peak))
    }

    /// A candidate that moves no figure the wanted way could be dropped from any build here.
    fn keep_useful(&mut self, program: &Program, totals: &[f64], knapsack: &Knapsack) {
        let demands = &self.planes.demands;
        self.kept.clear();
        self.kept.extend(knapsack.candidates.iter().map(|candidate| {
            program.gains[candidate.choice].iter().any(|gain| {
                let amount = gain.over(totals[gain.input]);
                amount != 0.0
                    && demands[gain.step].has(if amount > 0.0 {
                        Demand::HIGHER
                    } else {
                        Demand::LOWER
                    })
            })
        }));
    }

    /// Drops the candidates that would lower the last bound by more than `slack`.
    fn keep_within(&mut self, knapsack: &Knapsack, slack: f64) {
        for ((kept, candidate), &weight) in
            self.kept.iter_mut().zip(knapsack.candidates).zip(&self.blend)
        {
            *kept &= self.optimum.penalty(candidate, weight) <= slack;
        }
    }

    /// The most that the tangent rises in a build that meets the floors, if there can be one.
    /// The floors are relaxed as gold is: each in turn is added to the tangent, at a rate.
    fn rise(&mut self, knapsack: &Knapsack) -> Option<f64> {
        let floors = std::mem::take(&mut self.floors.shares);
        self.maximize_blend(knapsack, 1.0, &[], 0.0);
        let mut paid = 0.0;
        for shares in floors.chunks(self.kept.len()) {
            let rate = self.rate_of_floor(knapsack, shares)?;
            self.tangent
                .weights
                .iter_mut()
                .zip(shares)
                .for_each(|(weight, share)| *weight += rate * share);
            paid += rate;
        }
        self.floors.shares = floors;
        // No weight is negative, so a tangent that must fall has no build under it.
        (self.optimum.bound >= paid * (1.0 - 1e-9)).then_some(self.optimum.bound - paid)
    }

    /// The rate at which the build that is reached for about meets a floor, if any build can.
    fn rate_of_floor(&mut self, knapsack: &Knapsack, shares: &[f64]) -> Option<f64> {
        let tally =
            |this: &Self| (this.optimum.dot(&this.tangent.weights), this.optimum.dot(shares));
        let mut short = tally(self);
        if short.1 >= 1.0 - 1e-9 {
            return Some(0.0);
        }
        self.maximize_blend(knapsack, 0.0, shares, 1.0);
        let spare = Some(self.optimum.bound - (1.0 - 1e-9)).filter(|&spare| spare >= 0.0)?;
        self.keep_within(knapsack, spare);
        let (mut enough, mut rate) = (tally(self), 0.0);
        for _ in 0..3 {
            rate = ((short.0 - enough.0) / (enough.1 - short.1).max(1e-3)).max(1e-6);
            self.maximize_blend(knapsack, 1.0, shares, rate);
            let tried = tally(self);
            *(if tried.1 < 1.0 { &mut short } else { &mut enough }) = tried;
        }
        Some(rate)
    }

    /// Reaches for a blend of the tangent and a floor's shares, among the kept candidates.
    fn maximize_blend(
        &mut self,
        knapsack: &Knapsack,
        of_tangent: f64,
        shares: &[f64],
        of_shares: f64,
    ) {
        self.blend.clear();
        self.blend.extend(self.tangent.weights.iter().map(|weight| of_tangent * weight));
        self.blend.iter_mut().zip(shares).for_each(|(blend, share)| *blend += of_shares * share);
        self.blend.iter_mut().zip(&self.kept).for_each(|(blend, &kept)| *blend *= f64::from(kept));
        list_weights(&self.blend, &mut self.listed);
        knapsack.maximize(&self.listed, &mut self.optimum);
    }

    /// The position of a kept candidate that multiplies some figure several times over, as being
    /// invulnerable for most of a fight does. No plane is tight until that is decided.
    fn drastic(&self, program: &Program) -> Option<usize> {
        let exponents = program.steps.iter().filter_map(|step| match *step {
            Step::Operation(Operation::Curve(Curve::Exp, x)) => Some(self.planes.planes[x]),
            _ => None,
        });
        exponents.filter(|plane| plane.span().width() > DRASTIC).find_map(|plane| {
            let mut weights = self.planes.weights[plane.listed_by].iter();
            weights
                .find(|weight| self.kept[weight.at] && plane.scale * weight.amount > DRASTIC)
                .map(|weight| weight.at)
        })
    }

    /// The position of the kept candidate that adds the most to the last bound.
    fn weightiest(&self) -> Option<usize> {
        let merit = |&at: &usize| (self.optimum.copies[at] > 0.0, self.blend[at]);
        let kept = (0..self.kept.len()).filter(|&at| self.kept[at]);
        kept.reduce(|best, other| if merit(&other) > merit(&best) { other } else { best })
    }
}
