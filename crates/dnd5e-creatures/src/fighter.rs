//! A fighter as the user gives it, in a duel or an encounter.

/// Declares an object whose every key may be left out, in favour of its monster's or its class's.
macro_rules! keys {
    ($($(#[$about:meta])* pub struct $name:ident { $($(#[$doc:meta])* $key:ident: $kind:ty,)* })*) => {$(
        $(#[$about])*
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* #[serde(skip_serializing_if = "Option::is_none")] pub $key: Option<$kind>,)*
        }

        impl $name {
            #[allow(dead_code, reason = "an entry of a list is never merged")]
            pub(crate) fn or(self, base: Self) -> Self {
                Self { $($key: self.$key.or(base.$key),)* }
            }
        }
    )*};
}

mod challenge;
mod choices;
pub mod defaults;
mod defences;
mod features;
mod keys;
mod offence;
mod rolls;
mod spellcasting;

use oddsmith_core::Phrase;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

pub use self::{
    challenge::Challenge,
    choices::{Classes, Weapon, levels_by_class},
    defences::{Nonmagical, Regeneration, Saves, Scores},
    features::{
        Area, Condition, CreatureType, Edition, Heal, Play, Rage, Rank, Size, Takes, Until,
    },
    offence::{Action, Attack, Rider},
    rolls::{Ability, GreatWeapon, Mastery, Metal, OnSave, Roll},
    spellcasting::{InnateSpell, SLOT_LEVELS, Spellcasting},
};
pub use crate::ability::library::{spell_ids, trait_ids};
use crate::dice::DamageType;

keys! {
/// One creature. A key that is left out takes the value of its `monster` or `class`, or a neutral one.
pub struct Fighter {
    /// The id of a monster to start from, such as `adult-red-dragon`.
    monster: String,
    /// A whole stat block to start from, as it is pasted.
    statblock: String,
    /// The class of a character to start from. Beside `classes`, it is the one that was taken first.
    class: Class,
    /// A character's levels by class, the first taken first.
    classes: Classes,
    /// A character's whole level; by default that of its `classes`, or 1.
    #[serde(deserialize_with = "number")]
    level: i64,
    /// A character's species; human by default.
    species: String,
    /// A character's feats.
    feats: Vec<String>,
    /// A character's fighting styles.
    styles: Vec<String>,
    /// A character's weapons, the one that it fights with first.
    weapons: Vec<Weapon>,
    /// A character's armour, or `none`.
    armor: String,
    /// Whether a character holds a shield.
    shield: bool,
    /// A character's magic items.
    items: Vec<String>,
    /// Whether its smites and `riders` are kept for critical hits.
    smite_on_critical: bool,
    /// Whether it rolls initiative with advantage.
    initiative_advantage: bool,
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
    /// What it makes instead, where those reach nobody or it can shoot from behind its allies.
    other_attacks: Vec<Attack>,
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
    /// Ready abilities, by their ids.
    traits: Vec<String>,
    /// Its own abilities: records of a trigger, requirements, a cost, targets and effects.
    abilities: Vec<Value>,
    /// The rules that its class and its spells follow; those of 2014 by default.
    edition: Edition,
    /// Its ability scores; each 10 by default.
    scores: Scores,
    /// How large it is; medium by default.
    size: Size,
    /// The feet that it walks in a turn; 30 by default.
    #[serde(deserialize_with = "number")]
    speed: i64,
    /// The feet that it flies in a turn.
    #[serde(deserialize_with = "number")]
    fly: i64,
    /// Whether it perceives the invisible, and without its eyes.
    blindsight: bool,
    /// The round in which it joins an encounter; the first by default.
    #[serde(deserialize_with = "number")]
    arrives: i64,
    /// Whether the party wins an encounter by dropping this foe, whoever else stands.
    objective: bool,
    /// Whether it is on the party's side without being a character. By default a monster is.
    ally: bool,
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
}

impl Fighter {
    /// The keys that only a character has.
    pub const CHOICES: [&str; 7] =
        ["species", "feats", "styles", "weapons", "armor", "shield", "items"];

    /// So many of it.
    #[must_use]
    pub fn counted(&self, count: Option<i64>) -> Self {
        Self { count, ..self.clone() }
    }

    pub(crate) fn is_character(&self) -> bool {
        self.class.is_some() || self.classes.is_some()
    }

    /// The first of the [`CHOICES`](Self::CHOICES) that it has.
    pub(crate) fn first_choice(&self) -> Option<&'static str> {
        let Self { species, feats, styles, weapons, armor, shield, items, .. } = self;
        let given = [
            species.is_some(),
            feats.is_some(),
            styles.is_some(),
            weapons.is_some(),
            armor.is_some(),
            shield.is_some(),
            items.is_some(),
        ];
        Self::CHOICES.into_iter().zip(given).find_map(|(key, is_given)| is_given.then_some(key))
    }

    /// These keys over those of `base`. Objects are merged key by key, and a list is replaced.
    pub(crate) fn over(self, base: Self) -> Self {
        fn merged<T: Clone>(own: &Option<T>, base: &Option<T>, or: fn(T, T) -> T) -> Option<T> {
            Some(or(own.clone()?, base.clone()?))
        }
        let objects = Self {
            saves: merged(&self.saves, &base.saves, Saves::or),
            scores: merged(&self.scores, &base.scores, Scores::or),
            nonmagical: merged(&self.nonmagical, &base.nonmagical, Nonmagical::or),
            regeneration: merged(&self.regeneration, &base.regeneration, Regeneration::or),
            rage: merged(&self.rage, &base.rage, Rage::or),
            spellcasting: merged(&self.spellcasting, &base.spellcasting, Spellcasting::or),
            ..Self::default()
        };
        objects.or(self).or(base)
    }
}

/// A number that may be left out, but not be `null`, which would pass for the default unseen.
fn number<'de, D: Deserializer<'de>>(given: D) -> Result<Option<i64>, D::Error> {
    i64::deserialize(given).map(Some)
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
    strum::EnumString,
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

impl Classes {
    /// What a character is called if it has no name, as "Wizard (level 5)" or "Paladin 5 / Warlock 2".
    pub fn title(&self) -> Option<Phrase> {
        let levels: Vec<(&str, Value)> =
            self.0.iter().map(|&(class, level)| (class.into(), level.into())).collect();
        title(&levels)
    }
}

/// What a character with these levels by class is called.
pub fn title(levels: &[(&str, Value)]) -> Option<Phrase> {
    let code = if levels.len() == 1 { "duel.character" } else { "duel.class_level" };
    let each = levels
        .iter()
        .map(|(class, level)| Phrase::new(code).with("class", *class).with("level", level.clone()));
    each.reduce(|one, other| Phrase::new("duel.multiclass").with("one", one).with("other", other))
}
