//! Makes a scenario of a Dota 2 match record.

use std::{iter, path::Path};

use clap::Args;
use oddsmith_engine::{
    GameData, Phrase, Refusal,
    dota::Match,
    numbers::{self, Kind},
};
use serde_json::Value;

use crate::input::{self, Documents};

#[derive(Args)]
pub struct Player {
    /// Read the source as an OpenDota match record, and ask about this hero of it
    #[arg(long = "player", value_name = "HERO")]
    hero: Option<String>,
    /// A minute of that match, as 25 or 25:30, if it has a log of purchases [default: its end]
    #[arg(long, requires = "hero", value_name = "N", value_parser = whole_minute)]
    minute: Option<u32>,
}

impl Player {
    /// The scenarios of `source`, or the one of its match. `warn` gets the notes on a match.
    pub fn documents(&self, source: &str, data: &GameData, warn: impl Fn(&[Phrase])) -> Documents {
        let Some(hero) = &self.hero else {
            return Box::new(input::documents(source).map(|document| no_record(document?)));
        };
        Box::new(iter::once(read(source).and_then(|file| {
            let played = Match::read(&file, data)?;
            let scenario = played.scenario(played.player(hero)?, self.minute)?;
            warn(&scenario.notes);
            Ok(scenario.document)
        })))
    }
}

/// A record goes by whole minutes.
fn whole_minute(text: &str) -> Result<u32, &'static str> {
    let minute = numbers::parse(text, Kind::Minutes).ok().filter(|&minute| minute >= 0.0);
    minute.map(|minute| minute as u32).ok_or("give minutes, such as 25 or 25:30")
}

/// The command makes no request, so for a match's number it says where the record is.
fn read(source: &str) -> Result<Vec<u8>, Refusal> {
    match Match::number(source).filter(|_| !Path::new(source).exists()) {
        Some(number) => {
            Err(Phrase::new("command.match_number").with("address", Match::address(number)).into())
        }
        None => input::read(source),
    }
}

fn no_record(document: Value) -> Result<Value, Refusal> {
    if Match::is_record(&document) {
        return Err(Phrase::new("command.no_player").into());
    }
    Ok(document)
}
