//! About how much damage a creature does in a round, before the fight has begun.

use crate::{
    ability::{Trigger, Who},
    combat::{
        power::{Effect, Power},
        profile::{Profile, Threat},
        setup::Setup,
    },
};

impl Setup {
    /// Its mean over the foes.
    pub(in crate::combat) fn threat(&self, profile: &Profile) -> Threat {
        let foes = &self.roster[self.sides[1 - profile.side].listed.clone()];
        let mut mean = Threat::default();
        for group in foes.chunk_by(|one, other| one == other) {
            let share = group.len() as f64 / foes.len() as f64;
            let threat = self.threat_to(profile, &self.profiles[group[0]], foes.len());
            mean.damage += share * threat.damage;
            mean.from_afar += share * threat.from_afar;
            mean.legendary_on_ground += share * threat.legendary_on_ground;
            mean.hits += share * threat.hits;
        }
        mean
    }

    /// Its best turn against such foes. What runs out counts half, as it will not last a fight.
    fn threat_to(&self, profile: &Profile, foe: &Profile, foes: usize) -> Threat {
        let of = |power: &Power| {
            let runs_out = power.cost.slots != 0
                || power.cost.supplies.iter().any(|&(pool, _)| {
                    profile.supplies[usize::from(pool)].per != crate::ability::Period::Turn
                });
            let caught = if power.who == Who::Foe { 1 } else { power.count.min(foes) };
            let mean = self.mean(&power.before, foe) + self.mean(&power.effects, foe);
            mean * caught as f64 * f64::from(power.times) / if runs_out { 2.0 } else { 1.0 }
        };
        let best = |trigger, only_far: bool| {
            let powers = profile.own.on(trigger).iter().filter(|power| !only_far || power.is_far());
            powers.map(of).fold(0.0, f64::max)
        };
        let hits: f64 = profile
            .attacks
            .strikes()
            .map(|it| f64::from(it.attack.count) * self.strike_odds(it, foe).lands)
            .sum();
        let extras = hits.min(1.0) * best(Trigger::Hit, false);
        let legendary = |only_far: bool| {
            let actions = f64::from(profile.creature.features.legendary_actions).min(foes as f64);
            let powers =
                profile.own.on(Trigger::Legendary).iter().filter(|it| !only_far || it.is_far());
            actions * powers.map(|it| of(it) / f64::from(it.cost.legendary)).fold(0.0, f64::max)
        };
        let turn = |only_far: bool| {
            let routines = [&profile.attacks, &profile.other_attacks].into_iter();
            let attacks = routines.filter(|it| !only_far || it.is_far()).map(|it| of(it) + extras);
            attacks.fold(best(Trigger::Action, only_far), f64::max)
                + best(Trigger::BonusAction, only_far)
                + legendary(only_far)
        };
        Threat {
            damage: turn(false),
            from_afar: turn(true),
            legendary_on_ground: legendary(false) - legendary(true),
            hits,
        }
    }

    /// The mean damage of effects, where a requirement is as likely to hold as not.
    fn mean(&self, effects: &[Effect], foe: &Profile) -> f64 {
        let of = |effect: &Effect| match effect {
            Effect::Attack(strike) => {
                let odds = self.strike_odds(strike, foe);
                let further: f64 =
                    strike.powers.iter().map(|power| self.mean(&power.effects, foe)).sum();
                f64::from(strike.attack.count) * (odds.mean() + odds.lands * further)
            }
            Effect::Save(save) => {
                let odds = self.save_odds(save, foe);
                odds.mean() + odds.lands * self.mean(&save.failed, foe)
            }
            Effect::If(branch) => {
                (self.mean(&branch.then, foe) + self.mean(&branch.otherwise, foe)) / 2.0
            }
            Effect::Lasting(state) => self.mean(&state.each_turn, foe),
            Effect::ExtraDamage(amount) => amount.mean.max(0.0),
            _ => 0.0,
        };
        effects.iter().map(of).sum()
    }
}

impl Power {
    /// Whether it is aimed at foes, and reaches a flier.
    pub(super) fn is_far(&self) -> bool {
        match self.who {
            Who::Foe if self.picks => self.strikes().next().is_some_and(|it| it.attack.ranged),
            Who::Foe | Who::Area | Who::Chosen => self.reach.is_none_or(|reach| !reach.is_near),
            _ => false,
        }
    }

    pub(super) fn deals_damage(&self) -> bool {
        self.effects.iter().any(|effect| match effect {
            Effect::Save(save) => !save.damage.is_empty(),
            other => matches!(other, Effect::Attack(_)),
        })
    }
}
