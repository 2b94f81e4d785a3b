//! The words for how a fighter's rolls are made.

use serde::{Deserialize, Serialize};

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
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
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
