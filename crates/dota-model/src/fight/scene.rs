//! One scene: two heroes on a line, with their teams around them, played from event to event.
//!
//! Casts, deaths and the ends of effects are events. Between two of them attacks, burns, healing
//! and movement flow at steady rates, so that each chance counts at its mean.

mod answers;
mod casting;
mod flow;
mod policy;

use super::{
    fighter::Fighter,
    figures::Figures,
    intent::Intent,
    ledger::Ledger,
    ledger::Worth,
    rules::{BETWEEN_SAVES, GETAWAY, JOINING, MANA_LEFT, NEXT_DISTANCE, ON_THE_WAY},
    script::Script,
    spell::{Spell, Trigger},
    status::Statuses,
    team::{Enemy, Team},
    timed::{Lasting, Timed},
    timeline::Timeline,
    unit::{Action, TINY, Unit},
};
use crate::{EventKind, Side, Status};

pub(super) struct Scene<'a> {
    team: &'a Team,
    script: &'a Script,
    seconds: f64,
    now: f64,
    /// The distance between the two.
    gap: f64,
    hero: Unit<'a>,
    foe: Unit<'a>,
    /// The enemies who have died. Each next one is the next in the line-up.
    kills: usize,
    /// When the foe reacts to a hero who opens.
    aware_at: f64,
    /// When the rest of both teams joined in.
    joined_at: f64,
    /// How many of the script's incoming spells have been cast.
    incoming: usize,
    /// The share of its health that each other enemy has lost.
    others_lost: f64,
    /// Until when the other enemies are disabled, and what share of their fire that stops.
    others_held: (f64, f64),
    /// What the hero's channel is worth against the other enemies each second, in lives.
    channel_worth: Worth,
    /// When an ally next needs saving.
    ally_needs_at: f64,
    /// While the hero retreats, when the foe last reached it.
    pursued_at: Option<f64>,
    /// The foe's share of health as the ledger last saw it.
    credited: f64,
    /// The share of such fights in which the foe would not have got away by now.
    cornered: f64,
    /// The lives that the hero's auras are worth each second.
    aura_worth: f64,
    pub ledger: Ledger,
    pub timeline: Option<Timeline<'a>>,
}

impl<'a> Scene<'a> {
    pub(super) fn play(
        hero: &'a Fighter,
        team: &'a Team,
        script: &'a Script,
        seconds: f64,
        keeps_timeline: bool,
    ) -> Self {
        let unit = |fighter, free_at| Unit::new(fighter, script, free_at, keeps_timeline);
        let is_caught = script.opening == Side::Enemy;
        let aware_at = if is_caught { 0.0 } else { f64::INFINITY };
        let boosts = hero.auras.iter().map(|it| team.boost(it.stat, it.amount, team.usual_fire()));
        let mut scene = Self {
            team,
            script,
            seconds,
            now: 0.0,
            gap: script.distance,
            hero: unit(hero, if is_caught { script.reaction } else { 0.0 }),
            foe: unit(&team.enemies[script.enemy].fighter, aware_at),
            kills: 0,
            aware_at,
            joined_at: f64::INFINITY,
            incoming: 0,
            others_lost: 0.0,
            others_held: (0.0, 0.0),
            channel_worth: Worth::default(),
            ally_needs_at: f64::INFINITY,
            pursued_at: None,
            credited: 1.0,
            cornered: 1.0,
            aura_worth: boosts.sum::<f64>() * team.allies * hero.spread_aid(),
            ledger: Ledger::new(hero, team.is_present, seconds),
            timeline: keeps_timeline.then(Timeline::default),
        };
        if team.is_present {
            let Figures { mana, mana_regen, .. } = hero.figures;
            let left = MANA_LEFT + (1.0 - MANA_LEFT) * script.phase;
            scene.hero.mana = (left * mana + ON_THE_WAY * mana_regen.max(0.0)).min(mana);
        }
        if is_caught {
            scene.stalk();
        }
        scene.run();
        scene
    }

    /// A foe who can come unseen strikes from where it likes.
    fn stalk(&mut self) {
        let foe = &self.foe;
        let mut casts = foe.fighter.spells[..foe.fighter.casts].iter().enumerate();
        let cover = casts.find(|&(at, spell)| {
            spell.uses.states.has(Status::Invisible)
                && !spell.is_defence
                && !spell.uses.offends
                && foe.is_ready(at, 0.0)
        });
        if let Some((at, spell)) = cover.filter(|_| self.hero.figures.true_sight <= 0.0) {
            self.gap = self.gap.min(foe.figures.attack_range);
            self.foe.spend(at, 0.0);
            self.foe.swing_at = Some(0.0);
            self.note(EventKind::Cast, Side::Enemy, Some(spell));
        }
    }

