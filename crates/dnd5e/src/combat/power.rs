//! What a creature can do, made ready to roll.

use oddsmith_core::Phrase;
use serde_json::Value;

use super::odds::Odds;
use crate::{
    creature::{Action, Attack, Creature, Heal},
    dice::{DamageType, Dice},
    fighter::{CreatureType, Takes},
    rules::{self, Pool, TableRules},
};

/// The rules that rolls are made by, and the groups that they are made against.
#[derive(Clone, Copy)]
pub(super) struct Against<'a> {
    pub(super) rules: TableRules,
    pub(super) foes: &'a [&'a Creature],
}

/// An attack.
pub(super) struct Strike {
    pub(super) name: Value,
    pub(super) attack: Attack,
    pub(super) to_hit_dice: Vec<Pool>,
    /// By whether it is Savage Attacker's, then by whether it is critical.
    pub(super) hit: [[Vec<Pool>; 2]; 2],
    pub(super) miss: Vec<Pool>,
    pub(super) on_hit: Option<Save>,
    /// Whether the next attack on a target that it hit has advantage.
    pub(super) exposes: bool,
    /// Against each group of foes.
    pub(super) odds: Vec<Odds>,
}

/// Something that forces a saving throw.
pub(super) struct Save {
    pub(super) name: Value,
    pub(super) action: Action,
    pub(super) damage: Vec<Pool>,
    pub(super) aim: Aim,
    /// The one type of creature that it works on.
    pub(super) only: Option<CreatureType>,
    /// Whether a target that fails has disadvantage on its next attack.
    pub(super) saps: bool,
    /// Whether damage lets the target save again, with advantage.
    pub(super) yields_to_damage: bool,
    pub(super) is_spell: bool,
    /// Against each group of foes.
    pub(super) odds: Vec<Odds>,
}

/// Whom a [`Save`] falls on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The first foes listed.
    Area,
    /// The foe that a ranged attack would be made on.
    Target,
    /// The most dangerous foes that its condition would hinder.
    Strongest,
}

/// What a creature may do besides its attacks: an action, a heal, or a spell of one level.
pub(super) struct Power {
    pub(super) name: Value,
    pub(super) takes: Takes,
    pub(super) cost: Cost,
    /// The level that it is cast at, if it is a spell.
    pub(super) level: Option<u8>,
    pub(super) concentration: bool,
    /// What it takes to use the spell again on later turns, at no further cost.
    pub(super) repeat: Option<Repeat>,
    pub(super) effect: Effect,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// Whether it spends a slot of its level.
    pub(super) slot: bool,
    pub(super) uses: Option<u8>,
    pub(super) short_rest: bool,
    pub(super) recharge: Option<u8>,
    pub(super) ki: u8,
    pub(super) legendary: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repeat {
    Free,
    Takes(Takes),
}

pub(super) enum Effect {
    Attacks(Vec<Strike>),
    Saves(Vec<Save>),
    Heal(Healing),
    /// So many allies add a d4 to their attack rolls and saves.
    Bless(usize),
    /// The caster's hits add a d6 of this type, or of their own.
    Mark(Option<DamageType>),
    /// Foes fall asleep, from the weakest, as far as these dice cover their hit points.
    Sleep(Pool),
    /// A foe with no more than these hit points dies.
    Kill(i32),
    /// A reaction, and so never chosen on a turn.
    Shield,
}

pub(super) struct Healing {
    pub(super) hp: Vec<Pool>,
    pub(super) mean: f64,
    pub(super) targets: usize,
    pub(super) self_only: bool,
    pub(super) temporary: bool,
}

impl Strike {
    pub(super) fn new(attack: &Attack, name: Value, against: Against) -> Self {
        let hit = |savage| [false, true].map(|c| against.rules.hit_pools(attack, &[], c, savage));
        let on_hit = |action: &Action| {
            Save::new(action, action.name.clone().map_or(name.clone(), Value::from), against)
        };
        Self {
            attack: attack.clone(),
            to_hit_dice: pools(&attack.to_hit_dice),
            hit: [false, true].map(hit),
            miss: rules::miss_pools(attack),
            on_hit: attack.on_hit.as_ref().map(on_hit),
            exposes: false,
            odds: against
                .foes
                .iter()
                .map(|foe| Odds::of_attack(attack, foe, against.rules))
                .collect(),
            name,
        }
    }
}

impl Save {
    pub(super) fn new(action: &Action, name: Value, against: Against) -> Self {
        Self {
            name,
            action: action.clone(),
            damage: pools(&action.damage),
            aim: Aim::Area,
            only: None,
            saps: false,
            yields_to_damage: false,
            is_spell: false,
            odds: against.foes.iter().map(|foe| Odds::of_action(action, foe)).collect(),
        }
    }
}

impl Healing {
    pub(super) fn new(hp: &Dice, targets: usize) -> Self {
        let hp = pools(hp);
        let mean = hp.iter().map(Pool::mean).sum();
        Self { hp, mean, targets, self_only: false, temporary: false }
    }
}

impl Power {
    pub(super) fn new(name: Value, takes: Takes, effect: Effect) -> Self {
        let cost = Cost::default();
        Self { name, takes, cost, level: None, concentration: false, repeat: None, effect }
    }

    pub(super) fn of_action(action: &Action, against: Against) -> Self {
        let &Action { uses, short_rest, recharge, ki, takes, .. } = action;
        let legendary = if takes == Takes::Legendary { action.cost } else { 0 };
        let name = titled(&action.name, "combat.action");
        Self {
            cost: Cost { slot: false, uses, short_rest, recharge, ki, legendary },
            ..Self::new(name.clone(), takes, Effect::Saves(vec![Save::new(action, name, against)]))
        }
    }

    pub(super) fn of_heal(heal: &Heal) -> Self {
        let &Heal { uses, short_rest, self_only, temporary, .. } = heal;
        let healing = Healing { self_only, temporary, ..Healing::new(&heal.hp, heal.targets) };
        let takes = if heal.bonus_action { Takes::Bonus } else { Takes::Action };
        Self {
            cost: Cost { uses: Some(uses), short_rest, ..Cost::default() },
            ..Self::new(titled(&heal.name, "combat.healing"), takes, Effect::Heal(healing))
        }
    }

    /// The level of the slot that it spends.
    pub(super) fn slot(&self) -> Option<u8> {
        self.level.filter(|_| self.cost.slot)
    }
}

pub(super) fn pools(dice: &Dice) -> Vec<Pool> {
    rules::pools(dice, None, None).collect()
}

/// A name as a phrase's argument: the given one, or else the phrase `otherwise`.
pub(super) fn titled(name: &Option<String>, otherwise: &str) -> Value {
    name.as_deref().map_or_else(|| Phrase::new(otherwise).into(), Value::from)
}
