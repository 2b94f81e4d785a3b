//! Makes a scenario of a Dota 2 match record.

use std::iter;

use clap::Args;
use oddsmith_engine::{GameData, Phrase, Refusal, dota::Match};
use serde_json::Value;

use crate::input::{self, Documents};

#[derive(Args)]
pub struct Player {
    /// Read the source as an OpenDota match record, and ask about this hero of it
    #[arg(long = "player", value_name = "HERO")]
    hero: Option<String>,
    /// A minute of that match, if it has a log of purchases [default: its end]
    #[arg(long, requires = "hero", value_name = "N")]
    minute: Option<u32>,
}

impl Player {
    /// The scenarios of `source`, or the one of its match. `warn` gets the notes on a match.
    pub fn documents(&self, source: &str, data: &GameData, warn: impl Fn(&[Phrase])) -> Documents {
        let Some(hero) = &self.hero else {
            return Box::new(input::documents(source).map(|document| no_record(document?)));
        };
        Box::new(iter::once(input::read(source).and_then(|file| {
            let played = Match::read(&file, data)?;
            let scenario = played.scenario(played.player(hero)?, self.minute)?;
            warn(&scenario.notes);
            Ok(scenario.document)
        })))
    }
}

fn no_record(document: Value) -> Result<Value, Refusal> {
    if Match::is_record(&document) {
        return Err(Phrase::new("command.no_player").into());
    }
    Ok(document)
}
