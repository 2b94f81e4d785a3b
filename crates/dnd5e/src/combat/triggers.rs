//! Using a power: by choice, or as an event brings it about.

use oddsmith_core::Phrase;

use super::{
    act::Act,
    fight::Fight,
    power::{Amount, Cost, Power},
    roller::Sums,
    status::{Ends, Status},
    transcript::Log,
};
use crate::ability::{Trigger, Who};

/// Records may set each other off without end, so a chain of them is cut at this length…
const MAX_DEPTH: u8 = 8;
/// …and a turn at so many effects and attacks.
const MAX_STEPS: u32 = 20_000;

/// What the powers that are being used share.
#[derive(Default)]
pub(super) struct Working<'a> {
    /// The targets of each, one list after another.
    pub(super) chosen: Vec<usize>,
    /// The powers that come with each hit, and who gave them.
    pub(super) pending: Vec<(&'a Power, usize)>,
    /// The extra dice of the hit that is about to be rolled.
    pub(super) extras: Vec<&'a Amount>,
    /// Damage that was rolled once for all of a power's targets: its dice's address, and its words.
    pub(super) shared: Vec<(usize, Sums, String)>,
    /// Where the innermost power's part of `shared` begins.
    pub(super) shared_from: usize,
    /// What the target of the last damage took of each type.
    pub(super) taken: Sums,
    /// What the next roll of damage adds.
    pub(super) bonus: i32,
    pub(super) response: Response,
    pub(super) serial: u32,
    /// The d20 of the roll that has just failed, and whom the present attack is aimed at.
    pub(super) natural: i32,
    pub(super) aimed_at: usize,
    /// The roll that the user of a `foretell` has chosen, and what the next save's d20 therefore shows.
    pub(super) omen: i32,
    pub(super) foretold: Option<i32>,
    depth: u8,
    steps: u32,
}

/// What the powers that an event set off have made of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Response {
    pub(super) succeeds: bool,
    pub(super) rerolls: bool,
    pub(super) added: i32,
    pub(super) halves: bool,
    pub(super) reduced: i32,
    pub(super) counters: bool,
    pub(super) refunds: bool,
}

impl Working<'_> {
    #[inline]
    pub(super) fn renew(&mut self) {
        self.steps = 0;
    }

    /// Counts a step, and says whether it may be taken.
    #[inline]
    pub(super) fn step(&mut self) -> bool {
        self.steps += u32::from(self.steps < MAX_STEPS);
        self.steps < MAX_STEPS
    }
}

impl<'a, L: Log> Fight<'a, L> {
    /// Does `work` one level further down a chain of events, unless that is too deep.
    #[inline]
    pub(super) fn nested(&mut self, work: impl FnOnce(&mut Self)) {
        if self.working.depth < MAX_DEPTH {
            self.working.depth += 1;
            work(self);
            self.working.depth -= 1;
        }
    }

    /// Lets `event.me` use what it has on a trigger.
    #[inline]
    pub(super) fn fire(&mut self, trigger: Trigger, event: &Act<'a>) {
        if self.all[event.me].has(trigger) {
            self.fire_if(trigger, event, &|_, _| true);
        }
    }

    /// The same for the powers that are `wanted`. It gives what they make of the event.
    pub(super) fn fire_if(
        &mut self,
        trigger: Trigger,
        event: &Act<'a>,
        wanted: &dyn Fn(&Self, &Power) -> bool,
    ) -> Response {
        let outer = std::mem::take(&mut self.working.response);
        let mut next = 0;
        while let Some((state, source)) = self.state_at(event.me, next) {
            let event = Act { source, ..*event };
            for family in state.on(trigger).chunk_by(|one, other| one.family == other.family) {
                if let Some(power) = self.choose_level(family, &event, wanted) {
                    self.use_power(power, &event);
                }
            }
            next += 1;
        }
        std::mem::replace(&mut self.working.response, outer)
    }

    #[inline]
    fn state_at(&self, id: usize, at: usize) -> Option<(&'a super::power::State, usize)> {
        self.states(id).nth(at)
    }

    /// Lets each foe of `event.me` that is able use what it has on a trigger.
    #[inline]
    pub(super) fn fire_foes(&mut self, trigger: Trigger, event: &Act<'a>) -> Response {
        let foes = self.all[event.me].foes();
        if self.sides[foes].totals.triggers & 1 << trigger as u32 != 0 {
            let setup = self.setup;
            for &foe in &setup.sides[foes].ids {
                if self.all[foe].has(trigger) && self.all[foe].counted[1] && foe != event.me {
                    let response = self.fire_if(trigger, &event.on(foe).reversed(), &|_, _| true);
                    if response.counters {
                        return response;
                    }
                }
            }
        }
        Response::default()
    }

