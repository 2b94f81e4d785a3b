//! Formats that are known and are not read, so that a refusal can name them.

use oddsmith_core::Phrase;
use serde_json::Value;

use crate::{loose::Loose, phrase};

/// Each kind of JSON, by the dotted paths that only it has together.
const JSON: [(&str, &[&str]); 17] = [
    ("oddsmith", &["calc"]),
    ("dndbeyond_monster", &["averageHitPoints", "armorClass"]),
    ("foundry_other", &["type", "system", "items"]),
    ("foundry_item", &["type", "system", "name"]),
    ("five_etools_other", &["_meta.sources"]),
    ("roll20", &["attribs"]),
    ("roll20", &["schema_version", "character"]),
    ("tetra_cube", &["strPoints", "hitDice"]),
    ("critterdb", &["stats.abilityScores"]),
    ("srd_api", &["index", "hit_points"]),
    ("long_story_short", &["jsonType"]),
    ("dicecloud", &["creatureProperties"]),
    ("pathbuilder", &["build.ancestry"]),
    ("alchemy", &["abilityScores", "systemKey"]),
    ("giffyglyph", &["description.role", "description.rank"]),
    ("fantasy_statblocks_json", &["stats", "hp", "ac"]),
    ("opendota", &["match_id", "players"]),
];

pub(crate) fn refusal(format: &str) -> Phrase {
    phrase("foreign").with("format", format).with("formats", phrase("formats"))
}

pub(crate) fn unknown() -> Phrase {
    phrase("unknown").with("formats", phrase("formats"))
}

/// Refuses a file that is not text.
pub(crate) fn check_bytes(file: &[u8], text: &str) -> Result<(), Phrase> {
    let marks: [(&[u8], _); 7] = [
        (b"%PDF", "pdf"),
        (b"PK\x03\x04", "archive"),
        (b"\x1f\x8b", "archive"),
        (b"\x89PNG", "picture"),
        (b"\xff\xd8\xff", "picture"),
        (b"GIF8", "picture"),
        (b"RIFF", "picture"),
    ];
    match marks.into_iter().find(|(mark, _)| file.starts_with(mark)) {
        Some((_, format)) => Err(refusal(format)),
        None if text.contains('\0') => Err(refusal("binary")),
        None => Ok(()),
    }
}

pub(crate) fn check_text(text: &str) -> Result<(), Phrase> {
    let link = pattern!(r"^\s*\S*(?:dndbeyond\.com|ddb\.ac)\S*/characters/(\d{1,12})\S*$");
    if let Some(link) = link.captures(text) {
        let service = "https://character-service.dndbeyond.com/character/v5/character";
        return Err(phrase("dndbeyond_link").with("address", format!("{service}/{}", &link[1])));
    }
    if text.contains("\nsystem:") && text.contains("\nitems:") {
        return Err(refusal("foundry_yaml"));
    }
    Ok(())
}

pub(crate) fn in_json(value: &Value) -> Option<Phrase> {
    if value["success"] == false && value.get("data").is_some() {
        return Some(phrase("dndbeyond_private"));
    }
    let has = |path: &&str| !value.at(path).is_null();
    JSON.iter().find(|(_, paths)| paths.iter().all(has)).map(|(format, _)| refusal(format))
}

/// For XML without a monster, by the name of its root.
pub(crate) fn in_xml(root: &str) -> Phrase {
    match root {
        "pc" | "characters" => refusal("fight_club_character"),
        "root" => refusal("fantasy_grounds"),
        "character" | "elements" => refusal("aurora"),
        "document" => refusal("hero_lab"),
        "svg" => refusal("picture"),
        "compendium" | "campaign" | "data" => phrase("no_monsters"),
        _ => unknown(),
    }
}
