//! A value for each limb, or each type of damage, of the default body.

use std::ops::Index;

use oddsmith_armor::{DamageType, Limb};
use serde::{Deserialize, Serialize};

use super::view::{Entries, Part};

macro_rules! per_key {
    ($(#[$doc:meta])* $Table:ident by $Key:ident { $($Variant:ident => $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields, bound(deserialize = "T: Deserialize<'de> + Default"))]
        #[non_exhaustive]
        pub struct $Table<T> {
            $(#[doc = concat!("The value for [`", stringify!($Key), "::", stringify!($Variant), "`].")]
            pub $field: T,)*
        }

        impl<T> $Table<T> {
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
                    _ => unreachable!("the default body never changes"),
                }
            }
        }

        impl<W: Entries, T: Part<W::Value> + Default> Part<W> for $Table<T> {
            fn take(whole: &mut W) -> Self {
                Self { $($field: whole.take_entry($Key::$Variant.key()),)* }
            }

            fn put(self, whole: &mut W) {
                $(whole.put_entry($Key::$Variant.key(), self.$field);)*
            }
        }
    };
}

per_key! {
    /// A value for each limb of the default body.
    PerLimb by Limb {
        Head => head,
        Chest => chest,
        Abdomen => abdomen,
        RightArm => right_arm,
        LeftArm => left_arm,
        RightLeg => right_leg,
        LeftLeg => left_leg,
    }
}

per_key! {
    /// A value for each type of damage of the default body.
    PerType by DamageType {
        Pierce => pierce,
        Cut => cut,
        Chop => chop,
        Blunt => blunt,
        Bullet => bullet,
        Tear => tear,
    }
}
