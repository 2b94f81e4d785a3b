//! What a spell does when it lands: on its caster, on its target, and on the rest of both teams.

use crate::{
    EventKind, Side, Status,
    data::{Allies, Bounds, Impairment, When},
    fight::{
        damage::Mix,
        figures::Figures,
        ledger::Worth,
        rules::{
            AIM, BETWEEN_SAVES, DRAWN, HELD_FIRE, PRESS, REVEAL, ROOTED, SILENCED, SPACING,
            SPACING_SURPRISED, SPREAD_AID, SPREADING, UNFOCUSED, WARY,
        },
        scene::Scene,
        spell::{BARRIER_SECONDS, CLOSEST, Harm, Help, Spell, Trigger},
        status::{Impairments, Statuses},
        timed::{Lasting, Timed},
        unit::{Action, TINY},
    },
};

/// A spell on its way to one of the two.
#[derive(Clone, Copy)]
struct Blow<'a> {
    spell: &'a Spell,
    caster: Figures,
    /// The share of its damage and durations that counts.
    strength: f64,
    from_afar: bool,
}

impl<'a> Scene<'a> {
    /// Lands a cast whose cast point is over, or ends a channel that has run its time.
    pub(super) fn finish_action(&mut self, side: Side) {
        self.interrupt(side);
        let now = self.now;
        match self.unit(side).action {
            Action::Casting { spell: at, on_ally, until } if until <= now + TINY => {
                let (unit, target) = self.pair(side);
                let spell = &unit.fighter.spells[at];
                (unit.action, unit.free_at) = (Action::Free, now + PRESS);
                // A spell whose target is gone is not cast, and so not spent.
                if spell.is_aimed() && !on_ally && target.statuses.any(Statuses::UNTARGETABLE) {
                    return;
                }
                unit.busy_until = unit.busy_until.max(now + spell.busy);
                if spell.channel > 0.0 {
                    unit.action = Action::Channelling { spell, until: now + spell.channel };
                }
                self.cast(side, at, on_ally);
            }
            Action::Channelling { until, .. } if until <= now + TINY => {
                self.pair(side).0.action = Action::Free;
                if side == Side::Hero {
                    self.channel_worth = Worth::default();
                }
            }
            _ => {}
        }
    }

    pub(super) fn cast(&mut self, side: Side, at: usize, on_ally: bool) {
        let now = self.now;
        let unit = self.pair(side).0;
        let spell = &unit.fighter.spells[at];
        unit.spend(at, now);
        if matches!(spell.trigger, Trigger::Cast | Trigger::Danger(_)) {
            self.note(if on_ally { EventKind::Aid } else { EventKind::Cast }, side, Some(spell));
        }
        let is_aimed = spell.is_aimed() && !on_ally;
        if is_aimed {
            self.parry(side.other(), spell);
        }
        if is_aimed && self.is_blocked(side.other(), spell, &self.unit(side).fighter.figures) {
            self.alert();
            return self.stop(side);
        }
        if side == Side::Hero && self.team.is_present {
            self.aid_allies(spell, on_ally);
        }
        if on_ally {
            return;
        }
        if spell.uses.offends || spell.channel > 0.0 {
            self.alert();
        }
        let is_own = spell.allies != Some(Allies::Other);
        for help in spell.helps.iter().filter(|it| is_own || matches!(it, Help::Field(_))) {
            self.help(side, spell, help);
        }
        // One who casts the spell back gets the state that it gives.
        if is_aimed && self.unit(side.other()).statuses.has(Status::Reflect) {
            for help in spell.helps.iter().filter(|it| matches!(it, Help::State(..))) {
                self.help(side.other(), spell, help);
            }
        }
        let is_in_reach = spell.is_targeted
            || spell.trigger != Trigger::Cast
            || self.gap <= spell.reach(&self.unit(side).figures) + CLOSEST;
        if !spell.harms.is_empty() && is_in_reach {
            self.strike(side, spell);
        }
    }

