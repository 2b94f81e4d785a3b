//! The catalogue and the weapons as spreadsheets hold them.

mod cells;
mod columns;
mod sheet;

use oddsmith_core::{Phrase, Refusal, field::Field, files, reader};
use serde_json::{Map, Value, json};

use self::{
    cells::Marks,
    columns::Column,
    sheet::{Row, Sheet},
};
use crate::{DamageType, Limb, Scenario, check, slots::Slots};

/// A list in a scenario that can be kept as a CSV file.
///
/// ```
/// use oddsmith_armor::Table;
///
/// let scenario = serde_json::json!({"calc": "armor"});
/// let file = "Название;Слот;Вес;Голова\nкаска;шлем;1,4;80%";
/// let imported = Table::Pieces.import(&scenario, file.as_bytes())?;
/// assert_eq!(imported.document["pieces"][0]["coverage"]["head"], 0.8);
/// # Ok::<(), oddsmith_core::Refusal>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Table {
    /// The scenario's `pieces`.
    Pieces,
    /// The scenario's `weapons`.
    Weapons,
}

/// A scenario with a list from a file in it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The new scenario.
    pub document: Value,
    /// What the file had that was not used, such as a column of prices.
    pub notes: Vec<Phrase>,
}

impl Table {
    /// The list's key in a scenario.
    pub fn key(self) -> &'static str {
        match self {
            Self::Pieces => "pieces",
            Self::Weapons => "weapons",
        }
    }

    /// The scenario `document` with this list replaced by that of a CSV file.
    /// A refusal of a cell gives its row and column.
    pub fn import(self, document: &Value, file: &[u8]) -> Result<Imported, Refusal> {
        if document["calc"] != "armor" {
            return Err(Field::new("calc").refuse(Phrase::new("armor.csv.other_calc")));
        }
        let sheet = Sheet::read(self, file)?;
        let marks = Marks::of(&sheet);
        let entries = sheet.rows.iter().map(|row| self.entry(&sheet, row, marks));
        let mut entries = entries.collect::<Result<Vec<_>, _>>()?;
        unify_slots(&mut entries);
        let entries = Value::from(entries);
        self.rows(&entries).map_err(|refusal| locate(refusal, &sheet))?;

        let mut document = document.clone();
        match self {
            Self::Pieces => keep_comparison(&mut document, &entries),
            Self::Weapons => keep_blow(&mut document, &entries),
        }
        document[self.key()] = entries;
        Ok(Imported { document, notes: sheet.notes })
    }

    /// This list of the scenario `document` as a CSV file, which [`import`](Self::import) reads back.
    pub fn export(self, document: &Value) -> Result<String, Refusal> {
        let header = self.columns().map(|column| column.key.into()).collect();
        let rows = self.rows(document.get(self.key()).unwrap_or(&json!([])))?;
        Ok(files::write_csv(&[vec![header], rows].concat()))
    }

    /// Checks a scenario's list, and gives its values in the order of the columns.
    fn rows(self, entries: &Value) -> Result<Vec<Vec<Value>>, Refusal> {
        let Scenario { pieces, weapons, .. } = reader::scenario(&json!({ self.key(): entries }))?;
        let pieces = check::pieces(&pieces)?.into_iter().map(|piece| {
            let mut row = vec![piece.name.into(), piece.slot.into()];
            row.push(if piece.worn { "yes" } else { "no" }.into());
            row.extend([piece.weight, piece.inventory.into()].map(number));
            row.extend(DamageType::ALL.iter().map(|&kind| number(piece.resistance[kind])));
            row.extend(Limb::ALL.iter().map(|&limb| number(piece.coverage[limb])));
            row
        });
        let weapons = check::weapons(&weapons)?.into_iter().map(|weapon| {
            let mut row = vec![weapon.name.into(), number(weapon.share)];
            row.extend(DamageType::ALL.iter().map(|&kind| number(weapon.damage[kind])));
            row
        });
        Ok(pieces.chain(weapons).collect())
    }

    /// A row as an entry of the scenario's list, without the values that go without saying.
    fn entry(self, sheet: &Sheet, row: &Row, marks: Marks) -> Result<Value, Refusal> {
        let mut entry = Value::from(Map::new());
        for column in self.columns() {
            let (heading, text) = sheet.cell(row, column.key);
            let value = cells::read(column, heading, text, marks)
                .map_err(|reason| sheet.refuse(row, column.key, reason))?;
            match (value, column) {
                (None, _) => {}
                (Some(value), Column { group: Some(group), key, .. }) => entry[group][key] = value,
                (Some(value), Column { key, .. }) => entry[key] = value,
            }
        }
        Ok(entry)
    }
}

/// A number as people write it: `2`, not `2.0`.
fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { whole.into() } else { value.into() }
}

/// Turns a refusal at a path such as `pieces.3.coverage.head` into one at a row and a column.
fn locate(refusal: Refusal, sheet: &Sheet) -> Refusal {
    let mut steps = refusal.field.split('.').skip(1);
    let row = steps.next().and_then(|index| sheet.rows.get(index.parse::<usize>().ok()?));
    match (row, steps.last()) {
        (Some(row), Some(key)) => sheet.refuse(row, key, refusal.reason),
        _ => refusal,
    }
}

fn unify_slots(entries: &mut [Value]) {
    let mut slots = Slots::default();
    for entry in entries {
        if let Some(Value::String(slot)) = entry.get_mut("slot") {
            *slot = slots.meet(slot);
        }
    }
}

/// Gives up a second outfit that the new catalogue cannot supply. Locks are the designer's demands,
/// so they stay, and one that names a lost piece is refused like any other.
fn keep_comparison(document: &mut Value, pieces: &Value) {
    let names = document["compare"].as_array();
    if names.is_some_and(|names| names.iter().any(|name| named(pieces, name).is_none()))
        && let Some(scenario) = document.as_object_mut()
    {
        scenario.remove("compare");
    }
}

/// Spells out the blow of a chosen weapon that the new list lacks.
fn keep_blow(document: &mut Value, weapons: &Value) {
    let chosen = &document["weapon"];
    if chosen.is_string() && named(weapons, chosen).is_none() {
        let damage = named(&document["weapons"], chosen).and_then(|weapon| weapon.get("damage"));
        document["weapon"] = damage.cloned().unwrap_or_else(|| json!({}));
    }
}

fn named<'a>(list: &'a Value, name: &Value) -> Option<&'a Value> {
    list.as_array()?.iter().find(|entry| entry["name"] == *name)
}
