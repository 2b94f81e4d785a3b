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
        let rest = &text[reader.position().byte() as usize..];
        // The reader passes over empty lines, which a spreadsheet counts.
        let line = rest.trim_start_matches('\n');
        number += 1 + rest.len() - line.len();
        // Text in memory, in rows of any length, cannot fail to read.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let filled = (0..record.len()).rfind(|&at| !trim(&record[at]).is_empty());
        let cells = record.iter().take(filled.map_or(0, |last| last.min(MAX_COLUMNS) + 1));
        let cells = cells.map(|cell| trim(cell).to_owned()).collect();
        Some(Row { number, cells, has_open_quote: has_open_quote(line, separator) })
    });
    all.filter(|row| !row.cells.is_empty() || row.has_open_quote)
}

/// Whether a cell of the row that `text` begins with opens a quote, and runs on to the end of the
/// file or to a quote in the middle of some later cell. The `csv` crate takes both without a word.
fn has_open_quote(mut text: &str, separator: char) -> bool {
    let ends = [separator, '\n'];
    loop {
        if let Some(inside) = text.strip_prefix('"') {
            let Some(close) = closing_quote(inside) else { return true };
            text = &inside[close + 1..];
            let after = text.split(ends).next().unwrap_or_default();
            if !trim(after).is_empty() && inside[..close].contains(ends) {
                return true;
            }
        }
        match text.find(ends).and_then(|end| text[end..].strip_prefix(separator)) {
            Some(next_cell) => text = next_cell,
            None => return false,
        }
    }
}

/// The position of the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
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
