//! The `oddsmith` command.

mod catalogue;
mod english;
mod import;
mod input;
mod record;
mod solve;
mod terminal;

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    process::ExitCode,
    thread,
};

use clap::{Args, Parser};
use oddsmith_engine::{GameData, Language, Phrase, Refusal, Report, link, vary::Point};
use serde_json::{Value, json};

use catalogue::Catalogue;
use english::English;
use import::Import;
use record::Player;
use terminal::printable;

/// Game calculators that answer exactly where they can.
///
/// The exit status is 1 if any scenario was refused.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Answer the scenarios of a link or a file
    Run(Run),
    /// Print each scenario's query string, for the page to open
    Link(Link),
    /// Print each 5E character or monster in other tools' files as a fighter, one line of JSON each
    Import(Import),
}

#[derive(Args)]
struct Run {
    /// A link, a file of one JSON scenario or of JSON Lines, or - for standard input
    source: String,
    /// Print each whole report, or its refusal, as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    catalogue: Catalogue,
    #[command(flatten)]
    player: Player,
    /// How many threads a simulation may use; the answer is the same [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Args)]
struct Link {
    /// A file of one JSON scenario or of JSON Lines, or - for standard input
    source: String,
    /// The site's address, to put before the query string
    #[arg(long, value_name = "URL")]
    base: Option<String>,
    #[command(flatten)]
    player: Player,
}

fn main() -> ExitCode {
    let (data, english) = (GameData::bundled(), English::new());
    let answered = match Command::parse() {
        Command::Run(run) => run.execute(&data, &english),
        Command::Link(link) => link.execute(&data, &english),
        Command::Import(import) => import.execute(&english),
    };
    match answered {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // The reader, such as `head`, has had enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("oddsmith: cannot write the answer: {error}");
            ExitCode::FAILURE
        }
    }
}

impl Run {
    fn execute(&self, data: &GameData, english: &English) -> io::Result<bool> {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        let with_catalogue = self.catalogue.importer(|notes| warn(notes, english));
        let answer = |document: Value| {
            let document = with_catalogue(document)?;
            let report =
                solve::solve(&document, data, threads.map_or(1, NonZeroUsize::get), english)?;
            Ok(if self.json { terminal::json(&report) } else { summarise(&report, english) })
        };
        let documents = self.player.documents(&self.source, data, |notes| warn(notes, english));
        answer_each(documents, self.json, english, answer)
    }
}

impl Link {
    fn execute(&self, data: &GameData, english: &English) -> io::Result<bool> {
        let base = self.base.as_deref().and_then(|base| base.split(['?', '#']).next());
        let documents = self.player.documents(&self.source, data, |notes| warn(notes, english));
        answer_each(documents, false, english, |document| {
            let query = link::encode_checked(&document, data)?;
            if query.len() > link::MAX_SHAREABLE {
                let warning = Phrase::new("command.long_link").with("length", query.len());
                eprintln!("oddsmith: {}", english.say(&warning));
            }
            Ok(format!("{}{query}", base.unwrap_or_default()))
        })
    }
}

fn warn(notes: &[Phrase], english: &English) {
    for note in notes {
        eprintln!("oddsmith: {}", printable(&english.say(note)));
    }
}

/// Prints the answer to each document in order, and tells whether none was refused.
fn answer_each(
    documents: input::Documents,
    as_json: bool,
    english: &English,
    answer: impl Fn(Value) -> Result<String, Refusal>,
) -> io::Result<bool> {
    let (mut out, mut all_answered) = (io::stdout().lock(), true);
    let are_several = documents.len() > 1;
    for (number, document) in (1..).zip(documents) {
        let Refusal { field, reason, .. } = match document.and_then(&answer) {
            Ok(text) => {
                writeln!(out, "{text}")?;
                continue;
            }
            Err(refusal) => refusal,
        };
        all_answered = false;
        let message = english.say(&reason);
        if as_json {
            writeln!(
                out,
                "{}",
                terminal::json(&json!({"error": {"field": field, "message": message}}))
            )?;
        } else {
            let scenario = if are_several { format!("scenario {number}") } else { String::new() };
            let parts = ["oddsmith", &scenario, &field, &message];
            let parts: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            eprintln!("{}", printable(&parts.join(": ")));
        }
    }
    Ok(all_answered)
}

fn summarise(report: &Report, english: &English) -> String {
    let point = |point: &Point| {
        let code = if point.and.is_some() { "command.cell" } else { "command.point" };
        Phrase::new(code)
            .with("value", point.value)
            .with("and", point.and)
            .with("figure", point.figure)
    };
    let mut lines = report.summary();
    match report {
        Report::Duel(duel) => lines.extend(duel.damage_summary()),
        Report::Varied(varied) => lines.extend(varied.vary.points.iter().map(point)),
        _ => {}
    }
    let lines = lines.iter().map(|line| printable(&english.say(line)));
    lines.collect::<Vec<_>>().join("\n  ")
}
