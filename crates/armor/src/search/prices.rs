//! Chooses the tangents and the prices of the limits. Nothing here can make the bound unsound.
//!
//! The best ones are those at the best *blend*, an outfit that may wear a share of several pieces in
//! one slot. Each round moves the blend towards it by pairwise Frank–Wolfe steps, from where the
//! parent branch left off. The limits are priced as in an augmented Lagrangian.

use super::{
    branch::{Branch, Candidate},
    problem::{Choice, Problem},
};
use crate::formula::{Hit, Outcome, Strength};

/// No tangent is taken at a divisor below this, so that a lethal blend has prices too.
pub(super) const LEAST_DIVISOR: f64 = 0.02;

/// How hard a limit's price reacts to a blend that breaks it.
const STIFFNESS: f64 = 0.25;

/// A line that touches a term from below: `intercept − price · strength`.
#[derive(Clone, Copy, Default)]
pub(super) struct Tangent {
    pub(super) intercept: f64,
    pub(super) price: f64,
    /// The point of contact, which is 0 or more if the tangent is lifted; otherwise infinite.
    pub(super) lifted_from: f64,
    /// How fast the price falls as strength grows.
    curvature: f64,
}

/// The prices at one blend. Its lists are kept from branch to branch, to spare allocations.
#[derive(Default)]
pub(super) struct Prices {
    pub(super) tangents: Vec<Tangent>,
    /// The blend's slack in each limit, and how fast the limit's price falls as that grows.
    limits: Vec<(f64, f64)>,
    sums: Vec<Sums>,
    /// Scratch for one step of the blend: what it changes in each term.
    change: Vec<f64>,
}

/// What the blend adds to one term.
#[derive(Clone, Copy, Default)]
struct Sums {
    protection: f64,
    weakness: f64,
    /// The protection, with no layer counted beyond this very sum.
    capped: f64,
    /// What the steps of this round have added.
    moved: f64,
}

impl Prices {
    /// Takes the tangents and the limits' prices at the branch's blend.
    pub(super) fn update(&mut self, problem: &Problem, branch: &mut Branch) {
        branch.slots_mut().for_each(fill);
        self.sum_blend(problem, branch);
        self.tangents.clear();
        for (term, (hit, sums)) in branch.chosen.hits.iter().zip(&self.sums).enumerate() {
            // A lifted tangent must pass over weaknesses, which only pays where they are slight.
            let lift = !problem.has_weakness[term] || sums.protection - sums.capped > sums.weakness;
            let at = if lift { sums.capped } else { sums.protection - sums.weakness };
            let tangent = Tangent::near(hit, at, lift, branch.term_prices[term]);
            branch.term_prices[term] = tangent.price;
            self.tangents.push(tangent);
        }
        let scale = self.tangents.iter().map(|tangent| tangent.intercept).sum::<f64>().max(1e-9);
        for (at, (_, stiffness)) in self.limits.iter_mut().enumerate() {
            let span = problem.limits[at].span;
            let room = branch.chosen.slack[at].abs().clamp(span / 8.0, span);
            *stiffness = STIFFNESS * scale / (room * room);
        }
    }

    /// The price of a limit at the blend as it stands.
    pub(super) fn of_limit(&self, limit: usize, last_price: f64) -> f64 {
        let (slack, stiffness) = self.limits[limit];
        (last_price - stiffness * slack).max(0.0)
    }

    fn sum_blend(&mut self, problem: &Problem, branch: &Branch) {
        /// Towards the fixed point of `capped`, at which a lifted tangent is tightest.
        const ITERATIONS: usize = 2;
        let worn = branch.open.iter().filter(|one| one.share > 0.0);
        let worn = worn.map(|one| (one.share, &problem.choices[one.choice]));
        self.limits.clear();
        self.limits.extend(branch.chosen.slack.iter().map(|&slack| (slack, 0.0)));
        self.sums.clear();
        self.sums.resize(problem.terms.len(), Sums::default());
        self.change.resize(problem.terms.len(), 0.0);
        for (share, choice) in worn.clone() {
            self.limits
                .iter_mut()
                .zip(&choice.gains)
                .for_each(|(limit, gain)| limit.0 += share * gain);
            for effect in &choice.effects {
                let (sums, mean) = (&mut self.sums[effect.term], share * mean(effect.strength));
                sums.protection += mean.max(0.0);
                sums.weakness -= mean.min(0.0);
                sums.capped = sums.protection;
            }
        }
        for _ in 0..ITERATIONS {
            for (share, choice) in worn.clone() {
                for effect in &choice.effects {
                    let Strength { size, chance } = effect.strength;
                    let cap = self.sums[effect.term].capped;
                    self.change[effect.term] += share * chance * size.min(cap).max(0.0);
                }
            }
            for (sums, capped) in self.sums.iter_mut().zip(&mut self.change) {
                sums.capped = std::mem::take(capped);
            }
        }
    }

