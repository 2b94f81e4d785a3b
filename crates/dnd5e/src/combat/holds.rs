//! Lasting effects on a creature: how they begin, tick and end, and concentration.

use oddsmith_core::Phrase;

use super::{
    act::Act,
    fight::Fight,
    power::{Effect, Power, State},
    state::{Bond, Life},
    status::{Ends, Status},
    transcript::Log,
};
use crate::{
    ability::Cure,
    fighter::{Ability, Condition, Roll},
    rules,
};

/// A creature is under no more lasting effects than these.
const MAX_HOLDS: usize = 64;

/// A lasting effect that a creature is under.
#[derive(Clone, Copy)]
pub(super) struct Hold<'a> {
    pub(super) state: &'a State,
    pub(super) power: &'a Power,
    pub(super) source: usize,
    /// The state's, without the conditions that the creature is immune to.
    pub(super) status: Status,
    pub(super) decoys: u8,
    /// It is higher for each later one.
    serial: u32,
    /// The turn in which it began.
    since: u32,
    rounds_left: u16,
}

impl Hold<'_> {
    pub(super) fn yields_to(&self, cure: &Cure, is_hostile: bool) -> bool {
        let helps =
            self.state.weight + self.state.damage_per_hit >= 0.0 && self.state.each_turn.is_empty();
        self.status.intersects(Status::of(&cure.conditions))
            || cure.id.is_some_and(|id| self.state.keys.contains(&id))
            || cure.spells && self.power.level.is_some() && helps == is_hostile
    }
}

impl<'a, L: Log> Fight<'a, L> {
    /// Whether `source` keeps the creature in one of these conditions.
    pub(super) fn is_held_by(&self, id: usize, source: usize, any: Status) -> bool {
        self.all[id].is(any)
            && self.holds[id]
                .iter()
                .any(|hold| hold.source == source && hold.status.intersects(any))
    }

    /// How many creatures `source` keeps under such a state.
    pub(super) fn bearers(&self, source: usize, wanted: impl Fn(&State) -> bool) -> usize {
        let bears =
            |holds: &&Vec<Hold>| holds.iter().any(|it| it.source == source && wanted(it.state));
        if self.all[source].sources == 0 { 0 } else { self.holds.iter().filter(bears).count() }
    }

    /// Whether nothing keeps the state off the act's target.
    pub(super) fn can_take(&self, state: &State, act: &Act) -> bool {
        let first = Status::of(&state.conditions[..state.conditions.len().min(1)]);
        (first.is_empty()
            || state.status.contains(Status::INSIDE)
            || !self.immunities(act.target).intersects(first))
            && state
                .limit
                .is_none_or(|limit| self.bearers(act.me, |it| it.keys == state.keys) < limit)
            && (!state.ends.contains(Ends::I_DROP) || self.all[act.me].stands())
            && (!state.ends.contains(Ends::IT_LETS_GO) || self.all[act.target].sources > 0)
            && (state.form.is_none() || self.shed.iter().all(|&(id, _)| id != act.target))
    }

