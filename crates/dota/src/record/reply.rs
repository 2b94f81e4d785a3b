//! Asking OpenDota for a match: its number, its address, and the replies that are no match.

use oddsmith_core::Phrase;
use serde_json::Value;

use super::Match;

impl Match {
    /// A match's number, alone or in the address of its page on OpenDota, Dotabuff or Stratz.
    pub fn number(text: &str) -> Option<u64> {
        let after = ["/matches/", "/match/"].iter().find_map(|step| text.split_once(step));
        let digits = match after {
            Some((_, after)) => after.split(['/', '?', '#']).next()?,
            None => text,
        };
        let digits = digits.replace(char::is_whitespace, "");
        digits.parse().ok().filter(|&number| number > 0 && !digits.starts_with('+'))
    }

    /// Where OpenDota has the record of a match.
    pub fn address(number: u64) -> String {
        format!("https://api.opendota.com/api/matches/{number}")
    }

    /// Why a reply with this HTTP status has no record, unless it may have one.
    pub fn failure(status: u16) -> Option<Phrase> {
        Some(Phrase::new(match status {
            200..=299 => return None,
            404 => "dota.match.not_found",
            429 => "dota.match.too_many",
            _ => "dota.match.server_error",
        }))
    }
}

/// Why a document that has no players is not a record.
pub(super) fn no_record(document: &Value) -> Phrase {
    let error = document.get("error").map(|error| error.to_string().to_lowercase());
    Phrase::new(match error {
        Some(error) if error.contains("not found") => "dota.match.not_found",
        Some(error) if error.contains("limit") || error.contains("too many") => {
            "dota.match.too_many"
        }
        Some(_) => "dota.match.error_page",
        None if document.get("match_id").is_some() => "dota.match.not_ready",
        None => "dota.match.foreign",
    })
}
