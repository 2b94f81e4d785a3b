//! The moments that a mapping's `when` keeps a spell for.

use super::View;
use crate::{
    Status,
    data::When,
    fight::{
        rules::DANGER,
        spell::{Spell, Trigger},
        timed::{Lasting, Timed},
        unit::{Action, TINY},
    },
};

impl View<'_, '_> {
    pub(super) fn is_the_moment(&self, spell: &Spell) -> bool {
        // Nobody keeps a spell to the end.
        let is_late = || self.is_in_danger || self.other.health_share() <= DANGER + TINY;
        match spell.when {
            None | Some(When::Afar | When::Approach | When::Hurt) => true,
            Some(When::Finish) => is_late() || self.would_kill(spell),
            Some(When::Buffed) => {
                is_late()
                    || self
                        .other
                        .effects
                        .iter()
                        .any(|it| it.spell.trigger == Trigger::Cast && it.can_be_purged())
            }
            Some(When::Debuffed) => {
                is_late()
                    || self.is_freed_by(spell)
                    || !self.awaits_debuff(spell) && !self.awaits_aim(spell)
            }
            Some(When::Empowered) => self.is_other_empowered(),
        }
    }

    fn would_kill(&self, spell: &Spell) -> bool {
        let taken = self.other.taken_from(&self.own.figures, self.scene.team.rules);
        (spell.payload(&self.own.figures, 0.0) * taken).total() >= self.other.health
    }

    /// The spells that the other could cast at this unit, were it free and in range.
    fn threats(&self) -> impl Iterator<Item = &Spell> {
        let (other, now) = (self.other, self.scene.now);
        let casts = other.fighter.spells[..other.fighter.casts].iter().zip(&other.clocks);
        let ready = casts.filter(move |(it, clock)| {
            clock.ready_at <= now + TINY && other.cost(it) <= other.mana
        });
        ready.map(|(it, _)| it).filter(|it| it.uses.offends)
    }

    /// Whether the other has a spell ready that this one would dispel.
    fn awaits_debuff(&self, spell: &Spell) -> bool {
        self.threats().any(|threat| spell.would_end(threat))
    }

    /// Whether the other's next aimed spell is slow enough for this one to be put in its way.
    pub(super) fn awaits_aim(&self, spell: &Spell) -> bool {
        spell.uses.states.has(Status::Reflect)
            && self
                .threats()
                .find(|it| it.is_targeted)
                .is_some_and(|it| self.scene.is_seen_coming(it))
    }

    /// Immunity comes too late once the hero is held, so it goes on when the blows begin.
    pub(super) fn wards_off_hold(&self, spell: &Spell) -> bool {
        spell.uses.states.has(Status::Immune)
            && !self.own.statuses.has(Status::Immune)
            && self.scene.now - self.own.hurt_at < 1.0
            && self.threats().any(|threat| threat.uses.hold > 0.0 && !threat.pierces_immunity)
    }

    fn is_other_empowered(&self) -> bool {
        /// A buff of more seconds than this cannot be waited out.
        const BRIEF: f64 = 8.0;
        /// So many times the damage dealt, or as little of it taken.
        const STRONGER: f64 = 1.5;
        let (other, base) = (self.other, &self.other.fighter.figures);
        let empowers = |timed: &Timed| match timed.what {
            Lasting::Buff(buff) if buff.seconds <= BRIEF => {
                buff.figures.pace() >= STRONGER * base.pace()
                    || STRONGER * buff.figures.pure_taken <= base.pure_taken
            }
            _ => false,
        };
        matches!(other.action, Action::Channelling { .. })
            || other.statuses.has(Status::Undying)
            || other.effects.iter().any(empowers)
    }
}
