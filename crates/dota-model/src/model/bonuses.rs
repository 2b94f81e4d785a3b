//! What abilities, talents, buffs and items give, reduced to numbers for one fight.

use oddsmith_core::Sort;
use strum::EnumCount;

use super::{
    effect::{Action, Damage},
    kit::Source,
    situation::Situation,
};
use crate::{
    Buff, Rules,
    data::{DamageType, Dealer, Hero, Stat},
    expression::{Entry, Group},
    formula::{Amount, Basis},
};

/// Melee heroes have this chance to block this much.
const MELEE_BLOCK: (f64, f64) = (0.5, 16.0);

/// About as many as a hero with a full inventory has.
const USUAL_BONUSES: usize = 48;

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
    /// The attacks that carry the procs of the rule at this index.
    Rule(usize),
}

/// Whose attacks carry some procs, and what holds them back.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct ProcRule {
    pub attacker: Attacker,
    pub pierces: bool,
    pub limit: Option<Limit>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Attacker {
    Hero,
    /// With the hero's abilities.
    Illusions,
    /// With the hero's items, as far as their item potency goes.
    IllusionsItems,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Limit {
    Cooldown {
        seconds: f64,
        chance: f64,
    },
    /// The enemy's.
    Mana {
        damage_per_point: f64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Stat(Stat),
    Damage(Trigger, DamageType, Dealer),
}

impl Key {
    /// A small number that sorts as the key does.
    fn index(self) -> usize {
        let (trigger, damage_type, dealer) = match self {
            Self::Stat(stat) => return stat as usize,
            Self::Damage(trigger, damage_type, dealer) => (trigger, damage_type, dealer),
        };
        let trigger = match trigger {
            Trigger::Fight => 0,
            Trigger::Hit => 1,
            Trigger::Swing => 2,
            Trigger::Spell => 3,
            Trigger::Rule(at) => 4 + at,
        };
        let kind = trigger * DamageType::COUNT + damage_type as usize;
        Stat::COUNT + kind * Dealer::COUNT + dealer as usize
    }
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
    fn certain(source: &'a str) -> Self {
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
    pub damage: Vec<Damage>,
}

pub(super) struct Bonuses<'a> {
    rules: Rules,
    /// Sorted by key and basis, once all are in.
    pub list: Vec<Bonus<'a>>,
    /// By a key's index, where its bonuses start in the list.
    starts: Vec<u32>,
    pub crits: Vec<Roll<'a>>,
    pub blocks: Vec<Roll<'a>>,
    pub spells: Vec<Spell<'a>>,
    pub proc_rules: Vec<ProcRule>,
}

impl<'a> Bonuses<'a> {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            list: Vec::with_capacity(USUAL_BONUSES),
            starts: Vec::new(),
            crits: Vec::new(),
            blocks: Vec::new(),
            spells: Vec::new(),
            proc_rules: Vec::new(),
        }
    }

    /// The stats and rolls in force at one moment: those that are always on, and in full each
    /// timed one that `is_on`, by the positions of its source and of itself.
    pub(super) fn at_moment(
        situation: &'a Situation,
        sources: &[Source<'a>],
        is_on: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let mut bonuses = Self::new(situation.rules);
        for (source_at, source) in sources.iter().enumerate() {
            for (at, effect) in source.effects.iter().enumerate() {
                if effect.duration.is_none() || is_on(source_at, at) {
                    let origin = Origin { group: effect.group, ..Origin::certain(source.id) };
                    bonuses.add_lasting(&effect.action, 1.0, origin);
                }
            }
        }
        situation.buffs.iter().for_each(|buff| bonuses.add_buff(buff));
        bonuses.finish(situation.hero())
    }

    fn add(&mut self, key: Key, amount: &Amount, origin: Origin<'a>) {
        self.list.extend(amount.parts().map(|(per, amount)| Bonus { key, per, amount, origin }));
    }

    pub(super) fn add_stat(&mut self, stat: Stat, amount: &Amount, mut origin: Origin<'a>) {
        if stat == Stat::MoveSpeedPct && self.rules == Rules::Classic {
            origin.group = Some(("classic_move_speed", 0));
        }
        self.add(Key::Stat(stat), amount, origin);
    }

    pub(super) fn add_damage(&mut self, trigger: Trigger, damage: &Damage, origin: Origin<'a>) {
        self.add(Key::Damage(trigger, damage.damage_type, damage.dealer), &damage.amount, origin);
    }

    pub(super) fn add_proc(&mut self, rule: ProcRule, damage: &Damage, origin: Origin<'a>) {
        if damage.amount.parts().next().is_none() {
            return;
        }
        let at = self.proc_rules.iter().position(|&known| known == rule).unwrap_or_else(|| {
            self.proc_rules.push(rule);
            self.proc_rules.len() - 1
        });
        self.add_damage(Trigger::Rule(at), damage, origin);
    }

    /// Adds a stat, a crit or a block that is in force for a `share` of the time.
    pub(super) fn add_lasting(&mut self, action: &Action, share: f64, origin: Origin<'a>) {
        let roll = |chance, size: f64| Roll { chance: chance * share, size: size.max(0.0), origin };
        match *action {
            Action::Stat(stat, ref amount) => {
                self.add_stat(stat, &amount.clone().times(share), origin);
            }
            Action::Crit { chance, multiplier } => self.crits.push(roll(chance, multiplier - 1.0)),
            Action::Block { chance, amount } => self.blocks.push(roll(chance, amount)),
            _ => {}
        }
    }

    pub(super) fn add_buff(&mut self, buff: &Buff) {
        let origin = Origin::certain("effect");
        for (_, stat, amount) in buff.stats() {
            self.add_stat(stat, &amount.into(), origin);
        }
        if let Some(crit) = buff.crit {
            let (chance, multiplier) = (crit.chance / 100.0, crit.multiplier / 100.0);
            self.add_lasting(&Action::Crit { chance, multiplier }, 1.0, origin);
        }
    }

    /// Adds what every such hero has, and sorts the lists.
    pub(super) fn finish(mut self, hero: &Hero) -> Self {
        if hero.melee {
            let (chance, size) = MELEE_BLOCK;
            self.blocks.push(Roll { chance, size, origin: Origin::certain("melee") });
        }
        self.sort_list();
        self.spells.order_by_key(|spell| spell.family.map(|(name, cost)| (cost, name)));
        self.crits.order_by(|a, b| b.size.total_cmp(&a.size));
        self.blocks.order_by(|a, b| b.size.total_cmp(&a.size));
        self
    }

    /// A counting sort by key. Few keys have a bonus with a basis, and only those need more.
    fn sort_list(&mut self) {
        let keys =
            Key::Damage(Trigger::Rule(self.proc_rules.len()), DamageType::Physical, Dealer::Spell);
        self.starts = vec![0; keys.index() + 1];
        self.list.iter().for_each(|bonus| self.starts[bonus.key.index()] += 1);
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        for bonus in self.list.clone().into_iter().rev() {
            let start = &mut self.starts[bonus.key.index()];
            *start -= 1;
            self.list[*start as usize] = bonus;
        }
        for same in self.list.chunk_by_mut(|a, b| a.key == b.key) {
            if !same.is_sorted_by_key(|bonus| bonus.per) {
                same.order_by_key(|bonus| bonus.per);
            }
        }
    }

    pub(super) fn of(&self, key: Key) -> &[Bonus<'a>] {
        &self.list[self.starts[key.index()] as usize..self.starts[key.index() + 1] as usize]
    }
}
