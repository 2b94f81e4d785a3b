//! What a creature chooses to do.
//!
//! Every choice is given a worth, in hit points of damage, and the creature takes the one that is
//! worth most. Of equals it takes its attacks, and then the first listed.

mod shortlist;
mod threat;
mod weights;
mod worth;

pub(crate) use self::shortlist::REHEARSAL;
pub(super) use self::weights::weigh;
use super::{
    act::{Act, Modifiers},
    fight::Fight,
    power::{Effect, LEGENDARY, Power, Save, Strike},
    profile::Threat,
    setup::Terms,
    state::Combatant,
    status::{Ends, Status},
    transcript::Log,
};
use crate::{
    ability::{Requirement, Trigger, Who},
    creature::SLOT_LEVELS,
    rules::Pool,
};

/// Lifting a dropped ally comes before anything else.
const LIFT: f64 = 10_000.0;
/// To the careless, all that runs out is worth as much, so they take the first that is listed.
const AS_IT_COMES: f64 = LIFT / 4.0;
/// What a slot must gain over a free choice, for each of its levels.
const SLOT_PRICE: f64 = 1.5;

#[derive(Clone, Copy)]
pub(super) enum Choice<'a> {
    Bonus(&'a Power),
    Action(&'a Power),
    Attacks(&'a Power),
    /// From the hold at this place.
    Escape(usize),
    Nothing,
}

/// The best of some choices so far, or what they must beat.
#[derive(Clone, Copy)]
struct Best<T> {
    choice: Option<T>,
    worth: f64,
}

impl<T> Best<T> {
    fn above(worth: f64) -> Self {
        Self { choice: None, worth }
    }

    #[inline]
    fn offer(&mut self, choice: T, worth: f64) {
        // The margin keeps rounding from deciding between equals.
        if worth > self.worth * (1.0 + 1e-12) {
            *self = Self { choice: Some(choice), worth };
        }
    }
}

impl Combatant<'_> {
    /// Shares the slots out evenly over this fight and those that they must last for.
    pub(super) fn ration_slots(&mut self, terms: &Terms) {
        let rests = self.profile.creature.features.spellcasting.short_rest;
        let later = if rests { terms.fights_before_rest } else { terms.fights_to_come };
        let levels: u32 =
            (1..).zip(&self.supplies[..SLOT_LEVELS]).map(|(l, &n)| l * u32::from(n)).sum();
        self.slot_ration = levels.div_ceil(1 + later) as i16;
    }
}

impl<'a, L: Log> Fight<'a, L> {
    /// The powers that a creature has on a trigger.
    #[inline]
    pub(super) fn powers(&self, me: usize, trigger: Trigger) -> impl Iterator<Item = &'a Power> {
        self.states(me).flat_map(move |(state, _)| state.on(trigger))
    }

    /// What to do next with what is left of the turn.
    #[inline]
    pub(super) fn choose(&self, me: usize) -> Choice<'a> {
        let creature = &self.all[me];
        let is_simple = !creature.has(Trigger::Action)
            && !creature.has(Trigger::BonusAction)
            && !creature.ends.contains(Ends::ESCAPE)
            && self.setup.terms.distance == 0
            && (creature.profile.other_attacks.effects.is_empty()
                || creature.counted[2] && !creature.is(Status::NIMBLE) && !self.setup.has_fliers);
        if is_simple { Choice::Attacks(&creature.profile.attacks) } else { self.weigh_choices(me) }
    }

    fn weigh_choices(&self, me: usize) -> Choice<'a> {
        let creature = &self.all[me];
        let (routine, [of_attacks, of_bonus_attacks]) = self.choose_routine(me);
        let mut attacks = Best::above(0.0);
        attacks.offer(Choice::Attacks(routine), of_attacks + of_bonus_attacks);
        if creature.ends.contains(Ends::ESCAPE) {
            for (at, hold) in self.holds[me].iter().enumerate() {
                attacks.offer(Choice::Escape(at), self.escape_worth(me, hold));
            }
        }
        // A spell cast as a bonus action rules out any other but a cantrip. So each kind of action
        // has two bests: of all, and of what goes with any choice of the other kind.
        let is_careless = self.setup.terms.is_careless && creature.side == 1;
        let is_levelled = |power: &Power| power.is_cast() && power.level > Some(0);
        let offer = |trigger, choice: fn(&'a Power) -> Choice<'a>, least: Best<Choice<'a>>| {
            let [mut any, mut modest] = [least; 2];
            for power in self.powers(me, trigger) {
                if self.can_use(me, power) && (self.turn.may_cast || !is_levelled(power)) {
                    let mut worth = self.worth(me, power);
                    if is_careless && worth > 0.0 && power.cost.is_limited() {
                        worth = AS_IT_COMES;
                    }
                    any.offer(choice(power), worth);
                    if !is_levelled(power) {
                        modest.offer(choice(power), worth);
                    }
                }
            }
            (any, modest)
        };
        let (action, modest_action) = offer(Trigger::Action, Choice::Action, attacks);
        if self.turn.bonus_action && creature.has(Trigger::BonusAction) {
            let least =
                if creature.is(Status::ACTION_OR_BONUS) { action.worth } else { of_bonus_attacks };
            let (bonus, modest_bonus) =
                offer(Trigger::BonusAction, Choice::Bonus, Best::above(least));
            let is_modest = modest_action.worth + bonus.worth < action.worth + modest_bonus.worth;
            if let Some(choice) = if is_modest { modest_bonus.choice } else { bonus.choice } {
                return choice;
            }
        }
        action.choice.unwrap_or(Choice::Nothing)
    }

    /// Its attacks, or its other attacks where the first reach nobody. One who is behind the front
    /// rank, or can leave it, also takes the other attacks if they are ranged and do as much.
    fn choose_routine(&self, me: usize) -> (&'a Power, [f64; 2]) {
        let (creature, profile) = (&self.all[me], self.all[me].profile);
        let usual = (&profile.attacks, self.routine_worth(me, &profile.attacks));
        let Some(first) = profile.other_attacks.strikes().next() else { return usual };
        let can_shoot = first.attack.ranged
            && (creature.is(Status::NIMBLE) || !creature.counted[2])
            && self.meets(&[Requirement::AllyNear], &self.moment(me));
        if usual.1[0] > 0.0 && !can_shoot {
            return usual;
        }
        let other = self.routine_worth(me, &profile.other_attacks);
        let mean = |routine: &Power| {
            routine
                .strikes()
                .map(|it| f64::from(it.attack.count) * it.attack.damage.mean())
                .sum::<f64>()
        };
        let is_as_good =
            usual.1[0] == 0.0 || mean(&profile.other_attacks) >= mean(&profile.attacks);
        if other[0] > 0.0 && is_as_good { (&profile.other_attacks, other) } else { usual }
    }

    /// The `wanted` power on a trigger that is worth most; of legendary actions, for its cost.
    pub(super) fn choose_among(
        &self,
        me: usize,
        trigger: Trigger,
        wanted: impl Fn(&Power) -> bool,
    ) -> Option<&'a Power> {
        let creature = &self.all[me];
        // With fewer foes than actions, some would go unspent anyway.
        let turns = self.sides[creature.foes()].totals.able.max(1);
        let least = f64::from(creature.supplies[usize::from(LEGENDARY)]) / f64::from(turns);
        let mut best = Best::above(0.0);
        for power in
            self.powers(me, trigger).filter(|power| wanted(power) && self.can_use(me, power))
        {
            let cost = if trigger == Trigger::Legendary {
                least.max(power.cost.legendary.into())
            } else {
                1.0
            };
            best.offer(power, self.worth(me, power) / cost);
        }
        best.choice
    }

    /// What does more than the next of the `left` attacks at this `index` of the routine.
    pub(super) fn choose_replacement(
        &self,
        act: &Act<'a>,
        index: usize,
        strike: &'a Strike,
        left: u32,
    ) -> Option<&'a Power> {
        let mut best = Best::above(0.0);
        for power in self.powers(act.me, Trigger::ReplaceAttack) {
            if power.replaces == index && power.cost.attacks <= left && self.can_use(act.me, power)
            {
                best.offer(
                    power,
                    self.worth(act.me, power)
                        - f64::from(power.cost.attacks) * self.aimed_worth(act, strike),
                );
            }
        }
        best.choice
    }

    /// Whether `one` way to make the act's attack is likely to take more off its target than the `other`.
    pub(super) fn is_better(&self, one: &Strike, other: &Strike, act: &Act<'a>) -> bool {
        let (foe, all) = (&self.all[act.target], self.attack_modifiers(other, act));
        let act = Act { roll: other.attack.roll.with(all.advantage, all.disadvantage), ..*act };
        let mean = |all: &Modifiers| {
            f64::from(all.flat) + all.dice().iter().copied().flatten().map(Pool::mean).sum::<f64>()
        };
        let mut on_hit = Modifiers::default();
        self.modify(&mut on_hit, Status::DAMAGE_RULES, &act, false);
        let extras = self
            .powers(act.me, Trigger::Hit)
            .filter(|it| self.can_use(act.me, it) && self.meets(&it.requires, &act));
        let extra = extras
            .map(|power| match &power.before[..] {
                [Effect::ExtraDamage(amount)] => amount.mean,
                _ => 0.0,
            })
            .fold(0.0, f64::max);
        let worth = |strike: &Strike| {
            let bonus = strike.attack.to_hit
                + (mean(&all) + strike.attack.to_hit_dice.mean()).round() as i32;
            let needs = (foe.profile.creature.ac + all.ac - bonus).clamp(2, strike.attack.crit_on);
            let damage =
                self.setup.strike_odds(strike, foe.profile).damage[0] + mean(&on_hit) + extra;
            act.roll.ways_from(needs) * damage.min((foe.hp + foe.temp_hp).into())
        };
        worth(one) >= worth(other)
    }

    /// The level of an ability to use on an event, if any. What could be spent otherwise is weighed,
    /// and the rest is used at every chance.
    #[inline]
    pub(super) fn choose_level(
        &self,
        family: &'a [Power],
        event: &Act<'a>,
        wanted: &dyn Fn(&Self, &Power) -> bool,
    ) -> Option<&'a Power> {
        let mut best = Best::above(0.0);
        for power in family {
            let asks_event = matches!(power.who, Who::Other | Who::Myself);
            if !self.can_use(event.me, power)
                || asks_event && !self.meets(&power.requires, event)
                || !wanted(self, power)
            {
                continue;
            }
            let is_a_rescue = power.trigger == Trigger::Miss
                || power.trigger >= Trigger::Targeted && power.trigger != Trigger::HitBy;
            if !power.cost.is_weighed || is_a_rescue {
                return Some(power);
            }
            best.offer(power, self.net_worth(&Act { power, ..*event }));
        }
        best.choice
    }

    /// Whether the act's target would spend a sure success on this save, and another chance. It does
    /// both against what is worse than a fall, or costs a third of its hit points. A sure success
    /// also goes on any harm that is no spell's, as in the exact duel.
    pub(super) fn dreads(&self, save: &Save, act: &Act) -> [bool; 2] {
        let target = &self.all[act.target];
        if !target.has(Trigger::FailSave) || act.me == act.target {
            return [false; 2];
        }
        let damage = self.setup.save_odds(save, target.profile).damage[0];
        let conditions = save.against - Status::PRONE - self.immunities(act.target);
        let dreads =
            save.is_grave || !conditions.is_empty() || 3.0 * damage >= f64::from(target.hp.max(1));
        [dreads || act.power.level.is_none() && damage > 0.0, dreads]
    }

    /// What a power is worth to use now, by choice.
    #[inline]
    pub(super) fn worth(&self, me: usize, power: &'a Power) -> f64 {
        self.net_worth(&Act::new(me, power))
    }

    /// The worth of the act's power, less the price of its slot.
    fn net_worth(&self, act: &Act<'a>) -> f64 {
        let (creature, power) = (&self.all[act.me], act.power);
        if power.concentration && creature.concentrates_on > 0
            || power.heals && !self.sides[creature.side].totals.is_bloodied
        {
            return 0.0;
        }
        let worth = self.gross_worth(act);
        match creature.slot_for(&power.cost) {
            None => worth,
            Some(_) if worth < LIFT && !act.critical && !self.may_spend_slot(act.me) => 0.0,
            Some(level) => worth - SLOT_PRICE * f64::from(level),
        }
    }

    /// A caster keeps to its ration until an ally is down, and a healer keeps its last slot for one.
    fn may_spend_slot(&self, me: usize) -> bool {
        let creature = &self.all[me];
        let able = self.sides[creature.side].totals.able as usize;
        let is_kept = creature.profile.heals_with_slots && able > 1 && creature.slots_left() == 1;
        !is_kept
            && (creature.slot_ration > 0 || able < self.setup.sides[creature.side].listed.len())
    }

    /// Whether a flier does more for the damage that it takes from the air than on the ground.
    pub(super) fn is_better_aloft(&self, me: usize) -> bool {
        let (creature, profile) = (&self.all[me], self.all[me].profile);
        let of_routine = |routine: &'a Power| {
            let act = Act::new(me, routine);
            let far = routine.strikes().filter(|strike| strike.attack.ranged);
            far.map(|strike| f64::from(strike.attack.count) * self.aimed_worth(&act, strike))
                .sum::<f64>()
        };
        let mut from_air = of_routine(&profile.attacks).max(of_routine(&profile.other_attacks));
        for power in
            self.powers(me, Trigger::Action).filter(|power| power.is_far() && power.deals_damage())
        {
            let recharge = power
                .cost
                .supplies
                .iter()
                .find_map(|&(pool, _)| profile.supplies.get(usize::from(pool))?.recharge);
            let share = match recharge {
                _ if self.can_use(me, power) => 1.0,
                Some(lowest) if power.cost.supplies.len() == 1 => f64::from(7 - lowest) / 6.0,
                _ => continue,
            };
            from_air = from_air.max(share * self.worth(me, power));
        }
        let foes = self.sides[creature.foes()].ids().filter(|&id| self.all[id].counted[1]);
        let (near, far) = foes.fold((0.0, 0.0), |(near, far), id| {
            let threat = self.all[id].profile.threat;
            (
                near + threat.damage,
                far + if self.can_fly(id) { threat.damage } else { threat.from_afar },
            )
        });
        // These are rough figures, and a monster that keeps away for a slight gain is a dull one.
        const CLEAR_GAIN: f64 = 1.3;
        let Threat { damage, from_afar, legendary_on_ground, .. } = profile.threat;
        let on_ground = damage.max(from_air + legendary_on_ground);
        let gain = if from_afar < damage { CLEAR_GAIN } else { 1.0 + 1e-9 };
        from_air > 0.01 && from_air * near > on_ground * far * gain
    }
}
