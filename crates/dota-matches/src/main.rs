//! Fits `dota-popularity.json` from matches, and judges the plan against matches that it has not seen.

mod catalogue;
mod fight;
mod fit;
mod growth;
mod habits;
mod judge;
mod matches;
mod positions;
mod regression;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};
use oddsmith_core::GameData;
use oddsmith_dota::data::{self, Game};

use crate::matches::Match;

/// Fewer matches than this say too little of any hero.
const FEWEST_MATCHES: usize = 50;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Fits the figures, and writes them.
    Fit {
        #[command(flatten)]
        sources: Sources,
        /// The patch of the matches, such as 7.42.
        #[arg(long)]
        patch: String,
        /// Whose matches they are, and under what licence.
        #[arg(long, default_value = "Fitted on OpenDota's records.")]
        credit: String,
        #[arg(long, default_value = "crates/dota/data/dota-popularity.json")]
        out: PathBuf,
    },
    /// Fits on four matches in five, and scores the rest beside a list of popular items.
    Judge {
        #[command(flatten)]
        sources: Sources,
        /// Scores these matches instead, and fits on all of the others.
        #[arg(long)]
        against: Vec<PathBuf>,
    },
}

#[derive(Args)]
struct Sources {
    /// JSON Lines with a match on each line, gzipped if the name ends in .gz.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Older matches with timed purchases, which only say when items are bought.
    #[arg(long)]
    order: Vec<PathBuf>,
    /// The players whose fights are played, to weigh the fight's part and to judge it.
    #[arg(long, default_value_t = 3000)]
    played: usize,
}

impl Sources {
    fn read(&self, game: &Game) -> Result<[Vec<Match>; 2]> {
        let current = matches::read(&self.files, game)?;
        let count = current.len();
        ensure!(
            count >= FEWEST_MATCHES,
            "{count} matches are too few: {FEWEST_MATCHES} are needed"
        );
        Ok([current, matches::read(&self.order, game)?])
    }
}

fn main() -> Result<()> {
    let data = GameData::embedded(oddsmith_dota::DATA);
    let game = data.get::<Game>(data::FILE)?;
    match Command::parse() {
        Command::Fit { sources, patch, credit, out } => {
            let [current, older] = sources.read(&game)?;
            let mut fitted = fit::fit(&data, current, older, sources.played)?;
            (fitted.patch, fitted.credit) = (patch, credit);
            let json = fit::lay_out(&fitted)?;
            fs::write(&out, json).with_context(|| format!("writing {}", out.display()))?;
            println!("{} matches; the fight weighs {}", fitted.matches, fitted.fight_weight);
        }
        Command::Judge { sources, against } => {
            let [mut seen, older] = sources.read(&game)?;
            let mut unseen = matches::read(&against, &game)?;
            if against.is_empty() {
                unseen = seen.split_off(seen.len() * 4 / 5);
            }
            let list = judge::PopularityList::of(&game, &seen);
            let fitted = fit::fit(&data, seen, older, sources.played)?;
            let data = fit::with(&data, &fitted)?;
            println!("The fight weighs {}.\n", fitted.fight_weight);
            print!("{}", judge::table(&data, &list, &unseen, sources.played)?);
        }
    }
    Ok(())
}
