//! Saving throws.

use oddsmith_core::Phrase;

use super::{
    act::{Act, Modifiers},
    fight::Fight,
    power::{Effect, Power, Save},
    status::Status,
    transcript::Log,
};
use crate::{
    ability::Trigger,
    fighter::{Ability, OnSave, Roll},
    rules::{self, Pool},
};

/// A margin that no die can make up.
const HOPELESS: i32 = -1_000;

pub(super) struct Outcome {
    /// By how much the roll met the DC. Below 0 it failed.
    pub(super) margin: i32,
    /// Whether an ability turned a failure into a success.
    is_bought: bool,
}

impl<'a, L: Log> Fight<'a, L> {
    /// Rolls dice that are rolled once for all the targets of a power.
    pub(super) fn roll_shared(&mut self, pools: &[Pool], is_damage: bool) {
        let (address, working) = (pools.as_ptr().addr(), &mut self.working);
        if let Some((_, sums, words)) =
            working.shared[working.shared_from..].iter().find(|it| it.0 == address)
        {
            self.roller.sums = *sums;
            if let Some(transcript) = self.roller.log.transcript() {
                transcript.dice.clone_from(words);
            }
            return;
        }
        self.roller.roll(pools);
        if is_damage {
            self.add_bonus(pools);
        }
        let words = self.roller.log.transcript().map(|it| it.dice.clone()).unwrap_or_default();
        self.working.shared.push((address, self.roller.sums, words));
    }

    /// Adds what a caster adds once to a spell's damage.
    #[inline]
    pub(super) fn add_bonus(&mut self, pools: &[Pool]) {
        if self.working.bonus != 0
            && let Some(first) = pools.first()
        {
            self.roller.add(&Pool::flat(std::mem::take(&mut self.working.bonus), first.kind));
        }
    }

    pub(super) fn is_inured(&self, save: &Save, act: &Act) -> bool {
        save.once && self.inured.contains(&(act.target, act.me, act.power.family))
    }

    pub(super) fn force_save(&mut self, save: &'a Save, outer: &mut Act<'a>) {
        let Act { me, target, power, .. } = *outer;
        let action = &save.action;
        let mut act = Act {
            cause: power,
            strike: None,
            weapon: false,
            critical: false,
            against: save.against,
            ..*outer
        };
        if self.is_inured(save, &act) || self.is_unaffected(&act) {
            return;
        }
        let mut dc = action.dc + if save.plus_damage { outer.damage } else { 0 };
        if !action.automatic && me != target {
            if self.all[me].has(Trigger::ForcesSave) {
                dc += self.fire_if(Trigger::ForcesSave, &act, &|_, _| true).added;
            }
            self.consult_omens(save, &act, dc);
        }
        let outcome = match action.automatic {
            true => Outcome { margin: -1, is_bought: false },
            false => {
                self.resist(&act.reversed(), (action.save, dc), false, self.dreads(save, &act))
            }
        };
        let (fails, defender) = (outcome.margin < 0, &self.all[target]);
        let halves = action.on_save == OnSave::Half;
        let evades = halves
            && action.save == Ability::Dex
            && !action.automatic
            && defender.is(Status::EVASION)
            && !defender.is(Status::CANNOT_ACT);
        let divisor = match (fails, evades) {
            _ if save.damage.is_empty() => None,
            (true, false) => Some(1),
            (true, true) => Some(2),
            (false, _) => (halves && !evades).then_some(2),
        };
        let mut rolled = 0;
        let wound = divisor.map(|divisor| {
            self.roll_shared(&save.damage, true);
            rolled = self.roller.total();
            self.wound(&mut act, divisor, 0, save.spares)
        });
        self.say(me, Some(target), |transcript| {
            let code = match (action.automatic, fails, outcome.is_bought) {
                (true, ..) => "combat.automatic",
                (_, true, _) => "combat.fails",
                (_, _, true) => "combat.resists",
                _ => "combat.saves",
            };
            let harm = match wound {
                None => Phrase::new("combat.no_damage"),
                Some(_) => Phrase::new("combat.damage")
                    .with("dice", transcript.dice(rolled, act.damage))
                    .with("damage", act.damage),
            };
            let line = Phrase::new(code).with("what", power.name.clone()).with("dc", dc);
            line.with("roll", transcript.test.as_str()).with("harm", harm)
        });
        if let Some(wound) = wound {
            self.suffer(&act, wound);
            (outer.damage, outer.kinds) = (act.damage, act.kinds);
        }
        if save.once && !fails {
            self.inured.push((target, me, power.family));
        }
        let mut after = Act { failed_by: -outcome.margin, ..*outer };
        self.apply(if fails { &save.failed } else { &save.saved }, &mut after);
    }

