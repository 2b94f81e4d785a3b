//! One creature of a file, and what is made of it.

use oddsmith_core::{Phrase, field::excerpt, path};
use oddsmith_dnd5e::statblock;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A creature that was found. A monster's prose is only read on request, as a file may hold
/// thousands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    /// As the file has it.
    pub name: String,
    /// Whether it is a player's, and so belongs in the party.
    pub is_character: bool,
    source: Source,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Source {
    /// A stat block, and the names of what the file refers to and does not hold.
    Block {
        text: String,
        left_out: Vec<String>,
    },
    Done(Result<Reading, Phrase>),
}

/// A fighter, and where its figures came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// Its keys, as a scenario has them.
    pub fighter: Value,
    /// Its hit points, which a character's keys may leave to its classes.
    pub hp: i64,
    /// Its armour class, likewise.
    pub ac: i64,
    /// What was taken and what was left out.
    pub lines: Vec<Line>,
}

/// A part of a creature. With nothing taken and nothing left out, it has no bearing on a fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// A stat block's own label, or the phrase for a part of a character.
    pub name: Value,
    /// What the fighter has from it.
    pub taken: Vec<Phrase>,
    /// The names of what is not counted.
    pub left_out: Vec<String>,
}

impl Creature {
    pub(crate) fn of_block(name: &str, text: String, left_out: Vec<String>) -> Self {
        Self { name: one_line(name), is_character: false, source: Source::Block { text, left_out } }
    }

    pub(crate) fn done(name: &str, is_character: bool, reading: Result<Reading, Phrase>) -> Self {
        Self { name: one_line(name), is_character, source: Source::Done(reading) }
    }

    /// Its keys, or what it lacks.
    pub fn read(&self) -> Result<Reading, Phrase> {
        let (text, left_out) = match &self.source {
            Source::Done(reading) => return reading.clone(),
            Source::Block { text, left_out } => (text, left_out),
        };
        let mut reading = Reading::of_block(text)?;
        if !self.name.is_empty() {
            reading.fighter["name"] = self.name.as_str().into();
        }
        reading.set_mage_armor_apart(text);
        for name in left_out {
            let (taken, left_out) = (Vec::new(), vec![name.clone()]);
            reading.lines.push(Line { name: name.as_str().into(), taken, left_out });
        }
        reading.list_left_out();
        Ok(reading)
    }
}

impl Reading {
    pub(crate) fn of_block(text: &str) -> Result<Self, Phrase> {
        let reading = statblock::read(text)?;
        let fighter = reading.keys();
        let lines = reading.lines.into_iter().map(|line| Line {
            name: line.name.into(),
            taken: line.taken,
            left_out: line.left_out,
        });
        let [hp, ac] = ["hp", "ac"].map(|key| fighter[key].as_i64().unwrap_or_default());
        Ok(Self { fighter, hp, ac, lines: lines.collect() })
    }

    /// A file's armour class is the one without the spell, which a fight still counts.
    fn set_mage_armor_apart(&mut self, text: &str) {
        let printed = pattern!(r"\nArmor Class (\d{1,2})\b.*(?i:mage armor)").captures(text);
        let printed = printed.and_then(|printed| printed[1].parse::<i64>().ok());
        if let Some(printed) = printed.filter(|&printed| printed < self.ac) {
            let modifiers = json!([{"ac": self.ac - printed}]);
            let spell = json!({"name": "Mage Armor", "trigger": "always", "modifiers": modifiers});
            path::list(&mut self.fighter["abilities"]).push(spell);
            (self.ac, self.fighter["ac"]) = (printed, printed.into());
        }
    }

    /// Has the fighter's `not_counted` name all that the lines leave out.
    pub(crate) fn list_left_out(&mut self) {
        /// As many as a fighter may list.
        const MOST: usize = 50;
        let mut names: Vec<&str> = Vec::new();
        for name in self.lines.iter().flat_map(|line| &line.left_out) {
            if names.len() <= MOST && !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        if names.len() > MOST {
            names.splice(MOST - 1.., ["…"]);
        }
        if !names.is_empty() {
            self.fighter["not_counted"] = names.into();
        }
    }
}

/// A name that fits a fighter's key.
pub(crate) fn one_line(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    excerpt(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}