    pub(super) fn impose(&mut self, state: &'a State, act: &Act<'a>) {
        let Act { me, target, power, .. } = *act;
        let has_lapsed =
            power.concentration && (!self.all[me].stands() || self.all[me].is(Status::DISABLED));
        if !self.can_take(state, act) || has_lapsed || self.holds[target].len() == MAX_HOLDS {
            return;
        }
        let (before, status) = (self.all[target].status, state.status - self.immunities(target));
        // Each creature's grapple is escaped by itself.
        let is_same = |it: &Hold| {
            it.state.keys[0] == state.keys[0]
                && (it.source == me || !status.contains(Status::GRAPPLED))
        };
        let earlier = self.holds[target].iter().position(is_same).filter(|_| !state.stacks);
        if let Some(at) = earlier {
            let earlier = self.holds[target][at];
            if earlier.power.concentration
                || earlier.state.ends.is_empty()
                || !state.worsens.is_empty()
            {
                return;
            }
            self.release(target, at);
        }
        self.all[target].own |= status & Status::PRONE;
        if !state.is_a_fall() {
            self.working.serial = self.working.serial.wrapping_add(1);
            self.holds[target].push(Hold {
                state,
                power,
                source: me,
                status,
                decoys: state.decoys,
                serial: self.working.serial,
                since: self.turn.number,
                rounds_left: state.rounds,
            });
            self.all[me].sources += 1;
            self.all[me].concentrates_on += u16::from(power.concentration);
            self.seen = (self.seen.0 | status, self.seen.1 | state.ends);
        }
        if let Some(form) = state.form {
            self.transform(target, form);
        }
        self.restate(target);
        for (gained, code) in
            [(Status::INSIDE, "combat.swallowed"), (Status::CONTROLLED, "combat.controlled")]
        {
            if (status - before).intersects(gained) {
                self.note(target, code);
            }
        }
        for &condition in &state.conditions {
            if (status - before).intersects(Status::of(&[condition])) {
                self.say(target, None, |_| about("combat.suffers", condition));
            }
        }
        // A mere marker, which other records ask after, gets no line.
        let is_marker = state.status.is_empty()
            && state.each_turn.is_empty()
            && state.powers.is_empty()
            && state.form.is_none();
        if state.conditions.is_empty()
            && !is_marker
            && earlier.is_none()
            && (me != target || power.level.is_none())
        {
            self.tell(
                target,
                if me == target { "combat.uses" } else { "combat.affected" },
                &power.name,
            );
        }
        if status.contains(Status::PETRIFIED) {
            self.fall(target, Life::Out);
        } else if status.intersects(Status::DISABLED) {
            self.let_go(target, Ends::I_AM_INCAPACITATED);
        } else if status.contains(Status::NO_SPELLS) && me == target {
            self.end_concentration(target);
        }
    }

