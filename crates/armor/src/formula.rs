//! The rules, on values that have been checked.
//!
//! ```text
//! protection = 1 + Σ (resistance − 1) · coverage
//! damage     = amount / (protection − vulnerability + 1)
//! ```

use crate::{DamageType, Limb, PerLimb, PerType};

/// A divisor up to this is 0: `0.9 − 1.9 + 1` leaves a crumb in binary, and must still be lethal.
pub(crate) const ZERO: f64 = 1e-10;

/// A divisor below this multiplies a blow by more than ten.
const FRAGILE: f64 = 0.1;

/// The amount of each type of damage in a blow.
pub(crate) type Amounts = PerType<f64>;

pub(crate) struct Piece {
    pub(crate) name: String,
    pub(crate) slot: String,
    pub(crate) worn: bool,
    pub(crate) inventory: u32,
    pub(crate) weight: f64,
    pub(crate) resistance: PerType<f64>,
    pub(crate) coverage: PerLimb<f64>,
}

impl Piece {
    /// What the piece adds to a limb's protection.
    pub(crate) fn adds(&self, limb: Limb, kind: DamageType) -> f64 {
        (self.resistance[kind] - 1.0) * self.coverage[limb]
    }
}

pub(crate) struct Weapon {
    pub(crate) name: String,
    pub(crate) damage: Amounts,
    pub(crate) share: f64,
}

pub(crate) struct Body {
    pub(crate) vulnerability: PerLimb<PerType<f64>>,
    pub(crate) hit_chance: PerLimb<f64>,
    pub(crate) hp: PerLimb<f64>,
}

/// A body in an outfit.
pub(crate) struct Dressed<'a> {
    body: &'a Body,
    pub(crate) protection: PerLimb<PerType<f64>>,
}

impl Body {
    pub(crate) fn wearing(&self, outfit: &[&Piece]) -> Dressed<'_> {
        let protection =
            |limb, kind| 1.0 + outfit.iter().map(|piece| piece.adds(limb, kind)).sum::<f64>();
        let protection = PerLimb::from_fn(|limb| PerType::from_fn(|kind| protection(limb, kind)));
        Dressed { body: self, protection }
    }
}

impl Dressed<'_> {
    pub(crate) fn divisor(&self, limb: Limb, kind: DamageType) -> f64 {
        self.protection[limb][kind] - self.body.vulnerability[limb][kind] + 1.0
    }

    pub(crate) fn damage(&self, blow: &Amounts, limb: Limb, kind: DamageType) -> Option<f64> {
        if blow[kind] == 0.0 { Some(0.0) } else { divide(blow[kind], self.divisor(limb, kind)) }
    }

    pub(crate) fn total(&self, blow: &Amounts, limb: Limb) -> Option<f64> {
        DamageType::ALL.iter().map(|&kind| self.damage(blow, limb, kind)).sum()
    }

    pub(crate) fn expected_damage(&self, blow: &Amounts) -> Option<f64> {
        let targets = self.body.hit_chance.iter().filter(|(_, chance)| **chance > 0.0);
        targets.map(|(limb, chance)| Some(chance * self.total(blow, limb)?)).sum()
    }

    pub(crate) fn is_fragile(&self, blow: &Amounts, limb: Limb) -> bool {
        let mut dealt = blow.iter().filter(|(_, amount)| **amount > 0.0);
        dealt.any(|(kind, _)| (ZERO..FRAGILE - ZERO).contains(&self.divisor(limb, kind)))
    }

    pub(crate) fn hits_to_disable(&self, blow: &Amounts, limb: Limb) -> Option<u64> {
        /// Three blows of 100/3 take 100 hit points, whichever way the division was rounded.
        const ROUNDED_DOWN: f64 = 1.0 - 1e-12;
        const COUNTLESS: f64 = 1e12;
        let hits = self.total(blow, limb).map_or(1.0, |total| self.body.hp[limb] / total);
        (hits < COUNTLESS).then(|| (hits * ROUNDED_DOWN).ceil().max(1.0) as u64)
    }
}

/// The damage of an `amount` above 0, or `None` if it is lethal.
pub(crate) fn divide(amount: f64, divisor: f64) -> Option<f64> {
    (divisor > ZERO).then(|| amount / divisor)
}

/// `value` without the crumbs that binary leaves on sums of decimals: 0.1 + 0.2 is 0.3.
pub(crate) fn tidy(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}
