//! What is not read is refused with its cause, and nothing panics.

use std::fs;

use oddsmith_core::Phrase;
use oddsmith_dnd5e_import::open;
use serde_json::{Value, json};

use crate::{cases, json, text};

/// The code and the format that it names. Both must have words.
#[track_caller]
fn cause(file: impl AsRef<[u8]>) -> String {
    let Phrase { code, args, .. } =
        open(file.as_ref()).and_then(|it| it.creatures[0].read()).unwrap_err();
    let named = args.get("format").and_then(Value::as_str);
    let words = include_str!("../../../../locales/en/import.json");
    let keys = [Some(code.clone()), named.map(|format| format!("import.other.{format}"))];
    for key in keys.iter().flatten().filter(|key| key.starts_with("import.")) {
        assert!(words.contains(&format!("\"{key}\"")), "{key} has no words");
    }
    named.map_or(code, str::to_owned)
}

#[test]
fn a_known_format_that_is_not_read_is_named() {
    let files = [
        ("%PDF-1.7", "pdf"),
        ("PK\x03\x04", "archive"),
        ("a\0b", "binary"),
        (r#"{"calc": "duel"}"#, "oddsmith"),
        (r#"{"schema_version": 2, "attribs": []}"#, "roll20"),
        (r#"{"strPoints": 10, "hitDice": 5}"#, "tetra_cube"),
        (r#"{"jsonType": "character", "data": "{}"}"#, "long_story_short"),
        (
            r#"{"index": "orc", "hit_points": 15, "armor_class": [], "strength": 16, "proficiencies": []}"#,
            "srd_api",
        ),
        (
            r#"{"type": "npc", "system": {"abilities": {"str": {"mod": 1}}}, "items": []}"#,
            "foundry_other",
        ),
        (r#"{"_meta": {"sources": []}, "spell": []}"#, "five_etools_other"),
        (r#"<pc version="5"><character><name>Ann</name></character></pc>"#, "fight_club_character"),
        (r#"<?xml version="1.0"?><root version="4"><character/></root>"#, "fantasy_grounds"),
        ("<!DOCTYPE html><html><p>Sign in</p></html>", "web_page"),
        (r#"{"success": false, "data": null}"#, "import.dndbeyond_private"),
        ("https://www.dndbeyond.com/characters/12345", "import.dndbeyond_link"),
        ("<compendium><spell/></compendium>", "import.no_monsters"),
        (r#"{"shopping": ["milk"]}"#, "import.unknown"),
        ("Dear diary", "import.unknown"),
        (" \n", "refusal.file_empty"),
    ];
    for (file, expected) in files {
        assert_eq!(cause(file), expected, "{file}");
    }
}

#[test]
fn damage_and_size_are_named() {
    let [paladin, xml] = ["dndbeyond-paladin.json", "drake-fight-club.xml"].map(text);
    assert_eq!(cause(&paladin[..900]), "import.cut_off");
    assert_eq!(cause(xml.split("<cr>").next().unwrap()), "import.cut_off");
    assert_eq!(cause(paladin.replacen(": 44,", ": 44,,", 1)), "refusal.not_json");
    assert_eq!(cause(xml.replace("</hp>", "</ac>")), "import.not_xml");
    assert_eq!(cause(paladin.replace("\"stats\"", "\"stars\"")), "import.lacks");
    assert_eq!(cause(paladin.replace("\"level\": 5", "\"level\": 19")), "import.levels");
    assert_eq!(cause(xml.replace("hp>", "hq>")), "refusal.statblock_missing");
    assert_eq!(cause(" ".repeat((8 << 20) + 1)), "refusal.file_too_large");
    assert_eq!(cause(format!("[{}1]", "{},".repeat(500_000))), "import.too_full");
    assert_eq!(cause("[".repeat(100_000)), "refusal.not_json");
    assert_eq!(cause("<compendium>".repeat(100_000)), "import.not_xml");
}

/// The JSON pointer of every value.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, it)| (index.to_string(), it)).collect()
        }
        Value::Object(keys) => keys.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = inner.into_iter().flat_map(|(key, it)| pointers(it, &format!("{at}/{key}")));
    below.chain([at.to_owned()]).collect()
}

#[test]
fn any_value_may_be_of_the_wrong_kind() {
    let wrong = [json!(null), json!(-1e300), json!(i64::MAX), json!("é("), json!([[]]), json!({})];
    let names =
        cases().read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let (mut read, mut refused) = (0, 0);
    for name in names.filter(|name| name.ends_with(".json")) {
        let whole = json(&name);
        for (index, pointer) in pointers(&whole, "").iter().enumerate() {
            for value in [&wrong[index % 3], &wrong[3 + index % 3]] {
                let mut file = whole.clone();
                *file.pointer_mut(pointer).unwrap() = value.clone();
                match open(file.to_string().as_bytes()) {
                    Ok(_) => read += 1,
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(read > 1_000 && refused > 20, "{read} read, {refused} refused");
}

#[test]
fn utf_16_is_read_too() {
    let text = fs::read_to_string(cases().join("drake-5etools.json")).unwrap();
    let bytes: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(open(&bytes).unwrap().creatures[0].name, "Kiln Drake");
}