    fn aid_allies(&mut self, spell: &Spell, on_ally: bool) {
        let team = self.team;
        let watchful = team.save_share(self.hero.fighter, spell);
        let lives = match spell.allies {
            Some(Allies::All) => {
                self.hero.fighter.spread_aid()
                    * team.allies
                    * team.aid(spell, team.usual_fire(), 1.0)
            }
            Some(_) if on_ally => watchful * team.save(spell),
            Some(Allies::Other) => watchful * SPREAD_AID * team.aid(spell, team.usual_fire(), 1.0),
            Some(Allies::One) | None => 0.0,
        };
        self.ledger.support += lives * self.ledger.weight(self.now);
        if on_ally {
            self.ally_needs_at = self.now + BETWEEN_SAVES;
        }
    }

    fn help(&mut self, side: Side, spell: &'a Spell, help: &'a Help) {
        let (now, is_seen) = (self.now, self.aware_at.is_finite());
        let (unit, other) = self.pair(side);
        let timed = |what, seconds| Timed::new(what, spell, now, seconds);
        let is_immune = other.statuses.has(Status::Immune) && !spell.pierces_immunity;
        match *help {
            Help::Buff(ref buff) if buff.is_mark && is_immune => {}
            Help::Buff(ref buff) => unit.add(timed(Lasting::Buff(buff), buff.seconds)),
            Help::Field(ref field) => unit.add(timed(Lasting::Field(field), field.seconds)),
            Help::Heal(amount) if amount < 0.0 => {
                unit.change_health(amount.max(1.0 - unit.health).min(0.0));
            }
            Help::Heal(amount) => unit.change_health(amount * unit.healing()),
            Help::Barrier(strength, against) => {
                unit.add(Timed { strength, ..timed(Lasting::Barrier(against), BARRIER_SECONDS) });
            }
            Help::Restore(amount) => unit.change_mana(amount),
            Help::State(Status::Invisible, _) if other.figures.true_sight > 0.0 => {}
            Help::State(Status::Invisible, seconds) if is_seen => {
                let unseen = seconds.min(REVEAL - spell.fade).max(0.0);
                unit.add(timed(Lasting::Status(Status::Invisible), unseen));
            }
            Help::State(status, seconds) => unit.add(timed(Lasting::Status(status), seconds)),
            Help::Dispel(strength) => self.shake_off(side, |it| it.dispelled_by() <= strength),
            Help::Leap(distance, _) => self.leap(side, spell, distance),
            Help::Refresh => {
                let clocks = unit.clocks.iter_mut().zip(&unit.fighter.spells);
                for (clock, spell) in clocks.filter(|(_, spell)| spell.is_refreshed) {
                    clock.ready_at = spell.ready_after(f64::INFINITY);
                }
            }
        }
        if self.unit(side).is_being_purged() {
            self.undo(side, |timed| timed.can_be_purged());
        }
    }

    fn leap(&mut self, side: Side, spell: &Spell, distance: f64) {
        let unit = self.unit(side);
        let is_away = spell.is_defence || (side == Side::Hero && self.pursued_at.is_some());
        if is_away && !spell.is_targeted {
            self.gap += distance;
            self.shake_off(side, |timed| timed.is_bound_by(Bounds::Area));
        } else {
            let strikes = spell.uses.offends && spell.when != Some(When::Approach);
            let lands_at = if strikes { CLOSEST } else { self.stand_at(side) };
            let distance = if spell.is_targeted { spell.reach(&unit.figures) } else { distance };
            self.gap = self.gap.min((self.gap - distance).max(lands_at));
        }
        self.alert();
    }

