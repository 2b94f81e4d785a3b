//! The question, as the search sees it: one choice in each slot, terms of damage, and limits.
//!
//! Every limit is a *slack* that each choice adds to or takes from, and that must end at 0 or more.
//! A piece of several slots is a choice of the first, and each of its others has a limit of one
//! piece.

use std::{collections::BTreeSet, ops::Range};

use crate::{
    Formula,
    design::{Design, Exposure, Piece},
    formula::{Hit, Layer, Outcome, Penetration, Strength, decimal_step},
};

/// The first limit is that on weight. The goal's come next, in their order.
pub(super) const WEIGHT: usize = 0;

/// The share of a sum by which rounding may have put it over a limit.
pub(super) const CRUMB: f64 = 1e-12;

pub(crate) struct Problem {
    /// The terms with nothing worn, each weighed by its chance.
    pub(super) terms: Vec<Hit>,
    /// Whether some choice makes each term worse.
    pub(super) has_weakness: Vec<bool>,
    pub(super) limits: Vec<Limit>,
    /// Slot by slot.
    pub(super) choices: Vec<Choice>,
    pub(super) slots: Vec<Range<usize>>,
    /// What all weights are multiples of, or 0.
    pub(super) weight_step: f64,
    /// Whether no sum of the pieces' figures lies between some floor and its ceiling.
    pub(super) is_impossible: bool,
}

#[derive(Clone)]
pub(super) struct Limit {
    /// With nothing worn. That of weight is enough for any outfit.
    pub(super) slack: f64,
    /// How far the choices can move the slack.
    pub(super) span: f64,
    /// Whether no choice adds to the slack, so that going over the limit cannot be made good.
    pub(super) only_falls: bool,
}

/// A piece, or leaving its slot empty.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) slot: usize,
    pub(super) position: Option<usize>,
    /// What it adds to each limit's slack.
    pub(super) gains: Vec<f64>,
    /// In the order of their terms.
    pub(super) effects: Vec<Effect>,
}

/// A choice's layer in one term.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub(super) term: usize,
    pub(super) layer: Layer,
    pub(super) strength: Strength,
}

impl Problem {
    pub(crate) fn new(design: &Design) -> Self {
        let (goal, pieces) = (&design.goal, &design.catalogue.pieces);
        let (places, terms): (Vec<_>, Vec<_>) = terms(design).into_iter().unzip();
        let shared: BTreeSet<usize> =
            pieces.iter().flat_map(|piece| &piece.slots[1..]).copied().collect();
        let gains = |piece: &Piece| {
            let own = goal.limits.iter().map(|limit| limit.gain(piece));
            let slots = shared.iter().map(|slot| -f64::from(piece.slots.contains(slot)));
            [-piece.weight].into_iter().chain(own).chain(slots).collect()
        };
        let effects = |piece: &Piece| {
            let layers =
                places.iter().map(|&(at, penetration)| design.layer(piece, at, penetration));
            let effect =
                |(term, layer)| Effect { term, layer, strength: design.formula.strength(layer) };
            layers.enumerate().filter(|(_, layer)| layer.adds() != 0.0).map(effect).collect()
        };
        let mut slacks = vec![0.0];
        slacks.extend(goal.limits.iter().map(|limit| limit.slack()));
        slacks.extend(shared.iter().map(|_| 1.0));

        let mut fitting = vec![Vec::new(); design.catalogue.slots.len()];
        for at in (0..pieces.len()).filter(|at| goal.banned.binary_search(at).is_err()) {
            fitting[pieces[at].slots[0]].push(at);
        }
        fitting.retain(|all| !all.is_empty());
        // With no piece at all, wearing nothing is still a choice.
        fitting.resize(fitting.len().max(1), Vec::new());
        let (mut choices, mut slots) = (Vec::new(), Vec::new());
        for (slot, mut fitting) in fitting.into_iter().enumerate() {
            let start = choices.len();
            if let Some(&locked) = fitting.iter().find(|at| goal.locked.contains(at)) {
                fitting = vec![locked];
            } else {
                let gains = vec![0.0; slacks.len()];
                choices.push(Choice { slot, position: None, gains, effects: Vec::new() });
            }
            choices.extend(fitting.into_iter().map(|at| Choice {
                slot,
                position: Some(at),
                gains: gains(&pieces[at]),
                effects: effects(&pieces[at]),
            }));
            slots.push(start..choices.len());
        }

        let mut has_weakness = vec![false; terms.len()];
        for effect in choices.iter().flat_map(|choice| &choice.effects) {
            has_weakness[effect.term] |= effect.strength.size < 0.0;
        }
        let weight_step = decimal_step(choices.iter().map(Choice::weight)).unwrap_or(0.0);
        let mut problem = Self {
            terms,
            has_weakness,
            limits: Vec::new(),
            choices,
            slots,
            weight_step,
            is_impossible: false,
        };
        problem.limits = (0..).zip(slacks).map(|(at, slack)| problem.limit(at, slack)).collect();
        let own = || goal.limits.iter().zip(&problem.limits[WEIGHT + 1..]);
        problem.is_impossible = own().any(|(floor, above)| {
            own().any(|(ceiling, below)| {
                floor.is_floor_of(*ceiling) && above.slack + below.slack < 0.0
            })
        });
        problem
    }

