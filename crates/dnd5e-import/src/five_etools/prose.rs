//! 5etools' nested entries and its `{@tags}`, as the words that it shows.

use regex_lite::Captures;
use serde_json::Value;

use crate::{
    abilities,
    loose::{Loose, capitalised, join},
};

pub(super) fn is_aside(entry: &Value) -> bool {
    matches!(entry["type"].str(), "inset" | "insetReadaloud" | "quote" | "image" | "variant")
}

/// A row for each paragraph and each item of a list.
pub(super) fn entries(entry: &Value) -> String {
    match entry {
        Value::Array(list) => join(list.iter().map(entries), "\n"),
        Value::Object(_) if is_aside(entry) => String::new(),
        Value::Object(_) => {
            let name = untagged(entry["name"].str().trim_end_matches(['.', ':']));
            let text = entries(entry["entries"].or(&entry["entry"]).or(&entry["items"]));
            let rows = entry["rows"].list().iter().map(|row| untagged(&row.joined(" ")));
            join([join([name, text], ". ")].into_iter().chain(rows), "\n")
        }
        other => untagged(other.str()),
    }
}

pub(super) fn untagged(text: &str) -> String {
    /// How deep tags are nested, as a spell's name in italics in a note.
    const DEPTH: usize = 4;
    let innermost = pattern!(r"\{@(\w+) ?([^{}]*)\}");
    let mut text = text.to_owned();
    for _ in 0..DEPTH {
        if text.contains("{@") {
            text = innermost.replace_all(&text, |tag: &Captures| shown(&tag[1], &tag[2])).into();
        }
    }
    text
}

fn shown(tag: &str, arguments: &str) -> String {
    let parts: Vec<&str> = arguments.split('|').collect();
    let first = parts[0].trim();
    let part = |at: usize| parts.get(at).copied().filter(|it| !it.is_empty()).unwrap_or(first);
    let words = match tag {
        "atk" => {
            let kind = if first.contains('s') { "Spell" } else { "Weapon" };
            return format!("{} {kind} Attack:", reach(first));
        }
        "atkr" => return format!("{} Attack Roll:", reach(first)),
        "hit" | "d20" if first.starts_with(|c: char| c.is_ascii_digit()) => {
            return format!("+{first}");
        }
        "dc" => return format!("DC {first}"),
        "recharge" if first.is_empty() || first == "6" => "(Recharge 6)",
        "recharge" => return format!("(Recharge {first}-6)"),
        "chance" => return format!("{first} percent"),
        "actSave" => {
            let ability = abilities::index(first).map_or(first, |at| abilities::LONG[at]);
            return format!("{} Saving Throw:", capitalised(ability));
        }
        "actSaveFailBy" => return format!("Failure by {first} or More:"),
        "actSaveFail" => match first {
            "1" => "First Failure:",
            "2" => "Second Failure:",
            _ => "Failure:",
        },
        "actSaveSuccess" => "Success:",
        "actSaveSuccessOrFail" => "Failure or Success:",
        "actTrigger" => "Trigger:",
        "actResponse" if first.contains('d') => "Response—",
        "actResponse" => "Response:",
        "h" => "Hit: ",
        "m" => "Miss: ",
        "hom" => "Hit or Miss: ",
        "hitYourSpellAttack" => "your spell attack modifier",
        "dcYourSpellSave" => "your spell save DC",
        "damage" | "dice" | "hit" | "d20" | "filter" | "link" | "book" | "adventure"
        | "footnote" => first,
        "quickref" => part(4),
        _ => part(2),
    };
    words.to_owned()
}

/// From codes such as `mw,rw`.
fn reach(codes: &str) -> &'static str {
    match (codes.contains('m'), codes.contains('r')) {
        (true, true) => "Melee or Ranged",
        (false, true) => "Ranged",
        (_, false) => "Melee",
    }
}
