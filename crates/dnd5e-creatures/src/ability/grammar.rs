//! The form of a record as data, for an editor to follow and for [`sentence`](super::sentence) to read by.
//!
//! A test holds it to the types that records are read into.

use serde_json::{Value, json};
use strum::VariantNames;

use self::Shape::{Creature, Dice, Flag, Keys, Number, OneOf, Text, Unit};
use super::library;
use crate::{
    dice::DamageType,
    fighter::{Ability, Condition, CreatureType, Size},
};

/// What a value of a record can be.
#[derive(Clone, Copy)]
pub enum Shape {
    /// Nothing: the choice that has it is written as a bare word.
    Unit,
    /// True or false.
    Flag,
    /// A whole number, or a formula.
    Number,
    /// A name.
    Text,
    /// A dice expression.
    Dice,
    /// One of some words.
    Word(Words),
    /// Any of them, as a list.
    AnyWords(Words),
    /// An object with any of these keys.
    Keys(&'static Group),
    /// One of these choices: a bare word, or an object with one key.
    OneOf(&'static Group),
    /// A list, with the code of the phrase that joins two of its entries.
    List(&'static Shape, &'static str),
    /// A fighter's keys.
    Creature,
}

/// Words whose phrases' codes start with `prefix`.
#[derive(Clone, Copy)]
pub struct Words {
    /// Without the last dot.
    pub prefix: &'static str,
    /// All of them.
    pub ids: fn() -> Vec<&'static str>,
}

/// The keys of an object, or the choices of a value, in the order in which they are read.
pub struct Group {
    /// Each one's phrase is `ability.<name>.<key>`.
    pub name: &'static str,
    /// Each with the shape of its value.
    pub entries: &'static [(&'static str, Shape)],
    /// The keys that a form always shows, each with the word that it stands for while it is left out.
    pub main: &'static [(&'static str, &'static str)],
}

impl Shape {
    /// A value of this shape that is not refused, for a user to start from.
    pub fn blank(self) -> Value {
        match self {
            Unit => Value::Null,
            Flag => true.into(),
            Number => 1.into(),
            Text => "own".into(),
            Dice => "1d6".into(),
            Self::Word(words) => (words.ids)()[0].into(),
            Self::AnyWords(words) => json!([(words.ids)()[0]]),
            Keys(group) => match group.name {
                "attack" | "save" => json!({"damage": Dice.blank()}),
                "summon" => json!({"creature": Creature.blank()}),
                "lasting" => json!({"conditions": [], "modifiers": [], "until": []}),
                "regurgitated" => json!({"damage": 20, "dc": 15}),
                "add" => json!({"dice": "1d4", "to": "attack"}),
                "when" => json!({"all": [], "then": []}),
                _ => json!({}),
            },
            OneOf(group) => group.blank(0),
            Self::List(shape, _) => json!([shape.blank()]),
            Creature => json!({"hp": 20, "ac": 12, "attacks": [{"to_hit": 4, "damage": "1d6+2"}]}),
        }
    }
}

impl Group {
    /// The choice at this place, with a [blank](Shape::blank) value.
    pub fn blank(&self, at: usize) -> Value {
        match self.entries[at] {
            (key, Unit) => key.into(),
            (key, shape) => json!({key: shape.blank()}),
        }
    }

    /// The shape of a key's value.
    pub fn shape(&self, key: &str) -> Option<Shape> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    /// If a key is among the main ones, the word that it stands for, which may be empty.
    pub fn usual(&self, key: &str) -> Option<&'static str> {
        self.main.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }
}

