//! Bounds a branch, and cuts it down by the bound.

use super::{
    branch::Branch,
    curve::Curve,
    demand::Demand,
    graph::Operation,
    market::Market,
    program::{Program, Step},
    ranking::Bar,
    relaxation::Relaxation,
    room::{Reach, Room, Weight, list_weights},
    tangent::{self, Tangent},
};

/// The tangent is moved a second time only if the bound's logarithm is this near to the bar's.
const WITHIN_REACH: f64 = 0.1;

/// The logarithm of a factor that is too large for a plane to follow.
const DRASTIC: f64 = 1.0;

/// The buffers are reused from branch to branch. Rows have an entry for each candidate.
#[derive(Default)]
pub(super) struct Pruner {
    planes: Relaxation,
    tangent: Tangent,
    reach: Reach,
    kept: Vec<bool>,
    toward_floors: Vec<f64>,
    /// The tangent's weights, with progress toward the floors blended in.
    blend: Vec<f64>,
    listed: Vec<Weight>,
}

impl Pruner {
    /// Lowers the branch's ceiling and drops the candidates that no listed build can hold.
    /// Gives the choice to split it on, unless the whole branch can go.
    pub(super) fn prune(
        &mut self,
        market: &Market,
        branch: &mut Branch,
        gold: u32,
        bar: Bar,
    ) -> Option<usize> {
        let Branch { picks, totals, candidates, ceiling, guesses, .. } = branch;
        let (program, spent) = (market.program(picks), market.least_price(picks));
        let mut room =
            Room { candidates, slots: market.free_slots(picks), gold: (gold - spent).into() };
        self.planes.survey(program, totals, &room);
        self.peak(program, bar)?;
        self.planes.fit_planes(program, totals, &room, guesses);
        let peak = self.peak(program, bar)?;
        *ceiling = ceiling.min(peak);
        if !bar.is_beaten_by(peak) {
            // It can only tie with the build that sets the bar, so it must not cost more.
            room.gold = gold.min(bar.price).checked_sub(spent)?.into();
        }
        self.keep_useful(program, totals, &room);

        self.tangent.flatten(libm::log(peak.max(f64::MIN_POSITIVE)), candidates.len());
        let need = self.gather_floors(program);
        for _ in 0..2 {
            if peak > 0.0 {
                self.tangent.fit(program, &self.planes, guesses);
            }
            let log_ceiling = self.tangent.base + self.rise(&room, need)?;
            *ceiling = ceiling.min(libm::exp(log_ceiling));
            if bar.rejects(*ceiling) {
                return None;
            }
            let slack = log_ceiling - libm::log(bar.score.max(0.0)) + 1e-9;
            for ((kept, candidate), &weight) in
                self.kept.iter_mut().zip(&*candidates).zip(&self.blend)
            {
                *kept &= self.reach.penalty(candidate, weight) <= slack;
            }
            tangent::follow(program, &self.planes, &self.reach, guesses);
            if slack > WITHIN_REACH {
                break;
            }
        }
        let choice = candidates[self.drastic(program).or_else(|| self.weightiest(bar))?].choice;
        let mut kept = self.kept.iter();
        candidates.retain(|_| kept.next() == Some(&true));
        Some(choice)
    }

    /// The score with every measure at its highest, unless even that misses the bar or a floor.
    fn peak(&self, program: &Program, bar: Bar) -> Option<f64> {
        let high = |step: usize| self.planes.ranges[step].high;
        let meets_floors = program.floors.iter().all(|&(step, floor)| high(step) >= floor);
        Some(program.score(high)).filter(|&peak| meets_floors && !bar.rejects(peak))
    }

    /// A candidate that moves no figure the wanted way could be dropped from any build here.
    fn keep_useful(&mut self, program: &Program, totals: &[f64], room: &Room) {
        let demands = &self.planes.demands;
        self.kept.clear();
        self.kept.extend(room.candidates.iter().map(|candidate| {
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

    /// Sums up how far each candidate goes toward each floor that is not met yet, as a share of
    /// what is lacking. Gives the number of those floors, which the shares must add up to.
    fn gather_floors(&mut self, program: &Program) -> f64 {
        self.toward_floors.clear();
        self.toward_floors.resize(self.kept.len(), 0.0);
        let mut unmet = 0.0;
        for &(step, floor) in &program.floors {
            let plane = self.planes.planes[step];
            if plane.base < floor {
                unmet += 1.0;
                for weight in &self.planes.weights[plane.listed_by] {
                    let share = plane.scale * weight.amount / (floor - plane.base);
                    self.toward_floors[weight.at] += share.min(1.0);
                }
            }
        }
        unmet
    }

    /// The most that the tangent rises in a build that meets the floors, if there can be one.
    /// The floors are relaxed as gold is: progress toward them is blended in at a rate.
    fn rise(&mut self, room: &Room, need: f64) -> Option<f64> {
        let mut rate = 0.0;
        let mut short = self.reach_blend(room, 1.0, rate);
        if short.1 < need - 1e-9 {
            let mut enough = self.reach_blend(room, 0.0, 1.0);
            if self.reach.bound < need - 1e-9 {
                return None;
            }
            for _ in 0..3 {
                rate = ((short.0 - enough.0) / (enough.1 - short.1).max(1e-3)).max(1e-6);
                let tried = self.reach_blend(room, 1.0, rate);
                *(if tried.1 < need { &mut short } else { &mut enough }) = tried;
            }
        }
        Some(self.reach.bound - rate * need)
    }

    /// Reaches for a blend, and gives that build's rise in the tangent and progress to the floors.
    fn reach_blend(&mut self, room: &Room, of_tangent: f64, of_floors: f64) -> (f64, f64) {
        let rows = self.tangent.weights.iter().zip(&self.toward_floors).zip(&self.kept);
        self.blend.clear();
        self.blend.extend(rows.map(|((weight, share), &kept)| {
            f64::from(kept) * (of_tangent * weight + of_floors * share)
        }));
        list_weights(&self.blend, &mut self.listed);
        room.reach(&self.listed, &mut self.reach);
        let sum = |row: &[f64]| {
            row.iter().zip(&self.reach.copies).map(|(each, copies)| each * copies).sum()
        };
        (sum(&self.tangent.weights), sum(&self.toward_floors))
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

    /// The position of the kept candidate that adds the most to the last bound. While there is no
    /// score to prune by, only the floors can cut a branch, so they come first.
    fn weightiest(&self, bar: Bar) -> Option<usize> {
        let merit = |&at: &usize| {
            let urgency = if bar.score > 0.0 {
                self.reach.copies[at].ceil().min(1.0)
            } else {
                self.toward_floors[at]
            };
            (urgency, self.blend[at])
        };
        let kept = (0..self.kept.len()).filter(|&at| self.kept[at]);
        kept.reduce(|best, other| if merit(&other) > merit(&best) { other } else { best })
    }
}
