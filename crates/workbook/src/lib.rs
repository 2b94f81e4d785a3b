//! An `.xlsx` workbook as CSV, so that tables have one reader.
//!
//! It is a crate of its own because its library is large: only the command and the worker that
//! reads files depend on it.

#![warn(missing_docs)]

use std::{borrow::Cow, collections::BTreeMap, io::Cursor};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use oddsmith_core::{Phrase, Refusal, field::excerpt, files::MAX_BYTES};

/// The cells that have something in them, by row and column.
type Cells = BTreeMap<(u32, u32), String>;

/// A file's table as CSV, with a note if a workbook has others. Of a workbook's visible sheets it is
/// that with the most cells. Any other file is given back as it is.
pub fn as_csv(file: &[u8]) -> Result<(Cow<'_, [u8]>, Option<Phrase>), Refusal> {
    if !file.starts_with(b"PK\x03\x04") || file.len() > MAX_BYTES {
        return Ok((file.into(), None));
    }
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let (mut tables, mut room) = (Vec::new(), MAX_BYTES);
    for name in shown.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        tables.push((cells(&mut workbook, &name, &mut room)?, name));
    }
    tables.retain(|(cells, _)| !cells.is_empty());
    let Some((cells, name)) = tables.iter().rev().max_by_key(|(cells, _)| cells.len()) else {
        return Err(Phrase::new("refusal.file_empty").into());
    };
    let note = (tables.len() > 1).then(|| {
        Phrase::new("armor.csv.sheet").with("name", excerpt(name)).with("count", tables.len())
    });
    Ok((csv(cells)?.into(), note))
}

/// Cell by cell: as a rectangle, a sheet with one far cell would fill the memory.
fn cells(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    room: &mut usize,
) -> Result<Cells, Refusal> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut cells = Cells::new();
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let text = match Data::from(cell.get_value().clone()) {
            // A spreadsheet shows 15 digits, and so hides the crumb on 0.1 + 0.2.
            Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
            other => other.to_string(),
        };
        *room = room.checked_sub(text.len() + 1).ok_or_else(too_large)?;
        if !text.is_empty() {
            cells.insert(cell.get_position(), text);
        }
    }
    Ok(cells)
}

/// Empty rows and columns stay, so that a refusal names a cell as the spreadsheet does.
fn csv(cells: &Cells) -> Result<Vec<u8>, Refusal> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
    for row in 0..cells.keys().last().map_or(0, |(row, _)| row + 1) {
        let mut record = Vec::new();
        for (&(_, column), text) in cells.range((row, 0)..=(row, u32::MAX)) {
            if column as usize + writer.get_ref().len() > MAX_BYTES {
                return Err(too_large());
            }
            record.resize(column as usize, "");
            record.push(text);
        }
        writer.write_record(record).expect("memory takes any row");
    }
    Ok(writer.into_inner().expect("memory takes any row"))
}

fn unreadable(_: XlsxError) -> Refusal {
    Phrase::new("armor.csv.workbook").into()
}

fn too_large() -> Refusal {
    Phrase::new("refusal.file_too_large").with("megabytes", MAX_BYTES >> 20).into()
}
