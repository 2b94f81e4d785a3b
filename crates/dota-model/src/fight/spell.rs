//! An ability or an item as the fight plays it: plain numbers, and what it is good for.

use super::{
    damage::{Damage, Mix},
    figures::Figures,
    status::Statuses,
};
use crate::{
    Status,
    data::{Allies, DamageType, Dispel, Impairment, Stat},
};

/// What sets a spell off.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    Cast,
    /// By itself, whenever it is ready and the enemy is in reach.
    Timer,
    /// With this share of the attacks that land.
    Attack(f64),
    /// By itself, when its owner is in danger.
    Danger,
    /// It stops a spell that is aimed at its owner.
    Targeted,
    /// It brings its owner back with a share of health, after a delay.
    Death {
        health: f64,
        delay: f64,
    },
    /// It is on from the start.
    Always,
}

impl Trigger {
    pub(super) fn is_block(self) -> bool {
        self == Self::Targeted
    }
}

/// What a spell does to an enemy.
#[derive(Debug, Clone, Copy)]
pub(super) enum Harm {
    Nuke(Damage),
    /// Each second, for some seconds.
    Dot(Damage, f64),
    /// So many full attacks.
    Strikes(f64),
    Control(Status, f64),
    Impair {
        kind: Impairment,
        size: f64,
        seconds: f64,
    },
    BurnMana(f64),
    Purge,
    Pull,
    Push(f64),
}

/// What a spell does for its caster or an ally.
#[derive(Debug, Clone)]
pub(super) enum Help {
    Buff(Box<Buff>),
    Field(Field),
    Heal(f64),
    Barrier(f64, Option<DamageType>),
    Restore(f64),
    State(Status, f64),
    Dispel(Dispel),
    /// Damage shuts it off for `lock` seconds.
    Leap {
        distance: f64,
        lock: f64,
    },
    Refresh,
}

#[derive(Debug, Clone)]
pub(super) struct Buff {
    /// The caster's, with this buff alone.
    pub figures: Figures,
    /// What it gives an ally, as the game prints it.
    pub stats: Vec<(Stat, f64)>,
    pub seconds: f64,
}

/// What goes on around the caster: a burn, a hostile aura, or the attacks of summoned units.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Field {
    /// Each second.
    pub damage: Damage,
    pub impairment: Option<(Impairment, f64)>,
    pub mana: f64,
    pub seconds: f64,
    pub is_summon: bool,
    /// Whether it answers the attacks on the caster, and so needs some.
    pub is_counter: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Spell {
    pub id: String,
    /// The owner's index in the game's list.
    pub hero: usize,
    pub is_item: bool,
    pub trigger: Trigger,
    pub cooldown: f64,
    pub charges: f64,
    pub is_refreshed: bool,
    pub mana: f64,
    pub cast_point: f64,
    /// The seconds of its channel.
    pub channel: f64,
    /// The seconds in which the caster can do all but attack.
    pub busy: f64,
    /// Without one it is centred on the caster.
    pub cast_range: Option<f64>,
    pub radius: f64,
    /// The heroes that it hits beside the first, if it goes by count and not by area.
    pub bounces: f64,
    pub is_targeted: bool,
    pub is_dodgeable: bool,
    pub is_defence: bool,
    pub pierces_immunity: bool,
    pub dispelled_by: Option<Dispel>,
    pub allies: Option<Allies>,
    /// Of its summons or illusions.
    pub summon_health: f64,
    pub harms: Vec<Harm>,
    pub helps: Vec<Help>,
    pub uses: Uses,
}

/// What a spell is good for, which the policy goes by.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Uses {
    /// It needs an enemy in its reach.
    pub offends: bool,
    /// All the damage of one cast.
    pub damage: f64,
    /// The seconds for which it holds the enemy.
    pub hold: f64,
    pub controls: Statuses,
    pub states: Statuses,
    /// The seconds of its longest buff, summon or barrier.
    pub lasts: f64,
    pub heal: f64,
    pub restore: f64,
    pub leap: f64,
    pub leap_lock: f64,
    pub dispel: Option<Dispel>,
    pub refreshes: bool,
    pub silences_caster: bool,
}

