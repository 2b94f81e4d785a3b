//! Losing and regaining hit points, other forms, dropping, and dying.

use oddsmith_core::Phrase;

use super::{
    act::{Act, Modifiers},
    fight::Fight,
    power::{Change, MAX_SUPPLIES},
    profile::Profile,
    roller::{Sums, bit, kinds},
    state::{Bond, Life},
    status::{Ends, Status},
    transcript::Log,
};
use crate::{ability::Trigger, dice::DamageType, fighter::Roll};

/// Damage that has been taken off a creature's hit points.
#[derive(Clone, Copy)]
pub(super) struct Wound {
    /// What was left of it at 0 hit points.
    excess: i32,
    /// What the creature regains of it.
    absorbed: i32,
    /// Who takes as much again.
    shared_with: Option<usize>,
}

/// What another form takes the place of.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    profile: &'a Profile,
    hp: i32,
    max_hp: i32,
    supplies: [u8; MAX_SUPPLIES],
}

impl<'a, L: Log> Fight<'a, L> {
    /// Takes the damage that was rolled last off the target, each type divided by `divisor`, and
    /// the whole `reduced`. What follows is left to [`suffer`](Self::suffer), so a replay tells it in order.
    #[inline]
    pub(super) fn wound(
        &mut self,
        act: &mut Act<'a>,
        divisor: i32,
        reduced: i32,
        spares: bool,
    ) -> Wound {
        let (target, defender) = (act.target, &self.all[act.target]);
        act.kinds = self.roller.sums.kinds;
        let (mut damage, absorbed) = if divisor == 1
            && !defender.profile.has_defences
            && !defender.is(Status::DEFENCE_RULES)
        {
            (self.roller.sums.iter().map(|(_, sum)| sum.max(0)).sum::<i32>(), 0)
        } else {
            self.past_defences(act, divisor)
        };
        damage = (damage - reduced).max(0);
        let mut shared_with = None;
        if self.seen.0.contains(Status::SHARES_DAMAGE) {
            shared_with =
                (0..self.all.len()).find(|&id| self.is_held_by(id, target, Status::SHARES_DAMAGE));
            damage /= 1 + i32::from(shared_with.is_some());
        }
        if spares {
            damage = damage.min((self.all[target].hp - 1).max(0) + self.all[target].temp_hp);
        }
        act.damage = damage;
        Wound { excess: self.lose(act, damage), absorbed, shared_with }
    }

    /// Takes hit points off the act's target, and gives what is left of the damage.
    #[inline]
    fn lose(&mut self, act: &Act, damage: i32) -> i32 {
        let defender = &mut self.all[act.target];
        let warded = damage.min(defender.temp_hp);
        let lost = (damage - warded).min(defender.hp);
        defender.temp_hp -= warded;
        defender.taken += (warded + lost) as u64;
        let earlier = if defender.hurt.0 == self.turn.number { defender.hurt.1 } else { 0 };
        defender.hurt = (self.turn.number, earlier.saturating_add(damage));
        let (left, side, owner) =
            (defender.hp - lost, defender.side, usize::from(self.all[act.me].owner));
        if self.all[owner].side != side {
            self.all[owner].dealt += (warded + lost) as u64;
        }
        self.set_hp(act.target, left);
        damage - warded - lost
    }

    pub(super) fn hurt_this_turn(&self, id: usize) -> i32 {
        let (turn, damage) = self.all[id].hurt;
        if turn == self.turn.number { damage } else { 0 }
    }

    /// The damage, and what heals the target instead. The roller is left with what each type did.
    fn past_defences(&mut self, act: &Act<'a>, divisor: i32) -> (i32, i32) {
        let (mut resisted, mut absorbs) = (0, 0);
        self.each_rule(Status::DEFENCE_RULES, &act.reversed(), |change| match change {
            Change::Resistance(more) => resisted |= more,
            Change::Absorbs(more) => absorbs |= more,
            _ => {}
        });
        let (attack, weapons) =
            (act.strike.map(|strike| &strike.attack), kinds(&DamageType::WEAPONS));
        if attack.is_some() && resisted & weapons == weapons {
            resisted |= bit(None);
        }
        let (defender, mut taken, mut absorbed) = (&mut self.all[act.target], Sums::default(), 0);
        for (kind, sum) in self.roller.sums.iter() {
            if absorbs & bit(kind) != 0 {
                absorbed += (sum / divisor).max(0);
                continue;
            }
            let mut defence = defender.profile.creature.defence(kind, attack);
            defence.resistant |= resisted & bit(kind) != 0;
            let damage = defence.taken(sum / divisor);
            if defence.stops_regeneration && damage > 0 {
                defender.own |= Status::REGENERATION_STOPPED;
                defender.status |= Status::REGENERATION_STOPPED;
            }
            taken.add(kind, damage);
        }
        self.roller.sums = taken;
        (taken.total(None), absorbed)
    }

