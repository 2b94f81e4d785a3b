//! Scenarios as query strings: `?v=2&calc=duel&s=…`.
//!
//! `s` is a CRC-32 and the scenario's JSON, deflated as if it followed the calculator's frozen
//! starter, in base 62. So whatever equals the starter takes almost no room, and a link is all
//! letters and digits, which chat apps and Markdown leave alone. The version comes first, so
//! that no cut-off link reads as the bare `?calc=duel`. In a long link `s` stands after `#`.

mod base62;
mod deflate;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use serde_json::Value;

use crate::{Phrase, Refusal, field::Field, files, version};

/// Past this many characters, servers and chat apps cut links, and a file serves better.
pub const MAX_SHAREABLE: usize = 8_000;

/// Hosts refuse long queries, so past this many characters the scenario goes after `#`.
pub const MAX_QUERY: usize = 4_000;

const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The most JSON that a link may unpack to.
const MAX_JSON: usize = 2 << 20;

/// A calculator's name, with the frozen scenario that its links are packed against.
#[derive(Clone, Copy)]
pub struct Starter {
    pub calc: &'static str,
    pub json: &'static str,
    /// Its [`Calculator::upgrade_v1`](crate::Calculator::upgrade_v1).
    pub upgrade_v1: fn(&mut Value),
}

impl Starter {
    /// The one of `starters` that `document` is for.
    pub fn of(document: &Value, starters: &[Self]) -> Result<Self, Refusal> {
        match document.get("calc") {
            Some(Value::String(name)) => Self::named(name, starters),
            _ => {
                let known: Vec<_> = starters.iter().map(|starter| starter.calc).collect();
                Err(Field::new("calc").refuse(Phrase::new("refusal.no_calc").with("known", known)))
            }
        }
    }

    fn named(name: &str, starters: &[Self]) -> Result<Self, Refusal> {
        let found = starters.iter().find(|starter| starter.calc == name).copied();
        found.ok_or_else(|| Field::new("calc").unknown(name, starters.iter().map(|s| s.calc)))
    }
}

/// The query string, from `?` on, that holds `document` just as it is, faults and all.
pub fn encode(document: &Value, starters: &[Starter]) -> Result<String, Refusal> {
    let Starter { calc, json: starter, .. } = Starter::of(document, starters)?;
    let json = document.to_string();
    if json.len() > MAX_JSON || files::check_bulk(&json, files::ONE_SCENARIO).is_err() {
        return Err(Phrase::new("refusal.link_too_large").into());
    }
    let json = json.into_bytes();
    let mut bytes = checksum(&json, version::CURRENT).to_le_bytes().to_vec();
    bytes.extend(deflate::pack(&json, starter.as_bytes()));
    let query = format!("?v={}&calc={calc}&s={}", version::CURRENT, base62::encode(&bytes));
    Ok(if query.len() > MAX_QUERY { query.replacen("&s=", "#s=", 1) } else { query })
}

/// The scenario in a link or a bare query string, in the current format. Parameters that are not
/// ours are ignored.
///
/// A link that only names a calculator gives that calculator's starter.
pub fn decode(link: &str, starters: &[Starter]) -> Result<Value, Refusal> {
    let damaged = || Refusal::from(Phrase::new("refusal.link_damaged"));
    let [calc, version, packed] = ["calc", "v", "s"].map(|name| parameter(link, name));
    let (version, calc, packed) = match (version.map(str::parse::<u32>), calc, packed) {
        (None, None, _) => return Err(Phrase::new("refusal.not_a_link").into()),
        // What stands before `calc` may be all that is left of a version.
        (None, Some(calc), None) if !link.contains("&calc=") => {
            let starter = Starter::named(calc, starters)?;
            return Ok(version::upgrade(files::parse_json(starter.json)?, 1, starter));
        }
        (Some(Ok(known @ 1..=version::CURRENT)), Some(calc), Some(packed)) => (known, calc, packed),
        (Some(Ok(newer)), ..) if newer > version::CURRENT => {
            return Err(Phrase::new("refusal.link_newer").into());
        }
        _ => return Err(damaged()),
    };
    let starter =
        Starter::named(calc, starters).map_err(|_| Phrase::new("refusal.link_other_calc"))?;
    let document = unpack(packed, version, starter).filter(|document| document["calc"] == calc);
    Ok(version::upgrade(document.ok_or_else(damaged)?, version, starter))
}

/// It covers the version too, under another of which the same JSON may mean something else.
fn checksum(json: &[u8], version: u32) -> u32 {
    CHECKSUM.checksum(json) ^ (version - 1)
}

fn unpack(packed: &str, version: u32, starter: Starter) -> Option<Value> {
    if packed.len() > 2 * MAX_JSON {
        return None;
    }
    let bytes = base62::decode(packed)?;
    let (stated, deflated) = bytes.split_first_chunk()?;
    let json = deflate::unpack(deflated, starter.json.as_bytes(), MAX_JSON)?;
    if checksum(&json, version) != u32::from_le_bytes(*stated) {
        return None;
    }
    files::parse_json(str::from_utf8(&json).ok()?).ok()
}

/// A parameter's value, without the punctuation that a sentence may have put after it.
fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let value = link.split(['?', '&', '#']).find_map(|pair| {
        let pair = pair.trim().trim_start_matches("amp;");
        pair.strip_prefix(name)?.strip_prefix('=')
    })?;
    Some(value.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()))
}
