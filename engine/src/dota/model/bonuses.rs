//! What abilities, talents, buffs and items give, reduced to numbers for one fight.

use crate::dota::{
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

    /// The bonuses that no other of their group beats, in an inventory with no open choices.
    pub(super) fn in_force(&self) -> impl Iterator<Item = &Bonus<'a>> {
        let class = |b: &Bonus<'a>| (b.key, b.per, b.origin.group, b.amount < 0.0);
        let beats = move |(i, a): (usize, &Bonus<'a>), (j, b): (usize, &Bonus<'a>)| {
            class(a) == class(b) && (a.amount.abs(), j) > (b.amount.abs(), i)
        };
        let all = self.list.iter().enumerate();
        all.clone()
            .filter(move |&own| own.1.origin.group.is_none() || !all.clone().any(|other| beats(other, own)))
            .map(|(_, bonus)| bonus)
    }
}
