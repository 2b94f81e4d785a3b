//! Saving throws, the conditions that failing them brings, and concentration.

use oddsmith_core::Phrase;
use strum::IntoEnumIterator;

use super::{
    fight::Fight,
    power::{Aim, Save},
    state::Status,
    transcript::Log,
};
use crate::{
    creature::Action,
    fighter::{Ability, Condition, OnSave, Roll, Trait, Until},
    rules,
};

/// What keeps a creature in a condition.
#[derive(Clone, Copy)]
pub(super) struct Hold {
    until: Until,
    save: Ability,
    dc: i32,
    magical: bool,
    yields_to_damage: bool,
    /// Whose concentration it needs.
    caster: Option<usize>,
}

impl Hold {
    /// For a condition that no save and no count of rounds ends.
    pub(super) const UNUSED: Self = Self {
        until: Until::End,
        save: Ability::Con,
        dc: 0,
        magical: false,
        yields_to_damage: false,
        caster: None,
    };
}

impl<L: Log> Fight<'_, L> {
    /// Rolls the damage once, and has each creature that is caught make its own save.
    pub(super) fn force_saves(&mut self, me: usize, save: &Save, concentration: bool) {
        if self.is_over() {
            return;
        }
        self.roller.roll(&save.damage);
        if save.aim == Aim::Target {
            let target = self.pick_target(me, true, &save.odds);
            return self.force_save(me, target, save, concentration);
        }
        self.for_chosen(
            |fight, chosen| fight.each_caught(me, save, |id| chosen.push(id)),
            |fight, target| fight.force_save(me, target, save, concentration),
        );
    }

    /// One creature's save against damage that has been rolled.
    pub(super) fn force_save(
        &mut self,
        me: usize,
        target: usize,
        save: &Save,
        concentration: bool,
    ) {
        let action = &save.action;
        let defender = &self.all[target];
        let condition = action.condition.filter(|&condition| !defender.is_immune(condition));
        let halves = action.on_save == OnSave::Half;
        let evades = halves
            && action.save == Ability::Dex
            && !action.automatic
            && defender.has(Trait::Evasion)
            && !defender.is(Status::CANNOT_ACT);
        let (outcome, fails) = self.resist(target, save);
        let divisor = match (fails, evades) {
            (true, false) => Some(1),
            (true, true) => Some(2),
            (false, _) => (halves && !evades).then_some(2),
        };
        let rolled = self.roller.total();
        let wound = divisor.map(|divisor| self.wound(me, target, None, divisor, false));
        self.say(me, Some(target), |transcript| {
            let line = Phrase::new(outcome).with("what", save.name.clone()).with("dc", action.dc);
            let damage = wound.map_or(0, |wound| wound.damage);
            let harm = match wound.filter(|_| rolled != 0) {
                None => Phrase::new("combat.no_damage"),
                _ => Phrase::new("combat.damage")
                    .with("dice", transcript.dice(rolled, damage))
                    .with("damage", damage),
            };
            line.with("roll", transcript.test.as_str()).with("harm", harm)
        });
        if let Some(wound) = wound {
            self.suffer(target, wound);
        }
        if !fails || !self.all[target].stands() {
            return;
        }
        if save.saps {
            self.all[target].status |= Status::SAPPED;
        }
        if let Some(condition) = condition {
            let &Action { until, dc, magical, .. } = action;
            let (yields_to_damage, caster) = (save.yields_to_damage, concentration.then_some(me));
            let hold = Hold { until, save: action.save, dc, magical, yields_to_damage, caster };
            if self.impose(target, condition, hold) {
                self.say(target, None, |_| about("combat.suffers", condition));
            }
        }
    }

    /// Whether the creature makes a saving throw.
    pub(super) fn saving_throw(
        &mut self,
        id: usize,
        ability: Ability,
        dc: i32,
        advantage: bool,
    ) -> bool {
        let saver = &self.all[id];
        let creature = &saver.profile.creature;
        let (strength, dexterity) = (ability == Ability::Str, ability == Ability::Dex);
        if (strength || dexterity) && saver.is(Status::MOTIONLESS) {
            if let Some(transcript) = self.roller.log.transcript() {
                transcript.test = "—".to_owned();
            }
            return false;
        }
        let senses_danger =
            saver.has(Trait::DangerSense) && !saver.is(Status::BLINDED | Status::INCAPACITATED);
        let advantage =
            advantage || dexterity && senses_danger || strength && saver.is(Status::RAGING);
        let roll = Roll::Normal.with(advantage, dexterity && saver.is(Status::RESTRAINED));
        let bonus = creature.saves[ability as usize] + self.aura_on(id);
        let (natural, extra) = self.roller.test(roll, bonus, &[], saver.is(Status::BLESSED));
        rules::saves(natural + bonus + extra, dc)
    }

    /// The save against an action: the line that tells it, and whether it fails.
    fn resist(&mut self, id: usize, save: &Save) -> (&'static str, bool) {
        let action = &save.action;
        if action.automatic {
            return ("combat.automatic", true);
        }
        let advantage = self.all[id].resists_magic(action.magical);
        let mut saved = self.saving_throw(id, action.save, action.dc, advantage);
        if !saved && self.all[id].would_roll_again(save) {
            self.all[id].supplies.indomitable -= 1;
            self.note(id, "combat.indomitable");
            saved = self.saving_throw(id, action.save, action.dc, advantage);
        }
        if saved {
            ("combat.saves", false)
        } else if self.all[id].would_resist(save) {
            self.all[id].supplies.legendary_resistances -= 1;
            ("combat.resists", false)
        } else {
            ("combat.fails", true)
        }
    }

    fn aura_on(&self, id: usize) -> i32 {
        let saver = &self.all[id];
        let bearers = self.setup.sides[saver.profile.side].with_aura.iter();
        let near = bearers.filter(|&&bearer| bearer != id).map(|&bearer| &self.all[bearer]);
        let near = near.filter(|bearer| bearer.stands() && bearer.rank() == saver.rank());
        near.map(|bearer| bearer.profile.creature.features.aura).max().unwrap_or(0)
    }

    /// Puts a creature in a condition, or renews it. It says whether the condition is new.
    pub(super) fn impose(&mut self, id: usize, condition: Condition, hold: Hold) -> bool {
        let is_new = !self.all[id].is(Status::of(condition));
        if !is_new {
            let held = self.holds[id][condition as usize];
            if held.until == Until::End || held.caster.is_some() {
                return false;
            }
        }
        self.all[id].status |= Status::of(condition);
        let hold = if condition == Condition::Prone { Hold::UNUSED } else { hold };
        self.holds[id][condition as usize] = hold;
        if let Some(caster) = hold.caster {
            self.all[caster].holding += 1;
        }
        if condition == Condition::Unconscious {
            self.impose(id, Condition::Prone, Hold::UNUSED);
        }
        if self.all[id].is(Status::CANNOT_ACT - Status::SURPRISED) {
            self.end_concentration(id);
        }
        is_new
    }

    pub(super) fn fall_asleep(&mut self, id: usize) {
        // Sleep lasts a minute.
        self.impose(id, Condition::Unconscious, Hold { until: Until::Rounds(10), ..Hold::UNUSED });
        self.all[id].status |= Status::ASLEEP;
        self.note(id, "combat.falls_asleep");
    }

    /// Ends a condition that the creature has. A caster who then holds nobody stops concentrating.
    pub(super) fn release(&mut self, id: usize, condition: Condition) {
        self.all[id].status -= Status::of(condition);
        if condition == Condition::Unconscious {
            self.all[id].status -= Status::ASLEEP;
        }
        if let Some(caster) = self.holds[id][condition as usize].caster {
            let caster = &mut self.all[caster];
            caster.holding -= 1;
            caster.concentration = caster.concentration.filter(|_| caster.holding > 0);
        }
    }

    pub(super) fn conditions(&self, id: usize) -> impl Iterator<Item = Condition> + use<L> {
        let status = self.all[id].status & Status::CONDITIONS;
        let count = status.bits().count_ones() as usize;
        Condition::iter().filter(move |&c| status.contains(Status::of(c))).take(count)
    }

    pub(super) fn end_turn(&mut self, me: usize) {
        let creature = &mut self.all[me];
        if creature.is(Status::VEX_ENDING) {
            creature.status -= Status::VEXING;
        }
        creature.status -= Status::SURPRISED | Status::SAPPED | Status::VEX_ENDING;
        for condition in self.conditions(me) {
            match self.holds[me][condition as usize].until {
                Until::End => {}
                Until::Rounds(1) => {
                    self.release(me, condition);
                    self.say(me, None, |_| about("combat.recovers", condition));
                }
                Until::Rounds(left) => {
                    self.holds[me][condition as usize].until = Until::Rounds(left - 1);
                }
                Until::Save => self.repeat_save(me, condition, false),
            }
        }
    }

    /// Damage wakes a sleeper, and gives another save against what yields to it.
    pub(super) fn rouse(&mut self, id: usize) {
        if self.all[id].is(Status::ASLEEP) {
            self.release(id, Condition::Unconscious);
            self.note(id, "combat.wakes");
        }
        for condition in self.conditions(id) {
            if self.holds[id][condition as usize].yields_to_damage {
                self.repeat_save(id, condition, true);
            }
        }
    }

    fn repeat_save(&mut self, id: usize, condition: Condition, advantage: bool) {
        let Hold { save, dc, magical, .. } = self.holds[id][condition as usize];
        let advantage = advantage || self.all[id].resists_magic(magical);
        let saved = self.saving_throw(id, save, dc, advantage);
        if saved {
            self.release(id, condition);
        }
        self.say(id, None, |transcript| {
            let code = if saved { "combat.shakes_off" } else { "combat.still" };
            about(code, condition).with("roll", transcript.test.as_str()).with("dc", dc)
        });
    }

    pub(super) fn check_concentration(&mut self, id: usize, damage: i32) {
        let dc = (damage / 2).max(10);
        let kept = self.saving_throw(id, Ability::Con, dc, false);
        self.say(id, None, |transcript| {
            let code = if kept { "combat.concentrates" } else { "combat.loses_concentration" };
            Phrase::new(code).with("roll", transcript.test.as_str()).with("dc", dc)
        });
        if !kept {
            self.end_concentration(id);
        }
    }

    pub(super) fn end_concentration(&mut self, caster: usize) {
        if self.all[caster].concentration.take().is_none() {
            return;
        }
        self.all[caster].status -= Status::MARKING;
        for id in 0..self.all.len() {
            if usize::from(self.all[id].blessed_by) == caster {
                self.all[id].status -= Status::BLESSED;
            }
            for condition in self.conditions(id) {
                if self.holds[id][condition as usize].caster == Some(caster) {
                    self.release(id, condition);
                    self.say(id, None, |_| about("combat.recovers", condition));
                }
            }
        }
    }
}

fn about(code: &str, condition: Condition) -> Phrase {
    Phrase::new(code).with("condition", <&str>::from(condition))
}