    #[inline]
    pub(super) fn can_pay(&self, me: usize, cost: &Cost) -> bool {
        let creature = &self.all[me];
        creature.has_supplies(cost)
            && (!cost.reaction || creature.can_react(self.turn.number))
            && (!cost.bonus_action || self.turn.actor == me && self.turn.bonus_action)
    }

    #[inline]
    pub(super) fn can_use(&self, me: usize, power: &Power) -> bool {
        let barred = if power.is_cast() { Status::NO_SPELLS } else { Status::empty() };
        self.can_pay(me, &power.cost) && !self.all[me].is(barred | Status::NO_ABILITIES)
    }

    /// Pays, and gives the level of the slot that it took.
    #[inline]
    pub(super) fn pay(&mut self, me: usize, cost: &Cost) -> Option<u8> {
        let (is_actor, creature) = (u64::from(self.turn.actor == me), &mut self.all[me]);
        for &(pool, amount) in &cost.supplies {
            self.turn.spent |= is_actor << pool;
            let left = &mut creature.supplies[usize::from(pool)];
            *left = left.saturating_sub(amount);
        }
        if cost.reaction {
            creature.reacted_in = self.turn.number;
            creature.own |= Status::REACTED;
            creature.status |= Status::REACTED;
        }
        self.turn.bonus_action &= !cost.bonus_action;
        let level = creature.slot_for(cost)?;
        creature.supplies[usize::from(level) - 1] -= 1;
        self.turn.spent |= is_actor << (level - 1);
        creature.slot_ration = creature.slot_ration.saturating_sub(level.into());
        Some(level)
    }

    /// Uses a power, unless it has no target.
    pub(super) fn use_power(&mut self, power: &'a Power, event: &Act<'a>) {
        self.nested(|fight| {
            let (act, start) = (Act { power, ..*event }, fight.working.chosen.len());
            fight.aim(&act);
            if fight.working.chosen.len() > start && fight.begin(&act, fight.working.chosen[start])
            {
                let outer = (fight.working.shared_from, fight.working.bonus);
                (fight.working.shared_from, fight.working.bonus) =
                    (fight.working.shared.len(), power.bonus);
                for time in 1..=power.times {
                    for at in start..fight.working.chosen.len() {
                        fight.affect(&mut act.on(fight.working.chosen[at]));
                    }
                    fight.working.shared.truncate(fight.working.shared_from);
                    if time < power.times {
                        fight.working.chosen.truncate(start);
                        fight.aim(&act);
                    }
                }
                (fight.working.shared_from, fight.working.bonus) = outer;
            }
            fight.working.chosen.truncate(start);
        });
    }

    /// Moves into range and pays. It says whether the power takes effect.
    fn begin(&mut self, act: &Act<'a>, first: usize) -> bool {
        let Act { me, power, .. } = *act;
        if let Some(reach) = power.reach {
            self.approach(me, first, reach);
        }
        let slot = self.pay_and_tell(me, power);
        if self.all[me].ends.contains(Ends::IT_CASTS)
            && !power.picks
            && power.trigger <= Trigger::Lair
        {
            self.end_holds(me, Ends::IT_CASTS, |_| true);
        }
        if power.is_cast() {
            let response = self.fire_foes(Trigger::FoeCasts, &Act::new(me, power));
            if let Some(level) = slot.filter(|_| response.refunds) {
                self.all[me].supplies[usize::from(level) - 1] += 1;
            }
            if response.counters {
                return false;
            }
        }
        if power.concentration {
            self.end_concentration(me);
        }
        true
    }

    pub(super) fn pay_and_tell(&mut self, me: usize, power: &Power) -> Option<u8> {
        let slot = self.pay(me, &power.cost);
        let level = slot.or(power.level).filter(|&level| level > 0 && !power.is_repeat);
        if let Some(level) = level {
            self.say(me, None, |_| {
                let code = match (power.level, power.trigger) {
                    (None, _) => "combat.spends_slot",
                    (_, Trigger::BonusAction) => "combat.casts_as_bonus",
                    _ => "combat.casts",
                };
                Phrase::new(code).with("what", power.name.clone()).with("level", level)
            });
        }
        slot
    }

    /// The power's effects on one of its targets.
    fn affect(&mut self, act: &mut Act<'a>) {
        let power = act.power;
        let own = Act { cause: power, strike: None, ..*act };
        if power.tag.is_some() && act.target != act.me {
            self.fire(Trigger::Targeted, &own.reversed());
        }
        if !power.picks && power.who != Who::Myself && self.is_unaffected(&own) {
            return self.tell(act.target, "combat.unaffected", &power.name);
        }
        self.apply(&power.effects, act);
    }
}
