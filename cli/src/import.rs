//! `oddsmith import`: other tools' characters and monsters as fighters, or as an encounter.

use std::io::{self, Write};

use clap::Args;
use oddsmith_core::names::fold;
use oddsmith_dnd5e_import::{Creature, Reading};
use oddsmith_engine::{Language, Phrase};
use serde_json::{Value, json};

use crate::{english::English, input, terminal, warn};

#[derive(Args)]
pub struct Import {
    /// Files of D&D Beyond, Foundry VTT, 5etools, Open5e, Improved Initiative, Fantasy Statblocks or
    /// Fight Club, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Take only the creature of this name from the files; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Print one encounter, of the characters against the monsters
    #[arg(long)]
    encounter: bool,
    /// Add an SRD monster to that encounter's foes, by its id; may be repeated
    #[arg(long, value_name = "ID")]
    against: Vec<String>,
    /// Print with each creature what was taken and left out, or its refusal
    #[arg(long, conflicts_with_all = ["encounter", "against"])]
    explain: bool,
}

/// A creature, or a file that has none.
struct Outcome<'a> {
    file: &'a str,
    format: Value,
    name: String,
    is_character: bool,
    reading: Result<Reading, Phrase>,
}

impl Import {
    /// Tells whether nothing was refused.
    pub fn execute(&self, english: &English) -> io::Result<bool> {
        let (mut out, mut is_whole) = (io::stdout().lock(), true);
        let mut missing: Vec<&String> = self.only.iter().collect();
        let (mut party, mut foes) = (Vec::new(), Vec::new());
        for outcome in self.files.iter().flat_map(|file| self.outcomes(file)) {
            missing.retain(|wanted| fold(wanted) != fold(&outcome.name));
            is_whole &= outcome.reading.is_ok();
            if self.explain {
                writeln!(out, "{}", terminal::json(&outcome.json(english)))?;
                continue;
            }
            warn(&[outcome.summary()], english);
            let Ok(Reading { mut fighter, hp, ac, .. }) = outcome.reading else { continue };
            if self.encounter || !self.against.is_empty() {
                if outcome.is_character { &mut party } else { &mut foes }.push(fighter);
            } else {
                // A character's follow from its choices, which a reader of the line cannot work out.
                (fighter["hp"], fighter["ac"]) = (hp.into(), ac.into());
                writeln!(out, "{}", terminal::json(&fighter))?;
            }
        }
        for name in &missing {
            warn(&[Phrase::new("command.no_creature").with("name", name.as_str())], english);
        }
        if !party.is_empty() || !foes.is_empty() {
            foes.extend(self.against.iter().map(|id| json!({"monster": id})));
            writeln!(
                out,
                "{}",
                terminal::json(&json!({"calc": "encounter", "a": party, "b": foes}))
            )?;
        }
        Ok(is_whole && missing.is_empty())
    }

    fn outcomes<'a>(&self, file: &'a str) -> Vec<Outcome<'a>> {
        let bytes = input::read(file).map_err(|refusal| refusal.reason);
        let contents = match bytes.and_then(|bytes| oddsmith_dnd5e_import::open(&bytes)) {
            Ok(contents) => contents,
            Err(reason) => {
                let (format, name) = Default::default();
                return vec![Outcome {
                    file,
                    format,
                    name,
                    is_character: false,
                    reading: Err(reason),
                }];
            }
        };
        let is_wanted = |creature: &&Creature| {
            self.only.is_empty() || self.only.iter().any(|name| fold(name) == fold(&creature.name))
        };
        let outcome = |creature: &Creature| Outcome {
            file,
            format: json!(contents.format),
            name: creature.name.clone(),
            is_character: creature.is_character,
            reading: creature.read(),
        };
        contents.creatures.iter().filter(is_wanted).map(outcome).collect()
    }
}

impl Outcome<'_> {
    fn summary(&self) -> Phrase {
        let phrase = match &self.reading {
            Err(reason) if self.name.is_empty() => {
                Phrase::new("command.file_refused").with("reason", reason.clone())
            }
            Err(reason) => Phrase::new("command.creature_refused").with("reason", reason.clone()),
            Ok(reading) => match reading.fighter.get("not_counted") {
                Some(names) => Phrase::new("command.imported_in_part").with("names", names.clone()),
                None => Phrase::new("command.imported"),
            }
            .with("hp", reading.hp)
            .with("ac", reading.ac),
        };
        phrase
            .with("file", self.file)
            .with("name", self.name.as_str())
            .with("format", self.format.clone())
    }

    fn json(&self, english: &English) -> Value {
        let mut line = match &self.reading {
            Ok(reading) => json!(reading),
            Err(reason) => json!({"error": {"field": "", "message": english.say(reason)}}),
        };
        (line["file"], line["format"]) = (self.file.into(), self.format.clone());
        (line["name"], line["is_character"]) =
            (self.name.as_str().into(), self.is_character.into());
        line
    }
}