    /// Moves the blend towards the candidates that are worth most, and the limits' prices with it.
    /// Each candidate's `worth` must be that at the prices `priced_at`.
    pub(super) fn improve(&mut self, problem: &Problem, branch: &mut Branch, priced_at: &[f64]) {
        let Branch { open, limit_prices, .. } = branch;
        for slot in open.chunk_by_mut(|a, b| a.slot == b.slot) {
            let by_worth = |a: &usize, b: &usize| slot[*a].worth.total_cmp(&slot[*b].worth);
            let worst = (0..slot.len()).filter(|&at| slot[at].share > 0.0).min_by(by_worth);
            let (Some(from), to) = (worst, worthiest(slot)) else { continue };
            if from != to {
                let [sold, bought] = [from, to].map(|at| &problem.choices[slot[at].choice]);
                let profit = slot[to].worth - slot[from].worth;
                let moved =
                    self.step(sold, bought, profit, slot[from].share, limit_prices, priced_at);
                slot[from].share -= moved;
                slot[to].share += moved;
            }
        }
        for (limit, price) in limit_prices.iter_mut().enumerate() {
            *price = self.of_limit(limit, *price);
        }
    }

    /// Newton's step from `sold` to `bought`, of at most `share`. Earlier steps of the round have
    /// shifted the prices since `profit` was taken, and a quadratic model accounts for that.
    fn step(
        &mut self,
        sold: &Choice,
        bought: &Choice,
        mut profit: f64,
        share: f64,
        last_prices: &[f64],
        priced_at: &[f64],
    ) -> f64 {
        let mut curvature = 0.0;
        let gains = || bought.gains.iter().zip(&sold.gains).map(|(new, old)| new - old);
        for (limit, change) in gains().enumerate() {
            let price = self.of_limit(limit, last_prices[limit]);
            profit += (price - priced_at[limit]) * change;
            if price > 0.0 {
                curvature += self.limits[limit].1 * change * change;
            }
        }
        bought.effects.iter().for_each(|it| self.change[it.term] += mean(it.strength));
        sold.effects.iter().for_each(|it| self.change[it.term] -= mean(it.strength));
        for effect in bought.effects.iter().chain(&sold.effects) {
            let change = std::mem::take(&mut self.change[effect.term]);
            let fall = self.tangents[effect.term].curvature * change;
            profit -= fall * self.sums[effect.term].moved;
            curvature += fall * change;
        }
        if profit <= 0.0 {
            return 0.0;
        }
        let moved = share.min(profit / curvature);
        self.limits.iter_mut().zip(gains()).for_each(|(limit, change)| limit.0 += moved * change);
        bought.effects.iter().for_each(|it| self.sums[it.term].moved += moved * mean(it.strength));
        sold.effects.iter().for_each(|it| self.sums[it.term].moved -= moved * mean(it.strength));
        moved
    }
}

impl Tangent {
    /// The tangent at the strength `at`, or at a better one near it.
    fn near(hit: &Hit, at: f64, lift: bool, last_price: f64) -> Self {
        let (at, price, curvature) = match hit {
            Hit::Divisor { .. } => {
                let now = hit.divisor().expect("the divisor formula has a divisor");
                let at = at.max(LEAST_DIVISOR - now);
                let price = hit.damage_at(at) / (now + at);
                (at, price, 2.0 * price / (now + at))
            }
            Hit::Percent { .. } => {
                let price = hit.damage_at(at);
                (at, price, price)
            }
            Hit::Flat(outcomes) => {
                proximal_contact(outcomes, at, if lift { 0.0 } else { f64::MIN }, last_price)
            }
        };
        let lifted_from = if lift { at } else { f64::INFINITY };
        Self { intercept: hit.damage_at(at) + price * at, price, lifted_from, curvature }
    }
}

/// A flat term's slope jumps at each outcome, and prices that jumped with it would never settle.
/// So this takes a proximal step from the last price. It gives a point of contact of at least
/// `least`, the price there, and a curvature to steer by.
fn proximal_contact(outcomes: &[Outcome], at: f64, least: f64, last_price: f64) -> (f64, f64, f64) {
    let Some(largest) = outcomes.first() else { return (at, 0.0, 0.0) };
    let all: f64 = outcomes.iter().map(|outcome| outcome.chance).sum();
    let stiffness = 2.0 * all / largest.amount.abs().max(at.abs()).max(1e-6);
    let (mut price, mut upper, mut lower) = (0.0, f64::MAX, least);
    for outcome in outcomes.iter().take_while(|outcome| outcome.amount > least) {
        let wanted = last_price + stiffness * (outcome.amount - at);
        if wanted <= price {
            lower = outcome.amount;
            break;
        } else if wanted <= price + outcome.chance {
            return (outcome.amount, wanted, stiffness);
        }
        price += outcome.chance;
        upper = outcome.amount;
    }
    (at.clamp(lower, upper), price, stiffness / 4.0)
}

fn mean(strength: Strength) -> f64 {
    strength.size * strength.chance
}

/// Gives the shares of dropped candidates to the worthiest.
fn fill(slot: &mut [Candidate]) {
    let vacant = 1.0 - slot.iter().map(|one| one.share).sum::<f64>();
    if vacant > 1e-9 {
        slot[worthiest(slot)].share += vacant;
    }
}

fn worthiest(slot: &[Candidate]) -> usize {
    (0..slot.len()).rev().max_by(|&a, &b| slot[a].worth.total_cmp(&slot[b].worth)).unwrap_or(0)
}