/// The cooldown of what is used once in each fight.
pub(super) const ONCE: f64 = 10_000.0;
/// How long a barrier waits to be spent.
pub(super) const BARRIER_SECONDS: f64 = 8.0;

impl Spell {
    pub(super) fn has_area(&self) -> bool {
        self.radius > 0.0 || self.bounces > 0.0
    }

    /// When it is ready in a fight that starts `rest` seconds after the one in which it was used.
    pub(super) fn ready_after(&self, rest: f64) -> f64 {
        if self.cooldown > rest && self.cooldown < ONCE { self.cooldown - rest } else { -ONCE }
    }

    /// How far away an enemy can be and still be hit.
    pub(super) fn reach(&self, caster: &Figures) -> f64 {
        let range = match self.cast_range {
            Some(range) => range + caster.cast_range,
            None if self.radius > 0.0 => self.uses.leap + self.radius + caster.area,
            None => self.uses.leap + caster.attack_range,
        };
        range.max(CLOSEST)
    }

    /// How far away it is cast from. An area around the caster catches more from well inside.
    pub(super) fn range(&self, caster: &Figures) -> f64 {
        /// A radius of this size is the whole map.
        const GLOBAL: f64 = 3000.0;
        let inside = self.uses.leap + 2.0 * CLOSEST + self.radius / 4.0;
        let reach = self.reach(caster);
        if self.surrounds_caster() && self.radius < GLOBAL { reach.min(inside) } else { reach }
    }

    pub(super) fn surrounds_caster(&self) -> bool {
        self.cast_range.is_none() && self.radius > 0.0
    }

    /// The damage of one cast before any defence, with that over time as far as `seconds`.
    pub(super) fn payload(&self, caster: &Figures, seconds: f64) -> Mix {
        let of_harm = |harm: &Harm| match *harm {
            Harm::Nuke(damage) => Some(damage.amplified(caster.spell_amp)),
            Harm::Dot(damage, lasts) => {
                Some(damage.amplified(caster.spell_amp) * lasts.min(seconds))
            }
            Harm::Strikes(count) => Some(caster.swing(&Figures::default(), 1.0) * count),
            _ => None,
        };
        self.harms.iter().filter_map(of_harm).sum()
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.helps.iter().filter_map(|help| match help {
            Help::Field(field) => Some(field),
            _ => None,
        })
    }

    /// Works out `uses` from the harms and helps.
    pub(super) fn survey(&mut self, caster: &Figures) {
        /// Few enemies stay in anything for longer.
        const LONGEST: f64 = 10.0;
        let mut uses = Uses {
            offends: !self.harms.is_empty() || (self.is_targeted && self.allies.is_none()),
            damage: self.payload(caster, LONGEST).total(),
            ..Uses::default()
        };
        for harm in &self.harms {
            if let Harm::Control(status, seconds) = *harm {
                uses.controls = uses.controls.and(&[status]);
                if Statuses::HELD.has(status) {
                    uses.hold = uses.hold.max(seconds);
                }
            }
        }
        for help in &self.helps {
            match *help {
                Help::Buff(ref buff) => {
                    uses.lasts = uses.lasts.max(buff.seconds);
                    uses.silences_caster |= buff.figures.silenced > 0.0;
                }
                Help::Field(field) => {
                    let each_second = field.damage.amplified(caster.spell_amp).total();
                    uses.damage += each_second * field.seconds.min(LONGEST);
                    if field.is_summon || field.is_counter {
                        uses.lasts = uses.lasts.max(field.seconds);
                    } else {
                        uses.offends = true;
                    }
                }
                Help::Heal(amount) => uses.heal += amount,
                Help::Barrier(..) => uses.lasts = uses.lasts.max(BARRIER_SECONDS),
                Help::Restore(amount) => uses.restore += amount,
                Help::State(status, _) => uses.states = uses.states.and(&[status]),
                Help::Dispel(strength) => uses.dispel = Some(strength),
                Help::Leap { distance, lock } => (uses.leap, uses.leap_lock) = (distance, lock),
                Help::Refresh => uses.refreshes = true,
            }
        }
        self.uses = uses;
    }
}

/// Two heroes stand no closer than this, so anything reaches as far.
pub(super) const CLOSEST: f64 = 150.0;
