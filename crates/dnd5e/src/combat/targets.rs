//! Whom an attack or a power falls on.

use oddsmith_core::{Phrase, Sort};

use super::{
    act::Act,
    fight::Fight,
    lineup::Targeting,
    power::{Reach, Strike},
    state::Life,
    status::Status,
    transcript::Log,
};
use crate::{ability::Who, fighter::Rank};

impl<'a, L: Log> Fight<'a, L> {
    /// Whether the act's target is one for this attack.
    #[inline]
    pub(super) fn can_strike(&self, act: &Act<'a>, strike: &Strike) -> bool {
        act.me != act.target
            && self.reaches(act.me, act.target, strike.reach)
            && self.meets(&strike.requires, act)
            && (!act.power.picks || self.meets(&act.power.requires, act))
    }

    /// Whether the act's target is one for its power, which is aimed at foes.
    #[inline]
    pub(super) fn can_aim(&self, act: &Act<'a>) -> bool {
        let usual = if act.power.who == Who::Engaged { Reach::of(5) } else { Reach::FAR };
        act.me != act.target
            && self.reaches(act.me, act.target, act.power.reach.unwrap_or(usual))
            && self.meets(&act.power.requires, act)
    }

    /// Whether it is plain at a glance that the act's power can be aimed at every foe.
    #[inline]
    pub(super) fn reaches_all(&self, &Act { me, power, .. }: &Act<'a>) -> bool {
        let hinders = Status::OUT_OF_REACH | Status::CHARMED | Status::CONTROLLED;
        power.requires.is_empty()
            && power.who != Who::Engaged
            && power.reach.is_none_or(|reach| !reach.is_near)
            && self.setup.terms.distance == 0
            && !(self.seen.0 | self.all[me].status).intersects(hinders)
    }

    /// Anyone passes over a foe that damage would free, one who fights on its side, and one who is
    /// down and would only get up again. A character passes over a foe that it cannot harm.
    #[inline]
    fn is_worth_striking(&self, act: &Act<'a>, strike: &Strike) -> bool {
        let foe = &self.all[act.target];
        let odds = || self.setup.strike_odds(strike, foe.profile);
        if foe.is(Status::FRAGILE | Status::CONTROLLED) {
            return !strike.requires.is_empty();
        } else if foe.hp == 0 && foe.stands() {
            return odds().stops && !foe.is(Status::REGENERATION_STOPPED);
        }
        self.all[act.me].profile.creature.features.level.is_none()
            || !foe.profile.has_defences
            || odds().damage[0] > 0.0
    }

    /// The first foe that is `allowed` and `wanted`, or else the first that is allowed.
    #[inline]
    fn first_foe(
        &self,
        me: usize,
        allowed: impl Fn(usize) -> bool,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let mut fallback = None;
        for id in self.sides[self.all[me].foes()].ids().filter(|&id| allowed(id)) {
            if wanted(id) {
                return Some(id);
            }
            fallback = fallback.or(Some(id));
        }
        fallback
    }

    /// The foe that an attack would be made on, or might if its side picks at random.
    #[inline]
    pub(super) fn prospect(&self, act: &Act<'a>, strike: &Strike) -> Option<usize> {
        self.first_foe(
            act.me,
            |id| self.can_strike(&act.on(id), strike),
            |id| self.is_worth_striking(&act.on(id), strike),
        )
    }

    /// The same for a power that is aimed at one foe.
    pub(super) fn power_prospect(&self, act: &Act<'a>) -> Option<usize> {
        self.first_foe(
            act.me,
            |id| self.can_aim(&act.on(id)),
            |id| self.is_worth_aiming(&act.on(id)),
        )
    }

    fn is_worth_aiming(&self, act: &Act<'a>) -> bool {
        !self.all[act.target].is(Status::FRAGILE | Status::CONTROLLED) && self.worth_on(act) > 0.0
    }

    fn targeting(&self, me: usize) -> Targeting {
        self.setup.terms.targeting[1 - self.all[me].foes()]
    }

    /// A foe that is `wanted`, if the creature's side leaves the choice to the dice.
    #[inline]
    fn draw_target(&mut self, me: usize, wanted: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        match self.targeting(me) {
            Targeting::Random => self.draw(me, wanted),
            Targeting::Front => {
                let in_front = |fight: &Self, id: usize| {
                    fight.all[id].rank == Rank::Front && wanted(fight, id)
                };
                self.draw(me, in_front).or_else(|| self.draw(me, &wanted))
            }
            Targeting::First | Targeting::Weakest | Targeting::Casters => None,
        }
    }

    /// Any foe that is `wanted`, each as likely.
    #[inline]
    fn draw(&mut self, me: usize, wanted: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let foes = self.all[me].foes();
        let count = self.sides[foes].len();
        let first = self.sides[foes]
            .at(self.roller.unseen(Some(count as u16).filter(|&n| n > 0)?) as usize - 1);
        if wanted(self, first) {
            return Some(first);
        }
        let count = self.sides[foes].ids().filter(|&id| wanted(self, id)).count();
        let drawn = self.roller.unseen(count.max(1) as u16) as usize - 1;
        self.sides[foes].ids().filter(|&id| wanted(self, id)).nth(drawn)
    }

