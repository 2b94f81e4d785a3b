//! The keys of class features, conditions and group fights.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::{EnumCount, EnumIter, EnumString, IntoStaticStr, VariantNames};

/// Declares enums whose values are words, in a scenario and in the keys of phrases alike.
macro_rules! words {
    ($($(#[$doc:meta])* pub enum $name:ident $variants:tt)*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[derive(EnumCount, EnumIter, EnumString, IntoStaticStr, VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name $variants
    )*};
}

words! {
    /// A condition, with its effects as the SRD gives them.
    #[expect(missing_docs, reason = "the rules' own names")]
    pub enum Condition {
        Prone,
        Poisoned,
        Frightened,
        Blinded,
        Restrained,
        Incapacitated,
        Stunned,
        Paralyzed,
        Unconscious,
        Charmed,
        Grappled,
        Invisible,
        Petrified,
    }

    /// How large a creature is.
    #[expect(missing_docs, reason = "the rules' own names")]
    pub enum Size {
        Tiny,
        Small,
        Medium,
        Large,
        Huge,
        Gargantuan,
    }

    /// How much of a creature is played.
    pub enum Play {
        /// All that it has.
        Whole,
        /// Only what the exact method holds: attacks, damaging actions and defences.
        Plain,
    }

    /// Where a creature stands. Melee attacks reach the back only once the front has dropped.
    #[expect(missing_docs, reason = "the names say it")]
    pub enum Rank {
        Front,
        Back,
    }

    /// What using an action spends.
    pub enum Takes {
        /// The turn's action, in place of its attacks.
        Action,
        /// The turn's bonus action.
        Bonus,
        /// Legendary actions, as a foe's turn ends.
        Legendary,
    }

    /// The fourteen types of creature.
    #[expect(missing_docs, reason = "the rules' own names")]
    pub enum CreatureType {
        Aberration,
        Beast,
        Celestial,
        Construct,
        Dragon,
        Elemental,
        Fey,
        Fiend,
        Giant,
        Humanoid,
        Monstrosity,
        Ooze,
        Plant,
        Undead,
    }
}

/// How long a condition lasts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Until {
    /// Until the save succeeds that the creature repeats as each of its turns ends.
    Save,
    /// Until the fight ends.
    End,
    /// For so many of the creature's own turns.
    Rounds(i64),
}

impl Serialize for Until {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Save => serializer.serialize_str("save"),
            Self::End => serializer.serialize_str("end"),
            Self::Rounds(rounds) => serializer.serialize_i64(rounds),
        }
    }
}

impl<'de> Deserialize<'de> for Until {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
        struct WordOrNumber;

        impl de::Visitor<'_> for WordOrNumber {
            type Value = Until;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("`save`, `end` or a number of rounds")
            }

            fn visit_i64<E: de::Error>(self, rounds: i64) -> Result<Until, E> {
                Ok(Until::Rounds(rounds))
            }

            fn visit_u64<E: de::Error>(self, rounds: u64) -> Result<Until, E> {
                self.visit_i64(rounds.try_into().unwrap_or(i64::MAX))
            }

            fn visit_str<E: de::Error>(self, word: &str) -> Result<Until, E> {
                match word.trim() {
                    "save" => Ok(Until::Save),
                    "end" => Ok(Until::End),
                    rounds => (rounds.parse().map(Until::Rounds))
                        .map_err(|_| E::unknown_variant(word, &["save", "end", "1", "2", "10"])),
                }
            }
        }

        given.deserialize_any(WordOrNumber)
    }
}

/// The shape of an area of effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Area {
    /// Measured by its length.
    Cone,
    /// Measured by its side.
    Cube,
    /// Measured by its radius, as is a cylinder.
    Sphere,
    /// Measured by its length.
    Line,
}

impl Area {
    /// How many creatures the area catches, by the rule of thumb for play without a map.
    pub const fn targets(self, feet: u32) -> u32 {
        feet.div_ceil(match self {
            Self::Cone => 10,
            Self::Cube | Self::Sphere => 5,
            Self::Line => 30,
        })
    }
}

keys! {
    /// A barbarian's Rage.
    pub struct Rage {
        /// How many fights of a day it lasts for; 1 by default.
        #[serde(deserialize_with = "super::number")]
        uses: i64,
        /// What it adds to each melee hit; 2 by default.
        #[serde(deserialize_with = "super::number")]
        damage: i64,
    }
}

/// The two printings of the rules.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, VariantNames)]
#[non_exhaustive]
pub enum Edition {
    /// SRD 5.1.
    #[default]
    #[serde(rename = "2014")]
    #[strum(serialize = "2014")]
    Of2014,
    /// SRD 5.2.1.
    #[serde(rename = "2024")]
    #[strum(serialize = "2024")]
    Of2024,
}

/// Healing that is not a spell: Second Wind, Lay on Hands, a potion.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Heal {
    /// What the replay calls it.
    pub name: Option<String>,
    /// A dice expression.
    pub hp: String,
    /// How many times it can be used.
    pub uses: i64,
    /// How many creatures one use heals.
    pub targets: i64,
    /// Whether it takes the bonus action rather than the action.
    pub bonus_action: bool,
    /// Whether it heals its user alone.
    pub self_only: bool,
    /// Whether it gives temporary hit points instead.
    pub temporary: bool,
    /// Whether its uses come back after a short rest.
    pub short_rest: bool,
}

impl Default for Heal {
    fn default() -> Self {
        Self {
            name: None,
            hp: "0".to_owned(),
            uses: 1,
            targets: 1,
            bonus_action: false,
            self_only: false,
            temporary: false,
            short_rest: false,
        }
    }
}
