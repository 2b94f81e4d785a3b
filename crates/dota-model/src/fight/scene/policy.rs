//! The one policy that every hero follows: close in, disable, cast, attack, and use a defence when
//! it is needed.

mod timing;

use crate::{
    Side, Status,
    data::{Allies, Bounds, When},
    fight::{
        intent::Intent,
        rules::{DANGER, DASH, HURT, OVERLAP, PRESS},
        scene::Scene,
        spell::{CLOSEST, Movement, Spell, Trigger},
        status::Statuses,
        timed::{Lasting, Timed},
        unit::{Action, TINY, Unit},
    },
};

/// What a unit makes of the moment.
struct View<'s, 'a> {
    scene: &'s Scene<'a>,
    side: Side,
    own: &'s Unit<'a>,
    other: &'s Unit<'a>,
    stand_at: f64,
    /// The longest leap that is ready.
    leap: f64,
    /// The ready spell with the longest cooldown, whose mana is kept for it.
    foremost: Option<&'a Spell>,
    is_in_danger: bool,
    is_retreating: bool,
}

/// Why a spell is cast.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Own,
    Ally,
    Escape,
}

/// A shorter way than this is walked.
const WORTH_A_LEAP: f64 = 250.0;
/// A hero gets ready when it is this much farther away than it would stand.
const GETTING_READY: f64 = 300.0;

impl<'a> Scene<'a> {
    /// Starts a cast if one is called for, and says what the unit does otherwise.
    pub(super) fn decide(&mut self, side: Side) -> Intent {
        self.fire_passives(side);
        let (now, unit) = (self.now, self.unit(side));
        let wait_until = match unit.action {
            Action::Casting { until, .. } | Action::Channelling { until, .. } => until,
            Action::Free => unit.free_at,
        };
        let waiting = |wake_at| Intent { wake_at, ..Intent::default() };
        if wait_until > now + TINY || !matches!(unit.action, Action::Free) {
            return waiting(wait_until);
        } else if unit.statuses.any(Statuses::HELPLESS) {
            return waiting(f64::INFINITY);
        }
        let (choice, intent) = View::new(self, side).choose();
        let Some((at, purpose)) = choice else {
            if !self.hero.statuses.has(Status::Invisible) {
                self.alert();
            }
            return intent;
        };
        let spell = &self.unit(side).fighter.spells[at];
        let dashes =
            purpose == Purpose::Own && !spell.is_defence && spell.uses.movement == Movement::Dash;
        let way = if dashes { spell.uses.leap.min(self.gap - CLOSEST).max(0.0) } else { 0.0 };
        if way > 0.0 {
            self.alert();
        }
        let (unit, until) = (self.pair(side).0, now + spell.cast_point + way / DASH);
        unit.action = Action::Casting { spell: at, on_ally: purpose == Purpose::Ally, until };
        if purpose == Purpose::Escape {
            self.pursued_at = Some(now);
        }
        waiting(until)
    }

    /// The distance that a unit would close in to.
    pub(super) fn stand_at(&self, side: Side) -> f64 {
        View::new(self, side).stand_at
    }

    fn fire_passives(&mut self, side: Side) {
        for (at, spell) in self.unit(side).fighter.passives() {
            let (own, other) = (self.unit(side), self.unit(side.other()));
            let is_due = match spell.trigger {
                Trigger::Attack(_) => own.clocks[at].progress >= 1.0 - TINY,
                Trigger::Danger(mark) => own.health_share() <= mark + TINY,
                Trigger::Timer => {
                    own.swing_at.is_some_and(|at| at <= self.now + TINY)
                        || (spell.radius > 0.0 || !spell.uses.offends)
                            && self.has_joined()
                            && self.gap <= spell.reach(&own.figures) + TINY
                }
                _ => false,
            };
            let has_target = !spell.uses.offends || !other.statuses.any(Statuses::UNHURT);
            if is_due && has_target && own.is_ready(at, self.now) {
                self.pair(side).0.clocks[at].progress = 0.0;
                self.cast(side, at, false);
            }
        }
    }
}

