//! What each effect does.

use oddsmith_core::Phrase;

use super::{
    act::Act,
    fight::Fight,
    power::{Amount, Branch, Effect},
    state::{Bond, Combatant, Life},
    status::{Ends, Status},
    transcript::Log,
};
use crate::{
    ability::{Counter, Trigger},
    fighter::{Ability, Roll},
    rules,
};

impl<'a, L: Log> Fight<'a, L> {
    pub(super) fn apply(&mut self, effects: &'a [Effect], act: &mut Act<'a>) {
        for effect in effects {
            if self.working.step() {
                self.apply_one(effect, act);
            }
        }
    }

    /// Applies effects that follow from an earlier act, with dice of their own.
    #[inline]
    pub(super) fn follow_with(&mut self, effects: &'a [Effect], act: &mut Act<'a>) {
        if !effects.is_empty() {
            self.nested(|fight| {
                let outer =
                    std::mem::replace(&mut fight.working.shared_from, fight.working.shared.len());
                fight.apply(effects, act);
                fight.working.shared.truncate(fight.working.shared_from);
                fight.working.shared_from = outer;
            });
        }
    }

    pub(super) fn branch(&mut self, branch: &'a Branch, act: &Act<'a>) -> &'a [Effect] {
        let holds = self.meets(&branch.all, act)
            && branch.chance.is_none_or(|chance| self.roller.unseen(100) <= chance);
        if holds { &branch.then } else { &branch.otherwise }
    }

    fn apply_one(&mut self, effect: &'a Effect, act: &mut Act<'a>) {
        let Act { me, target, power, .. } = *act;
        let is_alive = self.all[target].is_alive();
        match effect {
            Effect::Succeed => self.working.response.succeeds = true,
            Effect::Reroll => {
                self.working.response.rerolls = true;
                self.tell(me, "combat.rolls_again", &power.name);
            }
            Effect::Halve => {
                self.working.response.halves = true;
                self.tell(me, "combat.halves", &power.name);
            }
            Effect::Add(amount) => {
                self.working.response.added += self.roll_for(act, amount, "combat.adds");
            }
            Effect::Reduce(amount) if power.trigger == Trigger::FoeHits => {
                self.working.response.reduced += self.roll_for(act, amount, "combat.lowers");
            }
            Effect::Reduce(amount) => {
                self.working.response.reduced += self.roll_for(act, amount, "combat.reduces");
            }
            &Effect::Counter(counter) => self.counter(act, counter),
            Effect::Attack(strike) => self.attacks(strike, strike.attack.count, act),
            Effect::If(branch) => {
                let effects = self.branch(branch, act);
                self.apply(effects, act);
            }
            Effect::Myself(effects) => self.apply(effects, &mut act.on(me)),
            Effect::HitPoints(amount) => self.restore(act, amount),
            &Effect::Leech(drain) if self.all[me].stands() => {
                if let hp @ 1.. =
                    self.heal(me, self.working.taken.total(drain.only).min(act.damage))
                {
                    self.say(me, Some(me), |_| Phrase::new("combat.regenerates").with("hp", hp));
                }
            }
            Effect::Summon { profile, count, independent } => {
                self.summon(act, *profile, count, *independent);
            }
            Effect::ExtraAction if self.turn.actor == me && !self.is_over() => {
                self.tell(me, "combat.uses", &power.name);
                self.take_actions(me);
            }
            Effect::AttackAnother => self.attack_another(act),
            Effect::Foretell => self.foretell(act),
            &Effect::Refill(key) => {
                let creature = &mut self.all[me];
                let pools = creature.supplies.iter_mut().zip(&creature.profile.supplies);
                pools
                    .filter(|(_, pool)| pool.key == key)
                    .for_each(|(left, pool)| *left = pool.size);
            }
            // These are gathered before a hit's damage is rolled.
            Effect::ExtraDamage(_) | Effect::DamageInstead(_) | Effect::RollTwice => {}
            Effect::Leech(_) | Effect::ExtraAction => {}
            _ if !is_alive => {}
            Effect::Save(save) => self.force_save(save, act),
            Effect::Heal(amount) => self.give_healing(act, amount, false),
            Effect::TempHp(amount) => self.give_healing(act, amount, true),
            Effect::Lasting(state) => self.impose(state, act),
            Effect::End(cure) => {
                let is_hostile = self.is_hostile(act);
                while let Some(at) =
                    self.holds[target].iter().position(|it| it.yields_to(cure, is_hostile))
                {
                    self.expire(target, at);
                    if !self.working.step() {
                        break;
                    }
                }
            }
            &Effect::DrainMaximum(drain) => {
                self.drain_maximum(act, self.working.taken.total(drain.only).min(act.damage));
            }
            Effect::DrainStrength(amount) => {
                let lost = self.roller.aside(&amount.pools).max(0);
                let victim = &mut self.all[target];
                victim.strength_drained = victim.strength_drained.saturating_add(lost);
                let left = (victim.profile.creature.features.scores[Ability::Str as usize]
                    - victim.strength_drained)
                    .max(0);
                self.say(target, None, |_| Phrase::new("combat.weakened").with("score", left));
                if left == 0 {
                    self.kill(act);
                }
            }
            Effect::Drop => self.drop_outright(act),
            Effect::Kill => self.kill(act),
            Effect::Stabilize => {
                if self.all[target].is_fallen() {
                    self.all[target].life = Life::Stable;
                    self.note(target, "combat.stable");
                }
            }
            Effect::BreakConcentration => self.end_concentration(target),
            &Effect::Split(depth) => self.split(target, depth),
        }
    }

    fn roll_for(&mut self, act: &Act, amount: &Amount, code: &str) -> i32 {
        let rolled = self.roller.aside(&amount.pools);
        self.say(act.me, None, |_| {
            Phrase::new(code).with("what", act.power.name.clone()).with("amount", rolled)
        });
        rolled
    }

    fn counter(&mut self, act: &Act<'a>, Counter { check, refunds }: Counter) {
        if let Some(bonus) = check {
            let dc = 10 + i32::from(act.cause.level.unwrap_or(0));
            let (natural, _) = self.roller.test(Roll::Normal, bonus as i32, &[]);
            if !rules::saves(natural + bonus as i32, dc) {
                return self.say(act.me, None, |it| {
                    Phrase::new("combat.check_fails").with("roll", it.test.as_str()).with("dc", dc)
                });
            }
        }
        (self.working.response.counters, self.working.response.refunds) = (true, refunds);
        self.tell(act.target, "combat.countered", &act.cause.name);
    }

    fn give_healing(&mut self, act: &Act<'a>, amount: &'a Amount, is_temporary: bool) {
        self.turn.has_healed |= !is_temporary && act.power.is_cast() && act.me != act.target;
        self.roll_shared(&amount.pools, false);
        let (rolled, patient) = (self.roller.total().max(0), &mut self.all[act.target]);
        let healed = rolled.min(patient.room_for(amount));
        let (code, hp) = match (is_temporary, patient.hp) {
            (true, _) => {
                patient.temp_hp = patient.temp_hp.max(rolled);
                ("combat.wards", rolled)
            }
            (_, 0) => ("combat.lifts", self.heal(act.target, healed)),
            _ => ("combat.heals", self.heal(act.target, healed)),
        };
        self.say(act.me, Some(act.target), |transcript| {
            let line = Phrase::new(code).with("what", act.power.name.clone()).with("hp", hp);
            line.with("dice", transcript.dice(rolled, hp))
        });
        if !is_temporary && self.all[act.target].ends.contains(Ends::HEALED) {
            self.end_holds(act.target, Ends::HEALED, |_| true);
        }
    }

    /// Gives hit points to one who has none, whatever keeps healing from it.
    fn restore(&mut self, act: &Act<'a>, amount: &Amount) {
        let id = act.target;
        let hp = self.roller.aside(&amount.pools).min(self.all[id].max_hp);
        match self.all[id].life {
            _ if hp <= 0 || self.all[id].hp > 0 => return,
            Life::Out | Life::Absent => return,
            Life::Dead => {
                self.all[id].hp = hp;
                self.join(id);
            }
            _ => self.raise(id, hp),
        }
        self.say(id, Some(id), |_| {
            Phrase::new("combat.stays_up").with("what", act.power.name.clone()).with("hp", hp)
        });
    }

    /// A creature of this profile that is free to join the side of `owner`.
    pub(super) fn reserve(&self, owner: usize, profile: usize) -> Option<usize> {
        let mut reserves = self.setup.sides[1].listed.end..self.all.len();
        reserves
            .find(|&id| self.setup.roster[id] == profile && !self.all[id].is_alive() && id != owner)
    }

    fn bring(&mut self, id: usize, from: usize, change: impl FnOnce(&mut Combatant<'a>)) {
        let Combatant { owner, advance, .. } = self.all[from];
        let fresh = Combatant::fresh(id, &self.setup.profiles[self.setup.roster[id]]);
        self.all[id] = Combatant { owner, advance, sources: self.all[id].sources, ..fresh };
        change(&mut self.all[id]);
        self.join(id);
        self.say(id, Some(id), |_| Phrase::new("combat.joins"));
    }

    fn summon(&mut self, act: &Act<'a>, profile: usize, count: &Amount, independent: bool) {
        let bond = match (act.power.concentration, independent) {
            (true, _) => Bond::Concentration,
            (false, false) => Bond::Standing,
            (false, true) => Bond::None,
        };
        for _ in 0..self.roller.aside(&count.pools) {
            let owner = usize::from(self.all[act.me].owner);
            let is_held = bond == Bond::None || self.all[owner].stands();
            let Some(id) = self.reserve(act.me, profile).filter(|_| is_held) else { return };
            self.bring(id, act.me, |creature| creature.bond = bond);
            self.all[owner].concentrates_on += u16::from(bond == Bond::Concentration);
        }
    }

    /// Sends away what `owner` has summoned with this bond.
    pub(super) fn dismiss(&mut self, owner: usize, bond: Bond) {
        for id in self.setup.sides[1].listed.end..self.all.len() {
            let creature = &self.all[id];
            if creature.is_alive() && creature.bond == bond && usize::from(creature.owner) == owner
            {
                self.note(id, "combat.vanishes");
                self.fall(id, Life::Absent);
            }
        }
    }

    fn split(&mut self, id: usize, depth: u8) {
        let Combatant { hp, splits, profile, .. } = self.all[id];
        if splits < depth
            && hp >= 2
            && let Some(half) = self.reserve(id, profile.index)
        {
            self.note(id, "combat.splits");
            self.set_hp(id, hp / 2);
            (self.all[id].splits, self.all[id].max_hp) = (splits + 1, hp / 2);
            self.bring(half, id, |it| (it.hp, it.max_hp, it.splits) = (hp / 2, hp / 2, splits + 1));
        }
    }

    fn drain_maximum(&mut self, act: &Act<'a>, amount: i32) {
        if amount <= 0 {
            return;
        }
        let victim = &mut self.all[act.target];
        victim.max_hp = (victim.max_hp - amount).max(0);
        let (max, hp) = (victim.max_hp, victim.hp.min(victim.max_hp));
        if max > 0 {
            self.set_hp(act.target, hp);
        }
        self.say(act.target, None, |_| Phrase::new("combat.drained").with("hp", max));
        if max == 0 {
            self.kill(act);
        }
    }

    pub(super) fn has_decoy_struck(&mut self, act: &Act<'a>) -> bool {
        let holds = &mut self.holds[act.target];
        let Some(at) = holds.iter().position(|hold| hold.decoys > 0) else { return false };
        let sees_through = self.all[act.me].is(Status::SEES_UNSEEN | Status::BLINDED);
        if sees_through || self.roller.unseen(u16::from(holds[at].decoys) + 1) == 1 {
            return false;
        }
        holds[at].decoys -= 1;
        if holds[at].decoys == 0 {
            self.release(act.target, at);
        }
        true
    }
}
