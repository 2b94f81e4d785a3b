//! A link gives back its scenario, or a refusal: never another scenario.

use crc::{CRC_32_ISO_HDLC, Crc};
use oddsmith_engine::link::{decode, encode};
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
};
use serde_json::{Value, json};

use crate::common::seeded;

fn scenario() -> Value {
    json!({
        "calc": "duel",
        "a": {"name": "Вор & <b>", "first_hit": "3d6", "attacks": [{"damage": "1d6+4"}]},
        "b": {"monster": "ogre"},
    })
}

fn refusal(link: &str) -> String {
    decode(link).unwrap_err().reason.code
}

/// A link of version 1, written from the format's description, whatever the JSON's size.
pub fn packed_apart(json: &str) -> String {
    let mut bytes =
        Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(json.as_bytes()).to_le_bytes().to_vec();
    bytes.extend(miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 1));
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    let digits: Vec<char> = ('0'..='9').chain('A'..='Z').chain('a'..='z').collect();
    let blocks = bytes.as_chunks().0.iter().map(|&block| u64::from_le_bytes(block));
    let places = blocks.flat_map(|block| (0..11).map(move |place| block / 62u64.pow(place) % 62));
    format!("?v=1&calc=duel&s={}", places.map(|digit| digits[digit as usize]).collect::<String>())
}

#[test]
fn a_link_is_short_and_survives_chat_apps() {
    let query = encode(&scenario()).unwrap();
    assert!(query.len() < 300);
    assert!(query.chars().all(|c| c.is_ascii_alphanumeric() || "?&=".contains(c)));
    for link in [
        format!("https://example.org/odds/{query}"),
        format!("{query}&utm_source=chat#top"),
        format!("({query})."),
        format!(" {query}\n"),
        query.replace('&', "&amp;"),
        query.replace('?', "?fbclid=1&"),
    ] {
        assert_eq!(decode(&link).unwrap(), scenario(), "{link}");
    }
}

#[test]
fn a_long_link_keeps_its_scenario_from_the_host() {
    let names: Vec<u64> = (1..600u64).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect();
    let scenario = json!({"calc": "duel", "a": names});
    let link = encode(&scenario).unwrap();
    assert!(link.len() > 4_000 && link.starts_with("?v=2&calc=duel#s="));
    for link in [&link, &link.replace('#', "&"), &link.replace('#', "&utm_source=chat#")] {
        assert_eq!(decode(link).unwrap(), scenario);
    }
    assert_eq!(refusal("?v=1&calc=duel"), "refusal.link_damaged");
}

#[test]
fn a_cut_link_is_refused() {
    let query = encode(&scenario()).unwrap();
    for length in 0..query.len() {
        assert!(decode(&query[..length]).is_err(), "{}", &query[..length]);
    }
}

#[test]
fn a_changed_character_never_gives_another_scenario() {
    let query = encode(&scenario()).unwrap();
    for at in 0..query.len() {
        for other in ["", "0", "1", "7", "Q", "z", "&", "#", "?", "=", " ", "я", "00"] {
            let link = format!("{}{other}{}", &query[..at], &query[at + 1..]);
            assert!(decode(&link).ok().is_none_or(|read| read == scenario()), "{link}");
        }
    }
}

#[test]
fn a_link_that_has_lost_its_version_and_its_scenario_is_not_the_starter() {
    assert!(decode("?calc=duel&utm_source=chat").is_ok());
    for link in ["&calc=duel", "0v=1&calc=duel&0s=7XZOEDH6XZ2aEHv2e1ks10"] {
        assert_eq!(refusal(link), "refusal.link_damaged");
    }
}

#[test]
fn a_calculators_name_alone_opens_its_starter() {
    let starter = decode("?calc=armor").unwrap();
    assert_eq!(starter.to_string(), include_str!("../../starters/v1/armor.json"));
}

#[test]
fn a_link_from_a_later_release_says_so() {
    let query = encode(&scenario()).unwrap();
    assert_eq!(refusal(&query.replacen("v=2", "v=3", 1)), "refusal.link_newer");
    assert_eq!(refusal(&query.replacen("=duel", "=chess", 1)), "refusal.link_other_calc");
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused() {
    let padded = |spaces| packed_apart(&format!("{}{}", scenario(), " ".repeat(spaces)));
    assert_eq!(decode(&padded(1_000)).unwrap(), scenario());
    assert_eq!(refusal(&padded(20_000_000)), "refusal.link_damaged");
    let swollen = json!({"calc": "duel", "a": vec![json!({}); 60_000]});
    assert_eq!(refusal(&packed_apart(&swollen.to_string())), "refusal.link_damaged");
    assert_eq!(encode(&swollen).unwrap_err().reason.code, "refusal.link_too_large");
    let huge = json!({"calc": "duel", "a": {"name": "x".repeat(3_000_000)}});
    assert_eq!(encode(&huge).unwrap_err().reason.code, "refusal.link_too_large");
}

#[test]
fn a_sound_link_to_what_is_no_scenario_is_refused() {
    for json in ["7", "[]", r#"{"calc":"chess"}"#, &"[".repeat(50_000)] {
        assert_eq!(refusal(&packed_apart(json)), "refusal.link_damaged");
    }
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        ".{0,12}".prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 24, 5, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..5).prop_map(Value::from),
            btree_map(".{0,6}", inner, 0..5).prop_map(|entries| json!(entries)),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_document_survives_the_trip(a in values(), b in values()) {
        let document = json!({"calc": "duel", "a": a, "b": b});
        prop_assert_eq!(decode(&encode(&document).unwrap()).unwrap(), document);
    }

    #[test]
    fn noise_is_refused(
        link in prop_oneof![".{0,40}", r"\?v=1&calc=duel&s=(.{0,30}|([0-9A-Za-z]{10}[0-9]){1,6})"],
    ) {
        prop_assert!(decode(&link).is_err());
    }
}
