//! Records once they are compiled: checked, with their dice ready to roll.

use std::cell::{Cell, OnceCell};

use serde_json::Value;

use super::{
    odds::Odds,
    status::{Ends, Status},
};
use crate::{
    ability::{Counter, Cure, Drain, Key, Of, Period, Requirement, Trigger, Who},
    creature::{Action, Attack},
    dice::Dice,
    fighter::{Ability, Condition},
    rules::{self, Pool},
};

/// The most pools that a creature has. The first nine are its spell slots.
pub(super) const MAX_SUPPLIES: usize = 64;
/// The pool of legendary actions.
pub(super) const LEGENDARY: u8 = 9;

/// An ability; for a spell, at one level.
#[derive(Clone, Default)]
pub(super) struct Power {
    /// Text or a phrase.
    pub(super) name: Value,
    pub(super) trigger: Trigger,
    pub(super) requires: Vec<Requirement>,
    pub(super) cost: Cost,
    pub(super) who: Who,
    pub(super) count: usize,
    pub(super) hit_points: Vec<Pool>,
    /// Whether it is attacks, each of which picks a target of its own.
    pub(super) picks: bool,
    pub(super) reach: Option<Reach>,
    pub(super) times: u32,
    pub(super) replaces: usize,
    /// What it does to a hit's damage, before that is rolled.
    pub(super) before: Vec<Effect>,
    pub(super) effects: Vec<Effect>,
    pub(super) level: Option<u8>,
    /// Added to the first damage that it rolls.
    pub(super) bonus: i32,
    pub(super) magical: bool,
    pub(super) concentration: bool,
    pub(super) heals: bool,
    /// Whether it is the free use of an ability that was begun earlier.
    pub(super) is_repeat: bool,
    pub(super) tag: Option<Key>,
    /// The same for all the levels of one ability, of which an event uses one.
    pub(super) family: u32,
    /// How often it has been chosen as an action or a bonus action, in all fights so far.
    pub(super) times_chosen: Cell<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Cost {
    /// Each pool, and how much of it.
    pub(super) supplies: Vec<(u8, u8)>,
    /// A bit for each level of slot that pays for it, from the first. The lowest is taken.
    pub(super) slots: u16,
    pub(super) reaction: bool,
    pub(super) bonus_action: bool,
    pub(super) legendary: u8,
    pub(super) attacks: u32,
    /// Whether it could be spent on something else, and so is not spent at every chance.
    pub(super) is_weighed: bool,
}

impl Cost {
    /// Whether it takes a slot, or from a pool.
    pub(super) fn is_limited(&self) -> bool {
        self.slots != 0 || !self.supplies.is_empty()
    }
}

/// A pool of uses.
#[derive(Clone, Default)]
pub(super) struct Supply {
    pub(super) key: Key,
    pub(super) name: Value,
    pub(super) size: u8,
    pub(super) per: Period,
    /// What a short rest gives back, if not all.
    pub(super) regains: u8,
    pub(super) recharge: Option<u8>,
}

#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) feet: i32,
    /// Whether the front rank and flight keep it off.
    pub(super) is_near: bool,
}

/// See [`ability::Effect`](crate::ability::Effect).
#[derive(Clone)]
pub(super) enum Effect {
    Attack(Box<Strike>),
    /// Also damage that allows none.
    Save(Box<Save>),
    Heal(Amount),
    TempHp(Amount),
    HitPoints(Amount),
    Lasting(Box<State>),
    End(Cure),
    If(Box<Branch>),
    Myself(Vec<Self>),
    DrainMaximum(Drain),
    DrainStrength(Amount),
    Leech(Drain),
    Drop,
    Kill,
    Stabilize,
    BreakConcentration,
    Summon {
        profile: usize,
        count: Amount,
        independent: bool,
    },
    Split(u8),
    ExtraAction,
    Refill(Key),
    Foretell,
    ExtraDamage(Amount),
    DamageInstead(Amount),
    RollTwice,
    AttackAnother,
    Succeed,
    Reroll,
    Add(Amount),
    Halve,
    Reduce(Amount),
    Counter(Counter),
}

#[derive(Clone)]
pub(super) struct Amount {
    pub(super) dice: Dice,
    pub(super) pools: Vec<Pool>,
    pub(super) mean: f64,
    /// Whether, as healing, it stops at half of the hit point maximum.
    pub(super) to_half: bool,
}

#[derive(Clone)]
pub(super) struct Branch {
    pub(super) all: Vec<Requirement>,
    /// In percent.
    pub(super) chance: Option<i32>,
    pub(super) then: Vec<Effect>,
    pub(super) otherwise: Vec<Effect>,
}