macro_rules! groups {
    ($($(#[$doc:meta])* $visibility:vis $group:ident $name:literal
        $([$($main:literal $(= $usual:literal)?),*])? { $($key:literal $(: $shape:expr)?),* $(,)? })*) => {$(
        $(#[$doc])*
        $visibility static $group: Group = Group {
            name: $name,
            entries: &[$(($key, [$($shape,)? Unit][0])),*],
            main: &[$($(($main, [$($usual,)? ""][0])),*)?],
        };
    )*};
}

const fn words(prefix: &'static str, ids: fn() -> Vec<&'static str>) -> Words {
    Words { prefix, ids }
}

fn listed(ids: &'static str) -> Vec<&'static str> {
    ids.split(' ').collect()
}

const ABILITIES: Words = words("duel.ability", || Ability::VARIANTS.into());
const TYPES: Words = words("duel.type", || DamageType::NAMES.into());
const CONDITIONS: Words = words("combat.condition", || Condition::VARIANTS.into());
const ABILITY: Shape = Shape::Word(ABILITIES);
const ANY_TYPES: Shape = Shape::AnyWords(TYPES);
const ANY_CONDITIONS: Shape = Shape::AnyWords(CONDITIONS);
const ANY_CREATURES: Shape =
    Shape::AnyWords(words("duel.creature_type", || CreatureType::VARIANTS.into()));
const SIZE: Shape = Shape::Word(words("duel.size", || Size::VARIANTS.into()));
const SPELL: Shape = Shape::Word(words("combat.spell", || library::spell_ids().collect()));
const TRAIT: Shape = Shape::Word(words("duel.trait", || library::trait_ids().collect()));
const ON_SAVE: Shape = Shape::Word(words("ability.on_save", || listed("half none")));
const PERIOD: Shape = Shape::Word(words("ability.period", || listed("day short_rest turn")));
const ROLL: Shape =
    Shape::Word(words("ability.roll", || listed("attack attacked save concentration damage")));
const MOMENT: Shape =
    Shape::Word(words("ability.moment", || listed("its_turn_start its_turn_end my_turn_start")));
const WHO: Shape = Shape::Word(words("ability.who", || {
    listed("foe area chosen engaged self ally beside dead_ally other")
}));
const TRIGGER: Shape = Shape::Word(words("ability.trigger", || {
    listed(
        "action bonus_action with_attacks replace_attack legendary lair always fight_start \
         turn_start after_action turn_end attack hit miss kill forces_save foe_turn_start foe_casts \
         foe_attacks foe_hits targeted would_be_hit taking_hit hit_by damaged grave_save fail_save \
         drop death",
    )
}));

/// A list of effects.
pub const fn effects() -> Shape {
    Shape::List(&AN_EFFECT, "ability.join.then")
}

/// A list of requirements, all of which must hold.
pub const fn all() -> Shape {
    Shape::List(&A_REQUIREMENT, "ability.join.and")
}

const fn modifiers() -> Shape {
    Shape::List(&A_MODIFIER, "ability.join.comma")
}

static A_RECORD: Shape = Keys(&RECORD);
static AN_EFFECT: Shape = OneOf(&EFFECT);
static A_REQUIREMENT: Shape = OneOf(&REQUIREMENT);
static A_MODIFIER: Shape = OneOf(&MODIFIER);
static AN_END: Shape = OneOf(&END);

groups! {
    /// One ability.
    pub RECORD "record" ["name", "trigger" = "action", "effects"] {
        "name": Text, "spell": SPELL, "trait": TRAIT, "trigger": TRIGGER, "like": Text, "if": all(),
        "targets": Keys(&TARGETS), "range": Number, "times": Number, "replaces": Number,
        "effects": effects(), "modifiers": modifiers(), "cost": Keys(&COST), "level": Number,
        "magical": Flag, "concentration": Flag, "again": TRIGGER, "id": Text, "tag": Text,
    }
    COST "cost" ["uses"] {
        "uses": Number, "per": PERIOD, "regains": Number, "pool": Text, "amount": Number,
        "once_a_turn": Flag, "recharge": Number, "slot": Number, "up_to": Number, "reaction": Flag,
        "bonus_action": Flag, "legendary": Number, "attacks": Number,
    }
    TARGETS "targets" ["who" = "foe", "count"] { "who": WHO, "count": Number, "hit_points": Dice }
    EFFECT "effect" {
        "damage": Dice, "attack": Keys(&ATTACK), "weapon_attack": Keys(&WEAPON_ATTACK),
        "save": Keys(&SAVE), "heal": Dice, "heal_to_half": Dice, "temp_hp": Dice, "hit_points": Dice,
        "lasting": Keys(&LASTING), "end": Keys(&CURE), "extra_damage": Dice, "damage_instead": Dice,
        "roll_twice", "attack_another", "add": Dice, "reroll", "succeed", "foretell", "halve",
        "reduce": Dice, "counter": Keys(&COUNTER), "extra_action", "refill": Text,
        "summon": Keys(&SUMMON), "split": Number, "drain_maximum": Keys(&DRAIN),
        "drain_strength": Dice, "leech": Keys(&DRAIN), "drop", "kill", "stabilize", "break_concentration",
        "if": Keys(&BRANCH), "self": effects(),
    }
    ATTACK "attack" ["to_hit", "damage"] {
        "name": Text, "to_hit": Number, "count": Number, "damage": Dice, "miss_damage": Dice,
        "crit_on": Number, "ranged": Flag, "range": Number, "magical": Flag, "cantrip": Flag,
        "if": all(), "effects": effects(),
    }
    WEAPON_ATTACK "weapon_attack" ["dice"] { "dice": Dice }
    SAVE "save" ["ability" = "dex", "dc", "damage"] {
        "ability": ABILITY, "dc": Number, "plus_damage": Flag, "damage": Dice, "on_save": ON_SAVE,
        "spares": Flag, "once": Flag, "failed": effects(), "saved": effects(),
    }
    BRANCH "branch" ["all", "then"] {
        "all": all(), "chance": Number, "then": effects(), "else": effects(),
    }
    CURE "cure" ["conditions"] { "conditions": ANY_CONDITIONS, "id": Text, "spells": Flag }
    DRAIN "drain" { "only": Shape::Word(TYPES) }
    SUMMON "summon" ["creature", "count"] {
        "creature": Creature, "count": Dice, "limit": Number, "independent": Flag,
    }
    COUNTER "counter" ["check"] { "check": Number, "refunds": Flag }
    LASTING "lasting" {
        "conditions": ANY_CONDITIONS, "modifiers": modifiers(), "form": Creature,
        "abilities": Shape::List(&A_RECORD, "ability.join.then"), "each_turn": effects(), "at": MOMENT,
        "until": Shape::List(&AN_END, "ability.join.or"), "ability": ABILITY, "dc": Number,
        "worsens": effects(), "after": effects(), "stacks": Flag, "limit": Number, "id": Text,
    }
    END "end" {
        "rounds": Number, "save", "damage", "damage_save", "damage_save_with_advantage",
        "escape": Number, "break_free": Number, "action", "healed", "turn_end", "its_turn_start",
        "its_turn_end", "my_turn_start", "my_turn_end", "it_attacks", "it_casts", "it_lets_go",
        "it_is_attacked", "i_attack_it", "i_drop", "i_am_incapacitated",
        "regurgitated": Keys(&REGURGITATED),
    }
    REGURGITATED "regurgitated" ["damage", "dc"] { "damage": Number, "dc": Number }
    MODIFIER "modifier" {
        "advantage": ROLL, "disadvantage": ROLL, "add": Keys(&ADD), "ac": Number, "attacks": Number,
        "resistance": ANY_TYPES, "immunity": ANY_CONDITIONS, "absorbs": ANY_TYPES, "unaffected",
        "succeeds", "critical", "decoys": Number, "no_actions", "no_reactions", "no_healing",
        "no_spells", "no_abilities", "one_attack", "action_or_bonus", "enfeebled", "controlled", "away", "inside",
        "shares_damage", "evasion", "nimble", "runs", "sees_unseen", "reactive", "elusive",
        "when": Keys(&WHEN),
    }
    ADD "add" ["dice", "to"] { "dice": Dice, "to": ROLL }
    WHEN "when" ["then", "all"] { "then": modifiers(), "all": all() }
    REQUIREMENT "requirement" {
        "weapon", "melee", "attack", "action", "nonmagical", "spell", "spell_up_to": Number,
        "magical", "tagged": Text, "critical", "natural_one", "at_me", "advantage", "disadvantage",
        "saving": Shape::AnyWords(ABILITIES), "against": ANY_CONDITIONS, "failed_by": Number,
        "damage_type": ANY_TYPES, "damage": Number, "has": ANY_CONDITIONS, "has_mine": ANY_CONDITIONS,
        "immune_to": Shape::Word(CONDITIONS), "under": Text, "type": ANY_CREATURES,
        "size_up_to": SIZE, "hp_up_to": Number, "ac_up_to": Number, "intelligence": Number,
        "level": Number, "casts", "casts_cantrips", "bloodied", "wounded", "hurt_this_turn": Number,
        "attacks_up_to": Number, "surprised", "ambushed", "yet_to_act", "regenerates", "sees_unseen",
        "concentrating", "source", "ally_near", "alone", "engaged", "charging", "holding": Number,
        "faces": ANY_CREATURES, "faces_casters", "own_turn", "first_round", "has_spent": Text,
        "has_spent_slot", "has_healed", "not": OneOf(&REQUIREMENT), "self": OneOf(&REQUIREMENT),
        "any": Shape::List(&A_REQUIREMENT, "ability.join.or"), "all": all(),
    }
}

#[cfg(test)]
mod tests {
    use std::{cell::Cell, collections::BTreeSet};

    use serde::{
        Deserialize, Deserializer,
        de::{self, Visitor, value::Error},
        forward_to_deserialize_any,
    };

    use super::*;
    use crate::ability::{self, effect};

    /// Notes the keys or the variants that a type asks for.
    struct Names<'a>(&'a Cell<&'static [&'static str]>);

    impl<'de> Deserializer<'de> for Names<'_> {
        type Error = Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
            Err(de::Error::custom("nothing is read"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Error> {
            self.0.set(names);
            self.deserialize_any(visitor)
        }

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            name: &'static str,
            names: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Error> {
            self.deserialize_struct(name, names, visitor)
        }

        forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map identifier ignored_any
        }
    }

    fn names<T: for<'de> Deserialize<'de>>() -> BTreeSet<&'static str> {
        let names = Cell::new(&[][..]);
        assert!(T::deserialize(Names(&names)).is_err());
        names.get().iter().copied().collect()
    }

    /// A new key or variant needs its entry here, and its words in `locales/*/ability.json`.
    #[test]
    fn the_grammar_has_all_that_a_record_can_hold_and_no_more() {
        let mut record = names::<ability::Record>();
        record.extend(["spell", "trait"]);
        for (shape, wanted) in [
            (Keys(&RECORD), record),
            (Keys(&COST), names::<ability::Cost>()),
            (Keys(&TARGETS), names::<ability::Targets>()),
            (Keys(&WEAPON_ATTACK), names::<effect::WeaponAttack>()),
            (Keys(&SAVE), names::<effect::Save>()),
            (Keys(&BRANCH), names::<effect::Branch>()),
            (Keys(&CURE), names::<effect::Cure>()),
            (Keys(&DRAIN), names::<effect::Drain>()),
            (Keys(&SUMMON), names::<effect::Summon>()),
            (Keys(&COUNTER), names::<effect::Counter>()),
            (Keys(&LASTING), names::<effect::Lasting>()),
            (OneOf(&EFFECT), names::<effect::Effect>()),
            (OneOf(&END), names::<effect::End>()),
            (OneOf(&MODIFIER), names::<effect::Modifier>()),
            (OneOf(&REQUIREMENT), names::<ability::Requirement>()),
            (TRIGGER, names::<ability::Trigger>()),
            (WHO, names::<ability::Who>()),
            (PERIOD, names::<ability::Period>()),
            (MOMENT, names::<effect::Moment>()),
            (ROLL, names::<effect::Of>()),
        ] {
            let known: BTreeSet<_> = match shape {
                Keys(group) | OneOf(group) => group.entries.iter().map(|entry| entry.0).collect(),
                Shape::Word(words) => (words.ids)().into_iter().collect(),
                _ => unreachable!(),
            };
            assert_eq!(&known ^ &wanted, BTreeSet::new());
        }
    }
}
