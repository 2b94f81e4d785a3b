//! What follows a fight, and what side 0 takes from it into the next.

use oddsmith_core::Phrase;

use super::{
    fight::{Ending, Fight},
    power::Cost,
    state::{Combatant, Life, Supplies},
    transcript::Log,
};
use crate::rules::{self, Pool};

impl<L: Log> Fight<'_, L> {
    /// Settles the fate of the dying. Allies who still stand save them. Those of a beaten side are
    /// finished off if their foes strike the fallen, and otherwise roll on alone.
    pub(crate) fn settle(&mut self, ending: Ending) {
        let Some(winner) = ending.winner else {
            return;
        };
        for id in self.setup.sides[1 - winner].ids.clone() {
            if self.setup.terms.strike_fallen && self.all[id].is_fallen() {
                self.note(id, "combat.dies");
                self.fall(id, Life::Dead);
            }
            while matches!(self.all[id].life, Life::Dying { .. }) {
                self.roll_death_save(id);
            }
        }
    }

    /// Plays with side 0 as an earlier fight has left it, after a short rest if it takes one.
    pub(crate) fn play_after(&mut self, earlier: &[Combatant], rests: bool) -> Ending {
        self.reset();
        for (creature, earlier) in self.all.iter_mut().zip(earlier) {
            creature.supplies = Supplies { discharged: 0, ..earlier.supplies };
            creature.temp_hp = earlier.temp_hp;
            creature.dropped_earlier = earlier.has_dropped_today();
            (creature.dealt, creature.taken) = (earlier.dealt, earlier.taken);
            (creature.life, creature.hp) = match earlier.life {
                Life::Dead => (Life::Dead, 0),
                _ => (Life::Standing, earlier.hp.max(1)),
            };
        }
        self.muster(0);
        for id in 0..earlier.len() {
            if rests && self.all[id].stands() {
                self.short_rest(id);
            }
        }
        for id in 0..earlier.len() {
            while self.all[id].stands()
                && let Some(power) = self.choose_healing(id)
            {
                self.use_power(id, power);
            }
        }
        self.muster(0);
        self.play_out()
    }

    fn short_rest(&mut self, id: usize) {
        let creature = &mut self.all[id];
        let (profile, before) = (creature.profile, creature.hp);
        let features = &profile.creature.features;
        let (supplies, full) = (&mut creature.supplies, Supplies::full(profile));
        (supplies.ki, supplies.action_surges) = (full.ki, full.action_surges);
        if features.spellcasting.short_rest {
            supplies.slots = full.slots;
        }
        for (left, power) in supplies.uses.iter_mut().zip(&profile.powers) {
            if let Cost { uses: Some(uses), short_rest: true, .. } = power.cost {
                *left = uses;
            }
        }
        self.spend_hit_dice(id);
        let healed = self.all[id].hp - before;
        self.say(id, Some(id), |_| Phrase::new("combat.rests").with("hp", healed));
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
            let lacking = creature.hp - self.all[id].hp;
            if self.all[id].supplies.hit_dice == 0 || lacking == 0 || f64::from(2 * lacking) < mean
            {
                return;
            }
            self.all[id].supplies.hit_dice -= 1;
            self.roller.roll(&[]);
            die().for_each(|pool| self.roller.add(&pool));
            self.heal(id, self.roller.total().clamp(0, lacking));
        }
    }
}
