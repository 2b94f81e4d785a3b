//! The figures of a hero's sheet.

use serde::{Deserialize, Serialize};

macro_rules! figures {
    ($($(#[$doc:meta])* $variant:ident $key:literal,)*) => {
        /// A line of the sheet. Its phrase is `dota.figure.<key>`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Figure {
            $($(#[$doc])* #[serde(rename = $key)] $variant,)*
        }

        impl Figure {
            /// Every figure, in the order of the sheet.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its key in scenarios and reports.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }
        }
    };
}

figures! {
    /// Physical damage per second.
    Physical "physical",
    /// Magical and pure damage per second.
    Magic "magic",
    /// All damage per second.
    Damage "damage",
    /// The raw damage that the hero absorbs.
    Survival "survival",
    /// Strength.
    Strength "strength",
    /// Agility.
    Agility "agility",
    /// Intelligence.
    Intelligence "intelligence",
    /// Maximum health.
    Health "health",
    /// Health per second.
    HealthRegen "health_regen",
    /// Maximum mana.
    Mana "mana",
    /// Mana per second.
    ManaRegen "mana_regen",
    /// Armour.
    Armor "armor",
    /// The share of physical damage that armour lets through.
    PhysicalTaken "physical_taken",
    /// The share that it stops.
    PhysicalResistance "physical_resistance",
    /// The share of magical damage that gets through.
    MagicTaken "magic_taken",
    /// The share that is stopped.
    MagicResistance "magic_resistance",
    /// Effective health against physical damage.
    EhpPhysical "ehp_physical",
    /// Effective health against magical damage.
    EhpMagic "ehp_magic",
    /// The chance to evade an attack.
    Evasion "evasion",
    /// The chance not to.
    ChanceToBeHit "chance_to_be_hit",
    /// The mean damage blocked from an attack.
    Block "block",
    /// The share by which debuffs are shortened.
    StatusResistance "status_resistance",
    /// How long the enemy's debuff lasts.
    DebuffSeconds "debuff_seconds",
    /// The mean damage of an attack, before crits.
    AttackDamage "attack_damage",
    /// Attack speed.
    AttackSpeed "attack_speed",
    /// Seconds between attacks.
    AttackTime "attack_time",
    /// Attacks per second.
    AttacksPerSecond "attacks_per_second",
    /// The chance that any crit rolls.
    CritChance "crit_chance",
    /// The largest crit multiplier.
    CritMultiplier "crit_multiplier",
    /// What crits multiply the mean attack by.
    CritFactor "crit_factor",
    /// Movement speed.
    MoveSpeed "move_speed",
    /// Seconds to turn about.
    TurnTime "turn_time",
    /// Spell amplification.
    SpellAmp "spell_amp",
    /// The attacks made in the fight.
    Attacks "attacks",
    /// The chance that one of them hits.
    HitChance "hit_chance",
    /// The enemy's armour after corruption and auras.
    EnemyArmor "enemy_armor",
    /// The share of physical damage that the enemy takes.
    EnemyPhysicalTaken "enemy_physical_taken",
    /// The share of magical damage that the enemy takes.
    EnemyMagicTaken "enemy_magic_taken",
    /// The mana that the fight's spells can spend, counting what reduced costs save.
    ManaAtHand "mana_at_hand",
    /// Regeneration, barriers, heals and lifesteal over the fight.
    Recovery "recovery",
    /// The share of the enemy's raw damage that the hero takes: the divisor of survival.
    DamageTaken "damage_taken",
}

impl Figure {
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
