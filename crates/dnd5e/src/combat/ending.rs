//! When a fight is over, and who is still to come before it is.

use oddsmith_core::Phrase;

use super::{fight::Fight, state::Life, status::Status, transcript::Log};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ending {
    /// `None` if both sides still stood after the last round.
    pub(crate) winner: Option<usize>,
    pub(crate) rounds: u32,
}

impl<L: Log> Fight<'_, L> {
    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.is_beaten != [false; 2]
    }

    /// Works out again whether a side has lost, as one of it falls or rises.
    #[inline]
    pub(super) fn judge(&mut self, side: usize) {
        let is_foes = side == 1;
        let is_empty = self.sides[side].totals.able == 0 && !(is_foes && self.are_more_to_come());
        self.is_beaten[side] =
            is_empty || is_foes && (self.is_objective_met() || self.do_foes_flee());
        if self.is_beaten[side] && !self.is_beaten[1 - side] {
            self.first_out = side;
        }
    }

    fn are_more_to_come(&self) -> bool {
        self.setup.latecomers.iter().any(|&id| self.all[id].life == Life::Absent)
    }

    fn has_fallen(&self, id: usize) -> bool {
        self.all[id].dropped && !self.all[id].stands()
    }

    fn is_objective_met(&self) -> bool {
        let objectives = &self.setup.objectives;
        !objectives.is_empty() && objectives.iter().all(|&id| self.has_fallen(id))
    }

    fn do_foes_flee(&self) -> bool {
        let foes = self.setup.sides[1].listed.clone();
        self.setup.terms.flee_at.is_some_and(|percent| {
            100 * foes.clone().filter(|&id| self.has_fallen(id)).count()
                >= usize::from(percent) * foes.len()
        })
    }

    /// Brings in those who arrive in this round.
    #[inline]
    pub(super) fn bring_latecomers(&mut self) {
        for &id in &self.setup.latecomers {
            if self.all[id].profile.creature.features.arrives == self.round {
                self.all[id].own.remove(Status::SURPRISED);
                self.join(id);
                self.say(id, Some(id), |_| Phrase::new("combat.joins"));
                self.enter(id);
            }
        }
    }

    pub(super) fn ending(&mut self) -> Ending {
        let winner = match self.is_beaten {
            [false, false] => self.setup.terms.holds_out.then_some(0),
            [true, true] => Some(1 - self.first_out),
            [is_party_beaten, _] => Some(is_party_beaten.into()),
        };
        if winner == Some(0) && self.roller.log.transcript().is_some() && self.do_foes_flee() {
            for id in self.setup.sides[1].listed.clone() {
                if self.all[id].counted[1] {
                    self.note(id, "combat.flees");
                }
            }
        }
        Ending { winner, rounds: self.round }
    }
}
