//! What abilities, talents, buffs and items give, reduced to numbers for one fight.

use crate::{
    data::{DamageType, Dealer, Stat},
    formula::{Amount, Basis},
    solver::{Entry, Group},
};

/// What sets some damage off.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trigger {
    /// The amount is the total of the fight.
    Fight,
    Hit,
    /// Every attack, hit or miss.
    Swing,
    /// Every cast of one of the hero's damaging abilities.
    Spell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Stat(Stat),
    Damage(Trigger, DamageType, Dealer),
}

/// Where a bonus comes from, and what it does not stack with.
#[derive(Debug, Clone, Copy)]
pub(super) struct Origin<'a> {
    pub source: &'a str,
    /// The open choice that it comes with.
    pub choice: Option<usize>,
    pub group: Option<Group<'a>>,
}

impl<'a> Origin<'a> {
    pub(super) fn certain(source: &'a str) -> Self {
        Self { source, choice: None, group: None }
    }

    pub(super) fn entry(self, amount: f64) -> Entry<'a> {
        Entry { choice: self.choice, amount, group: self.group }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Bonus<'a> {
    pub key: Key,
    pub per: Option<Basis>,
    pub amount: f64,
    pub origin: Origin<'a>,
}

impl Bonus<'_> {
    /// Whether only the larger of the two counts. The parts of one amount are no rivals.
    pub(super) fn is_rival_of(&self, other: &Self) -> bool {
        let class = |bonus: &Self| (bonus.key, bonus.origin.group, bonus.amount < 0.0);
        self.origin.group.is_some()
            && class(self) == class(other)
            && (self.per == other.per || self.origin.source != other.origin.source)
    }
}

/// A crit or a block. Of those that roll on one attack, the strongest applies.
#[derive(Debug, Clone, Copy)]
pub(super) struct Roll<'a> {
    pub chance: f64,
    /// The extra share of damage of a crit, or the damage that a block stops.
    pub size: f64,
    pub origin: Origin<'a>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Times {
    Casts(f64),
    /// Once a second.
    Seconds,
    /// On this share of the attacks.
    Attacks(f64),
}

/// Damage that is cast, and so may compete for mana.
#[derive(Debug)]
pub(super) struct Spell<'a> {
    pub origin: Origin<'a>,
    /// For an item, the name of its shared cooldown and the item's cost.
    pub family: Option<(&'a str, u32)>,
    /// Whether it is the cast of its ability or item, and not something on a timer of its own.
    pub with_cast: bool,
    pub times: Times,
    pub mana: f64,
    pub damage: Vec<(DamageType, Dealer, Amount)>,
}

#[derive(Default)]
pub(super) struct Bonuses<'a> {
    /// Sorted by key and basis, once all are in.
    pub list: Vec<Bonus<'a>>,
    pub crits: Vec<Roll<'a>>,
    pub blocks: Vec<Roll<'a>>,
    pub spells: Vec<Spell<'a>>,
}

impl<'a> Bonuses<'a> {
    pub(super) fn add(&mut self, key: Key, amount: &Amount, origin: Origin<'a>) {
        self.list.extend(amount.parts().map(|(per, amount)| Bonus { key, per, amount, origin }));
    }

    pub(super) fn sort(&mut self) {
        self.list.sort_by_key(|bonus| (bonus.key, bonus.per));
        self.spells.sort_by_key(|spell| spell.family.map(|(name, cost)| (cost, name)));
        self.crits.sort_by(|a, b| b.size.total_cmp(&a.size));
        self.blocks.sort_by(|a, b| b.size.total_cmp(&a.size));
    }

    pub(super) fn of(&self, key: Key) -> &[Bonus<'a>] {
        let rest = &self.list[self.list.partition_point(|bonus| bonus.key < key)..];
        &rest[..rest.iter().take_while(|bonus| bonus.key == key).count()]
    }
}
