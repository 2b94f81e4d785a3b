//! Armour under both rule sets, and the shape of each formula, which the search's bound relies on.

use crate::{
    Rules,
    expression::{Bend, Curve, Term},
};

/// A share of damage below this counts as none at all.
pub(super) const NEGLIGIBLE: f64 = 1e-12;

fn current(armor: f64) -> f64 {
    1.0 - 0.06 * armor / (1.0 + 0.06 * armor.abs())
}

fn classic(armor: f64) -> f64 {
    ((12.0 * armor.abs() - 13.0 * armor + 225.0) / (12.0 * armor.abs() + 225.0)).max(0.0)
}

/// The share of physical damage that gets through. Each point of armour lost matters more than the
/// last down to 0 armour, and less from there on.
pub fn physical_taken(rules: Rules, armor: Term<'_>) -> Term<'_> {
    let bend = |slope| Bend::Levels { from: 0.0, slope };
    (-armor).through(match rules {
        Rules::Current => Curve::Other(|lost| current(-lost), bend(0.06)),
        Rules::Classic => Curve::Other(|lost| classic(-lost), bend(13.0 / 225.0)),
    })
}

/// 1 / `physical_taken`. Classic armour stops everything at 225.
pub(super) fn toughness(rules: Rules, armor: Term<'_>) -> Term<'_> {
    armor.through(match rules {
        Rules::Current => Curve::Other(|armor| 1.0 / current(armor), Bend::ConvexBelow(f64::MAX)),
        Rules::Classic => {
            Curve::Other(|armor| 1.0 / classic(armor).max(NEGLIGIBLE), Bend::ConvexBelow(224.0))
        }
    })
}

/// 1 / `share`, kept finite.
pub(super) fn inverse(share: Term<'_>) -> Term<'_> {
    (-share).through(Curve::Other(|x| 1.0 / (-x).max(NEGLIGIBLE), Bend::ConvexBelow(-NEGLIGIBLE)))
}
