//! Losing and regaining hit points, dropping, and dying.

use oddsmith_core::Phrase;

use super::{
    conditions::Hold,
    fight::Fight,
    state::{Life, Status},
    transcript::Log,
};
use crate::{
    creature::Attack,
    dice::DamageType::{Bludgeoning, Piercing, Radiant, Slashing},
    fighter::{Ability, Condition, Roll, Trait},
};

/// Damage that has been taken off a creature's hit points.
#[derive(Clone, Copy)]
pub(super) struct Wound {
    pub(super) damage: i32,
    /// What was left of it at 0 hit points.
    excess: i32,
    critical: bool,
}

impl<L: Log> Fight<'_, L> {
    /// Takes the damage that was rolled last off the target, each type divided by `divisor`.
    /// What follows from that is left to [`suffer`](Self::suffer), so a replay tells it in order.
    #[inline]
    pub(super) fn wound(
        &mut self,
        me: usize,
        target: usize,
        attack: Option<&Attack>,
        divisor: i32,
        critical: bool,
    ) -> Wound {
        let damage = if divisor == 1 && !self.all[target].profile.has_defences {
            self.roller.sums.iter().map(|&(_, sum)| sum.max(0)).sum()
        } else {
            self.past_defences(target, attack, divisor)
        };
        let defender = &mut self.all[target];
        let absorbed = damage.min(defender.temp_hp);
        let lost = (damage - absorbed).min(defender.hp);
        defender.temp_hp -= absorbed;
        defender.taken += (absorbed + lost) as u64;
        let left = defender.hp - lost;
        self.all[me].dealt += (absorbed + lost) as u64;
        self.set_hp(target, left);
        Wound { damage, excess: damage - absorbed - lost, critical }
    }

    fn past_defences(&mut self, target: usize, attack: Option<&Attack>, divisor: i32) -> i32 {
        let defender = &mut self.all[target];
        let mut damage = 0;
        for &(kind, sum) in &self.roller.sums {
            let mut defence = defender.profile.creature.defence(kind, attack);
            defence.resistant |= defender.is(Status::RAGING)
                && matches!(kind, Some(Bludgeoning | Piercing | Slashing));
            let taken = defence.taken(sum / divisor);
            if defence.stops_regeneration && taken > 0 {
                defender.status |= Status::REGENERATION_STOPPED;
            }
            damage += taken;
        }
        damage
    }

    #[inline]
    pub(super) fn set_hp(&mut self, id: usize, hp: i32) {
        let creature = &mut self.all[id];
        let side = creature.profile.side;
        self.hp_left[side] += i64::from(hp - creature.hp);
        creature.hp = hp;
        self.lineups[side].reorder(id, creature.rank(), hp);
    }

    #[inline]
    pub(super) fn suffer(&mut self, id: usize, wound: Wound) {
        if wound.damage == 0 || self.all[id].hp == 0 && !self.hangs_on(id, wound) {
            return;
        }
        if self.all[id].concentration.is_some() {
            self.check_concentration(id, wound.damage);
        }
        if self.all[id].is(Status::CONDITIONS) {
            self.rouse(id);
        }
    }

    /// What becomes of a creature that a wound has left at 0 hit points: whether it stays up.
    fn hangs_on(&mut self, id: usize, wound: Wound) -> bool {
        let creature = &mut self.all[id];
        let death_saves = creature.profile.creature.features.death_saves;
        let is_massive = death_saves && wound.excess >= creature.max_hp();
        if creature.is_fallen() && !is_massive {
            self.fail_death_saves(id, 1 + u8::from(wound.critical));
            return false;
        }
        if creature.supplies.relentless && creature.stands() && !is_massive {
            creature.supplies.relentless = false;
            self.set_hp(id, 1);
            self.say(id, Some(id), |_| Phrase::new("combat.relentless"));
            return true;
        }
        if creature.has(Trait::UndeadFortitude) && !is_massive && self.has_fortitude(id, wound) {
            return true;
        }
        let (life, code) = match (death_saves, is_massive) {
            (false, _) => (Life::Dead, "combat.drops"),
            (true, false) => (Life::Dying { successes: 0, failures: 0 }, "combat.drops_dying"),
            (true, true) => (Life::Dead, "combat.massive_damage"),
        };
        self.note(id, code);
        self.fall(id, life);
        false
    }

    fn has_fortitude(&mut self, id: usize, wound: Wound) -> bool {
        if wound.critical || self.roller.sums.iter().any(|&(kind, _)| kind == Some(Radiant)) {
            return false;
        }
        let dc = 5 + wound.damage;
        let saved = self.saving_throw(id, Ability::Con, dc, false);
        self.set_hp(id, saved.into());
        self.say(id, Some(id), |transcript| {
            let code = if saved { "combat.fortitude" } else { "combat.no_fortitude" };
            Phrase::new(code).with("roll", transcript.test.as_str()).with("dc", dc)
        });
        saved
    }

    /// A creature at 0 hit points comes to be dying, or dead.
    pub(super) fn fall(&mut self, id: usize, life: Life) {
        let (side, rank) = (self.all[id].profile.side, self.all[id].rank());
        if self.all[id].stands() {
            self.lineups[side].count_fall(rank);
            self.end_concentration(id);
            self.conditions(id).for_each(|condition| self.release(id, condition));
            self.all[id].status &= Status::BLESSED;
            self.all[id].dropped = true;
        }
        let was_target = self.is_target(id);
        self.all[id].life = life;
        if life != Life::Dead {
            self.impose(id, Condition::Unconscious, Hold::UNUSED);
        }
        if was_target && !self.is_target(id) {
            self.lineups[side].remove(id, rank);
            let end = self.setup.sides[side].ids.end;
            while self.first_target[side] < end && !self.is_target(self.first_target[side]) {
                self.first_target[side] += 1;
            }
        }
    }

    /// Gives hit points to a creature that is not dead, and that lacks at least as many.
    pub(super) fn heal(&mut self, id: usize, hp: i32) {
        let (side, rank) = (self.all[id].profile.side, self.all[id].rank());
        if hp == 0 {
            return;
        }
        if self.all[id].is_fallen() {
            if !self.is_target(id) {
                self.lineups[side].insert(id, rank, 0);
                self.first_target[side] = self.first_target[side].min(id);
            }
            self.lineups[side].count_rise(rank);
            self.all[id].life = Life::Standing;
            self.release(id, Condition::Unconscious);
        }
        self.set_hp(id, self.all[id].hp + hp);
    }

    /// A dying creature's roll at the start of its turn.
    pub(super) fn roll_death_save(&mut self, id: usize) {
        let Life::Dying { successes, failures } = self.all[id].life else {
            return;
        };
        let blessed = self.all[id].is(Status::BLESSED);
        let (natural, extra) = self.roller.test(Roll::Normal, 0, &[], blessed);
        let code = match (natural, natural + extra, successes) {
            (20, ..) => {
                self.heal(id, 1);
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
        if natural == 1 || natural + extra < 10 {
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
