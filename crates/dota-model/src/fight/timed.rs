//! What lasts on a hero for a time.

use super::{
    damage::Mix,
    spell::{Buff, Field, Spell},
};
use crate::{
    Status,
    data::{Bounds, DamageType, Dispel, Impairment},
};

#[derive(Clone, Copy)]
pub(super) struct Timed<'a> {
    pub what: Lasting<'a>,
    pub spell: &'a Spell,
    pub is_hostile: bool,
    pub since: f64,
    pub until: f64,
    /// What is left of a barrier, or of the health of summons and illusions.
    pub strength: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Lasting<'a> {
    Status(Status),
    Impair(Impairment, f64),
    /// Each second. The caster is the hero being fought, unless it is `from_afar`.
    Dot {
        damage: Mix,
        from_afar: bool,
    },
    /// Each buff that a basic dispel can take off ends at once.
    Purging,
    Buff(&'a Buff),
    Field(&'a Field),
    Barrier(Option<DamageType>),
}

impl<'a> Timed<'a> {
    pub(super) fn new(what: Lasting<'a>, spell: &'a Spell, now: f64, seconds: f64) -> Self {
        let (since, until, strength) = (now, now + seconds, f64::INFINITY);
        let timed = Self { what, spell, is_hostile: false, since, until, strength };
        if timed.is_summon() { Self { strength: spell.summon_health, ..timed } } else { timed }
    }

    pub(super) fn is_summon(&self) -> bool {
        match self.what {
            Lasting::Field(field) => field.is_summon,
            Lasting::Buff(_) => self.spell.summon_health.is_finite(),
            _ => false,
        }
    }

    pub(super) fn changes_figures(&self) -> bool {
        matches!(self.what, Lasting::Buff(_) | Lasting::Status(Status::Break))
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.what) == std::mem::discriminant(&other.what)
    }

    pub(super) fn is_mark(&self) -> bool {
        matches!(self.what, Lasting::Buff(buff) if buff.is_mark)
    }

    /// Whether it helps its bearer, and a basic dispel would take it off.
    pub(super) fn can_be_purged(&self) -> bool {
        !self.is_hostile && !self.is_mark() && self.dispelled_by() == Dispel::Basic
    }

    pub(super) fn is_control(&self) -> bool {
        self.is_hostile && matches!(self.what, Lasting::Status(_))
    }

    /// Whether it is a control, or hinders about as much.
    pub(super) fn hampers(&self) -> bool {
        match self.what {
            Lasting::Impair(kind, size) => kind.is_heavy(size, self.until - self.since),
            _ => self.is_control(),
        }
    }

    pub(super) fn is_bound_by(&self, bounds: Bounds) -> bool {
        self.spell.bounds == Some(bounds)
    }

    /// Where the data is silent, a hero's own buffs stay.
    pub(super) fn dispelled_by(&self) -> Dispel {
        match self.what {
            Lasting::Field(_) | Lasting::Purging => Dispel::Nothing,
            _ if self.is_summon() => Dispel::Nothing,
            Lasting::Status(Status::Stun | Status::Hex) => self.spell.debuff_ended_by(true),
            _ if self.is_hostile || self.is_mark() => self.spell.debuff_ended_by(false),
            _ => self.spell.dispelled_by.unwrap_or(Dispel::Nothing),
        }
    }
}
