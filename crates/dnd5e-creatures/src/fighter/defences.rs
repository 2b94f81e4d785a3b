//! What a fighter withstands harm with.

use super::{Metal, number};
use crate::dice::DamageType;

keys! {
    /// A number for each of the six abilities.
    pub struct Scores {
        /// Strength.
        #[serde(deserialize_with = "number")]
        str: i64,
        /// Dexterity.
        #[serde(deserialize_with = "number")]
        dex: i64,
        /// Constitution.
        #[serde(deserialize_with = "number")]
        con: i64,
        /// Intelligence.
        #[serde(deserialize_with = "number")]
        int: i64,
        /// Wisdom.
        #[serde(deserialize_with = "number")]
        wis: i64,
        /// Charisma.
        #[serde(deserialize_with = "number")]
        cha: i64,
    }

    /// Defences against attacks that are not magical.
    pub struct Nonmagical {
        /// Types of which such attacks deal half.
        resistances: Vec<DamageType>,
        /// Types of which such attacks deal none.
        immunities: Vec<DamageType>,
        /// A metal that passes these defences too.
        except: Metal,
    }

    /// Healing at the start of each of the fighter's turns.
    pub struct Regeneration {
        /// Hit points regained.
        #[serde(deserialize_with = "number")]
        hp: i64,
        /// Damage of these types cancels the next regeneration.
        stopped_by: Vec<DamageType>,
        /// Whether it dies only if it starts its turn at 0 hit points and does not regenerate.
        from_zero: bool,
    }
}

/// The whole bonus to each saving throw.
pub type Saves = Scores;

impl Scores {
    /// Their keys, in the order of [`Ability`](super::Ability).
    pub(crate) const KEYS: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

    /// These six, without those that are `usual`.
    pub(crate) fn unless(usual: i64, six: [i64; 6]) -> Self {
        let [str, dex, con, int, wis, cha] = six.map(|it| (it != usual).then_some(it));
        Self { str, dex, con, int, wis, cha }
    }

    pub(crate) fn given(&self) -> [Option<i64>; 6] {
        [self.str, self.dex, self.con, self.int, self.wis, self.cha]
    }
}
