//! `--catalogue` and `--column`: an armour scenario's pieces from a table.

use clap::Args;
use oddsmith_armor::table::{self, Scale};
use oddsmith_engine::{Phrase, Refusal};
use serde_json::Value;

use crate::input;

#[derive(Args)]
pub struct Catalogue {
    /// A CSV or .xlsx file of pieces, to use in place of an armour scenario's own
    #[arg(long, value_name = "FILE")]
    catalogue: Option<String>,
    /// What a column of the catalogue holds: name, slot, weight, inventory, worn, ignore, one of
    /// the body's limbs or types of damage, or figure:NAME. May be repeated
    #[arg(long, value_name = "HEADING=ROLE", requires = "catalogue", value_parser = column)]
    column: Vec<(String, String)>,
    /// What the catalogue's percentages are if none is above 1: fractions (0.5 is 50%) or percents
    #[arg(long, value_name = "SCALE", requires = "catalogue")]
    resistances: Option<Scale>,
}

impl Catalogue {
    /// Reads the file once, and gives what puts its pieces into a scenario, if there is one.
    pub fn importer(&self, warn: impl Fn(&[Phrase])) -> impl Fn(Value) -> Result<Value, Refusal> {
        let csv = self.catalogue.as_deref().map(|path| {
            let file = input::read(path)?;
            let (csv, note) = oddsmith_workbook::as_csv(&file)?;
            warn(note.as_slice());
            Ok(csv.into_owned())
        });
        move |document| {
            let Some(csv) = &csv else { return Ok(document) };
            let csv = csv.as_ref().map_err(Refusal::clone)?;
            let imported = table::import(&document, csv, &self.column, self.resistances)?;
            warn(&imported.notes);
            Ok(imported.document)
        }
    }
}

fn column(text: &str) -> Result<(String, String), &'static str> {
    let (heading, role) =
        text.rsplit_once('=').ok_or("write a heading and a role, as position=slot")?;
    Ok((heading.to_owned(), role.trim().to_owned()))
}
