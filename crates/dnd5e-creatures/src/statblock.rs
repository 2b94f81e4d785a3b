//! A creature's stat block as people paste it: either edition, in English or Russian.
//!
//! `markup` takes Markdown and a PDF's hyphens off the text, and `layout` finds its heading and its
//! named entries, which `wording` puts into the SRD's words. `heading`, `traits` and `offence` then
//! turn each into a fighter's keys, and say on its [`Line`] what they took and what they left out.
//! The bestiary is made by this reader too.
//!
//! ```
//! use oddsmith_dnd5e_creatures::statblock::{self};
//!
//! let text = "Mudling\nAC 12\nHP 9 (2d8)\nActions\nSlap. Melee Attack Roll: +3. Hit: 3 (1d4 + 1) \
//!             Bludgeoning damage.";
//! let keys = statblock::read(text)?.keys();
//! assert_eq!(keys["attacks"][0]["damage"], "1d4+1 bludgeoning");
//! # Ok::<(), oddsmith_core::Phrase>(())
//! ```

#[macro_use]
mod pattern;

mod attack;
mod block;
mod defences;
mod effects;
mod heading;
mod labels;
mod layout;
mod line;
mod markup;
mod multiattack;
mod note;
mod offence;
mod outcome;
mod phrasebook;
mod records;
mod save;
mod spells;
mod traits;
mod wording;
mod words;
mod yaml;

use oddsmith_core::Phrase;
use serde_json::Value;

pub use self::line::Line;
use self::line::{listed, took};
use crate::{check::MAX_TRAITS, fighter::Fighter};

/// Four times the longest stat block of the SRD.
const MAX_LENGTH: usize = 30_000;

/// A fighter, and where each of its figures came from.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    /// Its `not_counted` is all that the lines leave out.
    pub fighter: Fighter,
    /// The block's lines, in order.
    pub lines: Vec<Line>,
}

/// Reads one creature, or says what the text lacks.
pub fn read(text: &str) -> Result<Reading, Phrase> {
    if text.chars().count() > MAX_LENGTH {
        return Err(Phrase::new("refusal.too_long").with("max", MAX_LENGTH));
    }
    let book = yaml::as_book(text);
    let block = layout::block(&markup::rows(book.as_deref().unwrap_or(text)))?;
    heading::check_figures(&block)?;
    let mut fighter = Fighter::default();
    let mut lines = heading::read(&block, &mut fighter);
    let mut entries: Vec<Line> = block.entries.iter().map(|entry| Line::new(&entry.name)).collect();
    traits::read(&block, &mut fighter, &mut entries);
    let has_actions = offence::read(&block, &mut fighter, &mut entries);

    // A frog has no actions, and is whole.
    let is_harmless = || {
        let says_so = |entry: &block::Entry| entry.text.contains("can't take any actions");
        !block.entries.is_empty() && heading::is_rated_0(&block)
            || block.entries.iter().any(says_so)
    };
    let parts = [
        ("ac", fighter.ac.is_some()),
        ("hp", fighter.hp.is_some()),
        ("actions", has_actions || is_harmless()),
    ];
    let missing: Vec<_> = parts.iter().filter(|(_, found)| !found).map(|(part, _)| *part).collect();
    if !missing.is_empty() {
        return Err(Phrase::new("refusal.statblock_missing").with("parts", missing));
    }

    for (entry, line) in block.entries.iter().zip(&mut entries) {
        if line.is_unread() && !entry.has_no_bearing() {
            line.leave_out();
        } else if !line.taken.is_empty() {
            line.leave_out_parts(
                &entry.note.unknown.iter().map(String::as_str).collect::<Vec<_>>(),
            );
        }
    }
    records::drop_unused_ids(&mut fighter);
    spells::drop_if_idle(&mut fighter);
    lines.extend(entries);
    fighter.not_counted = listed(not_counted(&lines));
    Ok(Reading { fighter, lines })
}

fn not_counted(lines: &[Line]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in lines.iter().flat_map(|line| &line.left_out) {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    // The lines still have them all.
    if names.len() > MAX_TRAITS {
        names.splice(MAX_TRAITS - 1.., ["…".to_owned()]);
    }
    names
}

impl Reading {
    /// The fighter as a scenario has it, without the keys that are at their defaults.
    pub fn keys(&self) -> Value {
        self.fighter.keys()
    }
}
