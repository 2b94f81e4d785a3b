//! The layout of the data that characters are made of.
//!
//! A value of type [`Formula`] is a number or a text with `{formulas}`, and so is any text in `keys` and
//! `abilities`. They know `level` (in the feature's class), `half_level` (rounded up), `from2` to
//! `from20` (1 from that level), `of2024`, `pb`, `tier` (a cantrip's dice), each ability's modifier,
//! and `wis_uses` and `cha_uses` (those modifiers, but at least 1).

use std::{collections::BTreeMap, sync::LazyLock};

use oddsmith_core::{Refusal, field::Field};
use serde::Deserialize;
use serde_json::Value;

use crate::fighter::{Ability, Class, Edition, Mastery, Rank, Scores};

pub(super) type Formula = Value;
type Options = BTreeMap<String, Vec<Feature>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClassTable {
    pub(super) hit_die: i64,
    pub(super) saves: Vec<Ability>,
    /// The order in which a ready character's best scores, and its increases, are placed.
    pub(super) priorities: [Ability; 6],
    /// Levels with an increase of scores, besides those that every class has.
    #[serde(default)]
    pub(super) more_increases: Vec<i64>,
    pub(super) casts: Option<Casts>,
    pub(super) features: Vec<Feature>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Casts {
    pub(super) ability: Ability,
    pub(super) slots: Slots,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Slots {
    Full,
    Half,
    Pact,
}

/// What a class gives at a level, or a part of a species, a feat, a style or an item.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Feature {
    /// Also the name of each of its `abilities` that has none.
    pub(super) name: Option<String>,
    pub(super) level: i64,
    /// The level at which another takes its place.
    pub(super) before: Option<i64>,
    pub(super) edition: Option<Edition>,
    /// Tags that the character must have: those of its first weapon, its armour and its feats.
    /// `!a` is "not a", and `a|b` is "a or b".
    pub(super) when: Vec<String>,
    /// A fighter's keys. Numbers add up, and lists are joined.
    pub(super) keys: Value,
    pub(super) abilities: Vec<Value>,
    /// Added to every saving throw.
    pub(super) saves: Formula,
    pub(super) proficient: Vec<Ability>,
    /// An armour class without armour.
    pub(super) unarmored: Formula,
    /// How many attacks the Attack action has.
    pub(super) attacks: Formula,
    pub(super) masteries: bool,
    pub(super) weapons: Option<WeaponRule>,
    pub(super) bonus_attacks: Vec<BonusAttack>,

    // These only shape what is not chosen.
    pub(super) starts_with: Start,
    pub(super) style: Option<String>,
    pub(super) cantrip: Option<String>,
    pub(super) spells: Vec<String>,
    pub(super) raises: Scores,
    pub(super) at_least: Scores,
}

/// What a character of this first class has, unless something else is chosen.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Start {
    pub(super) weapons: Option<Vec<String>>,
    pub(super) off_hand: Option<String>,
    pub(super) armor: Option<String>,
    pub(super) shield: Option<bool>,
    pub(super) feats: Option<Vec<String>>,
    pub(super) rank: Option<Rank>,
}

/// A change to each attack that has these tags.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WeaponRule {
    pub(super) with: Vec<String>,
    /// An ability that it may use instead.
    pub(super) ability: Option<Ability>,
    /// The sides of a die that it may roll instead.
    pub(super) die: Formula,
    pub(super) to_hit: Formula,
    /// A number, or dice with their type.
    pub(super) damage: Formula,
    /// How many more of the weapon's dice a critical hit rolls.
    pub(super) crit_dice: Formula,
    pub(super) adds_modifier: bool,
    /// An attack's keys.
    pub(super) keys: Value,
}

