//! Text that the reader of stat blocks takes as it is: a book's, or Fantasy Statblocks' YAML.

use oddsmith_core::Phrase;

use crate::{Contents, Creature, Format, Reading, foreign, loose::Loose, phrase};

pub(crate) fn open(text: &str) -> Result<Contents, Phrase> {
    let creatures: Vec<Creature> = yaml_blocks(text).iter().map(|it| of_yaml(it)).collect();
    if !creatures.is_empty() {
        return Ok(Contents { format: Format::FantasyStatblocks, creatures });
    }
    let has_field = pattern!(r"(?i)\b(armou?r class|ac|hit points|hp)\b|[Хх]иты|К[ДБЗ]|ПЗ|ХП");
    let reading = Reading::of_block(text).map_err(|reason| {
        if pattern!(r"(?i)^\s*<(!doctype html|html)").is_match(text) {
            foreign::refusal("web_page")
        } else if has_field.is_match(text) {
            reason
        } else {
            foreign::unknown()
        }
    })?;
    let name = reading.fighter["name"].text();
    Ok(Contents {
        format: Format::Text,
        creatures: vec![Creature::done(&name, false, Ok(reading))],
    })
}

/// A note's `statblock` fences, without the note around them; or else its YAML documents.
fn yaml_blocks(text: &str) -> Vec<String> {
    let is_quoted = text.contains("> ```statblock");
    let rows = text.lines().map(|row| match row.strip_prefix('>').filter(|_| is_quoted) {
        Some(rest) => rest.strip_prefix(' ').unwrap_or(rest),
        None => row,
    });
    let is_fenced = text.contains("```statblock");
    let (mut blocks, mut is_inside) = (vec![String::new()], !is_fenced);
    for row in rows {
        let is_fence = row.trim_start().starts_with("```");
        if is_fence || !is_fenced && row.trim_end() == "---" {
            is_inside = !is_fenced || row.trim_end().ends_with("statblock");
            blocks.push(String::new());
        } else if let Some(block) = blocks.last_mut().filter(|_| is_inside) {
            block.extend([row, "\n"]);
        }
    }
    let is_creature = |block: &String| match is_fenced {
        true => !block.trim().is_empty(),
        false => {
            value(block, "hp").and(value(block, "stats")).is_some() || block.contains(" desc:")
        }
    };
    blocks.into_iter().flat_map(list_entries).filter(is_creature).collect()
}

/// Each entry of a document that is a list, or else the document.
fn list_entries(block: String) -> Vec<String> {
    if !block.trim_start().starts_with("- ") {
        return vec![block];
    }
    let entries = format!("\n{block}");
    entries.split("\n- ").map(|entry| entry.replace("\n  ", "\n")).collect()
}

fn of_yaml(block: &str) -> Creature {
    let base = ["monster", "creature", "extends"].into_iter().find_map(|key| value(block, key));
    let name = value(block, "name").or(base).unwrap_or_default();
    match base {
        Some(base) => Creature::done(name, false, Err(phrase("copy").with("base", base))),
        None => Creature::of_block(name, block.to_owned(), Vec::new()),
    }
}

/// The rest of the row that a key starts.
fn value<'a>(block: &'a str, key: &str) -> Option<&'a str> {
    let mut rows = block.lines().filter_map(|row| row.split_once(':'));
    let (_, value) = rows.find(|(own, _)| own.trim_matches('"') == key)?;
    Some(value.trim().trim_matches(['"', '\'']))
}
