//! One creature's turn, the legendary actions after it, and lair actions.

use oddsmith_core::Phrase;

use super::{act::Act, fight::Fight, policy::Choice, state::Life, status::Status, transcript::Log};
use crate::ability::Trigger;

/// Stands for the actor between turns.
const NOBODY: usize = usize::MAX;

/// What is left of the turn that is being taken.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) actor: usize,
    /// It is higher for each later turn.
    pub(super) number: u32,
    pub(super) bonus_action: bool,
    /// False after a spell cast as a bonus action, which leaves only cantrips.
    pub(super) may_cast: bool,
    pub(super) movement: i32,
    /// A bit for each pool that the actor has paid from.
    pub(super) spent: u64,
    /// Whether the actor has healed another with a spell.
    pub(super) has_healed: bool,
}

impl Default for Turn {
    fn default() -> Self {
        Self {
            actor: NOBODY,
            number: 0,
            bonus_action: false,
            may_cast: true,
            movement: 0,
            spent: 0,
            has_healed: false,
        }
    }
}

impl<'a, L: Log> Fight<'a, L> {
    fn next_turn(&mut self, actor: usize) {
        self.turn = Turn {
            actor,
            number: self.turn.number + 1,
            bonus_action: actor != NOBODY,
            ..Turn::default()
        };
        self.working.renew();
    }

    #[inline]
    pub(super) fn take_turn(&mut self, me: usize) {
        if !self.all[me].is_alive() && self.all[me].sources == 0 {
            return;
        }
        self.next_turn(me);
        self.begin_turn(me);
        let stands = self.all[me].stands();
        if stands && !self.is_over() {
            self.act(me);
        }
        if self.is_over() {
            return;
        }
        let creature = &mut self.all[me];
        creature.has_acted = true;
        if creature.has(Trigger::TurnEnd) && creature.counted[1] {
            self.fire(Trigger::TurnEnd, &self.moment(me));
        }
        self.clear(me, Status::SURPRISED);
        self.close_holds(me);
        let foes = 1 - self.all[me].side;
        if stands && self.sides[foes].totals.triggers & 1 << Trigger::Legendary as u32 != 0 {
            self.next_turn(NOBODY);
            let setup = self.setup;
            setup.sides[foes].ids.iter().for_each(|&foe| self.legendary_action(foe));
        }
    }

    #[inline]
    fn clear(&mut self, id: usize, own: Status) {
        self.all[id].own -= own;
        self.all[id].status -= own;
    }

    #[inline]
    fn begin_turn(&mut self, me: usize) {
        self.clear(me, Status::REACTED);
        if self.all[me].profile.creature.regeneration > 0 && self.all[me].stands() {
            self.regenerate(me);
        }
        self.open_holds(me);
        self.roll_death_save(me);
        if !self.all[me].stands() {
            return;
        }
        let profile = self.all[me].profile;
        for &pool in &profile.refreshed {
            let supply = &profile.supplies[pool];
            match supply.recharge {
                None => self.all[me].supplies[pool] = supply.size,
                Some(lowest)
                    if self.all[me].supplies[pool] == 0
                        && !self.setup.terms.exhausted[profile.side] =>
                {
                    let roll = self.roller.unseen(6);
                    let recharges = roll >= lowest.into();
                    self.all[me].supplies[pool] = recharges.into();
                    self.say(me, None, |_| {
                        let code =
                            if recharges { "combat.recharges" } else { "combat.no_recharge" };
                        Phrase::new(code).with("what", supply.name.clone()).with("roll", roll)
                    });
                }
                Some(_) => {}
            }
        }
        if self.sides[1 - profile.side].totals.triggers & 1 << Trigger::FoeTurnStart as u32 != 0 {
            self.fire_foes(Trigger::FoeTurnStart, &self.moment(me));
        }
    }

    fn regenerate(&mut self, me: usize) {
        let creature = &self.all[me];
        if creature.is(Status::REGENERATION_STOPPED | Status::NO_HEALING) {
            self.note(me, "combat.no_regeneration");
        } else if let healed @ 1.. = self.heal(me, creature.profile.creature.regeneration) {
            self.say(me, Some(me), |_| Phrase::new("combat.regenerates").with("hp", healed));
        }
        self.clear(me, Status::REGENERATION_STOPPED);
        if self.all[me].hp == 0 {
            self.note(me, "combat.dies");
            self.fall(me, Life::Dead);
        }
    }

