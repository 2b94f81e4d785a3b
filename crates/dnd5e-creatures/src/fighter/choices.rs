//! What is chosen for a character: its classes and its weapons.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Ability, Class, defaults, number};

keys! {
    /// A character's weapon, or its attack cantrip.
    pub struct Weapon {
        /// Its id, such as `longsword`.
        weapon: String,
        /// What the replay calls it.
        name: String,
        /// Its bonus to hit and to damage. By default it is +1 from level 11, and +2 from 17.
        #[serde(deserialize_with = "number")]
        bonus: i64,
        /// By default it is magical if it is given a `bonus` above 0, or with none from level 6.
        magical: bool,
        /// Whether it is silvered.
        silvered: bool,
        /// Dice that it adds to each hit, such as `2d6 fire`.
        damage: String,
        /// The ability that it attacks with, in place of Strength or Dexterity.
        ability: Ability,
        /// Whether it is held in the other hand, for one more attack.
        off_hand: bool,
        /// Whether its mastery property is used; by default if the class has Weapon Mastery.
        mastery: bool,
    }
}

/// Levels by class, the first taken first. It is written as an object.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Classes(pub Vec<(Class, i64)>);

/// The levels that a fighter's `class`, `classes` and `level` come to, the first taken first.
///
/// `level` is the total. The first class makes up a difference, and once that is down to one level
/// the last gives way.
pub fn levels_by_class<T: PartialEq>(
    first: Option<T>,
    mut levels: Vec<(T, i64)>,
    total: Option<i64>,
) -> Vec<(T, i64)> {
    levels.retain(|(_, level)| *level > 0);
    if let Some(first) = first {
        let at = levels.iter().position(|(class, _)| *class == first);
        let own = at.map_or((first, defaults::LEVEL), |at| levels.remove(at));
        levels.insert(0, own);
    }
    if let (Some(total), [(_, own), others @ ..]) = (total, &mut levels[..]) {
        let elsewhere = others.iter().fold(0, |sum: i64, (_, level)| sum.saturating_add(*level));
        *own = total.saturating_sub(elsewhere).max(1);
        let mut left = total.saturating_sub(*own);
        for (_, level) in others {
            *level = left.clamp(0, *level);
            left -= *level;
        }
        levels.retain(|(_, level)| *level > 0);
    }
    levels
}

impl Serialize for Classes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl<'de> Deserialize<'de> for Classes {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
        struct InOrder;

        impl<'de> de::Visitor<'de> for InOrder {
            type Value = Classes;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("levels by class")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Classes, A::Error> {
                let mut levels = Vec::new();
                while let Some(class) = entries.next_key::<String>()? {
                    let known = <Class as strum::VariantNames>::VARIANTS;
                    let class =
                        class.parse().map_err(|_| de::Error::unknown_variant(&class, known))?;
                    levels.push((class, entries.next_value()?));
                }
                Ok(Classes(levels))
            }
        }

        given.deserialize_map(InOrder)
    }
}
