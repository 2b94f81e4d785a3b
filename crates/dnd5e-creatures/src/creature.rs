//! A fighter once it is checked: every figure is within its limits, and every default is filled in.

mod classify;
mod features;
mod plain;

use oddsmith_core::Phrase;
use serde_json::Value;

pub use self::features::{Features, Heal, MAX_HEALS, MAX_INNATE, Spellcasting};
pub use crate::fighter::SLOT_LEVELS;
use crate::{
    dice::{DamageType, Dice},
    fighter::{Ability, Condition, GreatWeapon, Mastery, Metal, OnSave, Roll, Takes, Until},
};

pub const MAX_ACTIONS: usize = 6;
pub const MAX_RIDERS: usize = 3;

#[derive(Debug, Clone)]
pub struct Creature {
    pub name: Option<String>,
    pub hp: i32,
    pub ac: i32,
    pub initiative: i32,
    pub attacks: Vec<Attack>,
    pub other_attacks: Vec<Attack>,
    pub legendary_attacks: Vec<Attack>,
    pub first_hit: Option<Dice>,
    pub savage_attacker: bool,
    pub riders: Vec<Rider>,
    pub actions: Vec<Action>,
    /// In the order of [`Ability`].
    pub saves: [i32; 6],
    pub resistances: Vec<DamageType>,
    pub immunities: Vec<DamageType>,
    pub vulnerabilities: Vec<DamageType>,
    pub nonmagical: Nonmagical,
    pub magic_resistance: bool,
    pub legendary_resistance: u8,
    pub regeneration: i32,
    pub regeneration_stopped_by: Vec<DamageType>,
    pub regenerates_from_zero: bool,
    pub features: Features,
    pub not_counted: Vec<String>,
    /// What the user should know about how the keys were read.
    pub notices: Vec<Phrase>,
}

#[derive(Debug, Clone)]
pub struct Attack {
    pub name: Option<String>,
    pub count: u32,
    pub to_hit: i32,
    /// Whether `to_hit` was given, rather than made of the fighter's ability and proficiency.
    pub has_own_bonus: bool,
    pub to_hit_dice: Dice,
    pub roll: Roll,
    pub crit_on: i32,
    pub damage: Dice,
    pub crit_dice: Dice,
    /// Whether `to_hit` and `damage` include the −5 and the +10.
    pub power_attack: bool,
    /// Whether it does without them where that does more.
    pub only_if_better: bool,
    /// Graze is already in `miss_damage`.
    pub mastery: Option<Mastery>,
    /// The DC of the save against Topple.
    pub mastery_dc: i32,
    pub great_weapon: Option<GreatWeapon>,
    pub miss_damage: Dice,
    pub on_hit: Option<Action>,
    pub magical: bool,
    pub silvered: bool,
    pub adamantine: bool,
    pub ranged: bool,
    pub bonus_action: bool,
    pub ki: u8,
    pub range: Option<i32>,
    pub cantrip: bool,
    /// These two are checked as they are compiled.
    pub requires: Vec<Value>,
    pub effects: Vec<Value>,
}

#[derive(Debug, Clone)]
pub struct Action {
    pub name: Option<String>,
    pub damage: Dice,
    pub save: Ability,
    pub dc: i32,
    pub on_save: OnSave,
    pub magical: bool,
    pub recharge: Option<u8>,
    pub uses: Option<u8>,
    pub short_rest: bool,
    pub targets: usize,
    pub condition: Option<Condition>,
    pub until: Until,
    pub automatic: bool,
    pub takes: Takes,
    pub cost: u8,
    pub ki: u8,
    pub id: Option<String>,
    pub range: Option<i32>,
    pub once: bool,
    /// These two are checked as they are compiled.
    pub requires: Vec<Value>,
    pub effects: Vec<Value>,
}

#[derive(Debug, Clone)]
pub struct Nonmagical {
    pub resistances: Vec<DamageType>,
    pub immunities: Vec<DamageType>,
    pub except: Option<Metal>,
}

#[derive(Debug, Clone)]
pub struct Rider {
    pub damage: Dice,
    pub uses: u8,
}

/// What a fighter's defences make of one damage type.
#[derive(Debug, Clone, Copy, Default)]
pub struct Defence {
    immune: bool,
    pub resistant: bool,
    vulnerable: bool,
    pub stops_regeneration: bool,
}

impl Defence {
    /// What is taken of one type's sum. Resistance comes before vulnerability, as in 5E.
    #[inline]
    pub fn taken(self, sum: i32) -> i32 {
        let sum = if self.immune { 0 } else { sum.max(0) };
        let sum = if self.resistant { sum / 2 } else { sum };
        if self.vulnerable { sum * 2 } else { sum }
    }
}

impl Attack {
    /// Takes up or gives up the trade of −5 to hit for +10 damage.
    pub fn set_power_attack(&mut self, on: bool) {
        let change = i32::from(on) - i32::from(self.power_attack);
        if change != 0 {
            self.to_hit -= 5 * change;
            self.damage.add_to_first_kind(10 * change);
            self.power_attack = on;
        }
    }
}

impl Creature {
    /// Whether the first hit of a turn differs from the rest.
    pub fn has_first_hit(&self) -> bool {
        self.first_hit.is_some() || self.savage_attacker
    }

    /// The defence against damage of `kind` from `attack`, or from an action if there is none.
    #[inline]
    pub fn defence(&self, kind: Option<DamageType>, attack: Option<&Attack>) -> Defence {
        // An attack's damage that has no type is an ordinary weapon's, of any of the three.
        let kinds = match (&kind, attack) {
            (Some(kind), _) => std::slice::from_ref(kind),
            (None, Some(_)) => &DamageType::WEAPONS,
            (None, None) => return Defence::default(),
        };
        let mundane = attack.is_some_and(|attack| {
            let right_metal = match self.nonmagical.except {
                Some(Metal::Silvered) => attack.silvered,
                Some(Metal::Adamantine) => attack.adamantine,
                None => false,
            };
            !attack.magical && !right_metal
        });
        let holds = |always: &[DamageType], if_mundane: &[DamageType]| {
            kinds.iter().all(|kind| always.contains(kind) || mundane && if_mundane.contains(kind))
        };
        Defence {
            immune: holds(&self.immunities, &self.nonmagical.immunities),
            resistant: holds(&self.resistances, &self.nonmagical.resistances),
            vulnerable: holds(&self.vulnerabilities, &[]),
            stops_regeneration: self.regeneration > 0 && holds(&self.regeneration_stopped_by, &[]),
        }
    }

    /// How the fighter rolls a saving throw, and its bonus.
    #[inline]
    pub fn save_against(&self, ability: Ability, magical: bool) -> (Roll, i32) {
        let helped = self.magic_resistance && magical;
        (if helped { Roll::Advantage } else { Roll::Normal }, self.saves[ability as usize])
    }
}