    #[inline]
    fn act(&mut self, me: usize) {
        let creature = &self.all[me];
        if creature.is(Status::CANNOT_ACT) {
            return self.note(
                me,
                if creature.is(Status::SURPRISED) {
                    "combat.surprised"
                } else {
                    "combat.cannot_act"
                },
            );
        }
        if creature.own.contains(Status::PRONE) && !creature.is(Status::HELD) {
            self.all[me].own -= Status::PRONE;
            self.restate(me);
            self.note(me, "combat.stands_up");
        }
        let is_apart = self.setup.terms.distance > 0;
        if is_apart {
            self.turn.movement = self.speed(me) * (1 + i32::from(self.all[me].is(Status::RUNS)));
            self.all[me].has_closed |= self.nearest_gap(me) <= 5;
        }
        self.consider_flight(me);
        if self.all[me].has(Trigger::TurnStart) {
            self.fire(Trigger::TurnStart, &self.moment(me));
        }
        if self.all[me].is(Status::NO_ACTIONS) {
            return self.note(me, "combat.cannot_act");
        }
        let has_acted = self.take_actions(me);
        if has_acted && self.all[me].has(Trigger::AfterAction) && self.can_go_on(me) {
            self.fire(Trigger::AfterAction, &self.moment(me));
        }
        let creature = &self.all[me];
        let is_melee = creature.profile.attacks.strikes().any(|strike| !strike.attack.ranged);
        if is_apart && is_melee && creature.counted[2] {
            self.close_in(me, "combat.moves");
        }
    }

    /// One action, and the bonus action if it is free and of use. It says whether any was of use.
    pub(super) fn take_actions(&mut self, me: usize) -> bool {
        while self.can_go_on(me) {
            match self.choose(me) {
                Choice::Bonus(power) => {
                    power.count_choice();
                    self.turn.may_cast &= !power.is_cast();
                    self.turn.bonus_action = false;
                    self.use_power(power, &Act::new(me, power));
                    if !self.all[me].is(Status::ACTION_OR_BONUS) {
                        continue;
                    }
                }
                Choice::Action(power) => {
                    power.count_choice();
                    self.use_power(power, &Act::new(me, power));
                    self.late_bonus_action(me);
                }
                Choice::Attacks(routine) => {
                    self.attack_action(me, routine);
                    self.late_bonus_action(me);
                }
                Choice::Escape(at) => self.escape(me, at),
                Choice::Nothing => {
                    self.turn.movement += self.speed(me);
                    self.close_in(me, "combat.runs");
                    return false;
                }
            }
            return true;
        }
        false
    }

    /// A bonus action that the action has made worth taking, as against a foe that it knocked prone.
    #[inline]
    fn late_bonus_action(&mut self, me: usize) {
        let creature = &self.all[me];
        if self.turn.bonus_action
            && creature.has(Trigger::BonusAction)
            && !creature.is(Status::ACTION_OR_BONUS)
            && self.can_go_on(me)
        {
            // Spells were weighed with the action.
            if let Some(power) =
                self.choose_among(me, Trigger::BonusAction, |power| !power.is_cast())
            {
                power.count_choice();
                self.turn.bonus_action = false;
                self.use_power(power, &Act::new(me, power));
            }
        }
    }

    #[inline]
    fn can_take_over(&self, me: usize, trigger: Trigger) -> bool {
        let creature = &self.all[me];
        creature.has(trigger)
            && creature.counted[1]
            && !creature.is(Status::SURPRISED)
            && !self.is_over()
    }

    fn legendary_action(&mut self, me: usize) {
        if self.can_take_over(me, Trigger::Legendary)
            && let Some(power) = self.choose_among(me, Trigger::Legendary, |_| true)
        {
            self.note(me, "combat.legendary_action");
            self.use_power(power, &Act::new(me, power));
        }
    }

    #[inline]
    pub(super) fn lair_actions(&mut self) {
        let setup = self.setup;
        for side in (0..2).rev() {
            if self.sides[side].totals.triggers & 1 << Trigger::Lair as u32 == 0 {
                continue;
            }
            self.next_turn(NOBODY);
            for &me in &setup.sides[side].ids {
                if self.can_take_over(me, Trigger::Lair) {
                    let last = std::mem::take(&mut self.all[me].last_lair);
                    if let Some(power) =
                        self.choose_among(me, Trigger::Lair, |power| power.family != last)
                    {
                        self.all[me].last_lair = power.family;
                        self.note(me, "combat.lair_action");
                        self.use_power(power, &Act::new(me, power));
                    }
                }
            }
        }
    }
}
