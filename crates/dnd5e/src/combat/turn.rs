//! One creature's turn, and the legendary actions after it.

use oddsmith_core::Phrase;

use super::{
    fight::Fight,
    policy::Choice,
    power::{Effect, Healing, Power, Repeat},
    state::{Life, Status},
    transcript::Log,
};
use crate::{fighter::Takes, rules::Pool};

/// What is left of the turn that is being taken.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// False during a legendary action, which adds no extra dice.
    pub(super) is_own: bool,
    pub(super) bonus_action: bool,
    pub(super) first_hit: bool,
    pub(super) savage_attacker: bool,
    pub(super) cleave: bool,
    /// False after a spell cast as a bonus action, which leaves only cantrips.
    pub(super) may_cast: bool,
}

impl Turn {
    pub(super) const FRESH: Self = Self::with_all(true);
    const LEGENDARY: Self = Self::with_all(false);

    const fn with_all(left: bool) -> Self {
        Self {
            is_own: left,
            bonus_action: left,
            first_hit: left,
            savage_attacker: left,
            cleave: left,
            may_cast: left,
        }
    }
}

impl<L: Log> Fight<'_, L> {
    #[inline]
    pub(super) fn take_turn(&mut self, me: usize) {
        if !self.all[me].stands() {
            self.roll_death_save(me);
            if !self.all[me].stands() {
                return;
            }
        }
        let creature = &mut self.all[me];
        let profile = creature.profile;
        creature.legendary_actions = profile.creature.features.legendary_actions;
        self.turn = Turn::FRESH;
        if profile.only_attacks && creature.status.is_empty() {
            self.attack_action(me);
        } else {
            self.begin_turn(me);
            self.act(me);
        }
        if !self.all[me].status.is_empty() && !self.is_over() {
            self.end_turn(me);
        }
        let setup = self.setup;
        for &foe in &setup.sides[1 - profile.side].legendary {
            self.legendary_action(foe);
        }
    }

    fn begin_turn(&mut self, me: usize) {
        self.regenerate(me);
        let creature = &mut self.all[me];
        let profile = creature.profile;
        creature.status -=
            Status::REACTED | Status::SHIELDED | Status::RECKLESS | Status::REGENERATION_STOPPED;
        creature.status.set(Status::VEX_ENDING, creature.is(Status::VEXING));
        let mut discharged = creature.supplies.discharged;
        while discharged != 0 {
            let index = discharged.trailing_zeros();
            discharged &= discharged - 1;
            let (power, roll) = (&profile.powers[index as usize], self.roller.unseen(6));
            let recharges = power.cost.recharge <= Some(roll as u8);
            self.all[me].supplies.discharged &= !(u8::from(recharges) << index);
            self.say(me, None, |_| {
                let code = if recharges { "combat.recharges" } else { "combat.no_recharge" };
                Phrase::new(code).with("what", power.name.clone()).with("roll", roll)
            });
        }
    }

    fn regenerate(&mut self, me: usize) {
        let creature = &self.all[me];
        let healed = creature.profile.creature.regeneration.min(creature.max_hp() - creature.hp);
        if creature.is(Status::REGENERATION_STOPPED) {
            self.note(me, "combat.no_regeneration");
        } else if healed > 0 {
            self.heal(me, healed);
            self.say(me, Some(me), |_| Phrase::new("combat.regenerates").with("hp", healed));
        }
    }

    fn act(&mut self, me: usize) {
        let creature = &mut self.all[me];
        if creature.is(Status::CANNOT_ACT) {
            let surprised = creature.is(Status::SURPRISED);
            return self.note(me, if surprised { "combat.surprised" } else { "combat.cannot_act" });
        }
        if creature.is(Status::PRONE) && !creature.is(Status::RESTRAINED) {
            creature.status -= Status::PRONE;
            self.note(me, "combat.stands_up");
        }
        let creature = &mut self.all[me];
        if creature.supplies.rages > 0 && !creature.is(Status::RAGING) {
            creature.supplies.rages -= 1;
            creature.status |= Status::RAGING;
            self.turn.bonus_action = false;
            self.note(me, "combat.rages");
        }
        if let Some(power) = self.all[me].concentration.map(usize::from)
            && self.all[me].profile.powers[power].repeat == Some(Repeat::Free)
        {
            self.use_power(me, power);
        }
        self.take_actions(me);
        if self.all[me].supplies.action_surges > 0 && !self.is_over() {
            self.all[me].supplies.action_surges -= 1;
            self.note(me, "combat.action_surge");
            self.take_actions(me);
        }
    }

    /// The bonus action, if it is free and of use, and then one action.
    fn take_actions(&mut self, me: usize) {
        while !self.is_over() {
            match self.choose(me) {
                Choice::Bonus(index) => {
                    let creature = &self.all[me];
                    let is_spell = creature.profile.powers[index].level.is_some();
                    self.turn.may_cast &= !is_spell || creature.sustains(index);
                    self.turn.bonus_action = false;
                    self.use_power(me, index);
                }
                Choice::Action(index) => return self.use_power(me, index),
                Choice::Attacks => return self.attack_action(me),
            }
        }
    }

    fn legendary_action(&mut self, me: usize) {
        let creature = &self.all[me];
        if !creature.stands() || creature.is(Status::CANNOT_ACT) || self.is_over() {
            return;
        }
        let profile = creature.profile;
        let cost = profile.creature.features.legendary_cost;
        self.turn = Turn::LEGENDARY;
        if let Some(power) = self.choose_legendary(me) {
            self.note(me, "combat.legendary_action");
            self.use_power(me, power);
        } else if cost <= creature.legendary_actions && !profile.legendary_attacks.is_empty() {
            self.all[me].legendary_actions -= cost;
            self.note(me, "combat.legendary_action");
            self.attacks(me, &profile.legendary_attacks);
        }
    }

    pub(super) fn use_power(&mut self, me: usize, index: usize) {
        let power = &self.all[me].profile.powers[index];
        if !self.all[me].sustains(index) {
            self.begin_power(me, index);
        }
        match &power.effect {
            Effect::Attacks(strikes) => self.attacks(me, strikes),
            Effect::Saves(saves) => {
                for save in saves {
                    self.force_saves(me, save, power.concentration);
                }
                if power.concentration && power.repeat.is_none() && self.all[me].holding == 0 {
                    self.all[me].concentration = None;
                }
            }
            Effect::Heal(healing) => self.give_healing(me, power, healing),
            &Effect::Bless(targets) => self.bless(me, targets),
            Effect::Mark(_) => self.all[me].status |= Status::MARKING,
            Effect::Sleep(dice) => self.put_to_sleep(me, dice),
            &Effect::Kill(most) => self.kill_outright(me, most),
            Effect::Shield => self.all[me].status |= Status::SHIELDED | Status::REACTED,
        }
    }

    fn begin_power(&mut self, me: usize, index: usize) {
        let creature = &mut self.all[me];
        let power = &creature.profile.powers[index];
        creature.pay(index);
        if power.concentration {
            creature.concentration = Some(index as u16);
        } else if power.repeat.is_some() {
            creature.lasting = Some(index as u16);
        }
        if let Some(level @ 1..) = power.level {
            self.say(me, None, |_| {
                let bonus = power.takes == Takes::Bonus;
                let code = if bonus { "combat.casts_as_bonus" } else { "combat.casts" };
                Phrase::new(code).with("what", power.name.clone()).with("level", level)
            });
        }
    }

    /// Calls `each` on the creatures that `choose` lists, in a list that is reused.
    pub(super) fn for_chosen(
        &mut self,
        choose: impl FnOnce(&Self, &mut Vec<usize>),
        mut each: impl FnMut(&mut Self, usize),
    ) {
        let mut chosen = std::mem::take(&mut self.chosen);
        chosen.clear();
        choose(self, &mut chosen);
        for &id in &chosen {
            each(self, id);
        }
        self.chosen = chosen;
    }

    fn give_healing(&mut self, me: usize, power: &Power, healing: &Healing) {
        self.roller.roll(&healing.hp);
        let rolled = self.roller.total().max(0);
        let choose = |fight: &Self, chosen: &mut Vec<usize>| {
            chosen.extend(fight.patients(me, healing).filter(|&id| fight.can_gain(id, healing)));
            let health = |id: usize| fight.all[id].hp * 1_000 / fight.all[id].max_hp();
            chosen.sort_unstable_by_key(|&id| (fight.all[id].stands(), health(id), id));
            chosen.truncate(healing.targets);
        };
        self.for_chosen(choose, |fight, id| {
            let patient = &mut fight.all[id];
            let (code, hp) = match (healing.temporary, patient.stands()) {
                (true, _) => ("combat.wards", rolled),
                (_, true) => ("combat.heals", rolled.min(patient.max_hp() - patient.hp)),
                (_, false) => ("combat.lifts", rolled.min(patient.max_hp())),
            };
            if healing.temporary {
                patient.temp_hp = hp;
            } else {
                fight.heal(id, hp);
            }
            fight.say(me, Some(id), |transcript| {
                let line = Phrase::new(code).with("what", power.name.clone()).with("hp", hp);
                line.with("dice", transcript.dice(rolled, hp))
            });
        });
    }

    fn bless(&mut self, me: usize, targets: usize) {
        let choose =
            |fight: &Self, chosen: &mut Vec<usize>| chosen.extend(fight.unblessed(me, targets));
        self.for_chosen(choose, |fight, id| {
            fight.all[id].status |= Status::BLESSED;
            fight.all[id].blessed_by = me as u16;
            fight.note(id, "combat.blessed");
        });
    }

    fn put_to_sleep(&mut self, me: usize, dice: &Pool) {
        self.roller.roll(&[*dice]);
        let mut left = self.roller.total();
        self.say(me, None, |t| Phrase::new("combat.sleep").with("dice", t.dice(left, -1)));
        let choose = |fight: &Self, chosen: &mut Vec<usize>| {
            chosen.extend(fight.sleepers(me));
            chosen.sort_unstable_by_key(|&id| (fight.all[id].hp, id));
        };
        self.for_chosen(choose, |fight, id| {
            left -= fight.all[id].hp;
            if left >= 0 {
                fight.fall_asleep(id);
            }
        });
    }

    fn kill_outright(&mut self, me: usize, most: i32) {
        if let Some(target) = self.strongest_within(me, most) {
            let (hp, victim) = (self.all[target].hp, &mut self.all[target]);
            victim.taken += hp as u64;
            self.all[me].dealt += hp as u64;
            self.set_hp(target, 0);
            self.fall(target, Life::Dead);
            self.say(target, Some(target), |_| Phrase::new("combat.dies"));
        }
    }
}
