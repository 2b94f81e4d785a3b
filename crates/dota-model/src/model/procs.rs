//! Procs that do not simply come with each of the hero's attacks: those with a cooldown, those that
//! burn the enemy's mana, and those of illusions.

use super::{
    bonuses::{Attacker, Limit, ProcRule},
    sheet::Sheet,
};
use crate::{
    Figure,
    data::Stat,
    expression::{Term, Use},
};

impl<'a> Sheet<'a> {
    /// The attacks that carry a proc, before the enemy's mana runs out.
    pub(super) fn carriers(&self, rule: ProcRule) -> Term<'a> {
        let unevaded = Term::from(1.0 - self.situation.enemy.evasion);
        let (attackers, hit_chance) = match rule.attacker {
            Attacker::Hero => (1.0.into(), self.get(Figure::HitChance)),
            Attacker::Illusions => (self.stat(Stat::Illusions).at_least(0.0), unevaded),
            Attacker::IllusionsItems => (self.share(Stat::IllusionPotency).at_least(0.0), unevaded),
        };
        let swings = attackers * self.get(Figure::Attacks);
        let landed = if rule.pierces { swings } else { swings * hit_chance };
        match rule.limit {
            // From one proc to the next is the cooldown and then the wait for a lucky attack.
            Some(Limit::Cooldown { seconds, chance }) => {
                landed.harmonic((self.situation.seconds / (seconds * chance)).into())
            }
            Some(Limit::Mana { .. }) | None => landed,
        }
    }

    /// The damage of the procs of every rule, given what each rule's deal on an attack.
    pub(super) fn ruled_procs(&self, per_attack: impl Fn(usize) -> Term<'a>) -> Term<'a> {
        let (burns, others): (Vec<_>, Vec<_>) =
            self.proc_uses(per_attack).into_iter().partition(|used| used.cost > 0.0);
        let unlimited: Term = others.iter().map(|used| used.count).sum();
        unlimited + Term::from(self.situation.enemy.mana).allocated(&burns)
    }

    /// By rule, the damage that it would deal, and the enemy's mana that each point of it burns.
    pub(super) fn proc_uses(&self, per_attack: impl Fn(usize) -> Term<'a>) -> Vec<Use<Term<'a>>> {
        let read = |(at, &rule): (usize, &ProcRule)| {
            let cost = match rule.limit {
                Some(Limit::Mana { damage_per_point }) => 1.0 / damage_per_point,
                _ => 0.0,
            };
            let count = per_attack(at) * self.carriers(rule);
            Use { count, worth: 1.0.into(), gives: 1.0.into(), cost, family: None }
        };
        self.bonuses.proc_rules.iter().enumerate().map(read).collect()
    }
}