/// An attack for the bonus action, with the first weapon unless it names another.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BonusAttack {
    pub(super) name: Option<String>,
    pub(super) weapon: Option<String>,
    pub(super) dice: Option<String>,
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    /// Whether the same bonus action makes it and the one before.
    pub(super) joins: bool,
    pub(super) keys: Value,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WeaponKind {
    pub(super) name: String,
    pub(super) dice: String,
    pub(super) dice_2024: Option<String>,
    /// Its dice in two hands.
    pub(super) versatile: Option<String>,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) mastery: Option<Mastery>,
    /// How far it shoots, or is thrown.
    pub(super) range: Option<i64>,
    pub(super) tags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Armor {
    pub(super) ac: i64,
    pub(super) weight: Option<Weight>,
    /// Whether it costs a slot of the first level.
    #[serde(default)]
    pub(super) is_spell: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Weight {
    Light,
    Medium,
    Heavy,
}

#[derive(Deserialize)]
pub(super) struct AllOptions {
    pub(super) species: Options,
    pub(super) styles: Options,
    pub(super) feats: Options,
    pub(super) items: Options,
    pub(super) everyone: Vec<Feature>,
}

#[derive(Deserialize)]
pub(super) struct Equipment {
    pub(super) weapons: BTreeMap<String, WeaponKind>,
    pub(super) armor: BTreeMap<String, Armor>,
}

fn parse<T: serde::de::DeserializeOwned>(json: &str) -> T {
    let value = serde_json::from_str(json).expect("the content is tested");
    oddsmith_core::reader::part(Field::root(), &value).expect("the content is tested")
}

static CLASSES: LazyLock<BTreeMap<String, ClassTable>> =
    LazyLock::new(|| parse(include_str!("../../data/classes.json")));
pub(super) static OPTIONS: LazyLock<AllOptions> =
    LazyLock::new(|| parse(include_str!("../../data/options.json")));
pub(super) static EQUIPMENT: LazyLock<Equipment> =
    LazyLock::new(|| parse(include_str!("../../data/equipment.json")));

pub(super) fn table(class: Class) -> &'static ClassTable {
    &CLASSES[<&str>::from(class)]
}

/// A key of a character that takes ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is its key")]
pub enum Choice {
    Species,
    Styles,
    Feats,
    Items,
    Weapons,
    Armor,
}

/// The ids that a key takes.
pub fn choice_ids(choice: Choice) -> Vec<&'static str> {
    fn ids<T>(entries: &BTreeMap<String, T>) -> Vec<&str> {
        entries.keys().map(String::as_str).collect()
    }
    match choice {
        Choice::Species => ids(&OPTIONS.species),
        Choice::Styles => ids(&OPTIONS.styles),
        Choice::Feats => ids(&OPTIONS.feats),
        Choice::Items => ids(&OPTIONS.items),
        Choice::Weapons => ids(&EQUIPMENT.weapons),
        Choice::Armor => ids(&EQUIPMENT.armor),
    }
}

/// Whether a weapon has a tag, such as `light`, `ranged`, `two-handed` or `cantrip`.
pub fn weapon_is(id: &str, tag: &str) -> bool {
    EQUIPMENT.weapons.get(id).is_some_and(|kind| kind.tags.iter().any(|own| own == tag))
}

/// The entry that an id, or its English name, stands for.
pub(super) fn find<T>(
    field: &Field,
    entries: &'static BTreeMap<String, T>,
    id: &str,
) -> Result<(&'static str, &'static T), Refusal> {
    let wanted = id.trim().to_lowercase().replace([' ', '_'], "-");
    let short = wanted.trim_end_matches("-armor");
    let found = entries.get_key_value(&wanted).or_else(|| entries.get_key_value(short));
    let unknown = || field.unknown(id, entries.keys().map(String::as_str));
    found.map(|(id, entry)| (id.as_str(), entry)).ok_or_else(unknown)
}

/// Whether the `tags` meet all that is `wanted`.
pub(super) fn has_tags(tags: &[&str], wanted: &[String]) -> bool {
    wanted.iter().all(|wanted| match wanted.strip_prefix('!') {
        Some(unwanted) => !tags.contains(&unwanted),
        None => wanted.split('|').any(|tag| tags.contains(&tag)),
    })
}
