//! Files as people save them: scenarios in, and tables out.

mod unique;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde_json::Value;

use crate::{Phrase, Refusal};

/// The largest file that is read, in bytes.
pub const MAX_BYTES: usize = 8 << 20;

/// The most objects and lists in a whole file, and in one scenario. Once parsed, an object takes
/// a hundred times the room of its text.
const WHOLE_FILE: usize = 200_000;
pub(crate) const ONE_SCENARIO: usize = 50_000;

/// How many values there may be, for each object or list that there may be.
const VALUES_EACH: usize = 6;

const MAX_LINES: usize = 100_000;

/// The JSON documents of a file: one, which may span lines, or one on each line.
///
/// A line that is not JSON is refused in its place, and the rest are still read.
pub fn documents(bytes: &[u8]) -> Vec<Result<Value, Refusal>> {
    let text = match text(bytes).and_then(|text| check_bulk(&text, WHOLE_FILE).map(|()| text)) {
        Ok(text) if text.trim().is_empty() => {
            return vec![Err(Phrase::new("refusal.file_empty").into())];
        }
        Ok(text) => text,
        Err(refusal) => return vec![Err(refusal)],
    };
    let whole = parse_from_line(text.trim_start_matches('\u{feff}'), 1);
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let opens_object = |line: &str| line.trim_start().starts_with('{');
    let is_scenario = |line| {
        opens_object(line) && parse_json(line).is_ok_and(|value| value.get("calc").is_some())
    };
    if whole.is_ok()
        || !(lines().any(|(_, line)| is_scenario(line))
            || lines().count() > 1 && lines().all(|(_, line)| opens_object(line)))
    {
        return vec![whole];
    }
    if lines().count() > MAX_LINES {
        return vec![Err(Phrase::new("refusal.too_many_scenarios").with("max", MAX_LINES).into())];
    }
    lines().map(|(number, line)| parse_from_line(line, number)).collect()
}

/// Whether a file with this JSON is small enough for [`documents`] to read.
pub fn is_within_limits(json: &str) -> bool {
    check_size(json.len()).and_then(|()| check_bulk(json, WHOLE_FILE)).is_ok()
}

/// Rows of cells as CSV that spreadsheets open: UTF-8 with a byte-order mark.
///
/// Text that a spreadsheet would run as a formula gets an apostrophe in front, and so does text
/// that starts with an apostrophe, so that a reader can take one off again.
pub fn write_csv(rows: &[Vec<Value>]) -> String {
    let write_cell = |cell: &Value| match cell {
        Value::Null => String::new(),
        Value::String(text) if needs_apostrophe(text) => format!("'{text}"),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let mut csv = csv::WriterBuilder::new()
        .flexible(true)
        .terminator(csv::Terminator::CRLF)
        // Quoted, a semicolon or a tab in a name cannot start a cell in any locale.
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        // Writing rows of any length to memory cannot fail.
        let _ = csv.write_record(row.iter().map(write_cell));
    }
    String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into_owned()
}

pub fn needs_apostrophe(text: &str) -> bool {
    text.starts_with(['\'', '\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@'])
}

pub fn parse_json(text: &str) -> Result<Value, Refusal> {
    check_size(text.len())?;
    check_bulk(text, ONE_SCENARIO)?;
    parse_from_line(text.trim_start_matches('\u{feff}'), 1)
}

fn parse_from_line(text: &str, first_line: usize) -> Result<Value, Refusal> {
    unique::parse(text).map_err(|unique::Fault { error, repeated }| {
        let line = first_line + error.line().saturating_sub(1);
        let at = |code| Phrase::new(code).with("line", line).with("column", error.column());
        match repeated {
            Some(field) => field.refuse(at("refusal.key_twice")),
            None => at("refusal.not_json").into(),
        }
    })
}

fn check_size(bytes: usize) -> Result<(), Refusal> {
    if bytes > MAX_BYTES {
        let reason = Phrase::new("refusal.file_too_large");
        return Err(reason.with("megabytes", MAX_BYTES >> 20).into());
    }
    Ok(())
}

/// Refuses JSON that has too many objects, lists or values, before any memory is spent on them.
pub(crate) fn check_bulk(json: &str, max: usize) -> Result<(), Refusal> {
    let count = |marks: [u8; 2]| json.bytes().filter(|byte| marks.contains(byte)).count();
    if count(*b"{[") > max || count(*b",[") > max * VALUES_EACH {
        let reason = Phrase::new("refusal.file_too_full").with("max", max);
        return Err(reason.with("values", max * VALUES_EACH).into());
    }
    Ok(())
}

/// The text of a file, without its byte-order mark: UTF-8, UTF-16 with its mark, or a code page.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    check_size(bytes.len())?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few letters fit many code pages, and most such files that reach us are Russian.
    let guess = detector.guess(Some(b"ru"), Utf8Detection::Allow);
    // A byte-order mark wins over the guess.
    Ok(guess.decode(bytes).0)
}
