//! The rules: what one type of damage does to one limb through its layers.
//!
//! ```text
//! divisor   amount / (1 + Σ (resistance − 1) · coverage − vulnerability + 1)
//! percent   amount · ∏ (1 − resistance / 100 · coverage) · vulnerability
//! flat      mean of max(0, amount − Σ resistance of the layers met) · vulnerability
//! ```

use oddsmith_core::Sort;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A divisor up to this is 0: `0.9 − 1.9 + 1` leaves a crumb in binary, and must still be lethal.
pub(crate) const ZERO: f64 = 1e-10;

/// A divisor below this multiplies a blow by more than ten.
const FRAGILE: f64 = 0.1;

/// What a resistance is, and how layers of it stop a blow.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Formula {
    /// A factor that divides the blow.
    #[default]
    Divisor,
    /// A percentage of the blow that is stopped.
    Percent,
    /// Points that are taken off the blow, if it meets the layer.
    Flat,
}

impl Formula {
    /// All of them.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its name in scenarios and reports.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// The resistance that changes nothing, which is the default.
    pub fn neutral(self) -> f64 {
        match self {
            Self::Divisor => 1.0,
            Self::Percent | Self::Flat => 0.0,
        }
    }

    /// A piece as a blow meets it. Penetration wears protection down, but never into a weakness.
    pub(crate) fn layer(self, resistance: f64, coverage: f64, penetration: Penetration) -> Layer {
        let armour = resistance - self.neutral();
        let left = (armour * (1.0 - penetration.percent / 100.0) - penetration.flat).max(0.0);
        Layer { armour: armour.min(left), coverage }
    }

    /// The layers' protection together: a factor, the percentage stopped, or the mean points.
    pub(crate) fn protection(self, layers: impl Iterator<Item = Layer>) -> f64 {
        match self {
            Self::Divisor | Self::Flat => self.neutral() + layers.map(Layer::adds).sum::<f64>(),
            Self::Percent => tidy(100.0 * (1.0 - layers.map(Layer::lets_through).product::<f64>())),
        }
    }

    /// A layer on the scale on which layers add up.
    pub(crate) fn strength(self, layer: Layer) -> Strength {
        /// Stands for the endless strength of a layer that stops everything: e⁻⁶⁰ is below rounding.
        const IMMUNE: f64 = 60.0;
        match self {
            Self::Divisor => Strength { size: layer.adds(), chance: 1.0 },
            Self::Percent => {
                Strength { size: (-libm::log(layer.lets_through())).min(IMMUNE), chance: 1.0 }
            }
            Self::Flat => Strength { size: layer.armour, chance: layer.coverage },
        }
    }
}

/// What a blow takes off each layer's resistance: first the percentage, then the flat amount.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Penetration {
    pub(crate) percent: f64,
    pub(crate) flat: f64,
}

/// One piece on one limb, against one type of damage.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Layer {
    /// How far its resistance is above the neutral one. Below 0 it is a weakness.
    pub(crate) armour: f64,
    pub(crate) coverage: f64,
}

impl Layer {
    pub(crate) fn adds(self) -> f64 {
        self.armour * self.coverage
    }

    fn lets_through(self) -> f64 {
        1.0 - self.adds() / 100.0
    }
}

/// Under every formula, damage is a convex and falling function of the summed `size` of the layers
/// that the blow meets.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Strength {
    pub(crate) size: f64,
    /// The chance that the blow meets the layer.
    pub(crate) chance: f64,
}

/// The least and the most of one type of damage in a blow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Amount {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Amount {
    pub(crate) fn mean(self) -> f64 {
        self.low.midpoint(self.high)
    }

    /// The range is rolled like a die: in steps of 1, or the nearest equal steps that fit it.
    pub(crate) fn rolls(self) -> impl ExactSizeIterator<Item = Outcome> + Clone {
        const MAX_STEPS: f64 = 1_000.0;
        let width = self.high - self.low;
        let steps = tidy(width).ceil().min(MAX_STEPS);
        (0..steps as u32 + 1).map(move |step| Outcome {
            amount: self.low + width * f64::from(step) / steps.max(1.0),
            chance: 1.0 / (steps + 1.0),
        })
    }
}

/// An amount of damage, and how likely it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) amount: f64,
    pub(crate) chance: f64,
}

/// One type of damage on its way to one limb, after some of the layers.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Hit {
    Divisor {
        amount: f64,
        /// Σ (resistance − 1) · coverage.
        added: f64,
        vulnerability: f64,
    },
    Percent {
        amount: f64,
    },
    /// What may be left of the amount, most first. One below 0 counts if a weakness follows.
    Flat(Vec<Outcome>),
}

