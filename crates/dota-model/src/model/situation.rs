//! The hero and the moment that a sheet is worked out for.

use std::{collections::BTreeMap, sync::Arc};

use super::Training;
use crate::{
    Buff, EnemyFigures, Rules,
    data::{Base, Game, Hero, Stat},
};

/// All that is settled before anything is bought.
#[derive(Clone, PartialEq)]
pub struct Situation {
    pub game: Arc<Game>,
    pub rules: Rules,
    pub hero: usize,
    pub base: Base,
    pub level: u32,
    pub training: Training,
    /// By the id of an ability or an item.
    pub stacks: BTreeMap<String, u32>,
    /// Abilities, by index.
    pub unused: Vec<usize>,
    pub buffs: Vec<Buff>,
    pub minute: f64,
    pub seconds: f64,
    /// A fraction.
    pub uptime: f64,
    pub enemy: EnemyFigures,
    /// Only a played fight reads it.
    pub role: Role,
}

/// A hero's place in its team.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Role {
    /// From 0 for the carry to 4 for the hard support.
    pub position: usize,
    /// The price of the items that such a hero usually holds at this minute.
    pub usual_gold: f64,
    /// What it usually earns in a minute from then on.
    pub usual_gpm: f64,
}

impl Situation {
    pub fn hero(&self) -> &Hero {
        &self.game.heroes[self.hero]
    }

    /// Another hero at the same moment, with nothing of this one's.
    pub fn for_hero(&self, hero: usize, level: u32, training: Training) -> Self {
        let Hero { base, uptime, .. } = self.game.heroes[hero];
        Self {
            hero,
            base,
            level,
            training,
            stacks: BTreeMap::new(),
            unused: Vec::new(),
            buffs: Vec::new(),
            uptime: uptime / 100.0,
            ..self.clone()
        }
    }
}

/// An item with its switch set. An item without a switch has the one mode 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pick {
    pub item: usize,
    pub mode: usize,
}

impl Buff {
    /// Each figure with its key.
    pub fn stats(&self) -> [(&'static str, Stat, f64); 19] {
        [
            ("strength", Stat::Strength, self.strength),
            ("agility", Stat::Agility, self.agility),
            ("intelligence", Stat::Intelligence, self.intelligence),
            ("health", Stat::Health, self.health),
            ("health_regen", Stat::HealthRegen, self.health_regen),
            ("mana", Stat::Mana, self.mana),
            ("mana_regen", Stat::ManaRegen, self.mana_regen),
            ("armor", Stat::Armor, self.armor),
            ("magic_resistance", Stat::MagicResistance, self.magic_resistance),
            ("evasion", Stat::Evasion, self.evasion),
            ("status_resistance", Stat::StatusResistance, self.status_resistance),
            ("damage", Stat::Damage, self.damage),
            ("damage_pct", Stat::DamagePct, self.damage_pct),
            ("attack_speed", Stat::AttackSpeed, self.attack_speed),
            ("lifesteal", Stat::Lifesteal, self.lifesteal),
            ("move_speed", Stat::MoveSpeed, self.move_speed),
            ("move_speed_pct", Stat::MoveSpeedPct, self.move_speed_pct),
            ("turn_slow", Stat::TurnSlow, self.turn_slow),
            ("spell_amp", Stat::SpellAmp, self.spell_amp),
        ]
    }
}
