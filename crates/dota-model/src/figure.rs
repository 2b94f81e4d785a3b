//! The figures of a hero's sheet.

use oddsmith_core::Phrase;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A line of the sheet. Its phrase is `dota.figure.<key>`.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Figure {
    /// Physical damage per second.
    Physical,
    /// Magical and pure damage per second.
    Magic,
    /// All damage per second.
    Damage,
    /// The raw damage that the hero absorbs.
    Survival,
    /// Strength.
    Strength,
    /// Agility.
    Agility,
    /// Intelligence.
    Intelligence,
    /// Maximum health.
    Health,
    /// Health per second.
    HealthRegen,
    /// Maximum mana.
    Mana,
    /// Mana per second.
    ManaRegen,
    /// Armour.
    Armor,
    /// The share of physical damage that armour lets through.
    PhysicalTaken,
    /// The share that it stops.
    PhysicalResistance,
    /// The share of magical damage that gets through.
    MagicTaken,
    /// The share that is stopped.
    MagicResistance,
    /// Effective health against physical damage.
    EhpPhysical,
    /// Effective health against magical damage.
    EhpMagic,
    /// The chance to evade an attack.
    Evasion,
    /// The chance not to.
    ChanceToBeHit,
    /// The mean damage blocked from an attack.
    Block,
    /// The share by which debuffs are shortened.
    StatusResistance,
    /// How long the enemy's debuff lasts.
    DebuffSeconds,
    /// The mean damage of an attack, before crits.
    AttackDamage,
    /// Attack speed.
    AttackSpeed,
    /// Seconds between attacks.
    AttackTime,
    /// Attacks per second.
    AttacksPerSecond,
    /// The chance that any crit rolls.
    CritChance,
    /// The largest crit multiplier.
    CritMultiplier,
    /// What crits multiply the mean attack by.
    CritFactor,
    /// Movement speed.
    MoveSpeed,
    /// Seconds to turn about.
    TurnTime,
    /// Spell amplification.
    SpellAmp,
    /// The attacks made in the fight.
    Attacks,
    /// The chance that one of them hits.
    HitChance,
    /// The enemy's armour after corruption and auras.
    EnemyArmor,
    /// The share of physical damage that the enemy takes.
    EnemyPhysicalTaken,
    /// The share of magical damage that the enemy takes.
    EnemyMagicTaken,
    /// The mana that the fight's spells can spend, counting what reduced costs save.
    ManaAtHand,
    /// Regeneration, barriers, heals and lifesteal over the fight.
    Recovery,
    /// The share of the enemy's raw damage that the hero takes: the divisor of survival.
    DamageTaken,
}

impl Figure {
    /// Every figure, in the order of the sheet.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Its key in scenarios and reports.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// Its name.
    pub fn phrase(self) -> Phrase {
        Phrase::new(format!("dota.figure.{}", self.key()))
    }

    /// Whether a report gives it as a fraction, and a scenario's floor in percent.
    pub fn is_share(self) -> bool {
        use Figure::*;
        matches!(self, PhysicalTaken | PhysicalResistance | MagicTaken | MagicResistance | Evasion)
            || matches!(self, ChanceToBeHit | StatusResistance | CritChance | CritMultiplier)
            || matches!(
                self,
                SpellAmp | HitChance | EnemyPhysicalTaken | EnemyMagicTaken | DamageTaken
            )
    }
}
