//! Who can reach whom. There is no grid: each creature has come some way towards the other side, and
//! a flier is aloft or is not.

use oddsmith_core::Phrase;

use super::{fight::Fight, power::Reach, setup::Ceiling, status::Status, transcript::Log};
use crate::fighter::Rank;

const ADJACENT: i32 = 5;

impl<L: Log> Fight<'_, L> {
    #[inline]
    pub(super) fn reaches(&self, me: usize, target: usize, reach: Reach) -> bool {
        let (one, other) = (&self.all[me], &self.all[target]);
        let is_screened = reach.is_near
            && other.rank == Rank::Back
            && self.sides[other.side].totals.in_front > 0
            && other.side != one.side
            && !one.is(Status::NIMBLE | Status::ALOFT);
        let complicates = Status::OUT_OF_REACH | Status::ALOFT | Status::CHARMED | Status::GRAPPLED;
        if self.setup.terms.distance == 0 && !(one.status | other.status).intersects(complicates) {
            return !is_screened;
        }
        if one.is(Status::INSIDE) {
            return self.is_held_by(me, target, Status::INSIDE);
        } else if one.is(Status::AWAY)
            || other.is(Status::OUT_OF_REACH)
            || self.is_held_by(me, target, Status::CHARMED)
        {
            return false;
        } else if self.is_held_by(me, target, Status::GRAPPLED)
            || self.is_held_by(target, me, Status::GRAPPLED)
        {
            return true;
        }
        let is_above = match (one.is(Status::ALOFT), other.is(Status::ALOFT)) {
            (true, false) => true,
            (false, true) => !self.can_fly(me),
            _ => false,
        };
        let is_too_high = reach.is_near && is_above;
        !is_screened
            && !is_too_high
            && self.gap(me, target) - self.movement(me) <= reach.feet.max(ADJACENT)
    }

    pub(super) fn can_fly(&self, id: usize) -> bool {
        let creature = &self.all[id];
        creature.profile.creature.features.fly > 0
            && self.setup.terms.ceiling == Ceiling::Open
            && !creature.is(Status::HELD | Status::PRONE | Status::CANNOT_ACT)
    }

    /// How far the creature can move in a turn.
    #[inline]
    pub(super) fn speed(&self, id: usize) -> i32 {
        let creature = &self.all[id];
        let features = &creature.profile.creature.features;
        if creature.is(Status::HELD) { 0 } else { features.speed.max(features.fly) }
    }

    /// How far it can still move now.
    fn movement(&self, id: usize) -> i32 {
        if self.turn.actor == id { self.turn.movement } else { 0 }
    }

    fn gap(&self, one: usize, other: usize) -> i32 {
        let (one, other) = (&self.all[one], &self.all[other]);
        if one.side == other.side {
            0
        } else {
            (self.setup.terms.distance - one.advance - other.advance).max(0)
        }
    }

    #[inline]
    pub(super) fn nearest_gap(&self, me: usize) -> i32 {
        if self.setup.terms.distance == 0 {
            return 0;
        }
        self.sides[self.all[me].foes()].ids().map(|foe| self.gap(me, foe)).min().unwrap_or(0)
    }

    /// Moves as far as it takes to reach the target.
    #[inline]
    pub(super) fn approach(&mut self, me: usize, target: usize, reach: Reach) {
        if self.setup.terms.distance > 0 {
            self.advance(me, self.gap(me, target) - reach.feet.max(ADJACENT), "combat.moves");
        }
    }

    /// Moves towards the nearest foe, with what is left of the turn's movement.
    pub(super) fn close_in(&mut self, me: usize, code: &str) {
        self.advance(me, self.nearest_gap(me) - ADJACENT, code);
    }

    fn advance(&mut self, me: usize, wanted: i32, code: &str) {
        let feet = wanted.min(self.movement(me));
        if feet > 0 {
            self.turn.movement -= feet;
            self.all[me].advance += feet;
            self.say(me, None, |_| Phrase::new(code).with("feet", feet));
        }
    }

    /// Has a flier take off or land, as serves it better.
    #[inline]
    pub(super) fn consider_flight(&mut self, me: usize) {
        if !self.can_fly(me) {
            return;
        }
        let is_better = self.is_better_aloft(me);
        if is_better != self.all[me].is(Status::ALOFT) {
            self.all[me].own.set(Status::ALOFT, is_better);
            self.restate(me);
            self.note(me, if is_better { "combat.takes_off" } else { "combat.lands" });
        }
    }
}
