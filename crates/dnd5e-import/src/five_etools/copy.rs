//! A monster that is given as changes to another.

use oddsmith_core::{Phrase, field::excerpt};
use serde_json::{Map, Value};

use crate::{loose::Loose, phrase};

/// The longest chain of copies, which also ends a circle of them.
const MAX_COPIES: usize = 5;
/// With these, changes cannot make a monster grow without bound.
const MAX_CHANGES: usize = 40;
const MAX_TEXT: usize = 10_000;

/// The lists of prose, which a change under `*` applies to.
const PROSE: [&str; 7] =
    ["trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting"];

/// The whole monster. The changes that are not understood are named in `left_out`.
pub(super) fn resolved(
    monster: &Value,
    all: &[Value],
    left_out: &mut Vec<String>,
) -> Result<Value, Phrase> {
    let mut chain = vec![monster];
    while let Some(&copy) = chain.last().filter(|last| last["_copy"].is_object()) {
        let wanted = &copy["_copy"];
        let is_base = |other: &&Value| {
            ["name", "source"]
                .iter()
                .all(|key| other[key].str().eq_ignore_ascii_case(wanted[key].str()))
        };
        let base = all.iter().find(is_base).filter(|_| chain.len() <= MAX_COPIES);
        chain.push(base.ok_or_else(|| phrase("copy").with("base", excerpt(wanted["name"].str())))?);
    }
    let mut whole = Map::new();
    for step in chain.into_iter().rev() {
        whole.extend(step.as_object().cloned().unwrap_or_default());
        let copy = &step["_copy"];
        let templates = copy["_templates"].list().iter().chain(copy.get("_trait"));
        left_out.extend(templates.map(|template| excerpt(template["name"].str())));
        let changes = copy["_mod"].as_object().into_iter().flatten();
        let changes =
            changes.flat_map(|(key, changes)| each(changes).iter().map(move |it| (key, it)));
        for (count, (key, change)) in changes.enumerate() {
            let keys = if key == "*" { &PROSE[..] } else { &[key.as_str()] };
            let mut applied =
                keys.iter().map(|&key| apply(whole.entry(key).or_insert(Value::Null), change));
            if count >= MAX_CHANGES || applied.any(|done| done.is_none()) {
                left_out.push(excerpt(&format!("_copy ({})", change["mode"].or(change).str())));
            }
        }
    }
    Ok(whole.into())
}

/// A list's entries, or the one value that stands for a list.
fn each(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn apply(target: &mut Value, change: &Value) -> Option<()> {
    let (mut list, items) = (target.list().to_vec(), each(&change["items"]).to_vec());
    let is = |entry: &Value, wanted: &Value| entry == wanted || entry["name"] == *wanted;
    match change["mode"].or(change).str() {
        "replaceTxt" => {
            replace_text(target, change["replace"].as_str()?, change["with"].as_str()?);
            return Some(());
        }
        "remove" => list.clear(),
        "appendArr" | "appendIfNotExistsArr" | "insertArr" | "prependArr" => list.extend(items),
        "removeArr" => {
            let unwanted = each(change["names"].or(&change["items"]));
            list.retain(|entry| !unwanted.iter().any(|name| is(entry, name)));
        }
        "replaceArr" | "replaceOrAppendArr" => {
            let at = list.iter().position(|entry| is(entry, &change["replace"]));
            list.splice(at.map_or(list.len()..list.len(), |at| at..at + 1), items);
        }
        _ => return None,
    }
    *target = list.into();
    Some(())
}

/// The text to replace is a pattern, but is nearly always the creature's name, which changes no figure.
fn replace_text(value: &mut Value, old: &str, new: &str) {
    match value {
        Value::String(text)
            if text.len() + text.matches(old).count().saturating_mul(new.len()) < MAX_TEXT =>
        {
            *text = text.replace(old, new);
        }
        Value::Array(list) => list.iter_mut().for_each(|entry| replace_text(entry, old, new)),
        Value::Object(keys) => keys.values_mut().for_each(|entry| replace_text(entry, old, new)),
        _ => {}
    }
}