impl<'s, 'a> View<'s, 'a> {
    fn new(scene: &'s Scene<'a>, side: Side) -> Self {
        let (own, other) = (scene.unit(side), scene.unit(side.other()));
        let mut view = Self {
            scene,
            side,
            own,
            other,
            stand_at: own.figures.attack_range.max(CLOSEST),
            leap: 0.0,
            foremost: None,
            is_in_danger: own.health_share() <= DANGER + TINY && scene.now - own.hurt_at < 1.0,
            is_retreating: side == Side::Hero && scene.pursued_at.is_some(),
        };
        let mut opens_at: f64 = 0.0;
        for (_, spell) in view.ready().filter(|(_, spell)| !spell.is_defence) {
            if spell.when == Some(When::Afar) && view.affects(spell) && view.has_way_to(spell) {
                opens_at = opens_at.max(spell.range(&own.figures));
            }
            // Nobody walks into the enemy for the sake of an item.
            if spell.uses.offends && !spell.is_item && view.affects(spell) {
                view.stand_at = view.stand_at.min(spell.range(&own.figures));
            }
            if !spell.uses.refreshes && view.foremost.is_none_or(|it| spell.cooldown > it.cooldown)
            {
                view.foremost = Some(spell);
            }
            if view.can_leap(spell) {
                view.leap = view.leap.max(spell.uses.leap);
            }
        }
        if opens_at > 0.0 {
            (view.stand_at, view.leap) = (opens_at, 0.0);
        }
        view
    }

    /// Whether it is too early in the approach to give up on casting this first.
    fn has_way_to(&self, spell: &Spell) -> bool {
        self.scene.gap >= spell.range(&self.own.figures) / 2.0
    }

    fn ready(&self) -> impl Iterator<Item = (usize, &'a Spell)> + use<'s, 'a> {
        let (own, now) = (self.own, self.scene.now);
        let casts = own.fighter.spells[..own.fighter.casts].iter().enumerate();
        casts.filter(move |&(at, _)| own.is_ready(at, now))
    }

    fn choose(&self) -> (Option<(usize, Purpose)>, Intent) {
        let Scene { now, gap, .. } = *self.scene;
        let mut intent = Intent {
            is_free: true,
            stand_at: self.stand_at,
            next_range: 0.0,
            wake_at: f64::INFINITY,
        };
        let mut watch = |range: f64, time: f64| {
            if range < gap - TINY {
                intent.next_range = intent.next_range.max(range);
            }
            if time > now + TINY {
                intent.wake_at = intent.wake_at.min(time);
            }
        };
        for (at, spell) in self.ready() {
            if let Some(purpose) = self.purpose(spell)
                && let Some(first) = self.block_breaker(at)
            {
                return (Some((first, purpose)), intent);
            }
            watch(spell.range(&self.own.figures), self.chained_at(spell));
        }
        self.own.clocks.iter().for_each(|clock| watch(0.0, clock.ready_at));
        watch(self.own.figures.attack_range, self.scene.ally_needs_at);
        watch(self.stand_at + self.leap + GETTING_READY, 0.0);
        watch(self.stand_at, 0.0);
        (None, intent)
    }

    /// Against a spell block, the least of the aimed spells goes first, once it is in range.
    fn block_breaker(&self, chosen: usize) -> Option<usize> {
        let Scene { now, gap, .. } = *self.scene;
        if !self.own.fighter.spells[chosen].is_aimed() || !self.other.blocks_spells(now) {
            return Some(chosen);
        }
        let range = |spell: &Spell| spell.range(&self.own.figures) + TINY;
        let aimed = self.ready().filter(|(_, it)| it.is_aimed() && self.stand_at <= range(it));
        match aimed.min_by(|a, b| a.1.cooldown.total_cmp(&b.1.cooldown)) {
            Some((at, cheapest)) => (gap <= range(cheapest)).then_some(at),
            None => Some(chosen),
        }
    }