    fn run(&mut self) {
        let order = [self.script.opening, self.script.opening.other()];
        let mut is_alive = true;
        while self.now < self.seconds - TINY {
            self.expire();
            self.join();
            self.receive_incoming();
            order.into_iter().for_each(|side| self.finish_action(side));
            if !self.settle(&mut is_alive) {
                break;
            }
            let mut intents = [Intent::default(); 2];
            order.into_iter().for_each(|side| intents[side as usize] = self.decide(side));
            if intents.iter().any(|intent| intent.wake_at <= self.now) {
                continue;
            }
            self.flow(intents);
            if !self.settle(&mut is_alive) {
                break;
            }
        }
        self.ledger.tally.lost = self.hero.lost;
        self.ledger.tally.alive = if is_alive { self.seconds } else { self.now };
        [Side::Hero, Side::Enemy].into_iter().for_each(|side| self.retire(side));
    }

    fn unit(&self, side: Side) -> &Unit<'a> {
        if side == Side::Hero { &self.hero } else { &self.foe }
    }

    /// The unit of this side, and the other.
    fn pair(&mut self, side: Side) -> (&mut Unit<'a>, &mut Unit<'a>) {
        match side {
            Side::Hero => (&mut self.hero, &mut self.foe),
            Side::Enemy => (&mut self.foe, &mut self.hero),
        }
    }

    fn enemy(&self, turn: usize) -> &'a Enemy {
        &self.team.enemies[(self.script.enemy + turn) % self.team.enemies.len()]
    }

    /// The living enemies, the foe aside.
    fn others(&self) -> impl ExactSizeIterator<Item = &'a Enemy> {
        let count = if self.team.is_present { self.team.enemies.len() } else { 0 };
        (self.kills + 1..count).map(|turn| self.enemy(turn))
    }

    /// Whether the hero can turn a spell on another enemy.
    fn has_other_target(&self) -> bool {
        self.has_joined() && self.others().len() > 0
    }

    /// Whether the hero is among its allies. One who is caught is not, until it has won free.
    fn has_cover(&self) -> bool {
        self.team.is_present && (self.script.opening == Side::Hero || self.kills > 0)
    }

    fn has_joined(&self) -> bool {
        self.now >= self.joined_at - TINY
    }

    fn note(&mut self, kind: EventKind, side: Side, spell: Option<&'a Spell>) {
        let by = spell.map_or(self.unit(side).fighter.hero, |spell| spell.hero);
        if let Some(timeline) = &mut self.timeline {
            timeline.note(self.now, kind, side, by, spell);
        }
    }

    /// Hands a unit's statuses over to the timeline.
    fn retire(&mut self, side: Side) {
        if self.timeline.is_none() {
            return;
        }
        let now = self.now;
        let unit = self.pair(side).0;
        unit.remove(now, |timed| matches!(timed.what, Lasting::Status(_)));
        let past = unit.past.take().unwrap_or_default();
        self.timeline.iter_mut().for_each(|timeline| timeline.add_statuses(side, &past));
    }

    fn expire(&mut self) {
        let now = self.now;
        self.undo(Side::Enemy, |timed| timed.is_summon() && timed.strength <= TINY);
        for unit in [&mut self.hero, &mut self.foe] {
            unit.remove(now, |timed| timed.until <= now + TINY || timed.strength <= TINY);
        }
    }

    /// The foe sees the hero coming, and reacts in a moment.
    fn alert(&mut self) {
        if self.aware_at.is_infinite() {
            self.aware_at = self.now + self.script.reaction;
            self.foe.free_at = self.aware_at;
        }
    }

    fn join(&mut self) {
        let is_begun = self.gap <= JOINING + TINY || self.hero.hurt_at.is_finite();
        if self.joined_at.is_infinite() && self.aware_at.is_finite() && is_begun {
            self.joined_at = self.now.max(self.aware_at);
            self.ally_needs_at = self.joined_at + BETWEEN_SAVES / 2.0;
        }
    }

    /// Credits what the two have lost, and deals with deaths. Gives whether the scene goes on.
    fn settle(&mut self, is_alive: &mut bool) -> bool {
        let (hero, foe) = (self.hero.health_share(), self.foe.health_share());
        self.credit_damage(self.now);
        if !self.hero.statuses.has(Status::Undying) && !self.can_revive(Side::Hero) {
            self.ledger.note_health(self.now, hero);
        }
        if let Some(timeline) = &mut self.timeline {
            timeline.note_health(self.now, hero, foe);
        }
        let goes_on = foe > TINY || self.revive(Side::Enemy) || self.turn_to_next();
        if hero <= TINY && !self.revive(Side::Hero) {
            self.note(EventKind::Dies, Side::Hero, None);
            *is_alive = false;
            return false;
        }
        let has_escaped = self.pursued_at.is_some_and(|at| self.now >= at + GETAWAY - TINY);
        if has_escaped {
            self.note(EventKind::Escapes, Side::Hero, None);
        }
        goes_on && !has_escaped
    }

    fn credit_damage(&mut self, at: f64) {
        let share = self.foe.life_share();
        self.ledger.damage += (self.credited - share) * self.prize() * self.ledger.weight(at);
        self.credited = share;
    }

    /// The lives that the foe's whole life counts for.
    fn prize(&self) -> f64 {
        self.enemy(self.kills).prize * self.cornered
    }

    fn can_revive(&self, side: Side) -> bool {
        self.unit(side).find_ready(self.now, |it| matches!(it, Trigger::Death { .. })).is_some()
    }

    fn revive(&mut self, side: Side) -> bool {
        let now = self.now;
        let unit = self.pair(side).0;
        let Some(at) = unit.find_ready(now, |it| matches!(it, Trigger::Death { .. })) else {
            return false;
        };
        let spell = &unit.fighter.spells[at];
        let Trigger::Death { health, delay } = spell.trigger else { return false };
        unit.spend(at, now);
        unit.remove(now, |timed| timed.until.is_finite());
        unit.add(Timed::new(Lasting::Status(Status::Hidden), spell, now, delay));
        (unit.health, unit.mana) = (health * unit.figures.health, health * unit.figures.mana);
        self.interrupt(side);
        self.note(EventKind::Revives, side, Some(spell));
        true
    }

    /// The foe is dead. Gives whether another steps in, with what the fight has left of it.
    fn turn_to_next(&mut self) -> bool {
        let now = self.now;
        self.note(EventKind::Dies, Side::Enemy, None);
        let stopped = self.enemy(self.kills).threat * std::mem::replace(&mut self.cornered, 1.0);
        self.ledger.control += stopped * self.ledger.over(now, self.seconds);
        self.retire(Side::Enemy);
        let is_last = self.others().len() == 0;
        self.kills += 1;
        if is_last {
            return false;
        }
        let Enemy { fighter, output, .. } = self.enemy(self.kills);
        self.foe =
            Unit::new(fighter, self.script, now + self.script.reaction, self.timeline.is_some());
        self.foe.health *= 1.0 - self.others_lost;
        self.credited = self.foe.life_share();
        let past = output.casts.iter().map(|&(after, spell)| (self.joined_at + after, spell));
        past.filter(|cast| cast.0 < now).for_each(|(at, spell)| self.foe.spend(spell, at));
        // It has been in the fight, so what is left of its immunity is running.
        for (at, spell) in fighter.spells.iter().enumerate().filter(|(_, it)| it.is_item) {
            let since = self.joined_at + BETWEEN_SAVES / 2.0;
            if spell.uses.states.has(Status::Immune) && since < now && self.foe.is_ready(at, since)
            {
                self.foe.spend(at, since);
                spell.helps.iter().for_each(|help| self.foe.resume(spell, help, since, now));
            }
        }

        (self.gap, self.pursued_at, self.hero.swing_at) = (NEXT_DISTANCE, None, None);
        let was_on_foe =
            |spell: &Spell| spell.is_targeted && spell.allies.is_none() && !spell.has_area();
        self.hero.remove(now, |it| !it.is_hostile && was_on_foe(it.spell) && !it.is_summon());
        match self.hero.action {
            Action::Channelling { spell, .. } if spell.has_area() => {}
            _ => self.stop(Side::Hero),
        }
        self.note(EventKind::Enters, Side::Enemy, None);
        if let Some(timeline) = &mut self.timeline {
            timeline.note_health(now, self.hero.health_share(), self.foe.health_share());
        }
        true
    }

    /// Cuts short a cast or a channel that the unit may no longer go on with.
    fn interrupt(&mut self, side: Side) {
        let unit = self.unit(side);
        let spell = match unit.action {
            Action::Free => return,
            Action::Casting { spell, .. } => &unit.fighter.spells[spell],
            Action::Channelling { spell, .. } => spell,
        };
        let stops = if spell.is_item { Statuses::NO_ITEMS } else { Statuses::NO_ABILITIES };
        let is_own_state = spell.uses.states.any(stops);
        if unit.statuses.any(stops) && !is_own_state {
            self.note(EventKind::Interrupted, side, Some(spell));
            self.stop(side);
        }
    }

    /// Ends the unit's action. What a channel does ends with it.
    fn stop(&mut self, side: Side) {
        let now = self.now;
        let (unit, other) = self.pair(side);
        if let Action::Channelling { spell, .. } = std::mem::replace(&mut unit.action, Action::Free)
        {
            let is_channelled = |it: &Timed| {
                std::ptr::eq(it.spell, spell) && it.until <= it.since + spell.channel + 0.5
            };
            unit.remove(now, is_channelled);
            other.remove(now, is_channelled);
            if side == Side::Hero {
                self.channel_worth = Worth::default();
                self.others_held.0 = self.others_held.0.min(now);
            }
        }
    }
}

impl Side {
    pub(super) fn other(self) -> Self {
        if self == Self::Hero { Self::Enemy } else { Self::Hero }
    }
}
