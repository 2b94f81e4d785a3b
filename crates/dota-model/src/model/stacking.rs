//! The ways in which bonuses stack.

use super::{
    armor::inverse,
    bonuses::{Bonus, Key, Roll},
    sheet::Sheet,
};
use crate::{
    data::Stat,
    expression::{Curve, Term},
    formula::{Amount, Basis},
};

/// e⁻⁴⁰ is lost in rounding beside 1, so this stands for a certainty and keeps sums finite.
const CERTAIN: f64 = 40.0;

/// −ln(1 − share): shares that stack diminishingly add up in this form.
fn depth(share: f64) -> f64 {
    -libm::log1p(-share.min(1.0)).max(-CERTAIN)
}

impl<'a> Sheet<'a> {
    /// The sum of the bonuses.
    pub(super) fn total(&self, key: Key) -> Term<'a> {
        let bonuses = self.bonuses.of(key);
        if bonuses.is_empty() {
            return 0.0.into();
        }
        let by_basis = bonuses.chunk_by(|a, b| a.per == b.per);
        let sum: Term = by_basis.map(|bonuses| self.total_per_basis(bonuses)).sum();
        sum - bonuses.iter().map(|bonus| self.overlap(bonus, bonuses)).sum::<Term>()
    }

    /// A bonus that scales can share a group with flat ones, as Centaur's speed does with boots.
    /// Both are in the sum, so the smaller has to come off again.
    fn overlap(&self, bonus: &Bonus<'a>, all: &[Bonus<'a>]) -> Term<'a> {
        let rivals = all.iter().filter(|other| other.per.is_none() && bonus.is_rival_of(other));
        match bonus.per.map(|_| rivals.copied().collect::<Vec<_>>()) {
            Some(rivals) if !rivals.is_empty() => {
                let flat = self.sum(&rivals, |amount| amount);
                flat - (flat - self.scaled(bonus.per, bonus.amount)).at_least(0.0)
            }
            _ => 0.0.into(),
        }
    }

    fn total_per_basis(&self, bonuses: &[Bonus<'a>]) -> Term<'a> {
        let Some(basis) = bonuses[0].per.map(|basis| self.basis(basis)) else {
            return self.sum(bonuses, |amount| amount);
        };
        let gains = self.sum(bonuses, |amount| amount.max(0.0));
        let losses = self.sum(bonuses, |amount| (-amount).max(0.0));
        gains * basis - losses * basis
    }

    fn sum(&self, bonuses: &[Bonus<'a>], read: impl Fn(f64) -> f64) -> Term<'a> {
        let entries = bonuses.iter().map(|bonus| bonus.origin.entry(read(bonus.amount)));
        self.graph.total(&entries.filter(|entry| entry.amount != 0.0).collect::<Vec<_>>())
    }

    pub fn stat(&self, stat: Stat) -> Term<'a> {
        self.total(Key::Stat(stat))
    }

    /// The sum of some percentages, as a fraction.
    pub(super) fn share(&self, stat: Stat) -> Term<'a> {
        self.stat(stat) / 100.0
    }

    /// 1 + Σ each.
    pub fn factor(&self, stat: Stat) -> Term<'a> {
        (1.0 + self.share(stat)).at_least(0.0)
    }

    /// A figure times a factor, which leaves it as it is while it is negative.
    pub(super) fn amplified(&self, figure: Term<'a>, stat: Stat) -> Term<'a> {
        let bonuses = self.bonuses.of(Key::Stat(stat));
        let positive = figure.at_least(0.0);
        if bonuses.is_empty() {
            figure
        } else if bonuses.iter().all(|bonus| bonus.amount > 0.0) {
            figure + positive * self.share(stat)
        } else {
            figure.at_most(0.0) + positive * self.factor(stat)
        }
    }

    pub fn amount(&self, amount: &Amount) -> Term<'a> {
        amount.parts().map(|(per, factor)| self.scaled(per, factor)).sum()
    }

    pub(super) fn scaled(&self, per: Option<Basis>, factor: f64) -> Term<'a> {
        per.map_or(factor.into(), |basis| factor * self.basis(basis))
    }

    /// ∏(1 − each).
    pub fn left_by(&self, stat: Stat) -> Term<'a> {
        let (depth, scaling) = self.diminishing(stat);
        (-depth).through(Curve::Exp) * scaling.at_least(0.0)
    }

    /// 1 / ∏(1 − each).
    pub(super) fn over_left_by(&self, stat: Stat) -> Term<'a> {
        let (depth, scaling) = self.diminishing(stat);
        depth.at_most(2.0 * CERTAIN).through(Curve::Exp) * inverse(scaling)
    }

    /// 1 − ∏(1 − each), of shares that are not negative.
    pub(super) fn chance_of(&self, stat: Stat) -> Term<'a> {
        self.diminishing(stat).0.through(Curve::Chance)
    }

    /// The summed depth of the plain shares, and what is left by those that scale with the sheet.
    fn diminishing(&self, stat: Stat) -> (Term<'a>, Term<'a>) {
        let bonuses = self.bonuses.of(Key::Stat(stat));
        let (plain, scaling) =
            bonuses.split_at(bonuses.partition_point(|bonus| bonus.per.is_none()));
        let scaling =
            scaling.chunk_by(|a, b| a.per == b.per).map(|same| self.total_per_basis(same));
        (self.sum(plain, |percent| depth(percent / 100.0)), 1.0 - scaling.sum::<Term>() / 100.0)
    }

    /// The chance that any of the rolls succeeds.
    pub(super) fn any_of(&self, rolls: &[Roll<'a>]) -> Term<'a> {
        let entries: Vec<_> =
            rolls.iter().map(|roll| roll.origin.entry(depth(roll.chance))).collect();
        self.graph.total(&entries).through(Curve::Chance)
    }

    /// Σ pᵢ sizeᵢ ∏ⱼ<ᵢ (1 − pⱼ), strongest first. Summed by layers instead, it only ever rises
    /// with a chance: each step down in size counts if any roll of at least that size succeeds.
    pub(super) fn strongest_first(&self, rolls: &[Roll<'a>]) -> Term<'a> {
        let layer = |at: usize| {
            let step = rolls[at].size - rolls.get(at + 1).map_or(0.0, |next| next.size);
            (step > 0.0).then(|| step * self.any_of(&rolls[..=at]))
        };
        (0..rolls.len()).filter_map(layer).sum()
    }

    /// The extra share of damage of the strongest crit.
    pub(super) fn largest_crit(&self) -> Term<'a> {
        let crits = self.bonuses.crits.iter().filter(|crit| crit.chance > 0.0);
        let mut entries: Vec<_> = crits.map(|crit| crit.origin.entry(crit.size)).collect();
        entries.iter_mut().for_each(|entry| entry.group = Some(("largest", 0)));
        self.graph.total(&entries)
    }
}
