//! What a creature has beyond the plain rules.

use serde_json::Value;

use crate::{
    dice::Dice,
    fighter::{Challenge, Classes, Condition, CreatureType, Edition, Rank, SLOT_LEVELS, Size},
};

pub const MAX_HEALS: usize = 4;
pub const MAX_INNATE: usize = 40;

#[derive(Debug, Clone)]
pub struct Features {
    pub classes: Classes,
    pub smite_on_critical: bool,
    pub initiative_advantage: bool,
    pub level: Option<u8>,
    pub cr: Option<Challenge>,
    pub creature_type: CreatureType,
    pub rank: Rank,
    pub death_saves: bool,
    pub hit_die: Option<Dice>,
    pub temp_hp: i32,
    pub condition_immunities: Vec<Condition>,
    /// These two are checked as they are compiled.
    pub traits: Vec<String>,
    pub abilities: Vec<Value>,
    pub edition: Edition,
    /// In the order of [`Ability`](crate::fighter::Ability).
    pub scores: [i32; 6],
    pub size: Size,
    pub speed: i32,
    pub fly: i32,
    pub blindsight: bool,
    pub arrives: u32,
    pub is_ally: bool,
    pub is_objective: bool,
    pub parry: i32,
    pub aura: i32,
    pub action_surge: u8,
    pub indomitable: u8,
    pub rages: u8,
    pub rage_damage: i32,
    pub ki: u8,
    pub heals: Vec<Heal>,
    pub legendary_actions: u8,
    pub legendary_cost: u8,
    pub spellcasting: Spellcasting,
}

#[derive(Debug, Clone)]
pub struct Heal {
    pub name: Option<String>,
    pub hp: Dice,
    pub uses: u8,
    pub targets: usize,
    pub bonus_action: bool,
    pub self_only: bool,
    pub temporary: bool,
    pub short_rest: bool,
}

#[derive(Debug, Clone)]
pub struct Spellcasting {
    pub dc: i32,
    pub to_hit: i32,
    pub modifier: i32,
    pub level: u8,
    pub slots: [u8; SLOT_LEVELS],
    pub pact_slots: [u8; SLOT_LEVELS],
    pub recovery: u8,
    pub short_rest: bool,
    pub damage_bonus: i32,
    pub healing_bonus: i32,
    pub spells: Vec<String>,
    /// Each with its uses, unless it is cast at will, and the least level that it is cast at.
    pub innate: Vec<(String, Option<u8>, u8)>,
}