    #[inline]
    pub(super) fn set_hp(&mut self, id: usize, hp: i32) {
        let creature = &mut self.all[id];
        let side = &mut self.sides[creature.side];
        side.totals.hp += i64::from(hp - creature.hp);
        side.totals.is_bloodied |= 2 * hp <= creature.max_hp;
        let [before, now] = [creature.hp, hp].map(|hp| self.setup.place(id, creature.side, hp));
        creature.hp = hp;
        if before != now {
            side.reorder(id, now);
        }
    }

    #[inline]
    pub(super) fn suffer(&mut self, act: &Act<'a>, wound: Wound) {
        let (id, taken) = (act.target, self.roller.sums);
        if wound.absorbed > 0 && (self.all[id].hp > 0 || wound.absorbed > wound.excess) {
            let hp = self.heal(id, wound.absorbed - wound.excess);
            self.say(id, Some(id), |_| Phrase::new("combat.regenerates").with("hp", hp));
        }
        if act.damage > 0 && self.all[id].hp == 0 {
            self.at_zero(act, wound.excess);
        }
        if act.damage > 0 && self.all[id].concentrates_on > 0 {
            self.check_concentration(id, act.damage);
        }
        if act.damage > 0 && self.all[id].is(Status::FRAGILE) {
            self.rouse(id);
        }
        if self.all[id].has(Trigger::Damaged) && self.all[id].stands() && self.all[id].hp > 0 {
            self.fire(Trigger::Damaged, &act.reversed());
        }
        if let Some(other) = wound.shared_with.filter(|&other| self.all[other].is_alive()) {
            self.nested(|fight| {
                let act = Act { me: id, target: other, critical: false, ..*act };
                let excess = fight.lose(&act, act.damage);
                fight.say(other, Some(other), |_| {
                    Phrase::new("combat.shares").with("damage", act.damage)
                });
                fight.suffer(&act, Wound { excess, absorbed: 0, shared_with: None });
            });
        }
        self.working.taken = taken;
    }

    /// What becomes of a creature that damage has left at 0 hit points.
    fn at_zero(&mut self, act: &Act<'a>, mut excess: i32) {
        let id = act.target;
        if let Some(at) = self.holds[id].iter().position(|hold| hold.state.form.is_some()) {
            self.expire(id, at);
            excess = self.lose(act, excess);
        }
        let creature = &self.all[id];
        let death_saves = creature.profile.creature.features.death_saves;
        let is_massive = death_saves && excess >= creature.max_hp;
        if creature.hp > 0 || !creature.is_alive() {
            return;
        } else if creature.is_fallen() && !is_massive {
            return self.fail_death_saves(id, 1 + u8::from(act.critical));
        } else if creature.stands() && !is_massive && creature.has(Trigger::Drop) {
            self.fire_if(Trigger::Drop, &act.reversed(), &|fight, _| fight.all[id].hp == 0);
        }
        let creature = &mut self.all[id];
        if creature.hp > 0 || !creature.is_alive() {
            return;
        } else if creature.profile.creature.regenerates_from_zero && !is_massive {
            if !creature.is(Status::UNCONSCIOUS) {
                self.note(id, "combat.drops_regenerating");
            }
            self.all[id].dropped = true;
            self.restate(id);
            return self.let_go(id, Ends::I_AM_INCAPACITATED);
        }
        let (life, code) = match (death_saves, is_massive) {
            (false, _) => (Life::Dead, "combat.drops"),
            (true, false) => (Life::Dying { successes: 0, failures: 0 }, "combat.drops_dying"),
            (true, true) => (Life::Dead, "combat.massive_damage"),
        };
        self.note(id, code);
        self.fall(id, life);
        if self.all[act.me].has(Trigger::Kill) && self.can_go_on(act.me) {
            self.fire(Trigger::Kill, act);
        }
    }

    pub(super) fn drop_outright(&mut self, act: &Act<'a>) {
        let victim = &mut self.all[act.target];
        if victim.hp > 0 {
            let hp = victim.hp + victim.temp_hp;
            self.lose(act, hp);
            self.at_zero(act, 0);
        }
    }

    pub(super) fn kill(&mut self, act: &Act<'a>) {
        self.shed_form(act.target);
        self.all[act.target].temp_hp = 0;
        self.lose(act, self.all[act.target].hp);
        self.say(act.target, Some(act.target), |_| Phrase::new("combat.dies"));
        self.fall(act.target, Life::Dead);
    }

