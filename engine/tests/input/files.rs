//! Scenario files as editors save them.

use oddsmith_engine::files::{MAX_BYTES, documents};
use proptest::{collection::vec, prelude::*};
use serde_json::{Value, json};

use crate::common::seeded;

/// Each document, or the code of its refusal.
fn read(bytes: impl AsRef<[u8]>) -> Vec<Value> {
    let found = documents(bytes.as_ref()).into_iter();
    found.map(|document| document.unwrap_or_else(|refusal| json!(refusal.reason.code))).collect()
}

#[test]
fn one_document_may_span_lines() {
    let scenario = json!({"calc": "duel", "a": {"attacks": [{"damage": "1d6"}]}});
    assert_eq!(read(format!("{scenario:#}\n")), [scenario]);
}

#[test]
fn a_bad_line_is_refused_in_its_place_with_its_number() {
    let file = "{\"calc\":\"duel\"}\r\n\r\n{\"calc\":\r\n{\"calc\":\"chess\"}\r\n";
    let want = [json!({"calc": "duel"}), json!("refusal.not_json"), json!({"calc": "chess"})];
    assert_eq!(read(file), want);
    assert_eq!(documents(file.as_bytes()).remove(1).unwrap_err().reason.args["line"], 3);
}

#[test]
fn a_broken_document_is_one_refusal() {
    for file in ["{\n  \"calc\": \"duel\",\n  \"a\": {}\n", &"[".repeat(100_000)] {
        assert_eq!(read(file), ["refusal.not_json"]);
    }
    assert_eq!(read("\u{feff}\r\n"), ["refusal.file_empty"]);
    assert_eq!(read(vec![b' '; MAX_BYTES + 1]), ["refusal.file_too_large"]);
}

#[test]
fn a_key_that_stands_twice_is_refused_at_its_path() {
    let twice = r#"{"calc": "duel", "a": {"attacks": [{}, {"count": 1, "c\u006funt": 2}]}}"#;
    for (file, line) in [(twice.into(), 1), (twice.replace(", ", ",\n"), 4)] {
        let [Err(refusal)] = &documents(file.as_bytes())[..] else { panic!("{file} was read") };
        assert_eq!(refusal.field, "a.attacks.1.count");
        assert_eq!(refusal.reason.args["line"], line);
    }
    let sound = json!({"calc": "duel", "a": {"hp": 1}, "b": {"hp": 1}});
    assert_eq!(read(format!("{twice}\n{sound}")), [json!("refusal.key_twice"), sound]);
    assert!(twice.parse::<oddsmith_engine::Scenario>().is_err());
}

#[test]
fn every_encoding_of_notepad_is_read() {
    let text = r#"{"calc":"Ёжик"}"#;
    let marked = format!("\u{feff}{text}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    };
    for bytes in [
        text.into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        b"{\"calc\":\"\xA8\xE6\xE8\xEA\"}".to_vec(),
    ] {
        assert_eq!(read(&bytes), [json!({"calc": "Ёжик"})], "{bytes:?}");
    }
}

#[test]
fn one_bad_byte_of_a_marked_file_spoils_one_letter() {
    let file = ["\u{feff}{\"calc\":\"Кольчуга".as_bytes(), b"\xFF\"}"].concat();
    assert_eq!(read(file), [json!({"calc": "Кольчуга\u{fffd}"})]);
}

#[test]
fn a_western_code_page_is_not_read_as_russian() {
    let file = b"{\"calc\":\"\xC9p\xE9e \xE0 deux mains, cotte de mailles l\xE9g\xE8re\"}";
    assert_eq!(read(file), [json!({"calc": "Épée à deux mains, cotte de mailles légère"})]);
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn any_bytes_give_a_document_or_a_refusal(
        bytes in prop_oneof![
            vec(any::<u8>(), 0..40),
            r#"(\{|\}|"calc"|:|1|,|\n|\r|\x00|я){0,14}"#.prop_map(String::into_bytes),
        ],
    ) {
        prop_assert!(!documents(&bytes).is_empty());
    }
}

#[test]
fn an_unknown_calculator_is_refused() {
    let mut cases = include_str!("../../../crates/dnd5e/tests/cases/duel.jsonl").lines();
    let case = cases.find(|case| case.contains("unknown calculator")).unwrap();
    oddsmith_testkit::check_cases(case, crate::common::solve);
}
