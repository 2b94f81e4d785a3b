//! A fighter as the user gives it, in a duel or an encounter.

mod challenge;
pub mod defaults;
mod features;
mod keys;
mod spellcasting;

use oddsmith_core::Phrase;
use serde::{Deserialize, Deserializer, Serialize};

pub use self::{
    challenge::Challenge,
    features::{Area, Condition, CreatureType, Heal, Rage, Rank, Takes, Trait, Until},
    spellcasting::{InnateSpell, SLOT_LEVELS, Spell, Spellcasting},
};
use crate::dice::DamageType;

/// Declares [`Fighter`], whose every key may be left out in favour of its monster's.
macro_rules! fighter {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)*) => {
        /// One creature. A key that is left out takes the `monster`'s value, or a neutral one.
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Fighter {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $key: Option<$kind>,)*
        }

        impl Fighter {
            pub(crate) fn or(self, base: Self) -> Self {
                Self { $($key: self.$key.or(base.$key),)* }
            }
        }
    };
}

fighter! {
    /// The id of a monster to start from, such as `adult-red-dragon`.
    monster: String,
    /// A whole stat block to start from, as it is pasted.
    statblock: String,
    /// The class of a ready character to start from.
    class: Class,
    /// That character's level; 1 by default.
    #[serde(deserialize_with = "number")]
    level: i64,
    /// What the answer calls this fighter.
    name: String,
    /// Hit points; 10 by default.
    #[serde(deserialize_with = "number")]
    hp: i64,
    /// Armour class; 10 by default.
    #[serde(deserialize_with = "number")]
    ac: i64,
    /// The ability modifier, added to attack rolls but not to damage.
    #[serde(deserialize_with = "number")]
    ability: i64,
    /// The proficiency bonus, added to attack rolls.
    #[serde(deserialize_with = "number")]
    proficiency: i64,
    /// The bonus to the roll for initiative.
    #[serde(deserialize_with = "number")]
    initiative: i64,
    /// How attacks roll their d20.
    roll: Roll,
    /// The attacks of one turn, in order.
    attacks: Vec<Attack>,
    /// Dice added to the first hit of each turn, as Sneak Attack.
    first_hit: String,
    /// The first hit of each turn rolls its weapon's dice twice, and keeps the better roll.
    savage_attacker: bool,
    /// Dice added to every hit while their uses last, as a smite.
    riders: Vec<Rider>,
    /// What the fighter may do in place of a turn's attacks.
    actions: Vec<Action>,
    /// Attacks made at the end of each of the foe's turns.
    legendary_attacks: Vec<Attack>,
    /// Bonuses to saving throws.
    saves: Saves,
    /// Types of which the fighter takes half.
    resistances: Vec<DamageType>,
    /// Types of which the fighter takes none.
    immunities: Vec<DamageType>,
    /// Types of which the fighter takes double.
    vulnerabilities: Vec<DamageType>,
    /// Defences that hold only against attacks that are not magical.
    nonmagical: Nonmagical,
    /// Advantage on saving throws against what is magical.
    magic_resistance: bool,
    /// How many failed saving throws the fighter turns into successes.
    #[serde(deserialize_with = "number")]
    legendary_resistance: i64,
    /// Hit points regained at the start of each turn.
    regeneration: Regeneration,
    /// How many of this creature an encounter has; 1 by default.
    #[serde(deserialize_with = "number")]
    count: i64,
    /// The challenge rating, for an encounter's official rating.
    cr: Challenge,
    /// What kind of creature it is; a humanoid by default.
    creature_type: CreatureType,
    /// Where it stands in an encounter; in front by default.
    rank: Rank,
    /// Whether it lies dying at 0 hit points in an encounter, rather than dead.
    death_saves: bool,
    /// What one hit die heals in a short rest. It has as many as its `level`.
    hit_die: String,
    /// Temporary hit points at the start.
    #[serde(deserialize_with = "number")]
    temp_hp: i64,
    /// Conditions that it never has.
    condition_immunities: Vec<Condition>,
    /// Features that have no figure of their own.
    traits: Vec<Trait>,
    /// What its reaction adds to its armour class against one melee attack.
    #[serde(deserialize_with = "number")]
    parry: i64,
    /// What it adds to the saves of allies in its rank, as Aura of Protection.
    #[serde(deserialize_with = "number")]
    aura: i64,
    /// Uses of Action Surge between rests.
    #[serde(deserialize_with = "number")]
    action_surge: i64,
    /// How many failed saving throws it rolls again.
    #[serde(deserialize_with = "number")]
    indomitable: i64,
    /// Its Rage.
    rage: Rage,
    /// Ki points between rests.
    #[serde(deserialize_with = "number")]
    ki: i64,
    /// Healing that is not a spell.
    heals: Vec<Heal>,
    /// Legendary actions in a round; 3 by default.
    #[serde(deserialize_with = "number")]
    legendary_actions: i64,
    /// How many of them one use of `legendary_attacks` costs; 1 by default.
    #[serde(deserialize_with = "number")]
    legendary_cost: i64,
    /// Its spells.
    spellcasting: Spellcasting,
    /// Names of traits that the figures leave out. The answer repeats them.
    not_counted: Vec<String>,
}

