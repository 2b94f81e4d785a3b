//! What one attack or one action can do to one target.

use super::{
    budget::{Budget, Exhausted},
    pmf::{Parts, Pmf},
    rolls::{self, Odds},
};
use crate::{
    creature::{Action, Attack, Creature},
    dice::Dice,
    fighter::{Mastery, OnSave},
    rules::{self, Pool, TableRules},
};

/// What a blow does besides damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effect {
    /// It hit, and so spent the turn's `first_hit` and a use of each rider.
    pub(super) hit: bool,
    /// The target spent a Legendary Resistance on it.
    pub(super) resisted: bool,
    pub(super) stops_regeneration: bool,
    /// It gives the next attack advantage.
    pub(super) vexes: bool,
}

impl Effect {
    fn and(self, other: Self) -> Self {
        Self {
            hit: self.hit || other.hit,
            resisted: self.resisted || other.resisted,
            stops_regeneration: self.stops_regeneration || other.stops_regeneration,
            vexes: self.vexes || other.vexes,
        }
    }
}

/// The joint distribution of a blow's damage and effect.
#[derive(Debug, Clone)]
pub(super) struct Blow {
    /// Damage past the [`Target`]'s cap counts as the cap.
    pub(super) outcomes: Parts<Effect>,
    /// The mean damage, without a cap.
    pub(super) mean: f64,
}

impl Blow {
    pub(super) fn harmless() -> Self {
        Self { outcomes: Parts::one(Effect::default(), Pmf::certain(0)), mean: 0.0 }
    }

    /// The roll to recharge an action on `lowest` or more, which counts as a hit if it succeeds.
    pub(super) fn recharge(lowest: u8) -> Self {
        let fails = f64::from(lowest - 1) / 6.0;
        let hit = Effect { hit: true, ..Effect::default() };
        Self::either([
            (fails, Effect::default(), Self::harmless()),
            (1.0 - fails, hit, Self::harmless()),
        ])
    }

    /// This blow, with a further effect whenever it does damage.
    fn if_harmful(mut self, further: Effect) -> Self {
        for (effect, mut damage) in self.outcomes.take() {
            self.outcomes.add(effect.and(further), damage.split_off(1));
            self.outcomes.add(effect, damage);
        }
        self
    }

    /// One of several blows, by their chances, each with a further effect.
    fn either<const N: usize>(choices: [(f64, Effect, Self); N]) -> Self {
        let mut mixed = Self { outcomes: Parts::default(), mean: 0.0 };
        for (chance, further, mut blow) in choices {
            mixed.mean += chance * blow.mean;
            for (effect, damage) in blow.outcomes.take() {
                mixed.outcomes.add(effect.and(further), damage.scaled(chance));
            }
        }
        mixed
    }
}

/// An attack's blow, and the mean damage of its miss, its hit and its critical hit.
pub(super) struct AttackBlow {
    pub(super) blow: Blow,
    pub(super) means: [f64; 3],
}

/// The creature that blows are worked out against.
pub(super) struct Target<'a> {
    pub(super) creature: &'a Creature,
    pub(super) rules: TableRules,
    /// Damage past this is all the same, which keeps distributions short.
    pub(super) cap: i32,
    pub(super) budget: &'a mut Budget,
}

impl Target<'_> {
    /// An attack that adds `extras` to a hit, on a target that may have Legendary Resistance left.
    pub(super) fn attack(
        &mut self,
        attack: &Attack,
        odds: Odds,
        extras: &[&Dice],
        savage: bool,
        can_resist: bool,
    ) -> Result<AttackBlow, Exhausted> {
        let on_hit = match &attack.on_hit {
            Some(action) => self.action(action, can_resist)?,
            None => Blow::harmless(),
        };
        let mut strike = |critical| {
            let damage = self.damage(
                &self.rules.hit_pools(attack, extras, critical, savage),
                Some(attack),
                1,
            )?;
            let vexes = attack.mastery == Some(Mastery::Vex);
            self.both(&damage.if_harmful(Effect { vexes, ..Effect::default() }), &on_hit)
        };
        let (hit, crit) = (strike(false)?, strike(true)?);
        let miss = self.damage(&rules::miss_pools(attack), Some(attack), 1)?;
        let lands = Effect { hit: true, ..Effect::default() };
        Ok(AttackBlow {
            means: [miss.mean, hit.mean, crit.mean],
            blow: Blow::either([
                (odds.miss, Effect::default(), miss),
                (odds.hit, lands, hit),
                (odds.crit, lands, crit),
            ]),
        })
    }

    pub(super) fn action(&mut self, action: &Action, can_resist: bool) -> Result<Blow, Exhausted> {
        let pools: Vec<Pool> = rules::pools(&action.damage, None, None).collect();
        let failed = self.damage(&pools, None, 1)?;
        let saved = if action.on_save == OnSave::Half {
            self.damage(&pools, None, 2)?
        } else {
            Blow::harmless()
        };
        // No Legendary Resistance is wasted on what could do no harm.
        let resisted = can_resist && !action.automatic && failed.mean > 0.0;
        let failed = if resisted { saved.clone() } else { failed };
        let failure = rules::failure(self.creature, action);
        Ok(Blow::either([
            (failure, Effect { resisted, ..Effect::default() }, failed),
            (1.0 - failure, Effect::default(), saved),
        ]))
    }

    /// Each type is summed, divided by `divisor`, and met by the target's defence.
    fn damage(
        &mut self,
        pools: &[Pool],
        attack: Option<&Attack>,
        divisor: i32,
    ) -> Result<Blow, Exhausted> {
        let mut total = Blow::harmless();
        for pools in rules::by_kind(pools) {
            let defence = self.creature.defence(pools[0].kind, attack);
            let taken = rolls::sum(&pools, self.budget)?.map(|sum| defence.taken(sum / divisor));
            let outcomes = Parts::one(Effect::default(), taken.map(|damage| damage.min(self.cap)));
            let stops_regeneration = defence.stops_regeneration;
            let blow = Blow { outcomes, mean: taken.mean() }
                .if_harmful(Effect { stops_regeneration, ..Effect::default() });
            total = self.both(&total, &blow)?;
        }
        Ok(total)
    }

    fn both(&mut self, first: &Blow, second: &Blow) -> Result<Blow, Exhausted> {
        let mut outcomes = Parts::default();
        for (effect, damage) in first.outcomes.iter() {
            for (further, more) in second.outcomes.iter() {
                outcomes.add(effect.and(further), damage.plus(more, self.cap, self.budget)?);
            }
        }
        Ok(Blow { outcomes, mean: first.mean + second.mean })
    }
}
