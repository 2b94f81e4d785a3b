//! A real match from an OpenDota record, and the question that it poses for one of its players.

mod ids;
mod inventory;
mod opendota;
mod reply;
mod skills;
mod snapshot;

use oddsmith_core::{
    GameData, Phrase, Refusal, Sort,
    field::{Field, unknown_id},
    files, reader,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Acquired,
    data::{self, Game},
    limits::{MAX_ENEMIES, MAX_MINUTE},
};
pub(crate) use ids::FILE;
use ids::Ids;
use opendota::{ABILITY_DRAFT, Record, TURBO};
use snapshot::{Reader, Snapshot};

/// The heroes of a match, as they were at its end and, where the record tells, at each minute.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Match {
    minutes: u32,
    /// That the match was played on another patch or by other rules, if it was.
    notes: Vec<Phrase>,
    players: Vec<MatchPlayer>,
}

/// One of the heroes of a [`Match`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchPlayer {
    /// The hero's id.
    pub hero: String,
    /// The hero's English name.
    pub name: String,
    /// Whether the hero is on the Radiant's side, and not on the Dire's.
    pub radiant: bool,
    at_end: Snapshot,
    /// From minute 0 on. There are none without a purchase log.
    by_minute: Vec<Snapshot>,
    purchases: Vec<Acquired>,
}

/// A scenario that was made from a [`Match`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct MatchScenario {
    /// The scenario, whose `purchases` are what the player bought, and `mine` what was held.
    pub document: Value,
    /// What the record had that was left out, and what it lacked.
    pub notes: Vec<Phrase>,
}

impl Match {
    /// The files of game data that [`Match::read`] needs.
    pub const DATA_FILES: &[&str] = &[data::FILE, ids::FILE];

    /// Whether a document is laid out as a match record, and not as a scenario.
    pub fn is_record(document: &Value) -> bool {
        document.get("players").is_some() && document.get("calc").is_none()
    }

    /// Reads a file with what OpenDota's API answers for `matches/<number>`.
    pub fn read(file: &[u8], data: &GameData) -> Result<Self, Refusal> {
        let document = &files::parse_json(&files::text(file)?).map_err(|refusal| {
            Phrase::new("dota.match.unreadable").with("reason", refusal.reason)
        })?;
        if !Self::is_record(document) || document["players"].is_null() {
            return Err(reply::no_record(document).into());
        } else if document["game_mode"] == ABILITY_DRAFT {
            return Err(Phrase::new("dota.match.ability_draft").into());
        }
        let (game, ids) = (data.get::<Game>(data::FILE)?, data.get::<Ids>(ids::FILE)?);
        Self::of(document, &game, &ids).map_err(|Refusal { field, reason, .. }| {
            Field::new(field).refuse(Phrase::new("dota.match.damaged").with("reason", reason))
        })
    }

    fn of(document: &Value, game: &Game, ids: &Ids) -> Result<Self, Refusal> {
        let record: Record = reader::scenario(document)?;
        let seconds = Field::new("duration").number(record.duration, 0.0..=60.0 * MAX_MINUTE)?;
        let minutes = (seconds / 60.0) as u32;
        let field = Field::new("players");
        let players = field.list(&record.players, 2 * MAX_ENEMIES, |field, player| {
            let reader = Reader::new(field, player, game, ids)?;
            let at_end = reader.at_end(field, minutes)?;
            Ok(MatchPlayer {
                hero: reader.hero.id.clone(),
                name: reader.hero.name.clone(),
                radiant: player.is_radiant(),
                purchases: reader.purchases(&at_end),
                at_end,
                by_minute: (0..=minutes).map_while(|minute| reader.at_minute(minute)).collect(),
            })
        })?;
        let side = |radiant| players.iter().filter(|player| player.radiant == radiant).count();
        if ![side(true), side(false)].iter().all(|count| (1..=MAX_ENEMIES).contains(count)) {
            return Err(field.refuse(Phrase::new("dota.match.sides").with("max", MAX_ENEMIES)));
        }
        let mut notes = Vec::from_iter(record.patch.and_then(|patch| ids.patch_note(patch, game)));
        notes.extend((record.game_mode == Some(TURBO)).then(|| Phrase::new("dota.match.turbo")));
        Ok(Self { minutes, notes, players })
    }

    /// The heroes, in the record's order.
    pub fn players(&self) -> &[MatchPlayer] {
        &self.players
    }

    /// The player of the hero with this id or English name.
    pub fn player(&self, hero: &str) -> Result<&MatchPlayer, Refusal> {
        let is_named = |player: &&MatchPlayer| {
            [&player.hero, &player.name].iter().any(|name| name.eq_ignore_ascii_case(hero.trim()))
        };
        self.players.iter().find(is_named).ok_or_else(|| {
            let heroes: Vec<&str> = self.players.iter().map(|player| &player.hero[..]).collect();
            Field::new("player").refuse(unknown_id(hero, &heroes))
        })
    }

    /// Asks for a review of the player's purchases, and for the plan with the same gold and against
    /// the same enemies. Without a `minute` it is the end of the match.
    pub fn scenario(
        &self,
        player: &MatchPlayer,
        minute: Option<u32>,
    ) -> Result<MatchScenario, Refusal> {
        let own = player.at(minute).ok_or_else(|| {
            Field::new("minute").refuse(match player.last_minute() {
                Some(last) => Phrase::new("dota.match.late").with("last", last),
                None => Phrase::new("dota.match.no_log").with("hero", player.name.as_str()),
            })
        })?;
        let others = || self.players.iter().filter(|&other| other != player);
        let side = |radiant: bool| -> Vec<Value> {
            others().filter(|it| it.radiant == radiant).map(|it| it.entry(minute)).collect()
        };
        let mut document = own.scenario(&player.hero);
        document["minute"] = minute.unwrap_or(self.minutes).into();
        let is_by_now =
            |it: &&Acquired| minute.is_none_or(|minute| it.minute <= Some(minute.into()));
        document["purchases"] =
            json!(player.purchases.iter().filter(is_by_now).collect::<Vec<_>>());
        document["enemies"] = side(!player.radiant).into();
        document["allies"] = side(player.radiant).into();

        let mut notes = self.notes.clone();
        notes.extend(own.notes.iter().cloned());
        let unlogged = others().filter(|other| other.at(minute).is_none());
        let unlogged: Vec<&str> = unlogged.map(|other| other.name.as_str()).collect();
        if !unlogged.is_empty() {
            notes.push(Phrase::new("dota.match.unlogged").with("heroes", unlogged));
        }
        let mut theirs: Vec<&str> = (others().filter_map(|other| other.at(minute)))
            .flat_map(|snapshot| snapshot.left_out.iter().map(String::as_str))
            .collect();
        theirs.order();
        theirs.dedup();
        if !theirs.is_empty() {
            notes.push(Phrase::new("dota.match.theirs_left_out").with("items", theirs));
        }
        Ok(MatchScenario { document, notes })
    }
}

impl MatchPlayer {
    /// The last minute that can be asked about, if the record has this player's purchases.
    pub fn last_minute(&self) -> Option<u32> {
        (self.by_minute.len() as u32).checked_sub(1)
    }

    fn at(&self, minute: Option<u32>) -> Option<&Snapshot> {
        minute.map_or(Some(&self.at_end), |minute| self.by_minute.get(minute as usize))
    }

    /// The hero among the `enemies` or the `allies`.
    fn entry(&self, minute: Option<u32>) -> Value {
        self.at(minute).map_or_else(|| json!({"hero": self.hero}), |it| it.entry(&self.hero))
    }
}
