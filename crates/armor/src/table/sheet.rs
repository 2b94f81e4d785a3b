//! Finds the table in a file: its separator, its header, and the rows that hold entries.

use oddsmith_core::{Phrase, Refusal, field::excerpt, files};

use super::{Table, columns};
use crate::check::{MAX_PIECES, MAX_WEAPONS};

/// How many rows with something in them may stand above the header.
const MAX_PREAMBLE: usize = 50;
const MAX_COLUMNS: usize = 200;

pub(super) struct Sheet {
    headings: Vec<String>,
    /// The key that each column stands for.
    keys: Vec<Option<&'static str>>,
    pub(super) rows: Vec<Row>,
    pub(super) notes: Vec<Phrase>,
}

pub(super) struct Row {
    /// As a spreadsheet counts: from 1, empty rows included.
    number: usize,
    /// Without the empty ones at the end, and at most one past [`MAX_COLUMNS`].
    cells: Vec<String>,
}

impl Sheet {
    pub(super) fn read(table: Table, file: &[u8]) -> Result<Self, Refusal> {
        if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(Phrase::new("armor.csv.workbook").into());
        }
        let mut text = files::text(file)?.replace("\r\n", "\n").replace('\r', "\n");
        let (separator, header) = find_header(&text, table)?;
        let (tight, loose) = (format!("{separator}\""), format!("{separator} \""));
        if text.lines().nth(header.number - 1).is_some_and(|line| is_spaced(line, separator)) {
            // A quote only opens a cell if it comes right after the separator.
            text = text.replace(&loose, &tight);
        }
        let mut sheet = Self::under(&header, table)?;
        let max = if table == Table::Pieces { MAX_PIECES } else { MAX_WEAPONS };
        for row in rows(&text, separator).skip_while(|row| row.number <= header.number) {
            if sheet.is_furniture(&row) {
                continue;
            } else if row.cells.len() > sheet.headings.len() {
                return Err(Phrase::new("armor.csv.long_row").with("row", row.number).into());
            } else if sheet.rows.len() == max {
                return Err(Phrase::new("armor.csv.too_many_rows").with("max", max).into());
            }
            sheet.rows.push(row);
        }
        if sheet.rows.is_empty() {
            return Err(Phrase::new("armor.csv.no_rows").with("row", header.number).into());
        }
        Ok(sheet)
    }

    /// The heading and the text of a row's cell. Both are empty if there is no such column.
    pub(super) fn cell<'a>(&'a self, row: &'a Row, key: &str) -> (&'a str, &'a str) {
        self.column(key).map_or(("", ""), |at| {
            (&self.headings[at], row.cells.get(at).map_or("", String::as_str))
        })
    }

    pub(super) fn refuse(&self, row: &Row, key: &str, reason: Phrase) -> Refusal {
        let (heading, text) = self.cell(row, key);
        Phrase::new(if text.is_empty() { "armor.csv.empty_cell" } else { "armor.csv.cell" })
            .with("row", row.number)
            .with("column", letters(self.column(key).unwrap_or_default()))
            .with("heading", excerpt(heading))
            .with("text", excerpt(text))
            .with("reason", reason)
            .into()
    }

    fn column(&self, key: &str) -> Option<usize> {
        self.keys.iter().position(|known| *known == Some(key))
    }

    /// A sheet without rows yet. Columns that we do not know are left out with a note, but one
    /// that looks like a slip for a missing column is refused: its figures would be lost.
    fn under(header: &Row, table: Table) -> Result<Self, Refusal> {
        if header.cells.len() > MAX_COLUMNS {
            return Err(Phrase::new("armor.csv.too_many_columns").with("max", MAX_COLUMNS).into());
        }
        let keys = columns::recognise(&header.cells);
        let ours = || table.columns().map(|column| column.key);
        let mut unused = Vec::new();
        for (at, (heading, key)) in header.cells.iter().zip(&keys).enumerate() {
            let fault = |code| {
                let fault =
                    Phrase::new(code).with("row", header.number).with("column", letters(at));
                fault.with("heading", excerpt(heading))
            };
            let mut missing = ours().filter(|key| !keys.contains(&Some(key)));
            if *key == Some("slot") && table == Table::Weapons {
                return Err(Phrase::new("armor.csv.not_weapons").into());
            } else if key.is_some() && keys[..at].contains(key) {
                return Err(fault("armor.csv.repeated_column").into());
            } else if heading.is_empty() || ours().any(|ours| Some(ours) == *key) {
                continue;
            } else if let Some(meant) = missing.find(|key| columns::is_misspelt(heading, key)) {
                return Err(fault("armor.csv.misspelt_column").with("nearest", meant).into());
            }
            unused.push(excerpt(heading));
        }
        let note = (!unused.is_empty())
            .then(|| Phrase::new("armor.csv.unused_columns").with("headings", unused));
        Ok(Self {
            headings: header.cells.clone(),
            keys,
            rows: Vec::new(),
            notes: Vec::from_iter(note),
        })
    }

    /// Whether a row is no entry but a rule, a comment, units, a total, or the header again.
    fn is_furniture(&self, row: &Row) -> bool {
        const TOTALS: &[&str] = &["total", "totals", "sum", "итого", "всего", "сумма"];
        let filled = || row.cells.iter().filter(|cell| !cell.is_empty());
        let (name, slot) = (self.cell(row, "name").1, self.cell(row, "slot").1);
        let is_rule = filled().all(|cell| cell.chars().all(|mark| "-=_:`".contains(mark)));
        let is_comment = row.cells.len() == 1 && row.cells[0].starts_with('#');
        let has_digits = filled().any(|cell| cell.contains(|mark: char| mark.is_ascii_digit()));
        let is_units = self.rows.is_empty() && name.is_empty() && slot.is_empty() && !has_digits;
        let is_label =
            |cell: &String| TOTALS.contains(&cell.trim_end_matches(':').to_lowercase().as_str());
        let is_total =
            filled().next().is_some_and(is_label) && (slot.is_empty() || name.is_empty());
        is_rule || is_comment || is_units || is_total || row.cells == self.headings
    }
}