    fn purpose(&self, spell: &Spell) -> Option<Purpose> {
        if self.escapes_with(spell) {
            Some(Purpose::Escape)
        } else if !self.has_mana_to_spare(spell) || self.is_still_working(spell) {
            None
        } else if self.serves_own(spell) {
            Some(Purpose::Own)
        } else {
            self.serves_ally(spell).then_some(Purpose::Ally)
        }
    }

    /// A further charge waits for what the last one did to wear off.
    fn is_still_working(&self, spell: &Spell) -> bool {
        let mut effects = self.own.effects.iter().chain(&self.other.effects);
        spell.charges > 1.0
            && spell.uses.damage == 0.0
            && effects.any(|it| std::ptr::eq(it.spell, spell))
    }

    fn has_mana_to_spare(&self, spell: &Spell) -> bool {
        let own = self.own;
        let is_free = |kept: &Spell| {
            spell.mana <= 0.0
                || spell.when == Some(When::Afar)
                || spell.is_defence
                || spell.cooldown >= kept.cooldown / 2.0
        };
        self.foremost
            .is_none_or(|kept| is_free(kept) || own.mana >= own.cost(spell) + own.cost(kept))
    }

    /// Only the hero ever leaves: the scene is about what it does.
    fn escapes_with(&self, spell: &Spell) -> bool {
        let share = self.own.health_share();
        let is_losing =
            share <= self.own.fighter.losing() + TINY && share < self.other.health_share();
        let is_means = if spell.uses.leap > 0.0 {
            self.can_leap(spell) && !spell.is_targeted
        } else {
            spell.uses.states.has(Status::Invisible) && !self.own.statuses.has(Status::Invisible)
        };
        self.side == Side::Hero && is_losing && is_means && spell.allies != Some(Allies::Other)
    }

    /// A hero who is in danger and behind does not dive in with the leap that it may need to get out.
    fn keeps_way_out(&self, spell: &Spell) -> bool {
        let is_behind = self.is_in_danger && self.own.health_share() < self.other.health_share();
        self.side == Side::Hero && is_behind && spell.uses.flight > 0.0 && spell.uses.hold == 0.0
    }

    fn serves_own(&self, spell: &Spell) -> bool {
        let (uses, own) = (&spell.uses, self.own);
        let is_in_reach = self.scene.gap <= spell.range(&own.figures) + TINY;
        let can_harm = is_in_reach && !self.other.statuses.any(Statuses::UNTARGETABLE);
        let is_for_allies = spell.allies == Some(Allies::Other) || self.gives_away(spell);
        if is_for_allies && !uses.offends || !self.is_the_moment(spell) {
            return false;
        } else if spell.when == Some(When::Approach) {
            return self.closes_with(spell) && !self.is_retreating;
        } else if spell.when == Some(When::Empowered) {
            return can_harm && !self.other.is_immune_to(spell);
        } else if spell.is_defence {
            return self.defends_with(spell) && (can_harm || !spell.is_targeted || !uses.offends);
        } else if self.is_retreating {
            let covers = uses.hold > 0.0 && uses.leap == 0.0 && spell.channel == 0.0;
            return self.recovers_with(spell)
                || (can_harm && covers && !own.statuses.has(Status::Invisible));
        } else if uses.offends {
            let is_stalking =
                own.statuses.has(Status::Invisible) && self.scene.gap > self.stand_at + TINY;
            let is_due = self.chained_at(spell) <= self.scene.now + TINY;
            let can_move = uses.leap == 0.0 || self.can_leap(spell) && !self.keeps_way_out(spell);
            let is_wasted = own.outgoing() <= 0.0 && uses.controls == Statuses::default();
            let harms =
                can_harm && is_due && can_move && !is_stalking && !is_wasted && self.affects(spell);
            let only_closes = spell.harms.is_empty() && uses.leap > 0.0 && uses.lasts == 0.0;
            let closes = self.closes_with(spell) && (is_in_reach || !spell.is_targeted);
            return (harms && !only_closes)
                || (closes && (uses.hold == 0.0 || !is_in_reach && spell.is_item));
        }
        self.closes_with(spell)
            || self.prepares_with(spell)
            || self.recovers_with(spell)
            || (uses.refreshes && self.needs_refresh(spell))
    }

