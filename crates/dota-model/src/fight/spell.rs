//! An ability or an item as the fight plays it: plain numbers, and what it is good for.

use super::{
    damage::{Damage, Mix},
    figures::Figures,
    rules::{GETAWAY, REVEAL, SAFE},
    status::Statuses,
};
use crate::{
    Status,
    data::{Allies, Bounds, DamageType, Dispel, Impairment, Stat, When},
};

/// What sets a spell off.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    Cast,
    /// By itself, whenever it is ready and the enemy is in reach.
    Timer,
    /// With this share of the attacks that land.
    Attack(f64),
    /// By itself, when its owner is down to this share of health. No blow takes it further.
    Danger(f64),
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
    /// At once, and again and again for some seconds.
    Purge(f64),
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
    Leap(f64, Movement),
    Refresh,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Movement {
    /// The enemy sees it coming.
    #[default]
    Dash,
    /// It takes no time. Damage shuts it off for `lock` seconds.
    Blink { lock: f64 },
    /// A root does not stop it.
    Forced,
}

#[derive(Debug, Clone)]
pub(super) struct Buff {
    /// The caster's, with this buff alone.
    pub figures: Figures,
    /// What it gives an ally, as the game prints it.
    pub stats: Vec<(Stat, f64)>,
    /// What it blocks of each attack on an ally.
    pub block: f64,
    pub seconds: f64,
    /// Whether it is really on the enemy, as a blindness or a loss of armour is.
    pub is_mark: bool,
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
    /// The attacks a second that its physical damage comes in, if it is that of summons.
    pub hits: f64,
    /// Whether it answers the attacks on the caster, and so needs some.
    pub is_counter: bool,
}

impl Field {
    /// Its damage each second, less what the target blocks and evades of it.
    pub(super) fn against(&self, caster: &Figures, target: &Figures) -> Mix {
        let mut damage = self.damage.amplified(caster.spell_amp);
        if self.hits > 0.0 {
            damage.physical =
                (damage.physical - self.hits * target.block).max(0.0) * target.chance_to_be_hit;
        }
        damage
    }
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
    pub when: Option<When>,
    pub bounds: Option<Bounds>,
    /// Whether the same button has another use, which it spends too.
    pub has_twin: bool,
    /// The seconds that its invisibility takes to set in.
    pub fade: f64,
    pub pierces_immunity: bool,
    pub dispelled_by: Option<Dispel>,
    pub allies: Option<Allies>,
    /// How many summons or illusions it makes, and the health of each.
    pub summons: f64,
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
    pub movement: Movement,
    /// How well it gets its caster away, from 0 to 1.
    pub flight: f64,
    pub dispel: Option<Dispel>,
    /// Whether it leaves the enemy with something that is worth a dispel.
    pub hampers: bool,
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

    /// Whether it is cast on an enemy unit.
    pub(super) fn is_aimed(&self) -> bool {
        self.is_targeted && self.uses.offends
    }

    /// Where the data is silent, stuns need a strong dispel, and other debuffs a basic one.
    pub(super) fn debuff_ended_by(&self, is_stun: bool) -> Dispel {
        self.dispelled_by.unwrap_or(if is_stun { Dispel::Strong } else { Dispel::Basic })
    }

    /// Whether its dispel would end what another spell hampers with.
    pub(super) fn would_end(&self, other: &Self) -> bool {
        let needed = other.debuff_ended_by(other.uses.controls.has(Status::Stun));
        other.uses.hampers && self.uses.dispel.is_some_and(|strength| needed <= strength)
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

    pub(super) fn buffs(&self) -> impl Iterator<Item = &Buff> {
        self.helps.iter().filter_map(|help| match help {
            Help::Buff(buff) => Some(&**buff),
            _ => None,
        })
    }

    /// What a channel does takes its time, so that it can be cut short: a skill shot comes at its
    /// end, and any other damage bit by bit.
    pub(super) fn draw_out_channel(&mut self) {
        if self.is_dodgeable {
            self.cast_point += std::mem::take(&mut self.channel);
        }
        for harm in self.harms.iter_mut().filter(|_| self.channel > 0.0) {
            if let Harm::Nuke(damage) = *harm {
                *harm = Harm::Dot(damage.times(1.0 / self.channel), self.channel);
            }
        }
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
            uses.hampers |= match *harm {
                Harm::Control(..) => true,
                Harm::Impair { kind, size, seconds } => kind.is_heavy(size, seconds),
                _ => false,
            };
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
                    uses.hampers |= buff.is_mark;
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
                Help::Leap(distance, movement) => (uses.leap, uses.movement) = (distance, movement),
                Help::Refresh => uses.refreshes = true,
            }
        }
        self.uses = uses;
        self.uses.flight = self.flight();
    }

    fn flight(&self) -> f64 {
        let Uses { leap, states, .. } = self.uses;
        if self.trigger != Trigger::Cast || self.is_targeted || self.allies == Some(Allies::Other) {
            return 0.0;
        }
        let unseen =
            if states.has(Status::Invisible) { (REVEAL - self.fade) / GETAWAY } else { 0.0 };
        let hidden = if states.has(Status::Hidden) { 0.5 } else { 0.0 };
        (leap / SAFE + unseen.max(0.0) + hidden).min(1.0)
    }
}

/// Two heroes stand no closer than this, so anything reaches as far.
pub(super) const CLOSEST: f64 = 150.0;
