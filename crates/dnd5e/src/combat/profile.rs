//! One group's creature, with all that it can do made ready against these foes.

use serde_json::Value;

use super::{
    odds,
    power::{Against, Effect, Power, Strike, titled},
    setup::Group,
    spells,
};
use crate::{
    creature::{Attack, Creature},
    fighter::{Mastery, Takes},
    rules::TableRules,
};

pub(super) struct Profile {
    pub(super) creature: Creature,
    pub(super) name: Value,
    pub(super) count: usize,
    pub(super) side: usize,
    /// Its place among its side's groups, by which its foes' odds are listed.
    pub(super) group: usize,
    pub(super) attacks: Vec<Strike>,
    pub(super) legendary_attacks: Vec<Strike>,
    /// Those with uses or a recharge come first, where [`Supplies`](super::state::Supplies) can
    /// count them.
    pub(super) powers: Vec<Power>,
    /// The powers that cast Shield, from the cheapest.
    pub(super) shields: Vec<usize>,
    /// What extra dice add to a turn's attacks, against each group of foes.
    pub(super) extras: Vec<ExtraDice>,
    /// About how much damage it does in a round.
    pub(super) threat: f64,
    /// Whether a turn of its holds nothing but its attacks, so that there is nothing to choose.
    pub(super) only_attacks: bool,
    /// Whether a feature of its may alter the attacks that it makes, and those that it suffers.
    pub(super) alters_attacks: bool,
    pub(super) has_defences: bool,
    pub(super) has_supplies: bool,
    pub(super) heals_with_slots: bool,
}

pub(super) struct ExtraDice {
    pub(super) first_hit: f64,
    /// For each rider, by the uses that it has left.
    pub(super) riders: Vec<Vec<f64>>,
}

impl Profile {
    pub(super) fn new(
        group: &Group,
        side: usize,
        index: usize,
        foes: &[Group],
        rules: TableRules,
    ) -> Self {
        let creature = &group.creature;
        let features = &creature.features;
        let foes: Vec<&Creature> = foes.iter().map(|foe| &foe.creature).collect();
        let against = Against { rules, foes: &foes };
        let strikes = |attacks: &[Attack], nameless| {
            let made = attacks.iter().filter(|attack| attack.count > 0);
            made.map(|attack| Strike::new(attack, titled(&attack.name, nameless), against))
                .collect()
        };
        let powers: Vec<Power> = (creature.actions.iter())
            .map(|action| Power::of_action(action, against))
            .chain(features.heals.iter().map(Power::of_heal))
            .chain(spells::powers(&features.spellcasting, against))
            .collect();
        let is_shield = |&power: &usize| matches!(powers[power].effect, Effect::Shield);
        let is_healing_spell =
            |power: &Power| power.cost.slot && matches!(power.effect, Effect::Heal(_));
        let all_attacks = || creature.attacks.iter().chain(&creature.legendary_attacks);
        let defences = [
            &creature.resistances,
            &creature.immunities,
            &creature.vulnerabilities,
            &creature.nonmagical.resistances,
            &creature.nonmagical.immunities,
            &creature.regeneration_stopped_by,
        ];
        let shields: Vec<usize> = (0..powers.len()).filter(is_shield).collect();
        let mut profile = Self {
            creature: creature.clone(),
            name: group.name.clone(),
            count: group.count,
            side,
            group: index,
            attacks: strikes(&creature.attacks, "combat.attack"),
            legendary_attacks: strikes(&creature.legendary_attacks, "combat.legendary_attack"),
            extras: foes.iter().map(|foe| ExtraDice::new(creature, foe, rules)).collect(),
            threat: 0.0,
            only_attacks: powers.is_empty()
                && [features.rages, features.action_surge] == [0; 2]
                && creature.regeneration == 0,
            alters_attacks: features.traits.contains(&true)
                || creature.has_first_hit()
                || !creature.riders.is_empty()
                || features.parry > 0
                || !shields.is_empty()
                || all_attacks().any(|attack| attack.mastery.is_some_and(|m| m != Mastery::Graze)),
            has_defences: features.rages > 0 || defences.iter().any(|kinds| !kinds.is_empty()),
            has_supplies: creature.slots() + creature.uses() > 0,
            heals_with_slots: powers.iter().any(is_healing_spell),
            shields,
            powers,
        };
        let threats = (0..foes.len()).map(|foe| profile.threat_to(foe));
        profile.threat = threats.sum::<f64>() / foes.len().max(1) as f64;
        profile
    }

    pub(super) fn is_legendary(&self) -> bool {
        !self.legendary_attacks.is_empty()
            || self.powers.iter().any(|power| power.takes == Takes::Legendary)
    }

    pub(super) fn work_per_round(&self) -> u64 {
        let dice = |strike: &Strike| {
            let pools = strike.hit[0][0].iter().chain(&strike.to_hit_dice);
            let dice = pools.filter_map(|pool| pool.sides.map(|_| pool.count.unsigned_abs()));
            u64::from(strike.attack.count * (2 + dice.sum::<u32>()))
        };
        let targets = |power: &Power| match &power.effect {
            Effect::Saves(saves) => saves.iter().map(|save| save.action.targets as u64).sum(),
            _ => 1,
        };
        let legendary_uses = u64::from(self.creature.features.legendary_actions);
        1 + self.attacks.iter().map(dice).sum::<u64>()
            + legendary_uses * self.legendary_attacks.iter().map(dice).sum::<u64>()
            + self.powers.iter().map(targets).sum::<u64>()
    }

    /// Its best turn against one foe. What runs out counts half, as it will not last a fight.
    fn threat_to(&self, foe: usize) -> f64 {
        let of_strikes = |strikes: &[Strike]| -> f64 {
            strikes.iter().map(|s| f64::from(s.attack.count) * s.odds[foe].mean()).sum()
        };
        let of_power = |power: &Power| {
            let damage = match &power.effect {
                Effect::Attacks(strikes) => of_strikes(strikes),
                Effect::Saves(saves) => saves.iter().map(|save| save.odds[foe].mean()).sum(),
                _ => 0.0,
            };
            let cost = power.cost;
            let runs_out = cost.slot || cost.uses.is_some() || cost.recharge.is_some();
            if runs_out { damage / 2.0 } else { damage }
        };
        let attacks = of_strikes(&self.attacks) + self.extras[foe].first_hit;
        self.powers.iter().map(of_power).fold(attacks, f64::max)
            + of_strikes(&self.legendary_attacks)
    }
}

impl ExtraDice {
    fn new(creature: &Creature, foe: &Creature, rules: TableRules) -> Self {
        let added = |dice, uses| odds::of_extra_dice(dice, uses, &creature.attacks, foe, rules);
        Self {
            first_hit: creature.first_hit.as_ref().map_or(0.0, |dice| added(dice, 1)[1]),
            riders: creature.riders.iter().map(|rider| added(&rider.damage, rider.uses)).collect(),
        }
    }
}