    /// A hero who stands back puts a buff for one on an ally who does not.
    fn gives_away(&self, spell: &Spell) -> bool {
        let has_allies = self.side == Side::Hero && self.scene.has_cover();
        let is_buff =
            spell.allies == Some(Allies::One) && !spell.is_defence && spell.uses.heal <= 0.0;
        has_allies
            && is_buff
            && self.own.fighter.lead < 0.5
            && !self.is_in_danger
            && !self.is_freed_by(spell)
            && !self.awaits_aim(spell)
    }

    /// A hero who was caught has no ally at hand.
    fn serves_ally(&self, spell: &Spell) -> bool {
        let scene = self.scene;
        let is_needed = self.side == Side::Hero
            && scene.has_cover()
            && scene.now >= scene.ally_needs_at - TINY
            && !self.is_retreating;
        match spell.allies {
            Some(Allies::Other) => is_needed,
            Some(Allies::One) => {
                is_needed && !self.is_in_danger && !spell.uses.offends && !self.awaits_aim(spell)
            }
            Some(Allies::All) | None => false,
        }
    }

    fn defends_with(&self, spell: &Spell) -> bool {
        let uses = &spell.uses;
        if uses.leap > 0.0 && !self.can_leap(spell) {
            return false;
        } else if uses.leap > 0.0 && self.is_trapped() {
            return true;
        }
        let is_escape = uses.leap > 0.0 || uses.states.has(Status::Invisible);
        let is_kept = self.side == Side::Hero && is_escape && uses.heal <= 0.0 && uses.lasts == 0.0;
        let is_called_for = self.is_in_danger
            || self.is_freed_by(spell)
            || self.is_team_hurt(spell)
            || self.wards_off_hold(spell);
        let is_idle = uses.states.has(Status::Ethereal) && self.other.swing_at.is_none();
        let fades = uses.states.has(Status::Invisible) && self.side == Side::Hero;
        is_called_for && !(is_kept || fades || is_idle || self.own.statuses.any(Statuses::GUARDED))
    }

    fn recovers_with(&self, spell: &Spell) -> bool {
        let (uses, own) = (&spell.uses, self.own);
        (uses.heal > 0.0 && (own.health_share() <= HURT + TINY || self.is_team_hurt(spell)))
            || (uses.restore > 0.0
                && own.mana <= (own.figures.mana - uses.restore).min(own.figures.mana / 2.0))
            || self.is_freed_by(spell)
    }

    fn is_team_hurt(&self, spell: &Spell) -> bool {
        let scene = self.scene;
        let is_for_all = spell.allies == Some(Allies::All) && scene.team.is_present;
        is_for_all && scene.now >= scene.ally_needs_at - TINY && scene.script.opening == self.side
    }

    /// Whether its dispel would end a control or, unless it is kept as a defence, another heavy debuff.
    fn is_freed_by(&self, spell: &Spell) -> bool {
        let Some(strength) = spell.uses.dispel else { return false };
        let is_bad = |it: &&Timed| if spell.is_defence { it.is_control() } else { it.hampers() };
        let marks = self.other.effects.iter().filter(|it| it.is_mark() && !spell.is_defence);
        self.own.effects.iter().filter(is_bad).chain(marks).any(|it| it.dispelled_by() <= strength)
    }

    /// Whether it is under a control that holds only inside an area.
    fn is_trapped(&self) -> bool {
        self.own.effects.iter().any(|it| it.is_control() && it.is_bound_by(Bounds::Area))
    }

    fn can_leap(&self, spell: &Spell) -> bool {
        self.own.can_leap(spell, self.scene.now)
    }

