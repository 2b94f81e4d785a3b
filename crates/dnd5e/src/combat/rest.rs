//! What follows a fight, and what side 0 takes from it into the next.

use oddsmith_core::Phrase;

use super::{
    act::Act,
    ending::Ending,
    fight::Fight,
    power::Power,
    setup::Terms,
    state::{Combatant, Life},
    status::Status,
    transcript::Log,
};
use crate::{
    ability::{Period, Trigger, Who},
    creature::SLOT_LEVELS,
    rules::{self, Pool},
};

impl<L: Log> Fight<'_, L> {
    /// Settles the fate of the dying. Allies who still stand save them, and raise the dead if they
    /// can. Those of a beaten side are finished off if their foes strike the fallen, and otherwise
    /// roll on alone.
    pub(crate) fn settle(&mut self, ending: Ending) {
        self.working.renew();
        while let Some(&(id, _)) = self.shed.last() {
            self.shed_form(id);
            self.revert(id);
            if self.all[id].hp == 0 && self.all[id].stands() {
                self.fall(id, Life::Dead);
            }
        }
        let Some(winner) = ending.winner else {
            return;
        };
        for id in 0..self.setup.sides[1].listed.end {
            let creature = &mut self.all[id];
            if creature.side == winner && self.sides[winner].totals.able > 0 {
                self.tend(id, |power| power.who == Who::DeadAlly);
                continue;
            }
            creature.dropped |= creature.is(Status::CONTROLLED);
            let is_lost = self.setup.terms.strike_fallen || creature.is(Status::INSIDE);
            if is_lost && creature.is_fallen() {
                self.note(id, "combat.dies");
                self.fall(id, Life::Dead);
            }
            while matches!(self.all[id].life, Life::Dying { .. }) {
                self.roll_death_save(id);
            }
        }
    }

    /// Between fights, uses such powers while they are worth their cost.
    #[inline]
    fn tend(&mut self, id: usize, wanted: fn(&Power) -> bool) {
        let is_wanted = |power: &Power| wanted(power) && power.cost.is_limited();
        for trigger in [Trigger::BonusAction, Trigger::Action] {
            while self.all[id].stands()
                && self.all[id].has(trigger)
                && let Some(power) = self.choose_among(id, trigger, is_wanted)
                && self.working.step()
            {
                self.use_power(power, &Act::new(id, power));
            }
        }
    }

    /// Plays with side 0 as an earlier fight has left it, after a short rest if it takes one.
    pub(crate) fn play_after(&mut self, earlier: &[Combatant], rests: bool) -> Ending {
        self.reset();
        for (id, earlier) in earlier.iter().enumerate() {
            let creature = &mut self.all[id];
            for (pool, supply) in creature.profile.supplies.iter().enumerate() {
                if supply.runs_out()
                    && !(rests && earlier.is_alive() && supply.per == Period::ShortRest)
                {
                    let regained = if rests && earlier.is_alive() { supply.regains } else { 0 };
                    creature.supplies[pool] = (earlier.supplies[pool] + regained).min(supply.size);
                }
            }
            (creature.temp_hp, creature.max_hp) = (earlier.temp_hp, earlier.max_hp);
            creature.hit_dice = earlier.hit_dice;
            (creature.recovery, creature.omens) = (earlier.recovery, earlier.omens);
            if rests && earlier.is_alive() {
                creature.recover_slots();
            }
            creature.strength_drained = if rests { 0 } else { earlier.strength_drained };
            creature.dropped_earlier = earlier.has_dropped_today();
            (creature.dealt, creature.taken) = (earlier.dealt, earlier.taken);
            if earlier.is_alive() {
                self.set_hp(id, earlier.hp.max(1));
            } else {
                self.set_hp(id, 0);
                self.sides[0].remove(id);
                self.all[id].life = earlier.life;
                self.restate(id);
            }
        }
        self.muster(0);
        for id in 0..earlier.len() {
            if rests && self.all[id].stands() {
                let before = self.all[id].hp;
                self.spend_hit_dice(id);
                let healed = self.all[id].hp - before;
                self.say(id, Some(id), |_| Phrase::new("combat.rests").with("hp", healed));
            }
        }
        let setup = self.setup;
        setup.sides[0].ids.iter().for_each(|&id| self.tend(id, |power| power.heals));
        self.muster(0);
        self.play_out()
    }

    /// Spends hit dice while at least half of one is of use.
    fn spend_hit_dice(&mut self, id: usize) {
        let creature = &self.all[id].profile.creature;
        let features = &creature.features;
        // Without a `hit_die`, the dice together are worth the creature's hit points.
        let share = Pool::flat(creature.hp / i32::from(features.level.unwrap_or(1)), None);
        let die = || {
            let given = features.hit_die.iter().flat_map(|die| rules::pools(die, None, None));
            given.chain(features.hit_die.is_none().then_some(share))
        };
        let mean: f64 = die().map(|pool| pool.mean()).sum();
        loop {
            let lacking = self.all[id].max_hp - self.all[id].hp;
            if self.all[id].hit_dice == 0 || lacking == 0 || f64::from(2 * lacking) < mean {
                return;
            }
            self.all[id].hit_dice -= 1;
            self.roller.roll(&[]);
            die().for_each(|pool| self.roller.add(&pool));
            self.heal(id, self.roller.total().clamp(0, lacking));
        }
    }
}

impl Combatant<'_> {
    /// Takes off what the terms say is gone before the fight begins.
    pub(super) fn wear(&mut self, terms: &Terms) {
        self.hp = terms.starting_hp(self.side, self.hp);
        let pools = self.supplies.iter_mut().zip(&self.profile.supplies);
        if terms.exhausted[self.side] {
            pools.filter(|(_, supply)| supply.per != Period::Turn).for_each(|(left, _)| *left = 0);
        } else if self.side == 0 {
            // The share is of all slots, and of all uses, so that pools of one do not all round alike.
            let mut so_far = [0; 2];
            for (at, (left, _)) in pools.enumerate().filter(|(_, (_, supply))| supply.runs_out()) {
                let so_far = &mut so_far[usize::from(at < SLOT_LEVELS)];
                let before = terms.share_spent(*so_far);
                *so_far += i32::from(*left);
                *left -= (terms.share_spent(*so_far) - before) as u8;
            }
        }
    }

    /// Takes back the highest slots that it can. What it does not use of its recovery is lost.
    fn recover_slots(&mut self) {
        const HIGHEST: u8 = 5;
        let mut left = self.recovery;
        for level in (1..=HIGHEST).rev() {
            let at = usize::from(level) - 1;
            let regained = (self.profile.full[at] - self.supplies[at]).min(left / level);
            self.supplies[at] += regained;
            left -= regained * level;
        }
        if left < self.recovery {
            self.recovery = 0;
        }
    }
}
