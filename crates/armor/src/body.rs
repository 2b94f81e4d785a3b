//! The limbs and the types of damage of a game, and those that stand in where it names none.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray, VariantNames};

/// The names of a game's limbs and types of damage, in the designer's order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Body {
    /// By default the seven [`Limb`]s.
    pub limbs: Vec<String>,
    /// By default the six [`DamageType`]s.
    pub types: Vec<String>,
}

impl Default for Body {
    fn default() -> Self {
        let owned = |keys: &[&str]| keys.iter().map(|&key| key.to_owned()).collect();
        Self {
            limbs: owned(<Limb as VariantNames>::VARIANTS),
            types: owned(<DamageType as VariantNames>::VARIANTS),
        }
    }
}

/// A part of the default body that a blow can land on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Limb {
    Head,
    Chest,
    Abdomen,
    RightArm,
    LeftArm,
    RightLeg,
    LeftLeg,
}

impl Limb {
    /// All of them, in the order of the manual.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// Its key in scenarios and reports.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

/// A way in which a weapon hurts the default body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum DamageType {
    Pierce,
    Cut,
    Chop,
    Blunt,
    Bullet,
    Tear,
}

impl DamageType {
    /// All of them, in the order of the manual.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// Its key in scenarios and reports.
    pub fn key(self) -> &'static str {
        self.into()
    }
}
