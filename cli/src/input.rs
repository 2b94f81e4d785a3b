//! Finds the scenarios that an argument stands for.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use oddsmith_engine::{Phrase, Refusal, files, link};
use serde_json::Value;

/// The scenarios of a link, of a file, or of standard input for `-`. A file may hold links too.
pub fn documents(source: &str) -> Vec<Result<Value, Refusal>> {
    if is_link(source) && !Path::new(source).is_file() {
        return vec![link::decode(source)];
    }
    let bytes = match read(source) {
        Ok(bytes) => bytes,
        Err(refusal) => return vec![Err(refusal)],
    };
    match str::from_utf8(&bytes).map(str::trim) {
        Ok(text) if !text.is_empty() && text.lines().all(is_link) => {
            text.lines().map(link::decode).collect()
        }
        _ => files::documents(&bytes),
    }
}

/// The bytes of a file, or of standard input for `-`: one more than the engine takes, at most.
pub fn read(path: &str) -> Result<Vec<u8>, Refusal> {
    let read = || -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(files::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(|error| {
        let reason = Phrase::new("command.unreadable").with("path", path);
        reason.with("reason", error.kind().to_string()).into()
    })
}

fn is_link(text: &str) -> bool {
    !text.contains('{')
        && (text.starts_with('?') || ["://", "?v=", "calc="].iter().any(|part| text.contains(part)))
}