impl Hit {
    /// A blow that has met no layer yet.
    pub(crate) fn new(
        formula: Formula,
        rolls: impl Iterator<Item = Outcome>,
        vulnerability: f64,
    ) -> Self {
        let weighed = |roll: Outcome| roll.chance * roll.amount;
        match formula {
            Formula::Divisor => {
                Self::Divisor { amount: rolls.map(weighed).sum(), added: 0.0, vulnerability }
            }
            Formula::Percent => {
                Self::Percent { amount: vulnerability * rolls.map(weighed).sum::<f64>() }
            }
            Formula::Flat => {
                let scaled =
                    |roll: Outcome| Outcome { chance: vulnerability * roll.chance, ..roll };
                Self::Flat(merged(rolls.map(scaled).collect()))
            }
        }
    }

    pub(crate) fn pass(&mut self, layer: Layer) {
        match self {
            Self::Divisor { added, .. } => *added += layer.adds(),
            Self::Percent { amount } => *amount *= layer.lets_through(),
            Self::Flat(_) if layer.adds() == 0.0 => {}
            Self::Flat(outcomes) => {
                let met = outcomes.iter().map(|outcome| Outcome {
                    amount: outcome.amount - layer.armour,
                    chance: outcome.chance * layer.coverage,
                });
                let missed = outcomes.iter().map(|&outcome| Outcome {
                    chance: outcome.chance * (1.0 - layer.coverage),
                    ..outcome
                });
                *outcomes = merged(missed.chain(met).collect());
            }
        }
    }

    /// The mean damage, which is infinite if the hit is lethal.
    pub(crate) fn damage(&self) -> f64 {
        self.damage_behind(Layer { armour: 0.0, coverage: 1.0 })
    }

    /// The mean damage if there is one more layer.
    #[inline]
    pub(crate) fn damage_behind(&self, layer: Layer) -> f64 {
        match *self {
            Self::Divisor { amount: 0.0, .. } => 0.0,
            Self::Divisor { amount, added, vulnerability } => {
                let divisor = divisor(added + layer.adds(), vulnerability);
                if divisor > ZERO { amount / divisor } else { f64::INFINITY }
            }
            Self::Percent { amount } => amount * layer.lets_through(),
            Self::Flat(ref outcomes) => {
                let past = |points: f64| -> f64 {
                    let through = outcomes.iter().take_while(|it| exceeds(it.amount, points));
                    through.map(|outcome| outcome.chance * (outcome.amount - points)).sum()
                };
                layer.coverage * past(layer.armour) + (1.0 - layer.coverage) * past(0.0)
            }
        }
    }

    pub(crate) fn divisor(&self) -> Option<f64> {
        match *self {
            Self::Divisor { added, vulnerability, .. } => Some(divisor(added, vulnerability)),
            _ => None,
        }
    }

    pub(crate) fn is_fragile(&self) -> bool {
        self.damage() > 0.0 && self.divisor().is_some_and(|it| (ZERO..FRAGILE - ZERO).contains(&it))
    }

    /// The mean damage behind further layers that are sure to be met, and whose strengths have
    /// this `size` in all.
    pub(crate) fn damage_at(&self, size: f64) -> f64 {
        match *self {
            Self::Percent { amount } => amount * libm::exp(-size),
            _ => self.damage_behind(Layer { armour: size, coverage: 1.0 }),
        }
    }
}

fn divisor(added: f64, vulnerability: f64) -> f64 {
    let protection = 1.0 + added;
    protection - vulnerability + 1.0
}

/// Whether `a` is above `b` by more than rounding: 0.1 and 0.7 points stop a blow of 0.8.
fn exceeds(a: f64, b: f64) -> bool {
    a - b > 1e-11
}

/// The outcomes that can happen, most first, with equal amounts as one.
fn merged(mut outcomes: Vec<Outcome>) -> Vec<Outcome> {
    outcomes.retain(|outcome| outcome.chance > 0.0);
    outcomes.order_by(|a, b| b.amount.total_cmp(&a.amount));
    outcomes.dedup_by(|next, kept| {
        let is_same = kept.amount - next.amount <= 1e-12 * kept.amount.abs().max(1.0);
        if is_same {
            kept.chance += next.chance;
        }
        is_same
    });
    outcomes
}

/// How many blows of `damage` take `hp` hit points; `None` if no number does.
pub(crate) fn hits_to_disable(hp: f64, damage: f64) -> Option<u64> {
    /// Three blows of 100/3 take 100 hit points, whichever way the division was rounded.
    const ROUNDED_DOWN: f64 = 1.0 - 1e-12;
    const COUNTLESS: f64 = 1e12;
    let hits = hp / damage.abs();
    (hits < COUNTLESS).then(|| (hits * ROUNDED_DOWN).ceil().max(1.0) as u64)
}

/// `value` without the crumbs that binary leaves on sums of decimals: 0.1 + 0.2 is 0.3.
pub(crate) fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

/// The largest of 1, 0.1, 0.01, … that all `values` are multiples of, if they are such decimals.
pub(crate) fn decimal_step(values: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let divides = |step: &f64| {
        values
            .clone()
            .all(|value| (value - (value / step).round() * step).abs() <= 1e-14 * value.abs())
    };
    [1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6].into_iter().find(divides)
}