/// The separator and the row with which most headings are known, among those that name enough.
fn find_header(text: &str, table: Table) -> Result<(char, Row), Phrase> {
    let tops = [',', ';', '\t', '|'].into_iter().flat_map(|separator| {
        rows(text, separator).take(MAX_PREAMBLE + 1).map(move |row| (separator, row))
    });
    let known = |row: &Row| {
        let keys = columns::recognise(&row.cells);
        let has = |key| keys.contains(&Some(key));
        let is_enough = match table {
            Table::Pieces => has("slot"),
            Table::Weapons => {
                table.columns().any(|column| column.group.is_some() && has(column.key))
            }
        };
        (has("name") && is_enough).then(|| keys.iter().flatten().count())
    };
    let headers = tops.filter_map(|(separator, row)| Some((known(&row)?, separator, row)));
    let best = headers.min_by_key(|(known, ..)| std::cmp::Reverse(*known));
    let missing = || Phrase::new(format!("armor.csv.no_header.{}", table.key()));
    best.map(|(_, separator, row)| (separator, row)).ok_or_else(missing)
}

/// Whether a line has a space after each separator, as people type it.
fn is_spaced(line: &str, separator: char) -> bool {
    line.contains(separator) && line.split(separator).skip(1).all(|cell| cell.starts_with(' '))
}

/// The rows that have something in them.
fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator as u8)
        .from_reader(text.as_bytes());
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    let all = std::iter::from_fn(move || {
        // The reader passes over empty lines, which a spreadsheet counts.
        let rest = &text.as_bytes()[reader.position().byte() as usize..];
        number += 1 + rest.iter().take_while(|&&byte| byte == b'\n').count();
        // Text in memory, in rows of any length, cannot fail to read.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let filled = (0..record.len()).rfind(|&at| !trim(&record[at]).is_empty());
        let cells = record.iter().take(filled.map_or(0, |last| last.min(MAX_COLUMNS) + 1));
        Some(Row { number, cells: cells.map(|cell| trim(cell).to_owned()).collect() })
    });
    all.filter(|row| !row.cells.is_empty())
}

/// Trims spaces, and the invisible marks that come with pasted text.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|mark: char| {
        mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\x1a' | '\0')
    })
}

/// A column's name in a spreadsheet: A to Z, then AA.
fn letters(index: usize) -> String {
    let before = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}