    #[inline]
    pub(super) fn pick_for_strike(&mut self, act: &Act<'a>, strike: &Strike) -> Option<usize> {
        let wanted = |fight: &Self, id| {
            fight.can_strike(&act.on(id), strike) && fight.is_worth_striking(&act.on(id), strike)
        };
        self.draw_target(act.me, wanted).or_else(|| self.prospect(act, strike))
    }

    /// Those of its own side that a power may fall on.
    pub(super) fn friends(&self, act: Act<'a>) -> impl Iterator<Item = usize> {
        let me = &self.all[act.me];
        self.setup.sides[1 - me.foes()].ids.iter().copied().filter(move |&id| {
            let other = &self.all[id];
            let is_one = match act.power.who {
                Who::DeadAlly => {
                    other.life == Life::Dead && other.profile.creature.features.death_saves
                }
                Who::Beside => id != act.me && other.is_alive() && other.rank == me.rank,
                _ => other.is_alive(),
            };
            is_one
                && (id == act.me || !(me.status | other.status).intersects(Status::OUT_OF_REACH))
                && self.meets(&act.power.requires, &act.on(id))
        })
    }

    /// How many of so many foes in reach an area catches.
    pub(super) fn caught(&self, act: &Act, in_reach: usize) -> usize {
        let (me, totals) = (&self.all[act.me], self.sides[self.all[act.me].side].totals);
        match act.power.who {
            Who::Engaged if me.rank == Rank::Back && totals.in_front > 0 => 0,
            Who::Engaged => {
                in_reach.div_ceil((totals.in_front + i32::from(!me.counted[2])) as usize)
            }
            _ => in_reach.min(act.power.count),
        }
    }

    /// Adds the power's targets to those that are chosen.
    pub(super) fn aim(&mut self, act: &Act<'a>) {
        let Act { me, power, .. } = *act;
        let one = match power.who {
            Who::Foe if power.picks => {
                power.strikes().find_map(|strike| self.prospect(act, strike))
            }
            Who::Foe => {
                let wanted = |fight: &Self, id| {
                    fight.can_aim(&act.on(id)) && fight.is_worth_aiming(&act.on(id))
                };
                self.draw_target(me, wanted).or_else(|| self.power_prospect(act))
            }
            Who::Myself => Some(me),
            Who::Other => {
                Some(act.target).filter(|&id| power.reach.is_none_or(|it| self.reaches(me, id, it)))
            }
            Who::Area | Who::Engaged => return self.aim_area(act),
            Who::Chosen | Who::Ally | Who::Beside | Who::DeadAlly => return self.aim_at_best(act),
        };
        self.working.chosen.extend(one);
    }

    fn aim_area(&mut self, act: &Act<'a>) {
        let mut chosen = std::mem::take(&mut self.working.chosen);
        let start = chosen.len();
        chosen.extend(
            self.sides[self.all[act.me].foes()].ids().filter(|&id| self.can_aim(&act.on(id))),
        );
        let end = start + self.caught(act, chosen.len() - start);
        let mut next = start;
        while next < end && end < chosen.len() && self.targeting(act.me) != Targeting::First {
            let drawn = next + self.roller.unseen((chosen.len() - next) as u16) as usize - 1;
            // One at the back is half as likely to be caught.
            if self.all[chosen[drawn]].rank == Rank::Front || self.roller.unseen(2) == 1 {
                chosen.swap(next, drawn);
                next += 1;
            }
        }
        chosen.truncate(end);
        if !act.power.hit_points.is_empty() && end > start {
            self.roller.roll(&act.power.hit_points);
            let mut left = self.roller.total();
            self.say(act.me, None, |it| {
                Phrase::new("combat.covers")
                    .with("what", act.power.name.clone())
                    .with("dice", it.dice(left, -1))
            });
            chosen[start..].order_by_key(|&id| self.all[id].hp);
            let is_covered = |&&id: &&usize| {
                left -= self.all[id].hp;
                left >= 0
            };
            let covered = chosen[start..].iter().take_while(is_covered).count();
            chosen.truncate(start + covered);
            if covered == 0 {
                // The spell is spent all the same.
                self.pay_and_tell(act.me, act.power);
            }
        }
        self.working.chosen = chosen;
    }

    fn aim_at_best(&mut self, act: &Act<'a>) {
        let mut chosen = std::mem::take(&mut self.working.chosen);
        let start = chosen.len();
        // Healing that is given anyway goes to anyone who is hurt.
        let is_hurt = |id: usize| act.power.heals && self.all[id].hp < self.all[id].max_hp;
        let is_wanted = |&id: &usize| is_hurt(id) || self.worth_on(&act.on(id)) > 0.0;
        if act.power.who == Who::Chosen {
            let foes = self.sides[self.all[act.me].foes()].ids();
            chosen.extend(foes.filter(|&id| self.can_aim(&act.on(id))).filter(is_wanted));
        } else {
            chosen.extend(self.friends(*act).filter(is_wanted));
        }
        if chosen.len() - start > act.power.count {
            let worth = |id: usize| self.worth_on(&act.on(id));
            chosen[start..].order_by(|&one, &other| worth(other).total_cmp(&worth(one)));
            chosen.truncate(start + act.power.count);
        }
        self.working.chosen = chosen;
    }
}
