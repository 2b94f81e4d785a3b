use serde::{Deserialize, Serialize};

macro_rules! damage_types {
    ($($variant:ident $name:literal $stems:expr,)*) => {
        /// The thirteen damage types of 5E.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum DamageType {
            $(#[doc = concat!("`", $name, "`")] #[serde(rename = $name)] $variant,)*
        }

        impl DamageType {
            /// Every type's name, as scenarios write it.
            pub const NAMES: &[&str] = &[$($name),*];

            /// The type that a lower-case word stands for: its name, or any form of a Russian one.
            pub(super) fn from_word(word: &str) -> Option<Self> {
                $(if word == $name || $stems.iter().any(|stem| word.starts_with(stem)) {
                    return Some(Self::$variant);
                })*
                None
            }
        }
    };
}

damage_types! {
    Bludgeoning "bludgeoning" ["дробящ"],
    Piercing "piercing" ["колющ"],
    Slashing "slashing" ["рубящ"],
    Acid "acid" ["кислот"],
    Cold "cold" ["холод"],
    Fire "fire" ["огон", "огн"],
    Force "force" ["силов"],
    Lightning "lightning" ["электр", "молни"],
    Necrotic "necrotic" ["некро"],
    Poison "poison" ["яд"],
    Psychic "psychic" ["психи"],
    Radiant "radiant" ["излуч", "лучист"],
    Thunder "thunder" ["звук", "гром"],
}