    fn limit(&self, at: usize, slack: f64) -> Limit {
        let span = self.sum_of_most(|choice| choice.gains[at].abs());
        let crumb = CRUMB * span.min(1e3 * slack.abs().max(1.0));
        Limit {
            slack: match common_divisor(self.choices.iter().map(|choice| choice.gains[at])) {
                _ if at == WEIGHT => span,
                // Pieces priced in tens cost 910 if they cost at least 905.
                Some(step) => ((slack + crumb) / step).floor() * step + crumb,
                None => slack + crumb,
            },
            span: if span > 0.0 { span } else { 1.0 },
            only_falls: self.choices.iter().all(|choice| choice.gains[at] <= 0.0),
        }
    }

    /// The same limits and choices, where the lightest outfit is the best: its one term is a blow
    /// that each piece worsens by its weight.
    pub(super) fn of_weight(&self) -> Self {
        let burden = |choice: &Choice| {
            let layer = Layer { armour: -choice.weight(), coverage: 1.0 };
            let effects = vec![Effect { term: 0, layer, strength: Formula::Flat.strength(layer) }];
            Choice { effects, gains: choice.gains.clone(), ..*choice }
        };
        Self {
            terms: vec![Hit::Flat(vec![Outcome { amount: 1.0, chance: 1.0 }])],
            has_weakness: vec![true],
            limits: self.limits.clone(),
            choices: self.choices.iter().map(burden).collect(),
            slots: self.slots.clone(),
            weight_step: self.weight_step,
            is_impossible: self.is_impossible,
        }
    }

    /// The sum over the slots of the most that any of their choices measures.
    pub(super) fn sum_of_most(&self, measure: impl Fn(&Choice) -> f64) -> f64 {
        let most = |slot: &Range<usize>| {
            self.choices[slot.clone()].iter().map(&measure).fold(f64::MIN, f64::max)
        };
        self.slots.iter().map(most).sum()
    }

    /// The positions in the catalogue of the pieces among these choices.
    pub(super) fn positions(&self, picks: &[usize]) -> Vec<usize> {
        picks.iter().filter_map(|&pick| self.choices[pick].position).collect()
    }
}

impl Choice {
    pub(super) fn weight(&self) -> f64 {
        -self.gains[WEIGHT]
    }

    /// Whether any outfit would do no worse with this choice in the place of `other`.
    pub(super) fn is_as_good(&self, other: &Self) -> bool {
        // A weakness is better the less likely it is to be met.
        let merits = |choice: &Self, term: usize| {
            let at = choice.effects.binary_search_by_key(&term, |effect| effect.term);
            let strength = at.map(|at| choice.effects[at].strength);
            strength.map_or((0.0, 0.0), |it| (it.size, it.chance.copysign(it.size)))
        };
        self.gains.iter().zip(&other.gains).all(|(own, other)| own >= other)
            && other.effects.iter().chain(&self.effects).all(|effect| {
                let (own, other) = (merits(self, effect.term), merits(other, effect.term));
                own.0 >= other.0 && own.1 >= other.1
            })
    }
}

/// The largest number that all the values are multiples of, if they have few decimals and are not all 0.
fn common_divisor(values: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let step = decimal_step(values.clone())?;
    let euclid = |mut a: u64, mut b: u64| {
        while b > 0 {
            (a, b) = (b, a % b);
        }
        a
    };
    let steps = values.map(|value| (value / step).abs().round() as u64).fold(0, euclid);
    (steps > 0).then_some(steps as f64 * step)
}

/// Blows of one penetration meet the same layers, so they share their terms.
fn terms(design: &Design) -> Vec<((Exposure, Penetration), Hit)> {
    let (mut terms, targets) = (Vec::new(), targets(design));
    for penetration in design.goal.penetrations() {
        for at in design.exposures().filter(|at| targets[at.limb] > 0.0) {
            let hit_chance = targets[at.limb];
            let blows = design.goal.faced().filter(|(_, blow)| {
                blow.penetration == penetration && blow.amounts[at.kind].high > 0.0
            });
            let rolls = blows.flat_map(|(chance, blow)| {
                let weighed = move |roll: Outcome| Outcome {
                    chance: roll.chance * chance * hit_chance,
                    ..roll
                };
                blow.amounts[at.kind].rolls().map(weighed)
            });
            let hit = Hit::new(design.formula, rolls, design.limbs[at.limb].vulnerability[at.kind]);
            if hit.damage() > 0.0 {
                terms.push(((at, penetration), hit));
            }
        }
    }
    terms
}

/// The chance of a hit on each limb. Limbs that are alike under every piece, as a left and a right
/// one often are, count as the first of them.
fn targets(design: &Design) -> Vec<f64> {
    let (limbs, pieces) = (&design.limbs, &design.catalogue.pieces);
    let are_alike = |a: usize, b: usize| {
        limbs[a].vulnerability == limbs[b].vulnerability
            && pieces.iter().all(|piece| piece.coverage[a] == piece.coverage[b])
    };
    let mut chances = vec![0.0; limbs.len()];
    for (at, limb) in limbs.iter().enumerate() {
        chances[(0..at).find(|&other| are_alike(at, other)).unwrap_or(at)] += limb.hit_chance;
    }
    chances
}
