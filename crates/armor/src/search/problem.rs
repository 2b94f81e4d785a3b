//! The search's question, with nothing left of limbs and names.
//!
//! An outfit is a vector: a start, plus the gains of one choice from each slot. Its first two
//! entries are the weight and the inventory that it has to spare, which must not be negative. The
//! rest are its divisors, one for each limb and type of damage that the blow can reach. Its
//! expected damage is Σ stake / divisor. So in every entry, more is better.

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::{
    body::exposures,
    check::{Design, Goal},
    formula::{Piece, divide, tidy},
};

pub(super) const WEIGHT: usize = 0;
pub(super) const INVENTORY: usize = 1;
/// How many entries come before the divisors.
pub(super) const LIMITS: usize = 2;

pub(super) struct Problem {
    /// For each divisor, the amount of damage that meets it times the chance of that.
    pub(super) stakes: Vec<f64>,
    /// The vector of wearing nothing.
    pub(super) start: Vec<f64>,
    /// The choices of each slot. The slots that matter most come first.
    pub(super) slots: Vec<Vec<Choice>>,
    /// Weights that differ by no more than this are equal but for rounding.
    pub(super) crumb: f64,
    /// `lightest[slot][cells]`: the least weight with which `slot` and those after it give at least
    /// that many inventory cells.
    lightest: Vec<Vec<f64>>,
}

/// A piece, or leaving its slot empty.
pub(super) struct Choice {
    pub(super) position: Option<usize>,
    pub(super) gains: Vec<f64>,
}

impl Problem {
    pub(super) fn new(design: &Design, goal: &Goal) -> Result<Self, Refusal> {
        let stake = |&(limb, kind): &_| design.body.hit_chance[limb] * goal.blow[kind];
        let exposed: Vec<_> = exposures().filter(|exposure| stake(exposure) > 0.0).collect();
        let stakes: Vec<f64> = exposed.iter().map(stake).collect();
        let gains = |piece: &Piece| {
            let adds = exposed.iter().map(|&(limb, kind)| piece.adds(limb, kind));
            [-piece.weight, piece.inventory.into()].into_iter().chain(adds).collect()
        };
        let wear = |&at: &usize| Choice { position: Some(at), gains: gains(&design.pieces[at]) };
        let empty = || Choice { position: None, gains: vec![0.0; LIMITS + stakes.len()] };
        let choices = |slot: &Vec<usize>| match slot.iter().find(|at| goal.locked.contains(at)) {
            Some(locked) => vec![wear(locked)],
            None => std::iter::once(empty()).chain(slot.iter().map(wear)).collect(),
        };
        let mut slots: Vec<Vec<Choice>> = design.slots().iter().map(choices).collect();

        let heaviest = sum_of_most(&slots, |choice| -choice.gains[WEIGHT]);
        let max_weight = goal.max_weight.map_or(heaviest, |limit| limit.min(heaviest));
        let crumb = 1e-12 * max_weight.max(1.0);
        let bare = design.body.wearing(&[]);
        let divisors = exposed.iter().map(|&(limb, kind)| bare.divisor(limb, kind));
        let limits = [max_weight + crumb, -f64::from(goal.min_inventory)];
        let start: Vec<f64> = limits.into_iter().chain(divisors).collect();

        slots.sort_by_cached_key(|slot| std::cmp::Reverse(sway(slot, &stakes, &start).to_bits()));
        let lightest = lightest(&slots, goal.min_inventory as usize);
        let problem = Self { stakes, start, slots, crumb, lightest };
        problem.check_limits(goal).map(|()| problem)
    }

    /// The same limits and choices with no blow, so that only weight sets outfits apart.
    pub(super) fn without_damage(&self) -> Self {
        let cut = |choice: &Choice| Choice { gains: choice.gains[..LIMITS].to_vec(), ..*choice };
        Self {
            stakes: Vec::new(),
            start: self.start[..LIMITS].to_vec(),
            slots: self.slots.iter().map(|slot| slot.iter().map(cut).collect()).collect(),
            crumb: self.crumb,
            lightest: self.lightest.clone(),
        }
    }

