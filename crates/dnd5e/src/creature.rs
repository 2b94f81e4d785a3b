//! A fighter once it is checked: every figure is within its limits, and every default is filled in.

mod classify;
mod features;
mod plain;

use oddsmith_core::Phrase;
use serde_json::Value;

pub(crate) use self::features::{Features, Heal, MAX_HEALS, MAX_INNATE, Spellcasting};
pub(crate) use crate::fighter::SLOT_LEVELS;
use crate::{
    dice::{DamageType, Dice},
    fighter::{Ability, Condition, GreatWeapon, Mastery, Metal, OnSave, Roll, Takes, Until},
};

pub(crate) const MAX_ACTIONS: usize = 6;
pub(crate) const MAX_RIDERS: usize = 3;

#[derive(Debug, Clone)]
pub(crate) struct Creature {
    pub(crate) name: Option<String>,
    pub(crate) hp: i32,
    pub(crate) ac: i32,
    pub(crate) initiative: i32,
    pub(crate) attacks: Vec<Attack>,
    pub(crate) other_attacks: Vec<Attack>,
    pub(crate) legendary_attacks: Vec<Attack>,
    pub(crate) first_hit: Option<Dice>,
    pub(crate) savage_attacker: bool,
    pub(crate) riders: Vec<Rider>,
    pub(crate) actions: Vec<Action>,
    /// In the order of [`Ability`].
    pub(crate) saves: [i32; 6],
    pub(crate) resistances: Vec<DamageType>,
    pub(crate) immunities: Vec<DamageType>,
    pub(crate) vulnerabilities: Vec<DamageType>,
    pub(crate) nonmagical: Nonmagical,
    pub(crate) magic_resistance: bool,
    pub(crate) legendary_resistance: u8,
    pub(crate) regeneration: i32,
    pub(crate) regeneration_stopped_by: Vec<DamageType>,
    pub(crate) regenerates_from_zero: bool,
    pub(crate) features: Features,
    pub(crate) not_counted: Vec<String>,
    /// What the user should know about how the keys were read.
    pub(crate) notices: Vec<Phrase>,
}

#[derive(Debug, Clone)]
pub(crate) struct Attack {
    pub(crate) name: Option<String>,
    pub(crate) count: u32,
    pub(crate) to_hit: i32,
    /// Whether `to_hit` was given, rather than made of the fighter's ability and proficiency.
    pub(crate) has_own_bonus: bool,
    pub(crate) to_hit_dice: Dice,
    pub(crate) roll: Roll,
    pub(crate) crit_on: i32,
    pub(crate) damage: Dice,
    pub(crate) crit_dice: Dice,
    /// Whether `to_hit` and `damage` include the −5 and the +10.
    pub(crate) power_attack: bool,
    /// Whether it does without them where that does more.
    pub(crate) only_if_better: bool,
    /// Graze is already in `miss_damage`.
    pub(crate) mastery: Option<Mastery>,
    /// The DC of the save against Topple.
    pub(crate) mastery_dc: i32,
    pub(crate) great_weapon: Option<GreatWeapon>,
    pub(crate) miss_damage: Dice,
    pub(crate) on_hit: Option<Action>,
    pub(crate) magical: bool,
    pub(crate) silvered: bool,
    pub(crate) adamantine: bool,
    pub(crate) ranged: bool,
    pub(crate) bonus_action: bool,
    pub(crate) ki: u8,
    pub(crate) range: Option<i32>,
    pub(crate) cantrip: bool,
    /// These two are checked as they are compiled.
    pub(crate) requires: Vec<Value>,
    pub(crate) effects: Vec<Value>,
}

#[derive(Debug, Clone)]
pub(crate) struct Action {
    pub(crate) name: Option<String>,
    pub(crate) damage: Dice,
    pub(crate) save: Ability,
    pub(crate) dc: i32,
    pub(crate) on_save: OnSave,
    pub(crate) magical: bool,
    pub(crate) recharge: Option<u8>,
    pub(crate) uses: Option<u8>,
    pub(crate) short_rest: bool,
    pub(crate) targets: usize,
    pub(crate) condition: Option<Condition>,
    pub(crate) until: Until,
    pub(crate) automatic: bool,
    pub(crate) takes: Takes,
    pub(crate) cost: u8,
    pub(crate) ki: u8,
    pub(crate) id: Option<String>,
    pub(crate) range: Option<i32>,
    pub(crate) once: bool,
    /// These two are checked as they are compiled.
    pub(crate) requires: Vec<Value>,
    pub(crate) effects: Vec<Value>,
}

#[derive(Debug, Clone)]
pub(crate) struct Nonmagical {
    pub(crate) resistances: Vec<DamageType>,
    pub(crate) immunities: Vec<DamageType>,
    pub(crate) except: Option<Metal>,
}

#[derive(Debug, Clone)]
pub(crate) struct Rider {
    pub(crate) damage: Dice,
    pub(crate) uses: u8,
}

/// What a fighter's defences make of one damage type.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Defence {
    immune: bool,
    pub(crate) resistant: bool,
    vulnerable: bool,
    pub(crate) stops_regeneration: bool,
}

impl Defence {
    /// What is taken of one type's sum. Resistance comes before vulnerability, as in 5E.
    pub(crate) fn taken(self, sum: i32) -> i32 {
        let sum = if self.immune { 0 } else { sum.max(0) };
        let sum = if self.resistant { sum / 2 } else { sum };
        if self.vulnerable { sum * 2 } else { sum }
    }
}

impl Attack {
    /// Takes up or gives up the trade of −5 to hit for +10 damage.
    pub(crate) fn set_power_attack(&mut self, on: bool) {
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
    pub(crate) fn has_first_hit(&self) -> bool {
        self.first_hit.is_some() || self.savage_attacker
    }

    /// The defence against damage of `kind` from `attack`, or from an action if there is none.
    pub(crate) fn defence(&self, kind: Option<DamageType>, attack: Option<&Attack>) -> Defence {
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
    pub(crate) fn save_against(&self, ability: Ability, magical: bool) -> (Roll, i32) {
        let helped = self.magic_resistance && magical;
        (if helped { Roll::Advantage } else { Roll::Normal }, self.saves[ability as usize])
    }
}
