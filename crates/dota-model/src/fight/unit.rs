//! One hero in a scene: health, mana, cooldowns, and what lasts on it.

use super::{
    damage::Mix,
    fighter::Fighter,
    figures::Figures,
    rules::WARY,
    script::Script,
    spell::{Field, Help, Spell, Trigger},
    status::{Impairments, Statuses},
};
use crate::{
    Rules, Status,
    data::{DamageType, Dispel, Impairment},
};

/// Times and distances this close are the same.
pub(super) const TINY: f64 = 1e-6;

pub(super) struct Unit<'a> {
    pub fighter: &'a Fighter,
    pub health: f64,
    pub mana: f64,
    /// By spell.
    pub clocks: Vec<Clock>,
    pub action: Action<'a>,
    /// When the player can next give an order.
    pub free_at: f64,
    /// Until then it cannot attack.
    pub busy_until: f64,
    /// When its attacks start to land, if it is in reach.
    pub swing_at: Option<f64>,
    pub hurt_at: f64,
    /// All the health that it has lost.
    pub lost: f64,
    pub effects: Vec<Timed<'a>>,
    /// The statuses that have ended, for the timeline, if one is kept.
    pub past: Option<Vec<Timed<'a>>>,
    /// The figures, statuses and impairments follow from `effects`.
    pub figures: Figures,
    pub statuses: Statuses,
    pub impairments: Impairments,
    are_figures_stale: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub ready_at: f64,
    /// For what comes with attacks, how far it is to the next time, from 0 to 1.
    pub progress: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Action<'a> {
    Free,
    Casting { spell: usize, on_ally: bool, until: f64 },
    Channelling { spell: &'a Spell, until: f64 },
}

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
    Buff(&'a Figures),
    Field(&'a Field),
    Barrier(Option<DamageType>),
}

impl<'a> Unit<'a> {
    pub(super) fn new(
        fighter: &'a Fighter,
        script: &Script,
        free_at: f64,
        keeps_past: bool,
    ) -> Self {
        let Script { rest, phase, .. } = *script;
        let clock = |spell: &Spell| Clock { ready_at: spell.ready_after(rest), progress: phase };
        let mut unit = Self {
            fighter,
            health: fighter.figures.health,
            mana: fighter.figures.mana,
            clocks: fighter.spells.iter().map(clock).collect(),
            action: Action::Free,
            free_at,
            busy_until: 0.0,
            swing_at: None,
            hurt_at: f64::NEG_INFINITY,
            lost: 0.0,
            effects: Vec::with_capacity(24),
            past: keeps_past.then(Vec::new),
            figures: fighter.figures,
            statuses: Statuses::default(),
            impairments: Impairments::default(),
            are_figures_stale: false,
        };
        for spell in fighter.spells.iter().filter(|spell| spell.trigger == Trigger::Always) {
            for help in &spell.helps {
                if let Help::Field(field) = help {
                    unit.effects.push(Timed::new(Lasting::Field(field), spell, 0.0, field.seconds));
                }
            }
        }
        unit
    }

    pub(super) fn health_share(&self) -> f64 {
        self.health / self.figures.health
    }

    pub(super) fn cost(&self, spell: &Spell) -> f64 {
        spell.mana * self.figures.mana_cost
    }

    /// Whether the spell is off cooldown and paid for, and no control stops it.
    #[inline]
    pub(super) fn is_ready(&self, at: usize, now: f64) -> bool {
        let spell = &self.fighter.spells[at];
        self.clocks[at].ready_at <= now + TINY
            && self.cost(spell) <= self.mana
            && self.may_use(spell)
    }

    pub(super) fn may_use(&self, spell: &Spell) -> bool {
        match (spell.trigger, spell.is_item) {
            (Trigger::Cast, true) => !self.statuses.any(Statuses::NO_ITEMS),
            (Trigger::Cast, false) => {
                !self.statuses.any(Statuses::NO_ABILITIES) && self.figures.silenced <= 0.0
            }
            (_, is_item) => is_item || !self.statuses.has(Status::Break),
        }
    }

    pub(super) fn find_ready(&self, now: f64, is_it: impl Fn(Trigger) -> bool) -> Option<usize> {
        let mut passives = self.fighter.passives();
        passives
            .find(|&(at, spell)| is_it(spell.trigger) && self.is_ready(at, now))
            .map(|(at, _)| at)
    }

    /// Pays for a spell and starts its cooldown.
    pub(super) fn spend(&mut self, at: usize, now: f64) {
        let spell = &self.fighter.spells[at];
        self.mana = (self.mana - self.cost(spell)).max(0.0);
        let all_charges_back = now - (spell.charges - 1.0) * spell.cooldown;
        self.clocks[at].ready_at = self.clocks[at].ready_at.max(all_charges_back) + spell.cooldown;
    }

    /// When the last of these statuses ends.
    pub(super) fn until(&self, statuses: Statuses) -> f64 {
        let ends = self.effects.iter().filter_map(|timed| match timed.what {
            Lasting::Status(status) if statuses.has(status) => Some(timed.until),
            _ => None,
        });
        ends.fold(0.0, f64::max)
    }

    /// A spell's effect does not stack with itself: the new one takes the place of the old.
    pub(super) fn add(&mut self, timed: Timed<'a>) {
        let renews = |old: &Timed| {
            std::ptr::eq(old.spell, timed.spell) && old.since < timed.since && old.is_like(&timed)
        };
        self.take_off(timed.since, renews);
        self.are_figures_stale |= timed.changes_figures();
        self.effects.push(timed);
        self.refresh();
    }

    /// Takes up a buff or a state that began at an earlier moment, if it still lasts.
    pub(super) fn resume(&mut self, spell: &'a Spell, help: &'a Help, since: f64, now: f64) {
        let (what, seconds) = match *help {
            Help::Buff(ref buff) => (Lasting::Buff(&buff.figures), buff.seconds),
            Help::State(status, seconds) => (Lasting::Status(status), seconds),
            _ => return,
        };
        if since + seconds > now {
            self.add(Timed::new(what, spell, now, since + seconds - now));
        }
    }

    pub(super) fn remove(&mut self, now: f64, is_over: impl Fn(&Timed) -> bool) {
        if self.take_off(now, is_over) {
            self.refresh();
        }
    }

    fn take_off(&mut self, now: f64, is_over: impl Fn(&Timed) -> bool) -> bool {
        let before = self.effects.len();
        while let Some(at) = self.effects.iter().position(&is_over) {
            let timed = self.effects.swap_remove(at);
            self.are_figures_stale |= timed.changes_figures();
            if let Some(past) = &mut self.past {
                past.push(Timed { until: timed.until.min(now), ..timed });
            }
        }
        self.effects.len() < before
    }

    /// Takes off the debuffs, or else the buffs, that a dispel of this strength can.
    pub(super) fn dispel(&mut self, now: f64, strength: Dispel, hostile: bool) {
        self.remove(now, |timed| timed.is_hostile == hostile && timed.dispelled_by() <= strength);
    }

    fn refresh(&mut self) {
        (self.statuses, self.impairments) = Default::default();
        for timed in &self.effects {
            match timed.what {
                Lasting::Status(status) => self.statuses = self.statuses.and(&[status]),
                Lasting::Impair(kind, size) => self.impairments.add(kind, size),
                _ => {}
            }
        }
        if !std::mem::take(&mut self.are_figures_stale) {
            return;
        }
        let (base, share) = (&self.fighter.figures, self.health_share());
        self.figures = *base;
        for timed in &self.effects {
            if let Lasting::Buff(buffed) = timed.what {
                self.figures.apply(base, buffed);
            }
        }
        if let Some(broken) =
            self.fighter.broken.as_ref().filter(|_| self.statuses.has(Status::Break))
        {
            self.figures.apply(base, broken);
        }
        self.figures.health = self.figures.health.max(1.0);
        self.health = share * self.figures.health;
        self.mana = self.mana.min(self.figures.mana).max(0.0);
    }

    /// What its damage is multiplied by.
    pub(super) fn outgoing(&self) -> f64 {
        self.figures.outgoing * (1.0 - self.impairments.get(Impairment::Weaken))
    }

    /// What its healing is multiplied by.
    pub(super) fn healing(&self) -> f64 {
        self.figures.restoration * (1.0 - self.impairments.get(Impairment::HealReduction))
    }

    /// The share of some mana a second that it has for the next second.
    pub(super) fn affords(&self, mana: f64) -> f64 {
        if mana > 0.0 {
            ((self.mana + self.figures.mana_regen) / mana).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// The share of an attacker's damage that it sends back.
    pub(super) fn returns_to(&self, attacker: &Self) -> f64 {
        self.figures.damage_return * if attacker.statuses.has(Status::Taunt) { 1.0 } else { WARY }
    }

    /// How far from the enemies it would keep: at the range of its attack while it attacks, and at
    /// that of its abilities otherwise.
    pub(super) fn standoff(&self) -> f64 {
        let Fighter { front, cast_range, .. } = *self.fighter;
        front * self.figures.attack_range + (1.0 - front) * (cast_range + self.figures.cast_range)
    }

    pub(super) fn is_immune_to(&self, spell: &Spell) -> bool {
        self.statuses.has(Status::Immune) && !spell.pierces_immunity && !spell.harms.is_empty()
    }

    /// Ends its invisibility.
    pub(super) fn reveal(&mut self, now: f64) {
        self.remove(now, |timed| matches!(timed.what, Lasting::Status(Status::Invisible)));
    }

    /// Whether it is under a control that a dispel of this strength would end.
    pub(super) fn has_control(&self, strength: Dispel) -> bool {
        let is_control = |it: &Timed| it.is_hostile && matches!(it.what, Lasting::Status(_));
        self.effects.iter().any(|timed| is_control(timed) && timed.dispelled_by() <= strength)
    }

    pub(super) fn blocks_spells(&self, now: f64) -> bool {
        self.statuses.has(Status::SpellBlock) || self.find_ready(now, Trigger::is_block).is_some()
    }

    /// Spends a spell block, if it has one. One that was cast lasts its time.
    pub(super) fn block_spell(&mut self, now: f64) -> bool {
        let blocks = self.blocks_spells(now);
        let passive = self.find_ready(now, Trigger::is_block);
        if let Some(at) = passive.filter(|_| !self.statuses.has(Status::SpellBlock)) {
            self.spend(at, now);
        }
        blocks
    }

    /// The share of each type of damage that gets through from an attacker.
    pub(super) fn taken_from(&self, attacker: &Figures, rules: Rules) -> Mix {
        let taken = self.figures.taken_from(attacker, rules);
        if self.statuses.has(Status::Ethereal) { Mix { physical: 0.0, ..taken } } else { taken }
    }

    pub(super) fn suffer(&mut self, raw: Mix, attacker: &Figures, rules: Rules, now: f64) {
        if raw.total() > 0.0 && !self.statuses.any(Statuses::UNHURT) {
            let lost = self.absorb(raw, self.taken_from(attacker, rules), now);
            self.change_health(-lost);
        }
    }

    /// Spends a mana shield and then barriers on some damage, and gives the health that it takes.
    pub(super) fn absorb(&mut self, raw: Mix, taken: Mix, now: f64) -> f64 {
        let mut damage = raw * taken;
        if damage.total() <= 0.0 {
            return 0.0;
        }
        self.hurt_at = now;
        if self.figures.mana_shield > 0.0 {
            let shielded = raw.total().min(self.mana * self.figures.mana_shield);
            self.change_mana(-shielded / self.figures.mana_shield);
            damage = damage * (1.0 - shielded / raw.total());
        }
        for timed in &mut self.effects {
            let Lasting::Barrier(against) = timed.what else { continue };
            for kind in [DamageType::Magical, DamageType::Physical, DamageType::Pure] {
                if against.is_none_or(|against| against == kind) {
                    let stopped = timed.strength.min(*damage.part(kind));
                    timed.strength -= stopped;
                    *damage.part(kind) -= stopped;
                }
            }
        }
        self.lost += damage.total();
        damage.total()
    }

    /// Changes the health, within its floor and ceiling.
    pub(super) fn change_health(&mut self, by: f64) {
        let floor = if self.statuses.has(Status::Undying) { 1.0 } else { 0.0 };
        self.health = (self.health + by).max(floor).min(self.figures.health);
    }

    pub(super) fn change_mana(&mut self, by: f64) {
        self.mana = (self.mana + by).min(self.figures.mana).max(0.0);
    }

    /// Summons and illusions take the area damage that comes their owner's way.
    pub(super) fn hurt_summons(&mut self, damage: f64) {
        for timed in self.effects.iter_mut().filter(|timed| timed.is_summon()) {
            timed.strength -= damage;
        }
    }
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

    fn changes_figures(&self) -> bool {
        matches!(self.what, Lasting::Buff(_) | Lasting::Status(Status::Break))
    }

    fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.what) == std::mem::discriminant(&other.what)
    }

    /// Where the data is silent, stuns need a strong dispel, other debuffs a basic one, and a
    /// hero's own buffs stay.
    pub(super) fn dispelled_by(&self) -> Dispel {
        match (self.what, self.spell.dispelled_by) {
            (Lasting::Field(_), _) => Dispel::Nothing,
            _ if self.is_summon() => Dispel::Nothing,
            (_, Some(dispel)) => dispel,
            (Lasting::Status(Status::Stun | Status::Hex), None) => Dispel::Strong,
            (_, None) if self.is_hostile => Dispel::Basic,
            (_, None) => Dispel::Nothing,
        }
    }
}
