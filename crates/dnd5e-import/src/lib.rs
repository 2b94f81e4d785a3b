//! 5E characters and monsters from the files of other tools.
//!
//! [`open`] tells a file's format from its content and finds its creatures. A monster's fields and
//! prose become a `Block`, whose text goes through the one reader of stat blocks. A character
//! becomes a `Sheet`, and then a fighter's keys. Only the fields that a reader asks for are ever
//! copied, so no account, id or note gets through.
//!
//! This crate's interface may change in any release.

#![warn(missing_docs, unreachable_pub)]

/// The regular expression that the literals spell, compiled on first use.
macro_rules! pattern {
    ($($part:literal)+) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(concat!($($part),+)).expect("the patterns are tested")
        });
        &*PATTERN
    }};
}

mod abilities;
mod block;
mod creature;
mod dndbeyond;
mod fight_club;
mod five_etools;
mod foreign;
mod foundry;
mod improved_initiative;
mod json;
mod loose;
mod open5e;
mod sheet;
mod statblocks;
mod xml;

use oddsmith_core::{Phrase, files};
use serde::Serialize;

pub use self::creature::{Creature, Line, Reading};

/// More than any tool's whole bestiary that fits in a file.
const MAX_CREATURES: usize = 10_000;

/// A tool whose files are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is its name")]
pub enum Format {
    DndBeyond,
    Foundry,
    FiveEtools,
    Open5e,
    ImprovedInitiative,
    FantasyStatblocks,
    FightClub,
    /// A stat block as a book prints it.
    Text,
}

/// What a file holds.
#[derive(Debug, Serialize)]
pub struct Contents {
    /// Whose file it is.
    pub format: Format,
    /// At least one, in the file's order.
    pub creatures: Vec<Creature>,
}

/// Finds the creatures of a file, or says why it has none.
pub fn open(file: &[u8]) -> Result<Contents, Phrase> {
    let text = files::text(file).map_err(|refusal| refusal.reason)?;
    foreign::check_bytes(file, &text)?;
    let text = text.trim_end();
    let contents = if text.is_empty() {
        return Err(Phrase::new("refusal.file_empty"));
    } else if let Some(json) = json::in_text(text) {
        json::open(json)?
    } else if fight_club::is_xml(text) {
        fight_club::open(text)?
    } else {
        foreign::check_text(text)?;
        statblocks::open(text)?
    };
    if contents.creatures.len() > MAX_CREATURES {
        return Err(phrase("too_many").with("max", MAX_CREATURES));
    }
    Ok(contents)
}

/// Reads a text that is to hold one creature: a stat block, or any format of [`open`].
pub fn read_one(file: &[u8]) -> Result<Reading, Phrase> {
    let contents = open(file).map_err(|reason| match reason.code.as_str() {
        // The reader of stat blocks can say what it lacks.
        "import.unknown" | "refusal.file_empty" => {
            Reading::of_block(&String::from_utf8_lossy(file)).err().unwrap_or(reason)
        }
        _ => reason,
    })?;
    match &contents.creatures[..] {
        [only] => only.read(),
        _ => Err(Phrase::new("refusal.statblock_several")),
    }
}

fn phrase(key: &str) -> Phrase {
    Phrase::new(format!("import.{key}"))
}

/// The refusal of a creature that has no usable value at `field`, by the file's own name for it.
fn lacks(field: &str) -> Phrase {
    phrase("lacks").with("field", field)
}
