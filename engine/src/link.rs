//! Scenarios as query strings: `?v=1&calc=duel&s=…`.
//!
//! `s` is a CRC-32 and the scenario's JSON, deflated as if it followed the calculator's frozen
//! starter, in base 62. So whatever equals the starter takes almost no room, and a link is all
//! letters and digits, which chat apps and Markdown leave alone. The version comes first, so
//! that no cut-off link reads as the bare `?calc=duel`.
//!
//! ```
//! use oddsmith_engine::link;
//!
//! let scenario = serde_json::json!({"calc": "duel", "a": {"hp": 30}});
//! let query = link::encode(&scenario)?;
//! assert_eq!(link::decode(&format!("https://example.org/{query}&utm_source=chat"))?, scenario);
//! assert!(link::decode(&query[..query.len() - 1]).is_err());
//! # Ok::<(), oddsmith_engine::Refusal>(())
//! ```

mod base62;
mod deflate;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use serde_json::Value;

use crate::{GameData, Job, Phrase, Refusal, Scenario, calculators::Starter, files};

/// Past this many characters, servers and chat apps cut links, and a file serves better.
pub const MAX_SHAREABLE: usize = 8_000;

const VERSION: u32 = 1;
const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The most JSON that a link may unpack to.
const MAX_JSON: usize = 2 << 20;

/// The query string, from `?` on, that holds `document` just as it is, faults and all.
pub fn encode(document: &Value) -> Result<String, Refusal> {
    let Starter { calc, json: starter } = Starter::of(document)?;
    let json = document.to_string();
    if json.len() > MAX_JSON || files::check_bulk(&json, files::ONE_SCENARIO).is_err() {
        return Err(Phrase::new("refusal.link_too_large").into());
    }
    let json = json.into_bytes();
    let mut bytes = CHECKSUM.checksum(&json).to_le_bytes().to_vec();
    bytes.extend(deflate::pack(&json, starter.as_bytes()));
    Ok(format!("?v={VERSION}&calc={calc}&s={}", base62::encode(&bytes)))
}

/// Like [`encode`], but checks the scenario first, and spells out what it leaves to the engine,
/// such as a Dota hero's skills and patch.
pub fn encode_checked(document: &Value, data: &GameData) -> Result<String, Refusal> {
    let scenario = Scenario::from_document(document)?;
    Job::new(&scenario, data)?;
    let mut document = document.clone();
    scenario.spell_out(data, &mut document)?;
    encode(&document)
}

/// The scenario in a link or a bare query string. Parameters that are not ours are ignored.
///
/// A link that only names a calculator gives that calculator's starter.
pub fn decode(link: &str) -> Result<Value, Refusal> {
    let damaged = || Refusal::from(Phrase::new("refusal.link_damaged"));
    let [calc, version, packed] = ["calc", "v", "s"].map(|name| parameter(link, name));
    let (calc, packed) = match (version.map(str::parse::<u32>), calc, packed) {
        (None, None, _) => return Err(Phrase::new("refusal.not_a_link").into()),
        // What stands before `calc` may be all that is left of a version.
        (None, Some(calc), None) if !link.contains("&calc=") => {
            return files::parse_json(Starter::named(calc)?.json);
        }
        (Some(Ok(VERSION)), Some(calc), Some(packed)) => (calc, packed),
        (Some(Ok(newer)), ..) if newer > VERSION => {
            return Err(Phrase::new("refusal.link_newer").into());
        }
        _ => return Err(damaged()),
    };
    let starter = Starter::named(calc).map_err(|_| Phrase::new("refusal.link_other_calc"))?;
    let document = unpack(packed, starter).ok_or_else(damaged)?;
    if document["calc"] == calc { Ok(document) } else { Err(damaged()) }
}

fn unpack(packed: &str, starter: Starter) -> Option<Value> {
    if packed.len() > 2 * MAX_JSON {
        return None;
    }
    let bytes = base62::decode(packed)?;
    let (checksum, deflated) = bytes.split_first_chunk()?;
    let json = deflate::unpack(deflated, starter.json.as_bytes(), MAX_JSON)?;
    if CHECKSUM.checksum(&json) != u32::from_le_bytes(*checksum) {
        return None;
    }
    files::parse_json(str::from_utf8(&json).ok()?).ok()
}

/// A parameter's value, without the punctuation that a sentence may have put after it.
fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    let (address, _fragment) = link.split_once('#').unwrap_or((link, ""));
    let value = address.split(['?', '&']).find_map(|pair| {
        let pair = pair.trim().trim_start_matches("amp;");
        pair.strip_prefix(name)?.strip_prefix('=')
    })?;
    Some(value.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()))
}