    fn strike(&mut self, side: Side, spell: &'a Spell) {
        let now = self.now;
        let is_turned = side == Side::Hero
            && spell.trigger == Trigger::Cast
            && (self.foe.is_immune_to(spell)
                || spell.is_targeted && self.foe.statuses.has(Status::Reflect))
            && self.has_other_target();
        let attention = if side == Side::Enemy { self.attention() } else { 1.0 };
        let (unit, target) = self.pair(side);
        if spell.trigger == Trigger::Cast && !spell.uses.states.has(Status::Invisible) {
            unit.reveal(now);
        }
        let can_dodge = spell.is_dodgeable && !target.statuses.any(Statuses::HELD);
        let spell_amp = unit.figures.spell_amp * unit.spell_power();
        let caster = Figures { outgoing: unit.outgoing(), spell_amp, ..unit.figures };
        let blow = Blow {
            spell,
            caster,
            strength: attention * if can_dodge { AIM } else { 1.0 },
            from_afar: false,
        };
        let is_reflected = spell.is_targeted && target.statuses.has(Status::Reflect) && !is_turned;
        let dealt = if is_turned { 0.0 } else { self.land(side.other(), &blow) };
        let spread = if side == Side::Hero { self.spread(&blow, is_turned) } else { 0.0 };
        let unit = self.pair(side).0;
        let strikes = spell.harms.iter().any(|harm| matches!(harm, Harm::Strikes(_)));
        let stolen = if strikes { caster.lifesteal } else { caster.spell_lifesteal };
        unit.change_health((dealt + spread) * stolen * unit.healing());
        if is_reflected {
            self.land(side, &blow);
        }
        if side == Side::Hero {
            self.ledger.tally.dealt += dealt;
            self.ledger.tally.approach = self.ledger.tally.approach.min(now);
        } else if let Some(at) = &mut self.pursued_at {
            *at = now;
        }
    }

    /// Lands the spells that the other enemies cast at the hero by now.
    pub(super) fn receive_incoming(&mut self) {
        let (script, team) = (self.script, self.team);
        while let Some(cast) = script.incoming.get(self.incoming)
            && self.joined_at + cast.after <= self.now + TINY
        {
            self.incoming += 1;
            let fighter = &team.enemies[cast.enemy].fighter;
            let spell = &fighter.spells[cast.spell];
            let is_other = self.others().any(|other| std::ptr::eq(&other.fighter, fighter));
            let is_unseen = spell.is_targeted && self.hero.statuses.any(Statuses::UNTARGETABLE);
            let strength = self.exposure() * if spell.is_dodgeable { AIM } else { 1.0 };
            if !is_other || is_unseen || strength <= 0.0 {
                continue;
            }
            self.note(EventKind::Cast, Side::Enemy, Some(spell));
            if spell.is_targeted && self.is_blocked(Side::Hero, spell, &fighter.figures) {
                continue;
            }
            let blow = Blow { spell, caster: fighter.figures, strength, from_afar: true };
            if spell.is_targeted && self.hero.statuses.has(Status::Reflect) {
                self.harm_others(&blow, WARY * strength);
            }
            self.land(Side::Hero, &blow);
        }
    }

    fn is_blocked(&mut self, side: Side, spell: &'a Spell, caster: &Figures) -> bool {
        let now = self.now;
        let is_blocked = self.pair(side).0.block_spell(now);
        if is_blocked {
            self.note(EventKind::Blocked, side.other(), Some(spell));
        }
        // Drawing the spell has been credited. Stopping it is worth the rest, as far as
        // it would have found another target.
        if is_blocked && side == Side::Hero && self.team.is_present {
            self.ledger.control +=
                (1.0 - DRAWN) * UNFOCUSED * self.team.harm(spell, caster) * self.ledger.weight(now);
        }
        is_blocked
    }

