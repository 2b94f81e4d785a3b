//! The rows of a CSV text.

pub(super) const MAX_COLUMNS: usize = 200;

#[derive(Clone)]
pub(super) struct Row {
    /// As a spreadsheet counts: from 1, empty rows included.
    pub(super) number: usize,
    /// Without the empty ones at the end, and at most one past [`MAX_COLUMNS`].
    pub(super) cells: Vec<String>,
    /// Whether a quote that is never closed has swallowed the cells after it.
    pub(super) has_open_quote: bool,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub(super) fn has_digits(&self) -> bool {
        self.cells.iter().any(|cell| cell.contains(|mark: char| mark.is_ascii_digit()))
    }
}

/// The rows that have something in them. Lines must end in `\n` alone.
pub(super) fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator as u8)
        .from_reader(text.as_bytes());
    let (mut record, mut number) = (csv::StringRecord::new(), 0);
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        let rest = &text[start..];
        // The reader passes over empty lines, which a spreadsheet counts.
        number += 1 + rest.len() - rest.trim_start_matches('\n').len();
        // Text in memory, in rows of any length, cannot fail to read.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let filled = (0..record.len()).rfind(|&at| !trim(&record[at]).is_empty());
        let cells = record.iter().take(filled.map_or(0, |last| last.min(MAX_COLUMNS) + 1));
        let cells = cells.map(|cell| trim(cell).to_owned()).collect();
        let source = &text[start..reader.position().byte() as usize];
        let has_open_quote =
            record.iter().take(MAX_COLUMNS + 1).any(|cell| is_unclosed(cell, source, separator));
        Some(Row { number, cells, has_open_quote })
    });
    all.filter(|row| !row.cells.is_empty() || row.has_open_quote)
}

/// Whether the cell has swallowed others. `csv` reads on from a quote that is never closed without
/// a word, and the cell then does not stand before a closing quote in the `source` of its row.
fn is_unclosed(cell: &str, source: &str, separator: char) -> bool {
    if !cell.contains([separator, '\n']) {
        return false;
    }
    let written = cell.trim_end().replace('"', "\"\"");
    !source.split(&written).skip(1).any(|after| after.trim_start().starts_with('"'))
}

/// Trims spaces, and the invisible marks that come with pasted text.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|mark: char| {
        mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\x1a' | '\0')
    })
}

/// A column's name in a spreadsheet: A to Z, then AA.
pub(super) fn letters(index: usize) -> String {
    let before = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}
