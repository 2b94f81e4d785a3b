//! Bounds a branch, and cuts it down by the bound.

use super::{
    branch::Branch,
    demand::Demand,
    floors::{Floors, Unmet},
    knapsack::{Candidate, Knapsack, Optimum, Weight, list_weights},
    problem::Problem,
    program::{Program, Step},
    ranking::Cutoff,
    relaxation::Relaxation,
    tangent::{self, Tangent},
};
use crate::expression::{Curve, Operation};

/// The tangent is moved a second time only if the bound's logarithm is this near to the cutoff's.
const WITHIN_REACH: f64 = 0.3;

/// The logarithm of a factor that is too large for a plane to follow.
const DRASTIC: f64 = 1.0;

/// Past this rate of a floor, rounding errors could outgrow the margin that a bound is given.
const HIGHEST_RATE: f64 = 1e3;

/// In choosing what to split on, this share of a candidate's price counts against its weight.
const PRICE_IN_SPLITS: f64 = 0.6;

/// The buffers are reused from branch to branch. Rows have an entry for each candidate.
#[derive(Default)]
pub struct Pruner {
    planes: Relaxation,
    tangent: Tangent,
    optimum: Optimum,
    kept: Vec<bool>,
    floors: Floors,
    /// The tangent's weights with those of some floors added, each at its rate.
    relaxed: Vec<f64>,
    /// The weights that were last maximised.
    blend: Vec<f64>,
    listed: Vec<Weight>,
}

impl Pruner {
    /// Lowers the branch's ceiling and drops the candidates that no listed build can hold.
    /// Gives the choice to split it on, unless the whole branch can go.
    pub fn prune(
        &mut self,
        problem: &Problem,
        branch: &mut Branch,
        gold: u32,
        cutoff: Cutoff,
    ) -> Option<usize> {
        let Branch { picks, totals, candidates, ceiling, guesses, rates, .. } = branch;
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
            if peak > 0.0 && (cutoff.score > 0.0 || self.floors.unmet.is_empty()) {
                self.tangent.fit(program, &program.goal, &self.planes, guesses);
            } else {
                rates.fill(0.0);
            }
            let log_ceiling = self.tangent.base + self.rise(&knapsack, rates)?;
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
        let at = self.drastic(program).or_else(|| self.weightiest(candidates))?;
        let choice = candidates[at].choice;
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
    ///
    /// The floors are relaxed as gold is: each is added to the tangent, at a rate. The `rates` are
    /// improved by one pass of coordinate descent, which the branch's children go on with.
    fn rise(&mut self, knapsack: &Knapsack, rates: &mut [f64]) -> Option<f64> {
        let floors = std::mem::take(&mut self.floors);
        for unmet in &floors.unmet {
            self.relax(floors.unmet.iter().filter(|other| other.floor != unmet.floor), rates);
            self.maximize_blend(knapsack, 1.0, &[], 0.0);
            let earlier = rates[unmet.floor] * unmet.lacking;
            rates[unmet.floor] =
                self.rate_of_floor(knapsack, &unmet.shares, earlier)? / unmet.lacking;
        }
        let paid = self.relax(floors.unmet.iter(), rates);
        self.maximize_blend(knapsack, 1.0, &[], 0.0);
        self.floors = floors;
        // No weight is negative, so a tangent that must fall has no build under it.
        (self.optimum.bound >= paid * (1.0 - 1e-9)).then_some(self.optimum.bound - paid)
    }

    /// Adds some floors to the tangent. Gives what that adds to a build that just meets them.
    fn relax<'a>(&mut self, floors: impl Iterator<Item = &'a Unmet>, rates: &[f64]) -> f64 {
        self.relaxed.clone_from(&self.tangent.weights);
        let mut paid = 0.0;
        for Unmet { floor, lacking, shares } in floors {
            let rate = (rates[*floor] * lacking).min(HIGHEST_RATE);
            self.relaxed.iter_mut().zip(shares).for_each(|(weight, share)| *weight += rate * share);
            paid += rate;
        }
        paid
    }

    /// The rate for one more floor that gives the lowest bound, if any build can meet that floor.
    /// After the `earlier` one, it tries those at which a build that falls short ties with one
    /// that does not.
    fn rate_of_floor(&mut self, knapsack: &Knapsack, shares: &[f64], earlier: f64) -> Option<f64> {
        let tally = |this: &Self| (this.optimum.dot(&this.relaxed), this.optimum.dot(shares));
        let mut short = tally(self);
        if short.1 >= 1.0 - 1e-9 {
            return Some(0.0);
        }
        self.maximize_blend(knapsack, 0.0, shares, 1.0);
        let spare = Some(self.optimum.bound - (1.0 - 1e-9)).filter(|&spare| spare >= 0.0)?;
        self.keep_within(knapsack, spare);
        let (mut enough, mut best) = (tally(self), (f64::INFINITY, 0.0));
        for round in 0..3 {
            let tie = ((short.0 - enough.0) / (enough.1 - short.1).max(1e-3)).max(1e-6);
            let rate = if round == 0 && earlier > 0.0 { earlier } else { tie }.min(HIGHEST_RATE);
            self.maximize_blend(knapsack, 1.0, shares, rate);
            if self.optimum.bound - rate < best.0 {
                best = (self.optimum.bound - rate, rate);
            }
            let tried = tally(self);
            *(if tried.1 < 1.0 { &mut short } else { &mut enough }) = tried;
        }
        Some(best.1)
    }

    /// Maximises a blend of the relaxed tangent and a floor's shares, among the kept candidates.
    fn maximize_blend(
        &mut self,
        knapsack: &Knapsack,
        of_tangent: f64,
        shares: &[f64],
        of_shares: f64,
    ) {
        self.blend.clear();
        self.blend.extend(self.relaxed.iter().map(|weight| of_tangent * weight));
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
    fn weightiest(&self, candidates: &[Candidate]) -> Option<usize> {
        let Optimum { copies, rate, .. } = &self.optimum;
        let merit = |&at: &usize| {
            let net = self.blend[at] - PRICE_IN_SPLITS * rate * candidates[at].price;
            (copies[at] > 0.0, net * copies[at].clamp(0.3, 1.0))
        };
        let kept = (0..self.kept.len()).filter(|&at| self.kept[at]);
        kept.reduce(|best, other| if merit(&other) > merit(&best) { other } else { best })
    }
}
