//! Finds the scenarios that an argument stands for.

use std::{
    fs::File,
    io::{self, Read},
    iter,
    path::Path,
};

use oddsmith_engine::{Phrase, Refusal, files, link};
use serde_json::Value;

const MAX_LINKS: usize = 100_000;

pub type Documents = Box<dyn ExactSizeIterator<Item = Result<Value, Refusal>>>;

/// The scenarios of a link, of a file, or of standard input for `-`. A file may hold links too.
pub fn documents(source: &str) -> Documents {
    if is_link(source) && !Path::new(source).is_file() {
        return Box::new(iter::once(link::decode(source)));
    }
    read(source)
        .and_then(|file| in_file(&file))
        .unwrap_or_else(|refusal| Box::new(iter::once(Err(refusal))))
}

fn in_file(file: &[u8]) -> Result<Documents, Refusal> {
    let text = files::text(file)?;
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines().next().is_none() || !lines().all(is_link) {
        return Ok(Box::new(files::documents(file).into_iter()));
    }
    if lines().nth(MAX_LINKS).is_some() {
        return Err(Phrase::new("refusal.too_many_scenarios").with("max", MAX_LINKS).into());
    }
    // One at a time, as a link may unpack to a thousand times its length.
    let links: Vec<String> = lines().map(str::to_owned).collect();
    Ok(Box::new(links.into_iter().map(|text| link::decode(&text))))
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
