//! A sheet's cells as the spreadsheet shows them.

use std::{collections::BTreeMap, io::Cursor};

use calamine::{Data, DataRef, Dimensions, Style, Xlsx};
use oddsmith_core::Refusal;

use crate::{too_large, unreadable};

/// The cells that have something in them, by row and column.
pub(crate) type Cells = BTreeMap<(u32, u32), String>;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What stands for a formula whose value was not saved.
const FORMULA: &str = "=…";

/// Cell by cell: as a rectangle, a sheet with one far cell would fill the memory. The cells take
/// their size out of `room`.
pub(crate) fn cells(
    workbook: &mut Workbook,
    sheet: &str,
    room: &mut usize,
) -> Result<Cells, Refusal> {
    let mut cells = values(workbook, sheet, room)?;
    cells.extend(unsaved_formulas(workbook, sheet)?.into_iter().map(|at| (at, FORMULA.to_owned())));
    for merged in workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)? {
        spread(&mut cells, merged, room)?;
    }
    Ok(cells)
}

fn values(workbook: &mut Workbook, sheet: &str, room: &mut usize) -> Result<Cells, Refusal> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let percentages: Vec<bool> = reader.styles().iter().map(shows_percent).collect();
    let mut cells = Cells::new();
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
        let text = match Data::from(cell.get_value().clone()) {
            Data::Float(share) if percentages.get(style) == Some(&true) => {
                format!("{}%", shown(100.0 * share))
            }
            Data::Float(number) => shown(number).to_string(),
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            other => other.to_string(),
        };
        spend(room, text.len() + 1)?;
        if !text.is_empty() {
            cells.insert(cell.get_position(), text);
        }
    }
    Ok(cells)
}

/// A spreadsheet shows 15 digits, and so hides the crumb on 0.1 + 0.2.
fn shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// A percent sign that is quoted or escaped is only a unit, and does not scale the number.
fn shows_percent(style: &Style) -> bool {
    let code = style.number_format.as_ref().map_or("", |format| &format.format_code);
    code.split('"').step_by(2).any(|part| part.replace("\\%", "").replace("_%", "").contains('%'))
}

/// Programs that write workbooks without calculating them save no value, or 0 for every formula.
fn unsaved_formulas(workbook: &mut Workbook, sheet: &str) -> Result<Vec<(u32, u32)>, Refusal> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let (mut unsaved, mut zeros, mut is_calculated) = (Vec::new(), Vec::new(), false);
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        match cell.value {
            _ if cell.formula.is_none() => {}
            DataRef::Empty => unsaved.push(cell.pos),
            DataRef::Float(0.0) => zeros.push(cell.pos),
            _ => is_calculated = true,
        }
    }
    if !is_calculated && zeros.len() > 1 {
        unsaved.extend(zeros);
    }
    Ok(unsaved)
}

/// A merged cell holds for all its rows. Only a figure holds for all its columns too: words that
/// span columns are a title.
fn spread(
    cells: &mut Cells,
    Dimensions { start, end }: Dimensions,
    room: &mut usize,
) -> Result<(), Refusal> {
    /// What a cell takes of the room besides its text, as it takes none of the file.
    const COST: usize = 16;
    let Some(text) = cells.get(&start).cloned() else { return Ok(()) };
    let is_figure =
        text == FORMULA || text.trim_end_matches('%').replace(',', ".").parse::<f64>().is_ok();
    let last_row = cells.keys().next_back().map_or(0, |&(row, _)| row);
    for row in start.0..=end.0.min(last_row) {
        for column in start.1..=if is_figure { end.1 } else { start.1 } {
            spend(room, text.len() + COST)?;
            cells.insert((row, column), text.clone());
        }
    }
    Ok(())
}

fn spend(room: &mut usize, bytes: usize) -> Result<(), Refusal> {
    *room = room.checked_sub(bytes).ok_or_else(too_large)?;
    Ok(())
}
