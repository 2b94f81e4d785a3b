//! Why these enemies call for an item, in a player's words.

use oddsmith_core::{Phrase, Sort};

use super::lift::Trial;
use crate::{buyer::Buyer, draft::switched_on, fight::Threat};

/// So many times the average line-up's threat is worth naming.
const NOTABLE: f64 = 1.25;
/// A lift from one enemy that players would notice.
const NOTICED: f64 = 0.15;
/// An item that a smaller share of a hero's players hold is not that hero's answer to an enemy,
/// unless it meets a threat: a Hand of Midas kills a Forged Spirit, but no support buys it for that.
const IN_USE: f64 = 0.04;

/// A reason, and the enemy whom it is most about.
pub(super) struct Reason {
    pub enemy: usize,
    pub text: Phrase,
    /// Whether a player of this hero would call the item an answer to that enemy.
    pub is_answer: bool,
}

/// What the named enemies have that the item answers, or else how players buy against one of them,
/// or else what the item does in this fight. `lifts` has each of those enemies.
pub(super) fn for_item(
    buyer: &Buyer,
    trial: &Trial,
    lifts: &[(usize, Vec<f64>)],
    item: usize,
) -> Option<Reason> {
    let (enemy, lift) = strongest(lifts, |lift| lift[item])?;
    let threats = trial.matchups[0].answered_by(switched_on(buyer.game(), &[item])[0]);
    let named = threats.into_iter().filter_map(|it| name(buyer, trial, lifts, item, it));
    let by_threat = named.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, reason)| reason);
    Some(by_threat.unwrap_or_else(|| {
        let code = if lift >= NOTICED { "dota.plan.why.more" } else { "dota.plan.why.fight" };
        let text = about(buyer, code, enemy, lift).with("does", trial.does(buyer, item));
        let is_in_use = buyer.share(item).is_some_and(|share| share >= IN_USE);
        Reason { enemy, text, is_answer: lift >= NOTICED && is_in_use }
    }))
}

/// Why these enemies make the usual item a worse one.
pub(super) fn against_item(
    buyer: &Buyer,
    lifts: &[(usize, Vec<f64>)],
    item: usize,
) -> Option<Phrase> {
    let (enemy, drop) = strongest(lifts, |lift| -lift[item])?;
    let code = if drop >= NOTICED { "dota.plan.why.less" } else { "dota.plan.why.weaker" };
    Some(about(buyer, code, enemy, drop).with("item", buyer.game().items[item].name.as_str()))
}

fn strongest(lifts: &[(usize, Vec<f64>)], of: impl Fn(&[f64]) -> f64) -> Option<(usize, f64)> {
    let each = lifts.iter().map(|(enemy, lift)| (*enemy, of(lift)));
    each.max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)))
}

fn about(buyer: &Buyer, code: &str, enemy: usize, lift: f64) -> Phrase {
    let enemy = buyer.game().heroes[enemy].name.as_str();
    Phrase::new(code).with("enemy", enemy).with("times", libm::exp(lift))
}

/// A threat as a reason, if it stands out, with how well it explains the item.
fn name(
    buyer: &Buyer,
    trial: &Trial,
    lifts: &[(usize, Vec<f64>)],
    item: usize,
    threat: Threat,
) -> Option<(f64, Reason)> {
    let these: Vec<_> = trial.matchups[0].threats(threat).collect();
    let total: f64 = these.iter().map(|(_, size)| size).sum();
    let lift = |enemy: usize| lifts.iter().find(|(it, _)| *it == enemy).map(|(_, lift)| lift[item]);
    let even_share = total / these.len() as f64;
    let mut culprits = these.clone();
    culprits
        .retain(|&(enemy, size)| size >= threat.least().max(even_share) && lift(enemy).is_some());
    culprits.order_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    culprits.truncate(2);
    // Either the whole line-up has much of it, or players buy the item against those who do.
    let bought: f64 = culprits.iter().filter_map(|&(enemy, _)| lift(enemy)).sum();
    let excess = trial.excess(threat);
    let (&(enemy, _), true) = (culprits.first()?, excess >= NOTABLE || bought >= 2.0 * NOTICED)
    else {
        return None;
    };
    let heroes = &buyer.game().heroes;
    let sum: f64 = culprits.iter().map(|(_, size)| size).sum();
    let text = Phrase::new(format!("dota.plan.threat.{}", <&str>::from(threat)))
        .with("enemies", names(culprits.iter().map(|&(enemy, _)| heroes[enemy].name.as_str())))
        .with("count", culprits.len())
        .with("sum", sum)
        .with("mean", libm::round(100.0 * sum / culprits.len() as f64) / 100.0);
    Some((bought + 0.25 * libm::log(excess), Reason { enemy, text, is_answer: true }))
}

/// "Axe", or "Axe, Lion and Lich".
pub(super) fn names<'a>(names: impl Iterator<Item = &'a str>) -> Phrase {
    let mut names: Vec<&str> = names.collect();
    match names.pop() {
        Some(last) if !names.is_empty() => {
            Phrase::new("dota.plan.and").with("first", names).with("last", last)
        }
        only => Phrase::new("dota.summary.name").with("name", only),
    }
}
