//! The least damage that a branch can come to, and whether it can meet the limits at all.
//! The parent module says why these are sound.

use super::{
    branch::Branch,
    prices::{LEAST_DIVISOR, Prices, Tangent},
    problem::{Choice, Problem, WEIGHT},
};
use crate::formula::{Hit, Strength, ZERO};

/// The share of the sums behind a bound that rounding may have added to it.
const ROUNDING: f64 = 1e-14;

impl Branch {
    /// One round: takes prices, drops the candidates that are sure to take more damage than
    /// `cutoff`, and improves the blend. Gives a bound for the whole branch.
    pub(super) fn tighten(&mut self, problem: &Problem, prices: &mut Prices, cutoff: f64) -> f64 {
        prices.update(problem, self);
        let mut limit_prices: Vec<f64> =
            (0..).zip(&self.limit_prices).map(|(at, &last)| prices.of_limit(at, last)).collect();
        for one in &mut self.open {
            let choice = &problem.choices[one.choice];
            one.worth = protection_worth(choice, &self.chosen.hits, &prices.tangents);
        }
        let Some(most) = self.most_worth(problem, &mut limit_prices) else { return f64::INFINITY };
        let intercepts: f64 = prices.tangents.iter().map(|tangent| tangent.intercept).sum();
        let bound = intercepts - most.total - ROUNDING * (intercepts + most.magnitude);
        if bound <= cutoff {
            for slot in self.slots_mut() {
                let best = slot.iter().map(|one| one.worth).fold(f64::MIN, f64::max);
                slot.iter_mut().for_each(|it| it.bound = it.bound.max(bound + (best - it.worth)));
            }
            prices.improve(problem, self, &limit_prices);
            self.open.retain(|one| one.bound <= cutoff);
        }
        bound
    }

    /// Drops the candidates that are in no outfit that meets the limits and is not lethal.
    ///
    /// Such an outfit has every slack and every divisor at 0 or more, and so any sum of those with
    /// weights of 0 or more. This tries each alone beside the limit on weight, and then all at the
    /// latest prices.
    pub(super) fn drop_infeasible(&mut self, problem: &Problem) {
        let (limits, terms) = (problem.limits.len(), problem.terms.len());
        let only = |at: usize, count: usize| (0..count).map(|it| f64::from(it == at)).collect();
        let is_near_lethal = |hit: &Hit| hit.divisor().is_some_and(|it| it < LEAST_DIVISOR);
        let mut weights: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
        let unmet = (0..limits).filter(|&at| at == WEIGHT || self.chosen.slack[at] < 0.0);
        weights.extend(unmet.map(|at| (only(at, limits), Vec::new())));
        let lethal = (0..terms).filter(|&at| is_near_lethal(&self.chosen.hits[at]));
        weights.extend(lethal.map(|at| (vec![0.0; limits], only(at, terms))));
        let priced = self.chosen.hits.iter().zip(&self.term_prices);
        let priced = priced.map(|(hit, price)| if is_near_lethal(hit) { *price } else { 0.0 });
        weights.push((self.limit_prices.clone(), priced.collect()));

        for (mut of_limits, of_terms) in weights {
            let weight = |term: usize| of_terms.get(term).copied().unwrap_or(0.0);
            for one in &mut self.open {
                let effects = problem.choices[one.choice].effects.iter();
                one.worth = effects.map(|it| weight(it.term) * it.strength.size).sum();
            }
            let divisors = self.chosen.hits.iter().zip(&of_terms);
            let held: f64 =
                divisors.filter_map(|(hit, it)| Some(it * (hit.divisor()? - ZERO))).sum();
            let Some(most) = self.most_worth(problem, &mut of_limits) else {
                return self.open.clear();
            };
            let spare = held + most.total + ROUNDING * (held.abs() + most.magnitude);
            for slot in self.slots_mut() {
                let best = slot.iter().map(|one| one.worth).fold(f64::MIN, f64::max);
                let hopeless = slot.iter_mut().filter(|one| best - one.worth > spare);
                hopeless.for_each(|one| one.bound = f64::INFINITY);
            }
            self.open.retain(|one| one.bound.is_finite());
        }
    }

    /// Adds to each candidate's worth its gains at the `prices`, and gives the most that an outfit
    /// can then be worth, with its slack. The price of weight is set to make that least. `None` if
    /// even the lightest outfit is too heavy.
    fn most_worth(&mut self, problem: &Problem, prices: &mut [f64]) -> Option<Worth> {
        let others = |gains: &[f64]| -> f64 {
            gains[WEIGHT + 1..].iter().zip(&prices[WEIGHT + 1..]).map(|(a, b)| a * b).sum()
        };
        self.open
            .iter_mut()
            .for_each(|one| one.worth += others(&problem.choices[one.choice].gains));
        prices[WEIGHT] = self.price_of_weight(prices[WEIGHT])?;
        let mut most = Worth { total: 0.0, magnitude: 0.0 };
        for ((price, slack), limit) in prices.iter().zip(&self.chosen.slack).zip(&problem.limits) {
            most.total += price * slack;
            most.magnitude += price * (slack.abs() + limit.span.min(1e2 * slack.abs()));
        }
        for slot in self.slots_mut() {
            slot.iter_mut().for_each(|one| one.worth -= prices[WEIGHT] * one.weight);
            let best = slot.iter().map(|one| one.worth).fold(f64::MIN, f64::max);
            most.total += best;
            most.magnitude += best.abs();
        }
        Some(most)
    }

