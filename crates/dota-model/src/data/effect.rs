//! One effect of an ability or an item, in the words of the data.

use serde::Deserialize;
use strum::EnumCount;

use crate::formula::Formula;

#[derive(Deserialize)]
pub struct Effect {
    #[serde(default)]
    pub kind: Kind,
    pub stat: Option<Stat>,
    pub amount: Formula,
    #[serde(rename = "type")]
    pub damage_type: Option<DamageType>,
    pub by: Option<Dealer>,
    pub chance: Option<Formula>,
    pub duration: Option<Formula>,
    pub cooldown: Option<Formula>,
    pub mana: Option<Formula>,
    pub per_mana: Option<Formula>,
    #[serde(default)]
    pub pierces: bool,
    pub needs: Option<Need>,
    pub group: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Stat,
    Nuke,
    Dot,
    Burn,
    Proc,
    IllusionProc,
    SpellProc,
    Strikes,
    Crit,
    Block,
    Heal,
    Barrier,
    Restore,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum DamageType {
    Physical,
    Magical,
    Pure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Dealer {
    Spell,
    Attack,
    Summon,
    /// A spell that answers the enemy's damage. It gives no lifesteal.
    Reflection,
}

impl Dealer {
    pub fn is_amplified(self) -> bool {
        matches!(self, Self::Spell | Self::Reflection)
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Need {
    Scepter,
    Shard,
    TargetedSpell,
    ItemBash,
    Melee,
    Ranged,
    Strength,
    Agility,
    Intelligence,
    Universal,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Strength,
    Agility,
    Intelligence,
    StrengthPct,
    AgilityPct,
    IntelligencePct,
    Health,
    HealthPct,
    HealthRegen,
    RestorationPct,
    Mana,
    ManaPct,
    ManaRegen,
    ManaRegenPct,
    ManaCostReduction,
    CooldownReduction,
    Refreshes,
    Silenced,
    Armor,
    AuraArmor,
    BucklerArmor,
    ArmorPct,
    MagicResistance,
    Evasion,
    StatusResistance,
    DamageReduction,
    PhysicalReduction,
    MagicReduction,
    ManaShield,
    Damage,
    BaseDamage,
    DamagePct,
    AttackDamagePct,
    AttackSpeed,
    AttackSpeedPct,
    AttackRatePct,
    Accuracy,
    Illusions,
    IllusionDamage,
    IllusionPotency,
    IllusionPotentDamage,
    Lifesteal,
    SpellLifesteal,
    PureLifesteal,
    HealPerAttack,
    MoveSpeed,
    MoveSpeedPct,
    TurnSlow,
    SpellAmp,
    AbilityDamagePct,
    SpellDamagePct,
    OutgoingDamagePct,
    DamageEcho,
    ArmorReduction,
    ResistanceReduction,
    // Only a played fight reads these.
    AttackRange,
    CastRange,
    Area,
    SlowResistance,
    Cleave,
    DamageReturn,
    Chain,
    ChainTargets,
    TrueSight,
    BloodMagic,
    // These are totals over the fight, which other kinds of effect add to.
    Healing,
    Barrier,
    ManaRestored,
    ExtraAttacks,
    SecondsBusy,
}
