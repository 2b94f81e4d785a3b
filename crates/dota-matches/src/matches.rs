//! Matches as the importer reads them. Heroes and items are indices in the game's lists.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use oddsmith_dota::{data::Game, popularity::POSITIONS};
use serde::Deserialize;

pub struct Match {
    pub minute: f64,
    pub teams: [Vec<Player>; 2],
}

pub struct Player {
    pub hero: usize,
    pub level: u32,
    pub net_worth: f64,
    /// Those of the six final slots that the shop has today.
    pub items: Vec<usize>,
    /// Each with its minute. There are none in a match that was not parsed.
    pub purchases: Vec<(f64, usize)>,
    /// 1 for the safe lane, 2 for the middle and 3 for the off lane.
    pub lane: Option<u8>,
    /// From 0. No record has it: see `positions`.
    pub position: usize,
}

#[derive(Deserialize)]
struct Line {
    minute: f64,
    players: Vec<LinePlayer>,
}

#[derive(Deserialize)]
struct LinePlayer {
    hero: String,
    side: String,
    level: u32,
    net_worth: f64,
    items: Vec<String>,
    /// In seconds.
    #[serde(default)]
    purchases: Vec<(f64, String)>,
    lane_role: Option<u8>,
}

impl Match {
    /// Each player, with the five who stood against them.
    pub fn players(&self) -> impl Iterator<Item = (&Player, &[Player])> {
        (0..2).flat_map(move |side| {
            self.teams[side].iter().map(move |it| (it, &self.teams[1 - side][..]))
        })
    }
}

impl Player {
    pub fn gold(&self, game: &Game) -> f64 {
        self.items.iter().map(|&item| f64::from(game.items[item].cost)).sum()
    }
}

/// A match that is not five against five of today's heroes is left out.
pub fn read(files: &[PathBuf], game: &Game) -> Result<Vec<Match>> {
    let mut matches = Vec::new();
    for path in files {
        let lines = open(path).with_context(|| format!("reading {}", path.display()))?.lines();
        for (number, line) in (1..).zip(lines) {
            let place = || format!("{}, line {number}", path.display());
            let line = line.with_context(place)?;
            if !line.trim().is_empty() {
                matches.extend(looked_up(&serde_json::from_str(&line).with_context(place)?, game));
            }
        }
    }
    Ok(matches)
}

fn open(path: &Path) -> Result<BufReader<Box<dyn Read>>> {
    let file = File::open(path)?;
    let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
    Ok(BufReader::new(if is_gzipped {
        Box::new(MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    }))
}

fn looked_up(line: &Line, game: &Game) -> Option<Match> {
    let player = |it: &LinePlayer| {
        let purchase = |(seconds, id): &(f64, String)| Some((seconds / 60.0, game.item(id)?));
        Some(Player {
            hero: game.hero(&it.hero)?,
            level: it.level.clamp(1, 30),
            net_worth: it.net_worth,
            items: it.items.iter().filter_map(|id| game.item(id)).collect(),
            purchases: it.purchases.iter().filter_map(purchase).collect(),
            lane: it.lane_role,
            position: 0,
        })
    };
    let team = |side: &str| {
        let team = line.players.iter().filter(|it| it.side == side).map(player);
        team.collect::<Option<Vec<_>>>().filter(|team| team.len() == POSITIONS)
    };
    (line.minute >= 1.0)
        .then_some(Match { minute: line.minute, teams: [team("radiant")?, team("dire")?] })
}
