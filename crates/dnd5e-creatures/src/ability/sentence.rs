//! Reads a record back as a sentence, and gives the building blocks that an editor starts from.

use oddsmith_core::Phrase;
use serde_json::Value;

use super::{
    expand,
    grammar::{Group, RECORD, Shape, Words},
    library,
};

/// The requirements whose opposite has words of its own, at `ability.not.<key>`.
const NEGATED: [&str; 13] = [
    "ac_up_to",
    "alone",
    "damage",
    "first_round",
    "has",
    "has_mine",
    "holding",
    "hp_up_to",
    "immune_to",
    "melee",
    "source",
    "type",
    "under",
];

/// What a value of this shape says. A part that is not of its shape is quoted as it is written.
pub fn sentence(shape: Shape, value: &Value) -> Phrase {
    let value = &expand(value, &Vec::new());
    Phrase::new("ability.sentence").with("x", read(shape, value, "ability.subject.target"))
}

/// A text, a number or a phrase. `subject` is the code of whom a requirement asks about.
fn read(shape: Shape, value: &Value, subject: &str) -> Value {
    match (shape, value) {
        (Shape::Word(words), _) => word(words, value),
        (Shape::AnyWords(words), Value::Array(list)) => {
            joined(list.iter().map(|entry| word(words, entry)), "ability.join.or")
        }
        (Shape::List(&shape, join), Value::Array(list)) => {
            joined(list.iter().map(|entry| read(shape, entry, subject)), join)
        }
        (Shape::Keys(group), Value::Object(_)) => keys(group, value, subject),
        (Shape::OneOf(group), _)
            if let Some((key, shape, inner)) = choice(group, &value["not"])
                && NEGATED.contains(&key) =>
        {
            part("not", key, read(shape, inner, subject), subject)
        }
        (Shape::OneOf(group), _) if let Some((key, shape, inner)) = choice(group, value) => {
            let subject = if key == "self" { "ability.subject.user" } else { subject };
            // With no types named, a resistance is to all.
            match key == "resistance" && inner.as_array().is_some_and(Vec::is_empty) {
                true => Phrase::new("ability.resists_all").into(),
                false => part(group.name, key, read(shape, inner, subject), subject),
            }
        }
        (Shape::Creature, Value::Object(_)) => {
            let or = |key: &str, usual: Value| value.get(key).cloned().unwrap_or(usual);
            Phrase::new("ability.creature")
                .with("name", or("name", Phrase::new("combat.summoned").into()))
                .with("hp", or("hp", crate::fighter::defaults::HP.into()))
                .with("ac", or("ac", crate::fighter::defaults::AC.into()))
                .into()
        }
        (_, Value::String(_) | Value::Number(_)) => value.clone(),
        _ => value.to_string().into(),
    }
}

/// The choice that a value is: its key, and the shape and the value of what it holds.
pub fn choice<'a>(group: &Group, value: &'a Value) -> Option<(&'static str, Shape, &'a Value)> {
    let (key, inner) = match value {
        Value::String(key) => (key, &Value::Null),
        value => value.as_object()?.iter().next()?,
    };
    let &(key, shape) = group.entries.iter().find(|entry| entry.0 == key)?;
    Some((key, shape, inner))
}

fn keys(group: &Group, object: &Value, subject: &str) -> Value {
    let is_record = std::ptr::eq(group, &RECORD);
    let is_ready = is_record && ["spell", "trait"].iter().any(|key| !object[key].is_null());
    let each = group.entries.iter().filter_map(|&(key, shape)| {
        let usual = group.usual(key).filter(|word| !word.is_empty() && !is_ready).map(Value::from);
        let value = object.get(key).or(usual.as_ref())?;
        let is_idle = *value == false
            || value.as_array().is_some_and(Vec::is_empty)
            || value.as_object().is_some_and(|keys| keys.is_empty());
        (!is_idle).then(|| part(group.name, key, read(shape, value, subject), subject))
    });
    // The parts of the others begin with their own punctuation.
    let is_list = ["cost", "lasting", "cure"].contains(&group.name);
    let parts: Vec<Value> = each.collect();
    match (parts.is_empty(), is_list) {
        (true, false) => "".into(),
        (_, true) => joined(parts.into_iter(), "ability.join.comma"),
        (_, false) => joined(parts.into_iter(), "ability.join.none"),
    }
}

fn part(group: &str, key: &str, value: Value, subject: &str) -> Value {
    let phrase = Phrase::new(format!("ability.{group}.{key}"));
    phrase.with("x", value).with("who", Phrase::new(subject)).into()
}

fn word(words: Words, value: &Value) -> Value {
    match value.as_str().filter(|id| (words.ids)().contains(id)) {
        Some(id) => Phrase::new(format!("{}.{id}", words.prefix)).into(),
        None => value.to_string().into(),
    }
}

fn joined(parts: impl Iterator<Item = Value>, code: &str) -> Value {
    /// Phrases nest, and a longer list is refused.
    const MOST: usize = 60;
    let join = |one, other| Phrase::new(code).with("one", one).with("other", other).into();
    parts.take(MOST).reduce(join).unwrap_or_else(|| "…".into())
}

/// Each building block's id, with its records as they are for a creature of this level.
pub fn building_blocks(level: i64) -> Vec<(String, Vec<Value>)> {
    /// A middling modifier, for the user to change.
    const MODIFIER: i64 = 3;
    let blocks: Vec<(String, Value)> = serde_json::from_str(include_str!("../../data/blocks.json"))
        .expect("the blocks are tested");
    let variables = vec![("level", level.to_string()), ("modifier", MODIFIER.to_string())];
    let filled = |(id, own): (String, Value)| {
        let records = if own.is_null() { library::of_trait(&id) } else { Some(vec![own]) };
        let records = records.iter().flatten().map(|record| expand(record, &variables)).collect();
        (id, records)
    };
    blocks.into_iter().map(filled).collect()
}
