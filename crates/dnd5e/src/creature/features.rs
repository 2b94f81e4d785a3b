//! What a creature has beyond the plain rules.

use serde_json::Value;

use crate::{
    dice::Dice,
    fighter::{Challenge, Classes, Condition, CreatureType, Edition, Rank, SLOT_LEVELS, Size},
};

pub(crate) const MAX_HEALS: usize = 4;
pub(crate) const MAX_INNATE: usize = 40;

#[derive(Debug, Clone)]
pub(crate) struct Features {
    pub(crate) classes: Classes,
    pub(crate) smite_on_critical: bool,
    pub(crate) initiative_advantage: bool,
    pub(crate) level: Option<u8>,
    pub(crate) cr: Option<Challenge>,
    pub(crate) creature_type: CreatureType,
    pub(crate) rank: Rank,
    pub(crate) death_saves: bool,
    pub(crate) hit_die: Option<Dice>,
    pub(crate) temp_hp: i32,
    pub(crate) condition_immunities: Vec<Condition>,
    /// These two are checked as they are compiled.
    pub(crate) traits: Vec<String>,
    pub(crate) abilities: Vec<Value>,
    pub(crate) edition: Edition,
    /// In the order of [`Ability`](crate::fighter::Ability).
    pub(crate) scores: [i32; 6],
    pub(crate) size: Size,
    pub(crate) speed: i32,
    pub(crate) fly: i32,
    pub(crate) blindsight: bool,
    pub(crate) arrives: u32,
    pub(crate) is_ally: bool,
    pub(crate) is_objective: bool,
    pub(crate) parry: i32,
    pub(crate) aura: i32,
    pub(crate) action_surge: u8,
    pub(crate) indomitable: u8,
    pub(crate) rages: u8,
    pub(crate) rage_damage: i32,
    pub(crate) ki: u8,
    pub(crate) heals: Vec<Heal>,
    pub(crate) legendary_actions: u8,
    pub(crate) legendary_cost: u8,
    pub(crate) spellcasting: Spellcasting,
}

#[derive(Debug, Clone)]
pub(crate) struct Heal {
    pub(crate) name: Option<String>,
    pub(crate) hp: Dice,
    pub(crate) uses: u8,
    pub(crate) targets: usize,
    pub(crate) bonus_action: bool,
    pub(crate) self_only: bool,
    pub(crate) temporary: bool,
    pub(crate) short_rest: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Spellcasting {
    pub(crate) dc: i32,
    pub(crate) to_hit: i32,
    pub(crate) modifier: i32,
    pub(crate) level: u8,
    pub(crate) slots: [u8; SLOT_LEVELS],
    pub(crate) pact_slots: [u8; SLOT_LEVELS],
    pub(crate) recovery: u8,
    pub(crate) short_rest: bool,
    pub(crate) damage_bonus: i32,
    pub(crate) healing_bonus: i32,
    pub(crate) spells: Vec<String>,
    /// Each with its uses, unless it is cast at will, and the least level that it is cast at.
    pub(crate) innate: Vec<(String, Option<u8>, u8)>,
}