/// An attack.
#[derive(Clone)]
pub(super) struct Strike {
    pub(super) name: Value,
    pub(super) attack: Attack,
    pub(super) requires: Vec<Requirement>,
    pub(super) cost: Cost,
    pub(super) reach: Reach,
    pub(super) to_hit_dice: Vec<Pool>,
    /// By whether the weapon's dice are rolled twice, then by whether it is critical.
    pub(super) hit: [[Vec<Pool>; 2]; 2],
    pub(super) miss: Vec<Pool>,
    /// Whether it counts as one of the creature's own attacks, whatever ability makes it.
    pub(super) is_own: bool,
    /// The same attack without −5 for +10, if it may do without.
    pub(super) careful: Option<Box<Strike>>,
    /// What comes with its hits alone.
    pub(super) powers: Vec<Power>,
    /// Against each profile, once it is asked for.
    pub(super) odds: OnceCell<Vec<Odds>>,
}

#[derive(Clone)]
pub(super) struct Save {
    pub(super) action: Action,
    pub(super) damage: Vec<Pool>,
    pub(super) plus_damage: bool,
    pub(super) spares: bool,
    pub(super) once: bool,
    pub(super) failed: Vec<Effect>,
    pub(super) saved: Vec<Effect>,
    /// The conditions that failing brings.
    pub(super) against: Status,
    /// Whether failing does worse than damage or a fall, and not by a condition.
    pub(super) is_grave: bool,
    pub(super) odds: OnceCell<Vec<Odds>>,
}

/// A lasting effect, or all that a creature always has.
#[derive(Clone, Default)]
pub(super) struct State {
    /// What it is known by. A creature is not under two of one key, unless they stack.
    pub(super) keys: Vec<Key>,
    pub(super) conditions: Vec<Condition>,
    pub(super) status: Status,
    pub(super) rules: Vec<Rule>,
    /// In the order of their triggers.
    pub(super) powers: Vec<Power>,
    /// A bit for each of those.
    pub(super) triggers: u32,
    pub(super) form: Option<usize>,
    pub(super) decoys: u8,
    pub(super) ends: Ends,
    pub(super) rounds: u16,
    /// The saving throw that ends it.
    pub(super) save: Option<(Ability, i32)>,
    /// The DC of the check that ends it, and whether Dexterity serves too.
    pub(super) escape: Option<(i32, bool)>,
    /// The damage that makes its source save, and the DC.
    pub(super) regurgitation: (i32, i32),
    pub(super) each_turn: Vec<Effect>,
    pub(super) worsens: Vec<Effect>,
    pub(super) after: Vec<Effect>,
    pub(super) stacks: bool,
    pub(super) once: bool,
    pub(super) limit: Option<usize>,
    /// The share of its bearer's part in a fight that it adds, or takes away.
    pub(super) weight: f64,
    /// What it adds to each of its bearer's hits.
    pub(super) damage_per_hit: f64,
}

#[derive(Clone)]
pub(super) struct Rule {
    /// The one of the `…_RULES` that it is among.
    pub(super) kind: Status,
    pub(super) requires: Vec<Requirement>,
    pub(super) change: Change,
}

/// See [`Modifier`](crate::ability::Modifier).
#[derive(Clone)]
pub(super) enum Change {
    Advantage(Of),
    Disadvantage(Of),
    Add(Of, Amount),
    Ac(i32),
    Attacks(i32),
    /// A bit for each type.
    Resistance(u16),
    Immunity(Status),
    Absorbs(u16),
    Unaffected,
    Succeeds,
    Critical,
}

impl Reach {
    pub(super) const FAR: Self = Self { feet: i32::MAX, is_near: false };

    pub(super) fn of(feet: i32) -> Self {
        Self { feet, is_near: feet <= 10 }
    }
}

impl Amount {
    pub(super) fn new(dice: Dice) -> Self {
        Self { pools: pools(&dice), mean: dice.mean(), dice, to_half: false }
    }

    pub(super) fn max(&self) -> i32 {
        self.pools.iter().map(Pool::max).sum()
    }
}

impl Power {
    #[inline]
    pub(super) fn is_cast(&self) -> bool {
        self.level.is_some() && !self.is_repeat
    }

    pub(super) fn strikes(&self) -> impl Iterator<Item = &Strike> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Attack(strike) => Some(&**strike),
            _ => None,
        })
    }
}

impl State {
    #[inline]
    pub(super) fn on(&self, trigger: Trigger) -> &[Power] {
        if self.triggers & 1 << trigger as u32 == 0 {
            return &[];
        }
        let start = self.powers.partition_point(|power| power.trigger < trigger);
        let count = self.powers[start..].partition_point(|power| power.trigger == trigger);
        &self.powers[start..start + count]
    }

    pub(super) fn add(&mut self, power: Power) {
        self.triggers |= 1 << power.trigger as u32;
        let at = self.powers.partition_point(|earlier| earlier.trigger <= power.trigger);
        self.powers.insert(at, power);
    }

    /// Whether it is no more than a fall, from which a creature simply gets up.
    pub(super) fn is_a_fall(&self) -> bool {
        self.status - Status::FRAGILE == Status::PRONE && self.each_turn.is_empty()
    }
}

pub(super) fn pools(dice: &Dice) -> Vec<Pool> {
    rules::pools(dice, None, None).collect()
}
