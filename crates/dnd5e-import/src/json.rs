//! Finds the creatures in JSON, however its tool has wrapped them.

use oddsmith_core::Phrase;
use serde_json::{Deserializer, Value};

use crate::{
    Contents, Creature, Format, MAX_CREATURES, dndbeyond, five_etools, foreign, foundry,
    improved_initiative, open5e, phrase,
};

/// Once parsed, an object takes a hundred times the room of its text. The densest real file has
/// half as many in 8 MB.
const MAX_OBJECTS: usize = 400_000;

/// How deep a tool may wrap a creature.
const MAX_DEPTH: usize = 6;

/// The JSON that a text is, or has in a Markdown fence.
pub(crate) fn in_text(text: &str) -> Option<&str> {
    let fenced = text.trim_start().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let text = fenced.map_or(text, |rest| rest.trim_start_matches("json"));
    // Homebrewery's blocks start with two braces, and Markdown's links with a bracket.
    pattern!(r#"^\s*(\{\s*(["}]|$)|\[\s*([\[\]{"\d]|$))"#).is_match(text).then_some(text)
}

/// Reads one document, or one on each line, as Foundry's packs have them.
pub(crate) fn open(json: &str) -> Result<Contents, Phrase> {
    // 5etools' tags start with a brace too.
    if json.matches('{').count() - json.matches("{@").count() > MAX_OBJECTS {
        return Err(phrase("too_full").with("max", MAX_OBJECTS));
    }
    let documents: Result<Vec<Value>, _> = Deserializer::from_str(json).into_iter().collect();
    let documents = documents.map_err(|error| match error.is_eof() {
        true => phrase("cut_off"),
        false => Phrase::new("refusal.not_json")
            .with("line", error.line())
            .with("column", error.column()),
    })?;
    let mut search = Search::default();
    documents.iter().for_each(|document| search.visit(document, document, 0));
    match search.format {
        Some(format) => Ok(Contents { format, creatures: search.creatures }),
        None => Err(search.refusal.unwrap_or_else(foreign::unknown)),
    }
}

#[derive(Default)]
struct Search {
    format: Option<Format>,
    creatures: Vec<Creature>,
    /// For the first thing that is known and is not read.
    refusal: Option<Phrase>,
}

impl Search {
    fn visit(&mut self, value: &Value, document: &Value, depth: usize) {
        if depth > MAX_DEPTH || self.creatures.len() > MAX_CREATURES {
            return;
        }
        if let Some(list) = value.as_array() {
            return list.iter().for_each(|entry| self.visit(entry, document, depth + 1));
        }
        let Some(keys) = value.as_object() else { return };
        if let Some((format, creature)) = creature(value, document) {
            self.format.get_or_insert(format);
            self.creatures.push(creature);
            return;
        }
        if self.refusal.is_none() {
            self.refusal = foreign::in_json(value);
        }
        for (key, inner) in keys {
            match improved_initiative::stored(key, inner) {
                Some(stored) => self.visit(&stored, document, depth + 1),
                None => self.visit(inner, document, depth + 1),
            }
        }
    }
}

fn creature(value: &Value, document: &Value) -> Option<(Format, Creature)> {
    Some(if dndbeyond::is_character(value) {
        (Format::DndBeyond, dndbeyond::character(value))
    } else if foundry::is_actor(value) {
        (Format::Foundry, foundry::actor(value))
    } else if five_etools::is_monster(value, document) {
        (Format::FiveEtools, five_etools::monster(value, document))
    } else if open5e::is_monster(value) {
        (Format::Open5e, open5e::monster(value))
    } else if improved_initiative::is_stat_block(value) {
        (Format::ImprovedInitiative, improved_initiative::stat_block(value))
    } else {
        return None;
    })
}