    /// The expected damage of an outfit's vector; infinite if it is lethal.
    pub(super) fn damage(&self, outfit: &[f64]) -> f64 {
        let terms = self.stakes.iter().zip(&outfit[LIMITS..]);
        terms.map(|(&stake, &divisor)| divide(stake, divisor).unwrap_or(f64::INFINITY)).sum()
    }

    /// The most weight that can be left to spare when `slot` and those after it make up the
    /// inventory that is still missing. Below 0, the limits cannot be met.
    pub(super) fn most_spare(&self, slot: usize, weight: f64, inventory: f64) -> f64 {
        weight - self.lightest[slot][(-inventory).max(0.0) as usize]
    }

    fn check_limits(&self, goal: &Goal) -> Result<(), Refusal> {
        let allowed = self.start[WEIGHT];
        let (locked, needed) = (self.lightest[0][0], self.lightest[0][goal.min_inventory as usize]);
        let (key, reason) = if needed <= allowed {
            return Ok(());
        } else if locked > allowed {
            (
                "max_weight",
                Phrase::new("armor.refusal.locked_too_heavy").with("least", tidy(locked)),
            )
        } else if needed.is_infinite() {
            let most = sum_of_most(&self.slots, |choice| choice.gains[INVENTORY]);
            ("min_inventory", Phrase::new("armor.refusal.too_few_cells").with("most", most))
        } else {
            ("min_inventory", Phrase::new("armor.refusal.limits_clash").with("least", tidy(needed)))
        };
        let outfits = match goal.locked.len() {
            0 => "armor.refusal.no_outfit",
            _ => "armor.refusal.no_locked_outfit",
        };
        let reason = (reason.with("none", Phrase::new(outfits)))
            .with("max_weight", goal.max_weight)
            .with("min_inventory", goal.min_inventory);
        Err(Field::new("search").at(key).refuse(reason))
    }
}

/// Adds `times` the `gains` to `outfit`.
pub(super) fn add(outfit: &mut [f64], times: f64, gains: &[f64]) {
    for (entry, gain) in outfit.iter_mut().zip(gains) {
        *entry += times * gain;
    }
}

fn sum_of_most(slots: &[Vec<Choice>], measure: impl Fn(&Choice) -> f64) -> f64 {
    slots.iter().map(|slot| slot.iter().map(&measure).fold(0.0, f64::max)).sum()
}

/// Roughly how much damage hangs on a slot. One that offers no choice is best out of the way.
fn sway(slot: &[Choice], stakes: &[f64], start: &[f64]) -> f64 {
    let effect = |choice: &Choice| {
        let terms = stakes.iter().zip(&start[LIMITS..]).zip(&choice.gains[LIMITS..]);
        let change = |((stake, bare), gain): ((&f64, &f64), &f64)| {
            stake * (1.0 / bare.max(0.01) - 1.0 / (bare + gain).max(0.01)).abs()
        };
        terms.map(change).sum::<f64>().abs()
    };
    if slot.len() == 1 { f64::INFINITY } else { slot.iter().map(effect).fold(0.0, f64::max) }
}

fn lightest(slots: &[Vec<Choice>], floor: usize) -> Vec<Vec<f64>> {
    let mut table = vec![vec![f64::INFINITY; floor + 1]; slots.len() + 1];
    table[slots.len()][0] = 0.0;
    for (slot, choices) in slots.iter().enumerate().rev() {
        for Choice { gains, .. } in choices {
            for cells in 0..=floor {
                let rest = table[slot + 1][cells.saturating_sub(gains[INVENTORY] as usize)];
                table[slot][cells] = table[slot][cells].min(rest - gains[WEIGHT]);
            }
        }
    }
    table
}
