//! The catalogue and the weapons as spreadsheets hold them.
//!
//! A file becomes a sheet of text, each column gets a role, and each row becomes an entry. Either the
//! scenario's game stands and the headings are matched to it ([`Table::import`], [`import`]), or
//! the game follows from the columns ([`preview`], [`adopt`]).

mod cells;
mod change;
mod columns;
mod doubts;
mod entries;
mod export;
mod guess;
mod headings;
mod matching;
mod own_game;
mod record;
mod rows;
mod sheet;
mod slots;

use oddsmith_core::{Phrase, Refusal, field::excerpt};
use serde_json::Value;

pub use self::{
    columns::{Column, Imported, Role, Table},
    doubts::{Answers, Scale, Weightless},
    own_game::{Layout, Preview, adopt, preview},
};
use self::{entries::Entries, record::Record, sheet::Sheet};
use crate::Scenario;

impl Table {
    /// The scenario `document` with this list replaced by that of a CSV file.
    /// A refusal of a cell gives its row and column. Pieces that protect nothing get a note.
    pub fn import(self, document: &Value, file: &[u8]) -> Result<Imported, Refusal> {
        // The blow may well be changed next, so any protection will do.
        let game = Scenario { search: None, trade_off: false, ..entries::game(self, document)? };
        let (mut imported, uselessness) = read(self, document, &game, file, &[], None)?;
        imported.notes.extend(uselessness);
        Ok(imported)
    }

    /// This list of the scenario `document` as a CSV file, which [`import`](Self::import) reads back.
    pub fn export(self, document: &Value) -> Result<String, Refusal> {
        export::csv(self, document)
    }
}

/// The scenario `document` with the pieces of a CSV file. Each of `named` is a heading and what its
/// column holds. Pieces that protect nothing are refused, and so are cells with two readings that
/// `resistances` does not settle.
pub fn import(
    document: &Value,
    file: &[u8],
    named: &[(String, String)],
    resistances: Option<Scale>,
) -> Result<Imported, Refusal> {
    let game = entries::game(Table::Pieces, document)?;
    match read(Table::Pieces, document, &game, file, named, resistances)? {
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
    resistances: Option<Scale>,
) -> Result<(Imported, Option<Phrase>), Refusal> {
    let mut sheet = Sheet::read(table, file, &matching::vocabulary(game, named))?;
    if let Some(Record { game: recorded, .. }) = &sheet.record
        && recorded.formula != game.formula
    {
        let reason = Phrase::new("armor.csv.other_formula").with("formula", game.formula.key());
        return Err(reason.with("recorded", recorded.formula.key()).into());
    }
    let (columns, mut notes) = matching::columns(table, &sheet, game, named)?;
    sheet.drop_units_and_totals(table, &columns)?;
    if let Some(search) = &game.search {
        doubts::check_ceilings(&sheet, &columns, search)?;
    }
    let minds_weight = game.trade_off || game.search.iter().any(|it| it.max_weight.is_some());
    let answers = Answers { resistances, weightless: (!minds_weight).then_some(Weightless::Zero) };
    let entries = Entries::read(table, &mut sheet, &columns, game, answers)?;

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
