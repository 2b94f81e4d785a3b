//! One hero in a scene: health, mana, cooldowns, and what lasts on it.

use super::{
    damage::Mix,
    fighter::Fighter,
    figures::Figures,
    rules::{DECOY, WARY},
    script::Script,
    spell::{Help, Movement, Spell, Trigger},
    status::{Impairments, Statuses},
    timed::{Lasting, Timed},
};
use crate::{
    Rules, Status,
    data::{Bounds, DamageType, Impairment},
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

/// A hero's illusions and summons, as far as they can be killed.
#[derive(Clone, Copy)]
pub(super) struct Retinue {
    pub count: f64,
    /// The share of the fire meant for the hero that they draw.
    pub decoyed: f64,
    /// The least health among them.
    pub frailest: f64,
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

    /// The same with what its mana shields.
    pub(super) fn life_share(&self) -> f64 {
        let mana = if self.health > TINY { self.mana } else { 0.0 };
        self.figures.life(self.health, mana) / self.figures.full_life()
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
        let blood = spell.mana * self.figures.blood_magic * self.figures.magic_taken;
        self.health -= blood.min(self.health - 1.0).max(0.0);
        if spell.has_twin {
            let casts = self.fighter.spells[..self.fighter.casts].iter().enumerate();
            for (twin, _) in casts.filter(|(_, it)| it.id == spell.id) {
                self.clocks[twin].ready_at = self.clocks[at].ready_at;
            }
        }
    }

    pub(super) fn can_leap(&self, spell: &Spell, now: f64) -> bool {
        let is_free = !self.statuses.has(Status::Root);
        let stops_force = |it: &Timed| {
            matches!(it.what, Lasting::Purging) || it.is_control() && it.is_bound_by(Bounds::Wall)
        };
        spell.uses.leap > 0.0
            && match spell.uses.movement {
                Movement::Dash => is_free,
                Movement::Blink { lock } => is_free && now - self.hurt_at >= lock,
                Movement::Forced => !self.effects.iter().any(stops_force),
            }
    }

    pub(super) fn is_being_purged(&self) -> bool {
        self.effects.iter().any(|timed| matches!(timed.what, Lasting::Purging))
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
            Help::Buff(ref buff) => (Lasting::Buff(buff), buff.seconds),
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
            if let Lasting::Buff(buff) = timed.what {
                self.figures.apply(base, &buff.figures);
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

    /// What the damage of its spells is multiplied by, besides.
    pub(super) fn spell_power(&self) -> f64 {
        1.0 - self.impairments.get(Impairment::WeakenSpells)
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

    /// Loses health at once. What sets itself off at a mark of health stops the blow there.
    pub(super) fn take_blow(&mut self, damage: f64, now: f64) {
        let guard = self.find_ready(now, |it| matches!(it, Trigger::Danger(_)));
        let room = match guard.map(|at| self.fighter.spells[at].trigger) {
            Some(Trigger::Danger(mark)) => (self.health - mark * self.figures.health).max(0.0),
            _ => f64::INFINITY,
        };
        self.change_health(-damage.min(room));
    }

    pub(super) fn change_mana(&mut self, by: f64) {
        self.mana = (self.mana + by).min(self.figures.mana).max(0.0);
    }

    pub(super) fn retinue(&self) -> Retinue {
        let mut retinue = Retinue { count: 0.0, decoyed: 0.0, frailest: f64::INFINITY };
        let mut lure = 0.0;
        for timed in self.effects.iter().filter(|it| it.is_summon() && it.strength.is_finite()) {
            let (count, likeness) = match timed.what {
                Lasting::Buff(buff) => {
                    (buff.figures.illusions - self.fighter.figures.illusions, 1.0)
                }
                // Nobody takes a summoned unit for the hero, but some stand in the way.
                _ => (timed.spell.summons, 0.25),
            };
            retinue.count += count;
            retinue.frailest = retinue.frailest.min(timed.strength);
            lure += DECOY * likeness * count;
        }
        Retinue { decoyed: lure / (1.0 + lure), ..retinue }
    }

    /// Summons and illusions take the area damage that comes their owner's way.
    pub(super) fn hurt_summons(&mut self, damage: f64) {
        for timed in self.effects.iter_mut().filter(|timed| timed.is_summon()) {
            timed.strength -= damage;
        }
    }
}
