//! What an ability does: at once, as an [`Effect`], or for a while, as a [`Lasting`] effect.

use serde::Deserialize;

use super::{Key, Requirement};
use crate::{
    dice::DamageType,
    fighter::{Ability, Action, Attack, Condition, Fighter, OnSave, Until},
};

/// Text is a dice expression.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Attack(Box<Attack>),
    Save(Box<Save>),
    Damage(String),
    Heal(String),
    /// Healing that stops at half of the hit point maximum.
    HealToHalf(String),
    TempHp(String),
    /// Gives a creature that has none so many hit points, even a dead one.
    HitPoints(String),
    Lasting(Box<Lasting>),
    End(Cure),
    If(Box<Branch>),
    /// These effects fall on the user.
    #[serde(rename = "self")]
    Myself(Vec<Self>),
    /// Lowers the hit point maximum by the damage just dealt.
    DrainMaximum(Drain),
    DrainStrength(String),
    /// The user regains the damage just dealt.
    Leech(Drain),
    /// To 0 hit points.
    Drop,
    Kill,
    /// One who is dying becomes stable.
    Stabilize,
    BreakConcentration,
    Summon(Box<Summon>),
    /// Shares its hit points with a copy. Each half can do so again, to this depth.
    Split(i64),
    ExtraAction,
    /// One more of the first of its `attacks`.
    WeaponAttack(WeaponAttack),
    /// Fills this pool of the user's.
    Refill(Key),

    // On a hit.
    /// Dice that a critical hit doubles.
    ExtraDamage(String),
    DamageInstead(String),
    /// The weapon's dice are rolled twice, and the better roll stands.
    RollTwice,
    /// The same attack on a foe beside the target, without its flat damage.
    AttackAnother,

    // On a miss or a failed save.
    Succeed,
    Reroll,
    Add(String),

    // On taking a hit.
    Halve,
    Reduce(String),

    /// On a foe's spell: it fails.
    Counter(Counter),
    /// On a grave save: its d20 is one of those that the user rolled at dawn, one for each use.
    Foretell,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Save {
    /// Dexterity by default.
    pub ability: Option<Ability>,
    /// The spell save DC by default.
    pub dc: Option<i64>,
    /// Whether the damage just dealt adds to the DC.
    pub plus_damage: bool,
    pub damage: Option<String>,
    /// Half by default.
    pub on_save: Option<OnSave>,
    /// Whether the damage leaves at least 1 hit point.
    pub spares: bool,
    /// Whether one who has made the save, or shaken the effect off, is immune to it.
    pub once: bool,
    pub failed: Vec<Effect>,
    pub saved: Vec<Effect>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Branch {
    pub all: Vec<Requirement>,
    /// In percent.
    pub chance: Option<i64>,
    pub then: Vec<Effect>,
    #[serde(rename = "else")]
    pub otherwise: Vec<Effect>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponAttack {
    /// Dice in place of the weapon's own. Its flat damage stays.
    pub dice: Option<String>,
}

/// Which lasting effects are ended.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cure {
    pub conditions: Vec<Condition>,
    pub id: Option<Key>,
    /// Spells that hinder an ally, or help a foe.
    pub spells: bool,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Drain {
    /// The one type of damage that counts.
    pub only: Option<DamageType>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Summon {
    pub creature: Fighter,
    /// Dice; 1 by default.
    pub count: Option<String>,
    /// How many there can be at once; the most of one use by default.
    pub limit: Option<i64>,
    /// Whether they fight on once their summoner has dropped.
    pub independent: bool,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Counter {
    /// The bonus to a check against 10 + the spell's level, if one is needed.
    pub check: Option<i64>,
    /// Whether the caster keeps its slot.
    pub refunds: bool,
}

/// Conditions, modifiers and abilities that a creature has until something ends them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lasting {
    pub id: Option<Key>,
    /// Immunity to the first keeps off the whole effect.
    pub conditions: Vec<Condition>,
    pub modifiers: Vec<Modifier>,
    /// Records, which are read as a fighter's own are.
    pub abilities: Vec<serde_json::Value>,
    /// Another body, with its own hit points. Damage past those carries over.
    pub form: Option<Fighter>,
    /// Any of these ends it. With none, it lasts the fight.
    pub until: Vec<End>,
    /// The saving throw that ends it; by default the one that brought it.
    pub ability: Option<Ability>,
    pub dc: Option<i64>,
    pub each_turn: Vec<Effect>,
    pub at: Moment,
    /// What takes its place if the repeated save fails.
    pub worsens: Vec<Effect>,
    /// What follows as it ends.
    pub after: Vec<Effect>,
    pub stacks: bool,
    /// How many creatures the user can keep under it.
    pub limit: Option<i64>,
}

/// "It" is the creature under a lasting effect, and "I" is who brought that about.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// A save as each of its turns ends.
    Save,
    Damage,
    /// A save whenever it takes damage.
    DamageSave,
    /// The same, with advantage.
    DamageSaveWithAdvantage,
    /// An action, and a check of Strength or Dexterity against this DC.
    Escape(i64),
    /// The same, of Strength alone.
    BreakFree(i64),
    /// An action of its own.
    Action,
    Healed,
    /// So many of its turns.
    Rounds(i64),
    /// The end of the present turn, whoever's it is.
    TurnEnd,
    ItsTurnStart,
    ItsTurnEnd,
    MyTurnStart,
    MyTurnEnd,
    ItAttacks,
    ItCasts,
    /// It keeps nobody else under a lasting effect.
    ItLetsGo,
    ItIsAttacked,
    IAttackIt,
    IDrop,
    IAmIncapacitated,
    /// I take so much damage in one of its turns, and fail a Constitution save.
    Regurgitated {
        damage: i64,
        dc: i64,
    },
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    #[default]
    ItsTurnStart,
    ItsTurnEnd,
    MyTurnStart,
}

/// A change to a creature's rolls, defences or choices.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Modifier {
    When {
        all: Vec<Requirement>,
        then: Vec<Self>,
    },
    Advantage(Of),
    Disadvantage(Of),
    Add {
        to: Of,
        dice: String,
    },
    Ac(i64),
    /// So many more of its first attack.
    Attacks(i64),
    /// To these types, or with none to all.
    Resistance(Vec<DamageType>),
    Immunity(Vec<Condition>),
    /// Damage of these types heals it.
    Absorbs(Vec<DamageType>),
    /// Foes' abilities do nothing to it.
    Unaffected,
    /// Its saves succeed.
    Succeeds,
    /// Its hits are critical.
    Critical,

    // These hold outright, and cannot stand under `when`.
    /// Images, of which a hit may strike one instead.
    Decoys(i64),
    NoActions,
    NoReactions,
    NoHealing,
    NoSpells,
    /// It uses none of its spells and abilities.
    NoAbilities,
    OneAttack,
    ActionOrBonus,
    /// Its attacks deal half.
    Enfeebled,
    /// It fights for the other side.
    Controlled,
    /// It neither reaches anyone nor is reached.
    Away,
    /// It reaches only its source, and nobody reaches it.
    Inside,
    /// It takes half of the damage that is dealt to its source.
    SharesDamage,
    /// A Dexterity save for half damage leaves none, and half if it fails.
    Evasion,
    /// It can leave a melee: to reach the back rank, or to shoot.
    Nimble,
    /// It moves twice as far.
    Runs,
    SeesUnseen,
    /// It has a reaction on every turn.
    Reactive,
    /// No attack has advantage against it.
    Elusive,
}

/// A kind of roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Of {
    Attack,
    /// An attack against it.
    Attacked,
    Save,
    Concentration,
    /// The damage of its hits.
    Damage,
}

impl End {
    /// What ends an action's condition before the fight does.
    pub fn of(until: Until) -> Option<Self> {
        match until {
            Until::Save => Some(Self::Save),
            Until::End => None,
            Until::Rounds(rounds) => Some(Self::Rounds(rounds)),
        }
    }
}

impl Save {
    /// Its throw and its damage, for a creature whose spells have `spell_dc`.
    pub fn action(&self, spell_dc: i64, magical: bool) -> Action {
        Action {
            damage: self.damage.clone().unwrap_or_else(|| "0".to_owned()),
            save: self.ability.unwrap_or(Ability::Dex),
            dc: self.dc.unwrap_or(spell_dc),
            on_save: self.on_save.unwrap_or(OnSave::Half),
            magical,
            ..Action::default()
        }
    }
}
