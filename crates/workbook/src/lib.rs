//! An `.xlsx` workbook as CSV, so that tables have one reader.
//!
//! It is a crate of its own because its library is large: only the command and the worker that
//! reads files depend on it.

#![warn(missing_docs)]

mod sheet;

use std::{
    borrow::Cow,
    io::{self, Cursor, Read},
};

use calamine::{Reader, SheetType, SheetVisible, Xlsx};
use oddsmith_core::{Phrase, Refusal, field::excerpt, files::MAX_BYTES};
use zip::ZipArchive;

use self::sheet::Cells;

/// The most that a workbook may unpack to, in bytes.
const MAX_UNPACKED: u64 = 40 << 20;

/// A file's table as CSV, with a note if a workbook has others. Of a workbook's visible sheets it is
/// that with the most cells. Any other file is given back as it is.
pub fn as_csv(file: &[u8]) -> Result<(Cow<'_, [u8]>, Option<Phrase>), Refusal> {
    if !file.starts_with(b"PK\x03\x04") || file.len() > MAX_BYTES {
        return Ok((file.into(), None));
    }
    check_unpacked_size(file)?;
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(unreadable)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let (mut tables, mut room) = (Vec::new(), MAX_BYTES);
    for name in shown.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        tables.push((sheet::cells(&mut workbook, &name, &mut room)?, name));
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

/// An archive may misstate its sizes, so its bytes are counted too, and none is kept.
fn check_unpacked_size(file: &[u8]) -> Result<(), Refusal> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(unreadable)?;
    let too_large = || Phrase::new("armor.csv.unpacked").with("megabytes", MAX_UNPACKED >> 20);
    let mut room = MAX_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(unreadable)?;
        let size = match part.size() {
            stated if stated > room => stated,
            _ => io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(unreadable)?,
        };
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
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

fn unreadable(_: impl std::error::Error) -> Refusal {
    Phrase::new("armor.csv.workbook").into()
}

fn too_large() -> Refusal {
    Phrase::new("refusal.file_too_large").with("megabytes", MAX_BYTES >> 20).into()
}