    /// A creature comes to be dying, or leaves the fight.
    pub(super) fn fall(&mut self, id: usize, life: Life) {
        let (was_target, stood) = (self.is_target(id), self.all[id].stands());
        self.shed_form(id);
        self.set_hp(id, 0);
        let creature = &mut self.all[id];
        (creature.life, creature.dropped) = (life, true);
        let (side, owner, bond) = (creature.side, usize::from(creature.owner), creature.bond);
        if was_target && !self.is_target(id) {
            self.sides[side].remove(id);
        }
        // A grappler lets the fallen go, and nobody controls them.
        let is_gone = !self.all[id].is_alive();
        let is_over =
            |status: Status| is_gone || status.intersects(Status::GRAPPLED | Status::CONTROLLED);
        while let Some(at) = self.holds[id].iter().position(|hold| is_over(hold.status)) {
            self.release(id, at);
        }
        self.restate(id);
        if stood {
            let count = &mut self.all[owner].concentrates_on;
            *count = count.saturating_sub((bond == Bond::Concentration).into());
            self.let_go(id, Ends::I_DROP);
            self.dismiss(id, Bond::Standing);
        }
        if life == Life::Dead {
            self.fire(Trigger::Death, &self.moment(id));
        }
    }

    /// Heals a creature that is alive, and gives by how much.
    pub(super) fn heal(&mut self, id: usize, hp: i32) -> i32 {
        let creature = &self.all[id];
        let hp = if creature.is(Status::NO_HEALING) {
            0
        } else {
            hp.min(creature.max_hp - creature.hp).max(0)
        };
        if hp > 0 {
            self.raise(id, creature.hp + hp);
        }
        hp
    }

    /// Brings a creature that is alive up to so many hit points.
    pub(super) fn raise(&mut self, id: usize, hp: i32) {
        let (side, was_down) = (self.all[id].side, self.all[id].hp == 0);
        if !self.is_target(id) {
            self.sides[side].insert(id, self.setup.place(id, side, 0));
        }
        self.set_hp(id, hp);
        if was_down {
            self.all[id].life = Life::Standing;
            self.restate(id);
        }
    }

    pub(super) fn transform(&mut self, id: usize, form: usize) {
        let (creature, form) = (&self.all[id], &self.setup.profiles[form]);
        let own = Body {
            profile: creature.profile,
            hp: creature.hp,
            max_hp: creature.max_hp,
            supplies: creature.supplies,
        };
        self.shed.push((id, own));
        let hp = form.creature.hp;
        self.take_body(id, Body { profile: form, hp, max_hp: hp, supplies: form.full });
    }

    pub(super) fn revert(&mut self, id: usize) {
        if let Some(at) = self.shed.iter().position(|&(owner, _)| owner == id) {
            let (_, own) = self.shed.swap_remove(at);
            self.take_body(id, own);
            self.say(id, Some(id), |_| Phrase::new("combat.reverts"));
        }
    }

    pub(super) fn shed_form(&mut self, id: usize) {
        if let Some(at) = self.holds[id].iter().position(|hold| hold.state.form.is_some()) {
            self.release(id, at);
        }
    }

    fn take_body(&mut self, id: usize, Body { profile, hp, max_hp, supplies }: Body<'a>) {
        let creature = &mut self.all[id];
        (creature.profile, creature.max_hp, creature.supplies) = (profile, max_hp, supplies);
        if hp > 0 { self.raise(id, hp) } else { self.set_hp(id, 0) }
    }

    /// A dying creature's roll at the start of its turn.
    pub(super) fn roll_death_save(&mut self, id: usize) {
        let Life::Dying { successes, failures } = self.all[id].life else {
            return;
        };
        let mut all = Modifiers::default();
        self.modify(&mut all, Status::SAVE_RULES, &self.moment(id), false);
        let roll = Roll::Normal.with(all.advantage, all.disadvantage);
        let (natural, extra) = self.roller.test(roll, all.flat, all.dice());
        let total = natural + all.flat + extra;
        let code = match (natural, total, successes) {
            (20, ..) => {
                self.raise(id, 1);
                "combat.death_save.revives"
            }
            (1, ..) | (_, ..10, _) => "combat.death_save.fails",
            (.., 2) => {
                self.all[id].life = Life::Stable;
                "combat.death_save.stable"
            }
            _ => {
                self.all[id].life = Life::Dying { successes: successes + 1, failures };
                "combat.death_save.succeeds"
            }
        };
        self.say(id, Some(id), |transcript| {
            Phrase::new(code).with("roll", transcript.test.as_str())
        });
        if natural == 1 || natural < 20 && total < 10 {
            self.fail_death_saves(id, 1 + u8::from(natural == 1));
        }
    }

    fn fail_death_saves(&mut self, id: usize, count: u8) {
        let (successes, failures) = match self.all[id].life {
            Life::Dying { successes, failures } => (successes, failures + count),
            _ => (0, count),
        };
        if failures < 3 {
            self.all[id].life = Life::Dying { successes, failures };
            self.say(id, None, |_| Phrase::new("combat.failures").with("count", failures));
        } else {
            self.note(id, "combat.dies");
            self.fall(id, Life::Dead);
        }
    }
}
