//! A duel once it is checked: every figure is within its limits, and every default is filled in.

use super::{Ability, GreatWeapon, Metal, Nonmagical, OnSave, Roll};
use crate::dice::{DamageType, Dice};

pub(super) const MAX_ACTIONS: usize = 6;
pub(super) const MAX_RIDERS: usize = 3;

#[derive(Debug, Clone)]
pub(super) struct Duel {
    pub(super) fighters: [Fighter; 2],
    /// Who takes the first turn, unless a coin decides.
    pub(super) first: Option<usize>,
    pub(super) ties_hit: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Fighter {
    pub(super) name: Option<String>,
    pub(super) hp: i32,
    pub(super) ac: i32,
    pub(super) attacks: Vec<Attack>,
    pub(super) legendary_attacks: Vec<Attack>,
    pub(super) first_hit: Option<Dice>,
    pub(super) riders: Vec<Rider>,
    pub(super) actions: Vec<Action>,
    /// In the order of [`Ability`].
    pub(super) saves: [i32; 6],
    pub(super) resistances: Vec<DamageType>,
    pub(super) immunities: Vec<DamageType>,
    pub(super) vulnerabilities: Vec<DamageType>,
    pub(super) nonmagical: Nonmagical,
    pub(super) magic_resistance: bool,
    pub(super) legendary_resistance: u8,
    pub(super) regeneration: i32,
    pub(super) regeneration_stopped_by: Vec<DamageType>,
    pub(super) not_counted: Vec<String>,
}

#[derive(Debug, Clone)]
pub(super) struct Attack {
    pub(super) name: Option<String>,
    pub(super) count: u32,
    pub(super) to_hit: i32,
    pub(super) to_hit_dice: Dice,
    pub(super) roll: Roll,
    pub(super) crit_on: i32,
    pub(super) damage: Dice,
    pub(super) great_weapon: Option<GreatWeapon>,
    pub(super) miss_damage: Dice,
    pub(super) on_hit: Option<Action>,
    pub(super) magical: bool,
    pub(super) silvered: bool,
    pub(super) adamantine: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Action {
    pub(super) name: Option<String>,
    pub(super) damage: Dice,
    pub(super) save: Ability,
    pub(super) dc: i32,
    pub(super) on_save: OnSave,
    pub(super) magical: bool,
    pub(super) recharge: Option<u8>,
    pub(super) uses: Option<u8>,
}

#[derive(Debug, Clone)]
pub(super) struct Rider {
    pub(super) damage: Dice,
    pub(super) uses: u8,
}

/// What a fighter's defences make of one damage type.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Defence {
    immune: bool,
    resistant: bool,
    vulnerable: bool,
    pub(super) stops_regeneration: bool,
}

impl Defence {
    /// What is taken of one type's sum. Resistance comes before vulnerability, as in 5E.
    pub(super) fn taken(self, sum: i32) -> i32 {
        let sum = if self.immune { 0 } else { sum.max(0) };
        let sum = if self.resistant { sum / 2 } else { sum };
        if self.vulnerable { sum * 2 } else { sum }
    }
}

impl Duel {
    /// The total that an attack by `side` must reach.
    pub(super) fn target_number(&self, side: usize) -> i32 {
        self.fighters[1 - side].ac + i32::from(!self.ties_hit)
    }
}

impl Fighter {
    /// The defence against damage of `kind` from `attack`, or from an action if there is none.
    pub(super) fn defence(&self, kind: Option<DamageType>, attack: Option<&Attack>) -> Defence {
        let Some(kind) = kind else {
            return Defence::default();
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
            always.contains(&kind) || mundane && if_mundane.contains(&kind)
        };
        Defence {
            immune: holds(&self.immunities, &self.nonmagical.immunities),
            resistant: holds(&self.resistances, &self.nonmagical.resistances),
            vulnerable: self.vulnerabilities.contains(&kind),
            stops_regeneration: self.regeneration > 0
                && self.regeneration_stopped_by.contains(&kind),
        }
    }

    /// How the fighter rolls against `action`, and its bonus.
    pub(super) fn saving_throw(&self, action: &Action) -> (Roll, i32) {
        let helped = self.magic_resistance && action.magical;
        (if helped { Roll::Advantage } else { Roll::Normal }, self.saves[action.save as usize])
    }
}
