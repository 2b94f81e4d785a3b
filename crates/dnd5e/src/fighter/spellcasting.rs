//! A fighter's spells, by name. What they do is the combat's to know.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

/// How many levels of slots there are.
pub const SLOT_LEVELS: usize = 9;

/// Spells, and the figures that they are cast with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Spellcasting {
    /// The spell save DC.
    pub dc: i64,
    /// The spell attack bonus.
    pub to_hit: i64,
    /// The spellcasting ability's modifier, for the spells that add it.
    pub modifier: i64,
    /// The caster's level, by which cantrips grow.
    pub level: i64,
    /// Slots of each level, from the first.
    pub slots: Vec<i64>,
    /// Whether the slots come back after a short rest, as a warlock's do.
    pub short_rest: bool,
    /// Added once to a spell's damage.
    pub damage_bonus: i64,
    /// Added to a spell's healing.
    pub healing_bonus: i64,
    /// Cantrips, and the spells that are cast with slots.
    pub spells: Vec<Spell>,
    /// Spells that need no slot.
    pub innate: Vec<InnateSpell>,
}

impl Default for Spellcasting {
    fn default() -> Self {
        Self {
            dc: 10,
            to_hit: 0,
            modifier: 0,
            level: 1,
            slots: Vec::new(),
            short_rest: false,
            damage_bonus: 0,
            healing_bonus: 0,
            spells: Vec::new(),
            innate: Vec::new(),
        }
    }
}

/// A spell that is cast without a slot.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct InnateSpell {
    /// Which spell.
    pub spell: Spell,
    /// How many times a day; at will by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uses: Option<i64>,
    /// The level that it is cast at; its lowest by default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<i64>,
}

/// The spells of the SRD that a fight counts, from the cantrips up.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the spells' own names")]
pub enum Spell {
    FireBolt,
    RayOfFrost,
    ChillTouch,
    ShockingGrasp,
    EldritchBlast,
    ProduceFlame,
    SacredFlame,
    PoisonSpray,
    AcidSplash,
    ViciousMockery,
    MagicMissile,
    BurningHands,
    Thunderwave,
    GuidingBolt,
    InflictWounds,
    CureWounds,
    HealingWord,
    Bless,
    Shield,
    HuntersMark,
    Hex,
    Entangle,
    Sleep,
    HideousLaughter,
    ScorchingRay,
    Shatter,
    AcidArrow,
    HoldPerson,
    SpiritualWeapon,
    Web,
    BlindnessDeafness,
    Moonbeam,
    FlamingSphere,
    Fireball,
    LightningBolt,
    SpiritGuardians,
    MassHealingWord,
    CallLightning,
    Fear,
    Blight,
    IceStorm,
    ConeOfCold,
    FlameStrike,
    HoldMonster,
    MassCureWounds,
    Cloudkill,
    InsectPlague,
    ChainLightning,
    Disintegrate,
    Harm,
    Heal,
    CircleOfDeath,
    FreezingSphere,
    FingerOfDeath,
    FireStorm,
    Sunburst,
    MeteorSwarm,
    PowerWordKill,
}