    /// A save of `act.me`, with what it can spend on a failure: on a sure success if it `dreads[0]`,
    /// and on another chance if it `dreads[1]`.
    pub(super) fn resist(
        &mut self,
        act: &Act<'a>,
        (ability, dc): (Ability, i32),
        advantage: bool,
        dreads: [bool; 2],
    ) -> Outcome {
        let mut margin = self.saving_throw(act, ability, dc, advantage, false);
        let act = Act { saving: Some(ability), ..*act };
        if margin >= 0 || !self.all[act.me].has(Trigger::FailSave) {
            return Outcome { margin, is_bought: false };
        }
        if dreads[1] && margin > HOPELESS {
            let response = self.fire_if(Trigger::FailSave, &act, &|fight, power| {
                let so_far = fight.working.response;
                !so_far.rerolls
                    && so_far.added < -margin
                    && could_turn(power, -margin - so_far.added)
            });
            if response.rerolls {
                margin = self.saving_throw(&act, ability, dc, advantage, false);
            }
            margin += response.added;
        }
        let succeeds =
            |fight: &Self, power: &Power| !fight.working.response.succeeds && power.buys_success();
        let is_bought =
            margin < 0 && dreads[0] && self.fire_if(Trigger::FailSave, &act, &succeeds).succeeds;
        Outcome { margin: if is_bought { 0 } else { margin }, is_bought }
    }

    /// By how much a saving throw of `act.me` meets the DC.
    pub(super) fn saving_throw(
        &mut self,
        act: &Act<'a>,
        ability: Ability,
        dc: i32,
        advantage: bool,
        concentrating: bool,
    ) -> i32 {
        let (foretold, saver) = (self.working.foretold.take(), &self.all[act.me]);
        let creature = &saver.profile.creature;
        let mut all = Modifiers::default();
        if saver.is(Status::SAVE_RULES) {
            self.modify(
                &mut all,
                Status::SAVE_RULES,
                &Act { saving: Some(ability), ..*act },
                concentrating,
            );
        }
        let is_dexterity = ability == Ability::Dex;
        if all.is_sure || (is_dexterity || ability == Ability::Str) && saver.is(Status::MOTIONLESS)
        {
            if let Some(transcript) = self.roller.log.transcript() {
                transcript.test = "—".to_owned();
            }
            return if all.is_sure { 0 } else { HOPELESS };
        }
        let (roll, bonus) = creature.save_against(ability, act.cause.magical);
        let hindered = all.disadvantage || is_dexterity && saver.is(Status::RESTRAINED);
        let roll: Roll = roll.with(advantage || all.advantage, hindered);
        let (natural, extra) = match foretold {
            Some(face) => self.roller.test_showing(face, bonus + all.flat, all.dice()),
            None => self.roller.test(roll, bonus + all.flat, all.dice()),
        };
        self.working.natural = natural;
        rules::margin(natural + bonus + all.flat + extra, dc)
    }
}

impl Power {
    pub(super) fn buys_success(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Succeed))
    }
}

/// Whether the power gives a roll that falls short by so much another chance.
pub(super) fn could_turn(power: &Power, short_by: i32) -> bool {
    !power.buys_success()
        && power
            .effects
            .iter()
            .all(|effect| !matches!(effect, Effect::Add(amount) if amount.max() < short_by))
}