    /// Takes a hold off, without a word.
    pub(super) fn release(&mut self, id: usize, at: usize) -> Hold<'a> {
        let hold = self.holds[id].remove(at);
        let source = &mut self.all[hold.source];
        source.sources = source.sources.saturating_sub(1);
        source.concentrates_on =
            source.concentrates_on.saturating_sub(hold.power.concentration.into());
        if hold.state.form.is_some() {
            self.revert(id);
        }
        // One who is spat out, or crawls out of a corpse, is prone.
        if hold.status.contains(Status::INSIDE) && !hold.state.ends.contains(Ends::ESCAPE) {
            self.all[id].own |= Status::PRONE;
        }
        self.restate(id);
        let (source, own) = (
            hold.source,
            self.holds[hold.source].iter().filter(|it| it.source == hold.source).count(),
        );
        if usize::from(self.all[source].sources) == own {
            self.end_holds(source, Ends::IT_LETS_GO, |_| true);
        }
        hold
    }

    /// Ends a hold, with all that follows.
    pub(super) fn expire(&mut self, id: usize, at: usize) {
        let hold = self.release(id, at);
        let is_brief = hold.state.ends.intersects(Ends::BRIEF) || hold.source == id;
        match hold.state.conditions.first() {
            Some(&condition) => self.say(id, None, |_| about("combat.recovers", condition)),
            None if !is_brief => self.tell(id, "combat.wears_off", &hold.power.name),
            None => {}
        }
        self.follow(id, &hold, &hold.state.after);
    }

    /// Effects that a hold's source has on its bearer.
    fn follow(&mut self, id: usize, hold: &Hold<'a>, effects: &'a [Effect]) {
        self.follow_with(effects, &mut Act::new(hold.source, hold.power).on(id));
    }

    /// Visits each hold that the creature has now and that waits for one of these `ends`, as long as
    /// it lasts. A visit may add holds and end them.
    #[inline]
    fn each_hold(
        &mut self,
        id: usize,
        ends: Ends,
        mut visit: impl FnMut(&mut Self, usize, Hold<'a>),
    ) {
        if !self.all[id].ends.intersects(ends) {
            return;
        }
        let (mut done, last) = (0, self.working.serial);
        let is_next = |hold: &Hold, done| {
            hold.serial > done && hold.serial <= last && hold.state.ends.intersects(ends)
        };
        while let Some(at) = self.holds[id].iter().position(|hold| is_next(hold, done)) {
            let hold = self.holds[id][at];
            done = hold.serial;
            visit(self, at, hold);
        }
    }

    /// Ends the `wanted` holds that wait for an event. Those that leave something behind go first,
    /// while the others can still be asked after.
    #[inline]
    pub(super) fn end_holds(&mut self, id: usize, event: Ends, wanted: impl Fn(&Hold) -> bool) {
        for leaves_something in [true, false] {
            self.each_hold(id, event, |fight, at, hold| {
                if hold.state.after.is_empty() != leaves_something && wanted(&hold) {
                    fight.expire(id, at);
                }
            });
        }
    }

    /// Ends the holds from `source`, on anyone, that wait for an event of its own.
    #[inline]
    fn end_sourced(&mut self, source: usize, event: Ends, wanted: impl Fn(&Hold) -> bool) {
        if self.all[source].sources > 0 && self.seen.1.intersects(event) {
            for id in 0..self.all.len() {
                self.end_holds(id, event, |hold| hold.source == source && wanted(hold));
            }
        }
    }

    /// Ends all that depends on a creature which has dropped or is incapacitated.
    pub(super) fn let_go(&mut self, source: usize, event: Ends) {
        self.end_concentration(source);
        self.end_sourced(source, event, |_| true);
    }

    pub(super) fn end_concentration(&mut self, caster: usize) {
        if self.all[caster].concentrates_on == 0 {
            return;
        }
        self.dismiss(caster, Bond::Concentration);
        for id in 0..self.all.len() {
            let is_held = |hold: &Hold| hold.source == caster && hold.power.concentration;
            while let Some(at) = self.holds[id].iter().position(is_held) {
                // What follows as it ends would need the concentration too.
                let hold = self.holds[id][at];
                if hold.state.after.is_empty() {
                    self.expire(id, at);
                } else {
                    self.release(id, at);
                    let mut act = self.moment(caster).on(id);
                    self.follow_with(&hold.state.after, &mut act);
                }
            }
        }
        self.all[caster].concentrates_on = 0;
    }

    /// What the start of a creature's turn does to holds. A dead creature's turn still passes.
    #[inline]
    pub(super) fn open_holds(&mut self, me: usize) {
        self.end_sourced(me, Ends::MY_TURN_START, |_| true);
        if self.all[me].sources > 0 && self.seen.1.contains(Ends::TICKS_ON_MY_TURN) {
            for id in 0..self.all.len() {
                self.each_hold(id, Ends::TICKS_ON_MY_TURN, |fight, _, hold| {
                    if hold.source == me {
                        fight.follow(id, &hold, &hold.state.each_turn);
                    }
                });
            }
        }
        self.each_hold(me, Ends::TICKS_AT_START, |fight, _, hold| {
            fight.follow(me, &hold, &hold.state.each_turn);
        });
        self.end_holds(me, Ends::ITS_TURN_START, |_| true);
    }

    #[inline]
    pub(super) fn close_holds(&mut self, me: usize) {
        let now = self.turn.number;
        if !self.all[me].ends.is_empty() {
            self.close_own_holds(me);
        }
        self.end_sourced(me, Ends::MY_TURN_END, |hold| hold.since != now);
        if self.seen.1.contains(Ends::TURN_END) {
            self.seen.1 -= Ends::TURN_END;
            (0..self.all.len()).for_each(|id| self.end_holds(id, Ends::TURN_END, |_| true));
        }
    }

    fn close_own_holds(&mut self, me: usize) {
        let now = self.turn.number;
        self.each_hold(me, Ends::TICKS_AT_END, |fight, _, hold| {
            fight.follow(me, &hold, &hold.state.each_turn);
        });
        self.each_hold(me, Ends::SAVE, |fight, _, hold| {
            let is_staged = !hold.state.worsens.is_empty();
            if is_staged && hold.since == now {
                return;
            }
            if !fight.repeat_save(me, &hold, false) && is_staged {
                fight.lift(me, &hold);
                fight.follow(me, &hold, &hold.state.worsens);
            }
        });
        self.each_hold(me, Ends::REGURGITATED, |fight, _, hold| {
            let (damage, dc) = hold.state.regurgitation;
            let act = fight.moment(hold.source);
            if fight.hurt_this_turn(hold.source) >= damage
                && fight.saving_throw(&act, Ability::Con, dc, false, false) < 0
            {
                fight.note(hold.source, "combat.regurgitates");
                fight.end_sourced(hold.source, Ends::REGURGITATED, |_| true);
            }
        });
        self.each_hold(me, Ends::ROUNDS, |fight, at, hold| match hold.rounds_left {
            0 | 1 => fight.expire(me, at),
            _ => fight.holds[me][at].rounds_left -= 1,
        });
        self.end_holds(me, Ends::ITS_TURN_END, |hold| hold.since != now);
    }

    /// Releases a hold, if the creature still has it.
    fn lift(&mut self, id: usize, hold: &Hold) {
        if let Some(at) = self.holds[id].iter().position(|it| it.serial == hold.serial) {
            self.release(id, at);
        }
    }

    /// Damage ends some holds, and gives another save against others.
    pub(super) fn rouse(&mut self, id: usize) {
        self.end_holds(id, Ends::DAMAGE, |_| true);
        self.each_hold(id, Ends::DAMAGE_SAVE, |fight, _, hold| {
            fight.repeat_save(id, &hold, hold.state.ends.contains(Ends::WITH_ADVANTAGE));
        });
    }

    fn repeat_save(&mut self, id: usize, hold: &Hold<'a>, advantage: bool) -> bool {
        let Some((ability, dc)) = hold.state.save else { return false };
        let act =
            Act { against: hold.status, ..Act::new(hold.source, hold.power).on(id).reversed() };
        let is_dreaded = !hold.state.worsens.is_empty();
        let saved = self.resist(&act, (ability, dc), advantage, [is_dreaded; 2]).margin >= 0;
        self.say(id, None, |transcript| {
            let line = match (hold.state.conditions.first(), saved) {
                (Some(&condition), true) => about("combat.shakes_off", condition),
                (Some(&condition), false) => about("combat.still", condition),
                (None, true) => {
                    Phrase::new("combat.breaks_free").with("what", hold.power.name.clone())
                }
                (None, false) => Phrase::new("combat.check_fails"),
            };
            line.with("roll", transcript.test.as_str()).with("dc", dc)
        });
        if saved {
            self.lift(id, hold);
            self.inured.extend(hold.state.once.then_some((id, hold.source, hold.power.family)));
            self.follow(id, hold, &hold.state.after);
        }
        saved
    }

    /// How the creature would roll to escape a hold, with what bonus, and against what DC.
    pub(super) fn escape_check(&self, id: usize, hold: &Hold) -> Option<(Roll, i32, i32)> {
        let (dc, is_nimble) = hold.state.escape?;
        let [strength, dexterity, ..] = self.all[id].profile.creature.features.scores;
        let score = if is_nimble { strength.max(dexterity) } else { strength };
        let roll = Roll::Normal.with(false, self.all[id].is(Status::POISONED | Status::FRIGHTENED));
        Some((roll, rules::modifier(score.into()) as i32, dc))
    }

    /// Spends the action on getting out of a hold.
    pub(super) fn escape(&mut self, id: usize, at: usize) {
        let hold = self.holds[id][at];
        if let Some((roll, bonus, dc)) = self.escape_check(id, &hold) {
            let is_free = rules::saves(self.roller.test(roll, bonus, &[]).0 + bonus, dc);
            self.say(id, None, |transcript| {
                let line = Phrase::new(if is_free { "combat.escapes" } else { "combat.struggles" });
                line.with("what", hold.power.name.clone())
                    .with("roll", transcript.test.as_str())
                    .with("dc", dc)
            });
            if is_free {
                self.release(id, at);
            }
        } else {
            self.tell(id, "combat.gets_rid", &hold.power.name);
            self.release(id, at);
        }
    }

    pub(super) fn check_concentration(&mut self, id: usize, damage: i32) {
        let dc = (damage / 2).max(10);
        let kept = self.saving_throw(&self.moment(id), Ability::Con, dc, false, true) >= 0;
        self.say(id, None, |transcript| {
            let code = if kept { "combat.concentrates" } else { "combat.loses_concentration" };
            Phrase::new(code).with("roll", transcript.test.as_str()).with("dc", dc)
        });
        if !kept {
            self.end_concentration(id);
        }
    }
}

impl Ends {
    /// What ends within a round, or with the next attack.
    pub(super) const BRIEF: Self = Self::FLEETING
        .union(Self::TURN_END)
        .union(Self::ITS_TURN_START)
        .union(Self::ITS_TURN_END)
        .union(Self::MY_TURN_START)
        .union(Self::MY_TURN_END);
    pub(super) const FLEETING: Self =
        Self::IT_ATTACKS.union(Self::IT_IS_ATTACKED).union(Self::I_ATTACK_IT);
}

fn about(code: &str, condition: Condition) -> Phrase {
    Phrase::new(code).with("condition", <&str>::from(condition))
}
