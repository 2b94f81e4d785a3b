//! The catalogue and the weapons as spreadsheets hold them.
//!
//! A file becomes a sheet of text, each column gets a role, and each row becomes an entry. Either the
//! scenario's game stands and the headings are matched to it ([`Table::import`], [`import`]), or
//! the game follows from the columns ([`preview`], [`adopt`]).

mod cells;
mod columns;
mod entries;
mod export;
mod guess;
mod headings;
mod matching;
mod own_game;
mod rows;
mod sheet;

use oddsmith_core::{Phrase, Refusal, field::excerpt};
use serde_json::Value;

pub use self::{
    columns::{Column, Imported, Role, Table},
    own_game::{Layout, Preview, adopt, preview},
};
use self::{entries::Entries, sheet::Sheet};
use crate::Scenario;

impl Table {
    /// The scenario `document` with this list replaced by that of a CSV file.
    /// A refusal of a cell gives its row and column. Pieces that protect nothing get a note.
    pub fn import(self, document: &Value, file: &[u8]) -> Result<Imported, Refusal> {
        // The blow may well be changed next, so any protection will do.
        let game = Scenario { search: None, ..entries::game(self, document)? };
        let (mut imported, uselessness) = read(self, document, &game, file, &[])?;
        imported.notes.extend(uselessness);
        Ok(imported)
    }

    /// This list of the scenario `document` as a CSV file, which [`import`](Self::import) reads back.
    pub fn export(self, document: &Value) -> Result<String, Refusal> {
        export::csv(self, document)
    }
}

/// The scenario `document` with the pieces of a CSV file. Each of `named` is a heading and what its
/// column holds. Pieces that protect nothing are refused.
pub fn import(
    document: &Value,
    file: &[u8],
    named: &[(String, String)],
) -> Result<Imported, Refusal> {
    let game = entries::game(Table::Pieces, document)?;
    match read(Table::Pieces, document, &game, file, named)? {
        (_, Some(uselessness)) => Err(uselessness.into()),
        (imported, None) => Ok(imported),
    }
}

/// Also gives the reason why the pieces would protect nothing, if they would not.
fn read(
    table: Table,
    document: &Value,
    game: &Scenario,
    file: &[u8],
    named: &[(String, String)],
) -> Result<(Imported, Option<Phrase>), Refusal> {
    let mut sheet = Sheet::read(table, file, &matching::vocabulary(game, named))?;
    let (columns, mut notes) = matching::columns(table, &sheet, game, named)?;
    sheet.drop_units_and_totals(table, &columns)?;
    let entries = Entries::read(table, &sheet, &columns, game)?;

    let unused = sheet.headings.iter().zip(&columns);
    let unused =
        unused.filter(|(heading, column)| !heading.is_empty() && column.role == Role::Ignore);
    let unused: Vec<String> = unused.map(|(heading, _)| excerpt(heading)).collect();
    if !unused.is_empty() {
        notes.insert(0, Phrase::new("armor.csv.unused_columns").with("headings", unused));
    }
    let uselessness = entries.uselessness(&columns, game);
    notes.extend(entries.notes.iter().cloned());
    Ok((Imported { document: entries.into_scenario(document.clone()), notes }, uselessness))
}
