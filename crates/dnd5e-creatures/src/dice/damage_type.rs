use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr, VariantArray, VariantNames};

/// The thirteen damage types of 5E.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumIter,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the game's own names")]
pub enum DamageType {
    Bludgeoning,
    Piercing,
    Slashing,
    Acid,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Poison,
    Psychic,
    Radiant,
    Thunder,
}

impl DamageType {
    /// Every type's name, as scenarios write it.
    pub const NAMES: &[&str] = <Self as VariantNames>::VARIANTS;

    /// The types that an ordinary weapon may deal.
    pub const WEAPONS: [Self; 3] = [Self::Bludgeoning, Self::Piercing, Self::Slashing];

    /// The type that a lower-case word stands for: its name, or any form of a Russian one.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::iter().find(|kind| {
            word == <&str>::from(kind) || kind.stems().iter().any(|stem| word.starts_with(stem))
        })
    }

    /// How its other names begin. The Russian translations differ.
    fn stems(self) -> &'static [&'static str] {
        match self {
            Self::Bludgeoning => &["bludg", "дробящ"],
            Self::Piercing => &["pierc", "колющ", "колот", "пронзающ"],
            Self::Slashing => &["slash", "рубящ", "режущ"],
            Self::Acid => &["кислот"],
            Self::Cold => &["холод"],
            Self::Fire => &["огон", "огн"],
            Self::Force => &["силов", "силой"],
            Self::Lightning => &["electr", "электр", "молни"],
            Self::Necrotic => &["некро"],
            Self::Poison => &["яд"],
            Self::Psychic => &["психи"],
            Self::Radiant => &["излуч", "лучист", "сияни"],
            Self::Thunder => &["sonic", "звук", "гром"],
        }
    }
}