/// A number that may be left out, but not be `null`, which would pass for the default unseen.
fn number<'de, D: Deserializer<'de>>(given: D) -> Result<Option<i64>, D::Error> {
    i64::deserialize(given).map(Some)
}

/// An attack roll and its damage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Attack {
    /// What the working calls it.
    pub name: Option<String>,
    /// How many times a turn it is made.
    pub count: i64,
    /// The whole bonus to the roll, in place of ability and proficiency.
    pub to_hit: Option<i64>,
    /// A dice expression.
    pub damage: String,
    /// Overrides the fighter's `roll`.
    pub roll: Option<Roll>,
    /// The lowest natural roll that is a critical hit.
    pub crit_on: i64,
    /// Dice added to a critical hit and not doubled, as Brutal Critical.
    pub crit_dice: Option<String>,
    /// −5 to hit for +10 damage, as Great Weapon Master and Sharpshooter.
    pub power_attack: bool,
    /// The weapon's mastery property.
    pub mastery: Option<Mastery>,
    /// Dice added to the roll: `1d4` for Bless, `-1d4` for Bane.
    pub to_hit_dice: Option<String>,
    /// The Great Weapon Fighting rule for this attack's own dice.
    pub great_weapon: Option<GreatWeapon>,
    /// Damage on a miss, as Graze.
    pub miss_damage: Option<String>,
    /// Further damage on a hit, behind a saving throw, as a venom.
    pub on_hit: Option<Action>,
    /// Passes every `nonmagical` defence.
    pub magical: bool,
    /// Passes a `nonmagical` defence that excepts silver.
    pub silvered: bool,
    /// Passes a `nonmagical` defence that excepts adamantine.
    pub adamantine: bool,
    /// Whether it is made from afar, and so reaches the back rank.
    pub ranged: bool,
    /// Whether it is made only if the turn's bonus action is free.
    pub bonus_action: bool,
    /// The ki points that each such attack costs.
    pub ki: i64,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            name: None,
            count: 1,
            to_hit: None,
            damage: "0".to_owned(),
            roll: None,
            crit_on: 20,
            crit_dice: None,
            power_attack: false,
            mastery: None,
            to_hit_dice: None,
            great_weapon: None,
            miss_damage: None,
            on_hit: None,
            magical: false,
            silvered: false,
            adamantine: false,
            ranged: false,
            bonus_action: false,
            ki: 0,
        }
    }
}

/// Damage or a condition that forces a saving throw: a breath weapon, a spell, a venom.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Action {
    /// What the working calls it.
    pub name: Option<String>,
    /// A dice expression.
    pub damage: String,
    /// The ability that the target saves with.
    pub save: Ability,
    /// The total that a saving throw must meet.
    pub dc: i64,
    /// What a target that saves takes.
    pub on_save: OnSave,
    /// Whether Magic Resistance helps against it.
    pub magical: bool,
    /// Once used, it comes back when a d6 at the start of a turn shows this or more.
    pub recharge: Option<i64>,
    /// How many times it can be used in a fight; without a limit by default.
    pub uses: Option<i64>,
    /// Whether its uses come back after a short rest.
    pub short_rest: bool,
    /// How many foes it catches.
    pub targets: i64,
    /// What a target that fails suffers besides the damage.
    pub condition: Option<Condition>,
    /// How long that condition lasts.
    pub until: Until,
    /// Whether it takes hold without a first saving throw.
    pub automatic: bool,
    /// What using it spends.
    pub takes: Takes,
    /// How many legendary actions it costs, if it takes those.
    pub cost: i64,
    /// The ki points that it costs.
    pub ki: i64,
}