    /// Gives the damage that the unit of this side takes at once.
    fn land(&mut self, side: Side, blow: &Blow<'a>) -> f64 {
        let Blow { spell, ref caster, strength, from_afar } = *blow;
        let (now, rules, mut gap) = (self.now, self.team.rules, self.gap);
        let target = self.pair(side).0;
        if target.statuses.any(Statuses::UNHURT) {
            return 0.0;
        }
        let is_immune = target.statuses.has(Status::Immune) && !spell.pierces_immunity;
        let through =
            Mix { physical: 1.0, magical: 1.0, pure: f64::from(!is_immune) } * caster.outgoing;
        let (mut raw, mut purges) = (Mix::default(), false);
        for harm in &spell.harms {
            let shortened = strength * target.figures.debuff_taken;
            let timed =
                |what, seconds| Timed { is_hostile: true, ..Timed::new(what, spell, now, seconds) };
            match *harm {
                Harm::Nuke(damage) => {
                    raw += damage.amplified(caster.spell_amp) * through * strength;
                }
                Harm::Strikes(count) => {
                    let swing = caster.swing(&target.figures, caster.hit_chance(&target.figures));
                    raw += swing * (count * strength * caster.outgoing);
                }
                Harm::Dot(damage, seconds) => {
                    let damage = damage.amplified(caster.spell_amp) * through * strength;
                    target.add(timed(Lasting::Dot { damage, from_afar }, seconds));
                }
                _ if is_immune => {}
                Harm::Control(status, seconds) => {
                    target.add(timed(Lasting::Status(status), seconds * shortened));
                }
                Harm::Impair { kind, size, seconds } => {
                    target.add(timed(Lasting::Impair(kind, size), seconds * shortened));
                }
                Harm::BurnMana(amount) => target.change_mana(-amount * strength),
                Harm::Purge(seconds) => {
                    purges = true;
                    if seconds > 0.0 {
                        target.add(timed(Lasting::Purging, seconds * shortened));
                    }
                }
                Harm::Pull => gap -= strength * (gap - CLOSEST).max(0.0),
                Harm::Push(distance) => gap += distance * strength,
            }
        }
        // A banishment that comes with the damage does not stop it.
        let taken = target.taken_from(caster, rules);
        raw.magical += caster.damage_echo * (raw * taken).total();
        if spell.has_area() {
            target.hurt_summons((raw * taken).total());
        }
        let lost = target.absorb(raw, taken, now);
        target.take_blow(lost, now);
        if purges {
            self.undo(side, |timed| timed.can_be_purged());
        }
        if !from_afar {
            self.gap = gap;
            let (target, striker) = self.pair(side);
            striker.suffer(raw * target.returns_to(striker), &target.figures, rules, now);
        }
        self.interrupt(side);
        lost
    }

    /// How many of the other enemies an area or a chain reaches.
    pub(super) fn reached(&self, spell: &Spell, caster: &Figures) -> f64 {
        /// The radius that a chain's jumps amount to.
        const CHAIN: f64 = 700.0;
        let others = self.others().len() as f64;
        let is_surprise =
            self.now <= self.aware_at + SPREADING && self.script.opening == Side::Hero;
        let spacing = if is_surprise { SPACING_SURPRISED } else { SPACING };
        let off_centre = if spell.surrounds_caster() { self.gap } else { 0.0 };
        let spread = spacing * spacing + off_centre * off_centre;
        let covered = |radius: f64| others * radius * radius / (radius * radius + spread);
        if spell.radius > 0.0 {
            covered(spell.radius + caster.area)
        } else {
            covered(CHAIN).min(spell.bounces)
        }
    }

    /// Gives the damage that the other enemies take at once. A spell that `is_turned` from an immune
    /// foe is aimed at one of them.
    fn spread(&mut self, blow: &Blow, is_turned: bool) -> f64 {
        let reached = self.reached(blow.spell, &blow.caster);
        let count = blow.strength * if is_turned { reached.max(1.0) } else { reached };
        if count > 0.0 { self.harm_others(blow, count) } else { 0.0 }
    }

