//! The seven limbs and the six types of damage, and a value for each.

use std::ops::Index;

use serde::{Deserialize, Serialize};

/// Declares an enum, and a struct with a field for each of its variants.
macro_rules! keyed {
    (
        $(#[$key_doc:meta])* enum $Key:ident;
        $(#[$table_doc:meta])* struct $Table:ident;
        $($Variant:ident => $field:ident,)*
    ) => {
        $(#[$key_doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $Key {
            $(#[doc = concat!("`", stringify!($field), "`")] $Variant,)*
        }

        impl $Key {
            /// All of them, in the order of the manual.
            pub const ALL: &[Self] = &[$(Self::$Variant),*];

            /// Its key in scenarios and reports.
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$Variant => stringify!($field),)*
                }
            }
        }

        $(#[$table_doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, bound(deserialize = "T: Deserialize<'de> + Default"))]
        #[non_exhaustive]
        pub struct $Table<T> {
            $(#[doc = concat!("The value for [`", stringify!($Key), "::", stringify!($Variant), "`].")]
            pub $field: T,)*
        }

        impl<T> $Table<T> {
            pub(crate) fn from_fn(mut value: impl FnMut($Key) -> T) -> Self {
                Self { $($field: value($Key::$Variant),)* }
            }

            pub(crate) fn try_from_fn<E>(
                mut value: impl FnMut($Key) -> Result<T, E>,
            ) -> Result<Self, E> {
                Ok(Self { $($field: value($Key::$Variant)?,)* })
            }

            /// Each key with its value.
            pub fn iter(&self) -> impl Iterator<Item = ($Key, &T)> {
                $Key::ALL.iter().map(|&key| (key, &self[key]))
            }
        }

        impl<T> Index<$Key> for $Table<T> {
            type Output = T;

            fn index(&self, key: $Key) -> &T {
                match key {
                    $($Key::$Variant => &self.$field,)*
                }
            }
        }
    };
}

keyed! {
    /// A part of the body that a blow can land on.
    enum Limb;
    /// A value for each limb.
    struct PerLimb;
    Head => head,
    Chest => chest,
    Abdomen => abdomen,
    RightArm => right_arm,
    LeftArm => left_arm,
    RightLeg => right_leg,
    LeftLeg => left_leg,
}

keyed! {
    /// A way in which a weapon hurts.
    enum DamageType;
    /// A value for each type of damage.
    struct PerType;
    Pierce => pierce,
    Cut => cut,
    Chop => chop,
    Blunt => blunt,
    Bullet => bullet,
    Tear => tear,
}

/// Every limb with every type of damage.
pub(crate) fn exposures() -> impl Iterator<Item = (Limb, DamageType)> {
    Limb::ALL.iter().flat_map(|&limb| DamageType::ALL.iter().map(move |&kind| (limb, kind)))
}