    fn closes_with(&self, spell: &Spell) -> bool {
        let way = self.scene.gap - self.stand_at;
        let is_unseen =
            self.scene.aware_at.is_infinite() && !self.own.statuses.has(Status::Invisible);
        let sneaks = spell.uses.states.has(Status::Invisible) && is_unseen && self.leap == 0.0;
        let leaps = !self.keeps_way_out(spell)
            && self.leap > 0.0
            && self.can_leap(spell)
            && way <= spell.uses.leap + GETTING_READY + TINY;
        way > WORTH_A_LEAP && (sneaks || leaps) && !self.other.statuses.any(Statuses::UNTARGETABLE)
    }

    /// What lasts long is cast just before the jump, and the rest once the enemy is in reach.
    fn prepares_with(&self, spell: &Spell) -> bool {
        const LONG: f64 = 6.0;
        let uses = &spell.uses;
        let protects = uses.states.any(Statuses::WARDS) && !self.own.statuses.any(uses.states);
        let is_early = (uses.lasts >= LONG || uses.states.has(Status::Immune))
            && spell.when != Some(When::Debuffed);
        let ahead = if is_early { self.leap + GETTING_READY } else { 0.0 };
        let is_near =
            self.scene.gap <= self.stand_at.max(self.own.figures.attack_range) + ahead + TINY;
        let is_under_fire = self.scene.now - self.own.hurt_at < 1.0;
        let is_stalking = self.own.statuses.has(Status::Invisible) && !self.scene.has_joined();
        let is_buff = uses.lasts > 0.0
            && !uses.states.has(Status::Invisible)
            && (uses.leap == 0.0 || self.scene.has_joined());
        (is_buff || protects)
            && (is_near || (protects && is_under_fire))
            && (is_early || !is_stalking)
    }

    /// Whether the ability with the longest cooldown is spent, and the mana would pay for it again.
    fn needs_refresh(&self, refresh: &Spell) -> bool {
        let own = self.own;
        let refreshed =
            own.fighter.spells.iter().zip(&own.clocks).filter(|(it, _)| it.is_refreshed);
        let longest = refreshed.max_by(|a, b| a.0.cooldown.total_cmp(&b.0.cooldown));
        longest.is_some_and(|(spell, clock)| {
            let is_over = !own.effects.iter().any(|timed| std::ptr::eq(timed.spell, spell));
            let is_paid = own.mana >= own.cost(refresh) + own.cost(spell);
            clock.ready_at > self.scene.now + 2.0 * PRESS
                && is_paid
                && (is_over || spell.uses.offends)
        })
    }

    fn affects(&self, spell: &Spell) -> bool {
        let is_stopped = self.other.is_immune_to(spell) || self.would_come_back(spell);
        !is_stopped || (self.side == Side::Hero && self.scene.has_other_target())
    }

    /// In a team fight a player who has seen a reflection go up waits it out.
    fn would_come_back(&self, spell: &Spell) -> bool {
        let Scene { now, script, team, .. } = *self.scene;
        let is_seen = |it: &Timed| {
            matches!(it.what, Lasting::Status(Status::Reflect)) && it.since + script.reaction <= now
        };
        spell.is_targeted
            && team.is_present
            && self.other.statuses.has(Status::Reflect)
            && self.other.effects.iter().any(is_seen)
    }

    /// A disable waits for the end of the one before, less the overlap that a player allows for.
    fn chained_at(&self, spell: &Spell) -> f64 {
        let uses = &spell.uses;
        let only_controls =
            uses.controls != Statuses::default() && uses.lasts == 0.0 && uses.damage == 0.0;
        let before = match uses.hold > 2.0 * OVERLAP || only_controls {
            true => Statuses::HELPLESS.and(&[Status::Taunt]).union(uses.controls),
            false => return 0.0,
        };
        if self.other.statuses.any(before) {
            self.other.until(before) - spell.cast_point - OVERLAP
        } else {
            0.0
        }
    }
}