    /// A channel is credited while it lasts, and anything else at once.
    fn harm_others(&mut self, blow: &Blow, count: f64) -> f64 {
        let Blow { spell, ref caster, from_afar, .. } = *blow;
        let is_channel = spell.channel > 0.0 && !from_afar;
        let (mut worth, held) = (Worth::default(), self.others_held);
        for harm in &spell.harms {
            let (mut statuses, mut impairments) = (Statuses::default(), Impairments::default());
            let seconds = match *harm {
                Harm::Control(status, seconds) => {
                    statuses = statuses.and(&[status]);
                    seconds
                }
                Harm::Impair { kind, size, seconds } => {
                    impairments.add(kind, size);
                    seconds
                }
                _ => continue,
            };
            let (control, stopped) = self.hindrance(statuses, &impairments);
            let weighed =
                self.ledger.over(self.now, seconds) / self.ledger.weight(self.now).max(TINY);
            // Those who are held already are not hindered twice.
            let twice = held.1 * ((held.0 - self.now) / seconds.max(TINY)).clamp(0.0, 1.0);
            worth.control += count * control * weighed * (1.0 - twice);
            if statuses != Statuses::default() {
                worth.disabling += count * seconds;
                let share = (count * stopped / self.others().len().max(1) as f64).min(1.0);
                let (until, known) = self.others_held;
                if share * seconds > known * (until - self.now) {
                    self.others_held = (self.now + seconds, share);
                }
            }
        }
        /// Those whom nobody holds walk out of an area in so many seconds.
        const LINGERING: f64 = 3.0;
        let stays = LINGERING.max(spell.uses.hold);
        worth.damage = spell.payload(caster, stays) * (count * caster.outgoing);
        if is_channel {
            let each = 1.0 / spell.channel;
            let Worth { damage, control, disabling } = worth;
            self.channel_worth = Worth {
                damage: damage * each,
                control: control * each,
                disabling: disabling * each,
            };
            return 0.0;
        }
        self.credit_others(worth, self.ledger.weight(self.now), 1.0)
    }

    /// The lives that hindering one of the other enemies is worth each second, and the share of
    /// its fire that is stopped.
    pub(super) fn hindrance(&self, statuses: Statuses, impairments: &Impairments) -> (f64, f64) {
        let (mut spared, mut threat) = (0.0, 0.0);
        for other in self.others() {
            let [attacks, spells] = other.able(statuses, impairments);
            spared += other.threat * (1.0 - attacks - spells).max(0.0);
            threat += other.threat;
        }
        let team = self.team;
        let allied = (team.allied_fire * team.lives_per_damage).total() * team.crossfire();
        let exposed = UNFOCUSED * allied * (HELD_FIRE - 1.0) * pinned(statuses, impairments);
        (spared / self.others().len().max(1) as f64 + exposed, spared / threat.max(TINY))
    }

    /// Credits `times` the worth at this weight. Gives the damage that gets through.
    pub(super) fn credit_others(&mut self, worth: Worth, weight: f64, times: f64) -> f64 {
        /// Splash alone kills nobody.
        const MOST_LOST: f64 = 0.9;
        let others = self.others().len().max(1) as f64;
        let lives = (worth.damage * self.team.lives_per_damage).total() * times;
        let lives = lives.min((MOST_LOST - self.others_lost) * others).max(0.0);
        self.others_lost += lives / others;
        self.ledger.damage += UNFOCUSED * lives * self.team.prize * weight;
        self.ledger.control += worth.control * times * weight;
        self.ledger.tally.disabling += worth.disabling * times;
        let damage = lives * self.team.enemy_health;
        self.ledger.tally.dealt += damage;
        damage
    }
}

/// How much easier a target a hero is, from 0 for one who is free to 1 for one who is overpowered.
pub(super) fn pinned(statuses: Statuses, impairments: &Impairments) -> f64 {
    if statuses.any(Statuses::OVERPOWERED) {
        1.0
    } else if statuses.has(Status::Root) {
        ROOTED
    } else {
        impairments.get(Impairment::Slow) / 3.0
            + SILENCED * f64::from(statuses.has(Status::Silence))
    }
}