impl Default for Action {
    fn default() -> Self {
        Self {
            name: None,
            damage: "0".to_owned(),
            save: Ability::Dex,
            dc: 10,
            on_save: OnSave::Half,
            magical: false,
            recharge: None,
            uses: None,
            short_rest: false,
            targets: 1,
            condition: None,
            until: Until::Save,
            automatic: false,
            takes: Takes::Action,
            cost: 1,
            ki: 0,
        }
    }
}

/// Extra damage that each hit spends one use of.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rider {
    /// A label for the user's own use.
    pub name: Option<String>,
    /// A dice expression. Untyped, it takes the attack's first type.
    pub damage: String,
    /// How many hits it is added to.
    pub uses: i64,
}

impl Default for Rider {
    fn default() -> Self {
        Self { name: None, damage: "0".to_owned(), uses: 1 }
    }
}

/// The whole bonus to each saving throw.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the six abilities, by their usual abbreviations")]
pub struct Saves {
    pub str: i64,
    pub dex: i64,
    pub con: i64,
    pub int: i64,
    pub wis: i64,
    pub cha: i64,
}

/// Defences against attacks that are not magical.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Nonmagical {
    /// Types of which such attacks deal half.
    pub resistances: Vec<DamageType>,
    /// Types of which such attacks deal none.
    pub immunities: Vec<DamageType>,
    /// A metal that passes these defences too.
    pub except: Option<Metal>,
}

/// Healing at the start of each of the fighter's turns.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Regeneration {
    /// Hit points regained.
    pub hp: i64,
    /// Damage of these types cancels the next regeneration.
    pub stopped_by: Vec<DamageType>,
}

/// How a d20 is rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Roll {
    /// One die.
    Normal,
    /// The higher of two.
    Advantage,
    /// The lower of two.
    Disadvantage,
    /// The highest of three: advantage with Elven Accuracy.
    Elven,
}

/// The two printings of Great Weapon Fighting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[non_exhaustive]
pub enum GreatWeapon {
    /// A 1 or 2 is rerolled once.
    #[serde(rename = "2014")]
    #[strum(serialize = "2014")]
    Reroll,
    /// A 1 or 2 counts as 3.
    #[serde(rename = "2024")]
    #[strum(serialize = "2024")]
    AtLeastThree,
}

/// The ability that a saving throw is made with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the six abilities, by their usual abbreviations")]
pub enum Ability {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
}

/// What a successful saving throw leaves of the damage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum OnSave {
    /// Half of each type, rounded down.
    Half,
    /// Nothing.
    None,
}

/// A metal that some monsters have no defence against.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Metal {
    /// Silver.
    Silvered,
    /// Adamantine.
    Adamantine,
}

/// A weapon's mastery property, from the 2024 rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Mastery {
    /// A miss deals the ability modifier.
    Graze,
    /// A hit that does damage gives advantage on the next attack against that target.
    Vex,
    /// A hit gives the target disadvantage on its next attack.
    Sap,
    /// A hit knocks the target prone, unless it makes a Constitution save.
    Topple,
    /// Once a turn, a hit allows an attack on a second foe.
    Cleave,
    /// The light weapon's extra attack costs no bonus action. It is listed like any other.
    Nick,
    /// Moves the target, which changes nothing without a map.
    Push,
    /// Slows the target, which changes nothing without a map.
    Slow,
}

/// The twelve classes of the SRD.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is its name")]
pub enum Class {
    Barbarian,
    Bard,
    Cleric,
    Druid,
    Fighter,
    Monk,
    Paladin,
    Ranger,
    Rogue,
    Sorcerer,
    Warlock,
    Wizard,
}

impl Class {
    /// What a character of this class is called if it has no name, as "Wizard, level 5".
    pub(crate) fn title(self, level: u8) -> Phrase {
        Phrase::new("duel.character").with("class", <&str>::from(self)).with("level", level)
    }
}