    /// The dual of a multiple-choice knapsack. The most worth is convex in the price, and each
    /// outfit gives a line below it: cut the lines of one outfit that is too heavy and one that is
    /// not, until no outfit is worth more where they meet.
    fn price_of_weight(&self, guess: f64) -> Option<f64> {
        const MAX_CUTS: usize = 12;
        /// An outfit's worth before the price of weight, and the weight that it leaves to spare.
        type Line = (f64, f64);
        let best_by = |merit: &dyn Fn(f64, f64) -> f64| -> Line {
            self.slots().fold((0.0, self.chosen.slack[WEIGHT]), |(worth, spare), slot| {
                let (mut best, mut most) = (&slot[0], merit(slot[0].worth, slot[0].weight));
                for one in &slot[1..] {
                    let merit = merit(one.worth, one.weight);
                    if merit > most {
                        (best, most) = (one, merit);
                    }
                }
                (worth + best.worth, spare - best.weight)
            })
        };
        let at = |price: f64| best_by(&|worth, weight| worth - price * weight);
        let first = at(guess);
        let (mut heavy, mut light) =
            if first.1 < 0.0 { (first, best_by(&|_, weight| -weight)) } else { (at(0.0), first) };
        if light.1 < 0.0 {
            return None;
        } else if heavy.1 >= 0.0 {
            return Some(0.0);
        }
        let mut price = guess;
        for _ in 0..MAX_CUTS {
            price = ((heavy.0 - light.0) / (light.1 - heavy.1)).max(0.0);
            match at(price) {
                line if line == heavy || line == light => break,
                line if line.1 < 0.0 => heavy = line,
                line => light = line,
            }
        }
        Some(price)
    }
}

struct Worth {
    total: f64,
    /// The size of its parts, which sets how far rounding can have moved it.
    magnitude: f64,
}

/// By how much a choice lowers the lifted tangents.
fn protection_worth(choice: &Choice, hits: &[Hit], tangents: &[Tangent]) -> f64 {
    let worth = |term: usize, Strength { size, chance }: Strength| {
        let Tangent { intercept, price, lifted_from, .. } = tangents[term];
        if size > lifted_from {
            chance * (intercept - hits[term].damage_at(size))
        } else if size < 0.0 && lifted_from.is_finite() {
            // Damage falls with strength, so leaving a weakness out only lowers the bound.
            0.0
        } else {
            chance * price * size
        }
    };
    choice.effects.iter().map(|effect| worth(effect.term, effect.strength)).sum()
}

#[cfg(test)]
mod tests {
    use proptest::{
        collection::vec,
        prelude::*,
        sample::select,
        test_runner::{Config, RngSeed},
    };
    use serde_json::json;

    use super::*;
    use crate::{Formula, check, search::branch::Partial};

    const SLOTS: usize = 4;

    prop_compose! {
        fn scenario()(
            formula in select(Formula::ALL),
            pieces in vec((0.0..3.0, 0.0..2.0, vec(-0.3..1.0, 2), vec(select(&[0.0, 0.3, 1.0][..]), 2)), 3 * SLOTS),
            warmth in 0.0..3.0,
        ) -> serde_json::Value {
            let scale = if formula == Formula::Divisor { 3.0 } else { 60.0 };
            let resistance = |share: f64| formula.neutral() + scale * share;
            let pieces = pieces.iter().enumerate().map(|(at, (weight, warmth, resists, covers))| json!({
                "slot": (at % SLOTS).to_string(), "worn": false, "weight": weight, "figures": {"warmth": warmth},
                "resistance": {"cut": resistance(resists[0]), "tear": resistance(resists[1])},
                "coverage": {"head": covers[0], "chest": covers[1]},
            }));
            json!({"formula": formula, "pieces": pieces.collect::<Vec<_>>(),
                "weapon": {"cut": 50, "tear": 20}, "search": {"min": {"warmth": warmth}}})
        }
    }

    /// The least damage of any outfit within the limits that has the `chosen` picks.
    fn least(problem: &Problem, chosen: &Partial) -> f64 {
        let is_open =
            |slot: &usize| chosen.picks.iter().all(|&it| problem.choices[it].slot != *slot);
        let Some(slot) = (0..SLOTS).find(is_open) else {
            let is_within = chosen.slack.iter().all(|&slack| slack >= 0.0);
            return if is_within {
                chosen.hits.iter().map(Hit::damage).sum()
            } else {
                f64::INFINITY
            };
        };
        problem.slots[slot]
            .clone()
            .map(|pick| least_with(problem, chosen, pick))
            .fold(f64::INFINITY, f64::min)
    }

    fn least_with(problem: &Problem, chosen: &Partial, pick: usize) -> f64 {
        let mut chosen = chosen.clone();
        chosen.take(problem, pick);
        least(problem, &chosen)
    }

    proptest! {
        #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

        #[test]
        fn no_outfit_of_a_branch_is_below_its_bounds(scenario in scenario(), max_weight in 1.0..8.0, first in 0..4_usize) {
            let problem = Problem::new(&check::design(&serde_json::from_value(scenario).unwrap()).unwrap());
            let (root, mut prices) = (Branch::root(&problem, max_weight), Prices::default());
            let child = root.child(&problem, &root.open[first], f64::MAX);
            for mut branch in [root, child].into_iter().filter(|it| !it.is_dead_end(&problem)) {
                let least = least(&problem, &branch.chosen);
                for _ in 0..8 {
                    prop_assert!(branch.tighten(&problem, &mut prices, f64::MAX) <= least + 1e-9);
                }
                for one in &branch.open {
                    prop_assert!(one.bound <= least_with(&problem, &branch.chosen, one.choice) + 1e-9);
                }
            }
        }
    }
}
