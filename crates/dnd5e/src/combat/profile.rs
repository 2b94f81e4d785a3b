//! One kind of creature, with all that it can do.

use std::cell::OnceCell;

use serde_json::Value;

use super::{
    compile::Kit,
    power::{LEGENDARY, MAX_SUPPLIES, Power, State, Supply},
    status::Status,
};
use crate::{
    ability::{Period, Trigger, Who},
    creature::Creature,
};

pub(super) struct Profile {
    pub(super) creature: Creature,
    pub(super) name: Value,
    /// Its place among all the profiles, by which odds are listed.
    pub(super) index: usize,
    pub(super) side: usize,
    /// Its place among its side's groups.
    pub(super) group: usize,
    pub(super) own: State,
    pub(super) attacks: Power,
    pub(super) other_attacks: Power,
    pub(super) supplies: Vec<Supply>,
    pub(super) full: [u8; MAX_SUPPLIES],
    /// The pools that the start of its turn may refill.
    pub(super) refreshed: Vec<usize>,
    pub(super) immunities: Status,
    pub(super) has_defences: bool,
    pub(super) casts: bool,
    /// Whether it casts spells or heals others.
    pub(super) is_support: bool,
    pub(super) heals_with_slots: bool,
    pub(super) threat: Threat,
    /// What each power's extra dice add to a turn's attacks: by profile, power and uses left.
    pub(super) extras: OnceCell<Vec<Vec<Vec<f64>>>>,
}

/// About what a creature does in a round.
#[derive(Clone, Copy, Default)]
pub(super) struct Threat {
    pub(super) damage: f64,
    /// The damage that it does to a flier.
    pub(super) from_afar: f64,
    /// What its legendary actions do that they could not from the air.
    pub(super) legendary_on_ground: f64,
    pub(super) hits: f64,
}

impl Profile {
    pub(super) fn new(
        creature: Creature,
        name: Value,
        [index, side, group]: [usize; 3],
        kit: Kit,
    ) -> Self {
        let Kit { own, attacks, other_attacks, supplies, .. } = kit;
        let defences = [
            &creature.resistances,
            &creature.immunities,
            &creature.vulnerabilities,
            &creature.nonmagical.resistances,
            &creature.nonmagical.immunities,
            &creature.regeneration_stopped_by,
        ];
        let is_spent =
            |at: usize| at != usize::from(LEGENDARY) || !own.on(Trigger::Legendary).is_empty();
        let is_refreshed = |&at: &usize| {
            supplies[at].recharge.is_some() || supplies[at].per == Period::Turn && is_spent(at)
        };
        Self {
            full: std::array::from_fn(|at| supplies.get(at).map_or(0, |supply| supply.size)),
            refreshed: (0..supplies.len()).filter(is_refreshed).collect(),
            immunities: Status::of(&creature.features.condition_immunities),
            has_defences: defences.iter().any(|kinds| !kinds.is_empty()),
            casts: own.powers.iter().any(Power::is_cast),
            is_support: own
                .powers
                .iter()
                .any(|it| it.is_cast() || it.heals && it.who != Who::Myself),
            heals_with_slots: own.powers.iter().any(|power| power.heals && power.cost.slots != 0),
            threat: Threat::default(),
            extras: OnceCell::new(),
            creature,
            name,
            index,
            side,
            group,
            own,
            attacks,
            other_attacks,
            supplies,
        }
    }

    pub(super) fn work_per_round(&self) -> u64 {
        let dice = |power: &Power| -> u64 {
            let of_strikes = power.strikes().map(|strike| {
                let pools = strike.hit[0][0].iter().chain(&strike.to_hit_dice);
                let dice = pools.filter_map(|pool| pool.sides.map(|_| pool.count.unsigned_abs()));
                u64::from(strike.attack.count * (2 + dice.sum::<u32>()))
            });
            power.count as u64 * u64::from(power.times) + of_strikes.sum::<u64>()
        };
        let uses = |power: &Power| match power.trigger {
            Trigger::Legendary => self.creature.features.legendary_actions.into(),
            _ => 1,
        };
        dice(&self.attacks)
            + self.own.powers.iter().map(|power| uses(power) * dice(power)).sum::<u64>()
    }
}
