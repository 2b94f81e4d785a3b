//! Finds the table in a file: its separator, its header, and the rows that hold entries.

use oddsmith_core::{Phrase, Refusal, field::excerpt, files};

use super::{
    cells,
    columns::{Column, Role, Table, position},
    headings::Heading,
    record::Record,
    rows::{MAX_COLUMNS, Row, letters, rows},
};
use crate::limits::{MAX_PIECES, MAX_WEAPONS};

/// How many rows with something in them may stand above the header.
const MAX_PREAMBLE: usize = 50;

pub(super) struct Sheet {
    pub(super) header_row: usize,
    pub(super) headings: Vec<String>,
    pub(super) rows: Vec<Row>,
    /// The rows of one cell that part the pieces into sections: each one's number and title.
    pub(super) sections: Vec<(usize, String)>,
    /// The game, if the table is an export. Its column has no heading left.
    pub(super) record: Option<Record>,
}

impl Sheet {
    /// `vocabulary` holds headings that the table is expected to have, beside the usual ones.
    pub(super) fn read(table: Table, file: &[u8], vocabulary: &[Heading]) -> Result<Self, Refusal> {
        if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(Phrase::new("armor.csv.workbook").into());
        }
        let mut text = files::text(file)?.replace("\r\n", "\n").replace('\r', "\n");
        let (separator, header) = find_header(&text, vocabulary).ok_or_else(|| no_header(table))?;
        if text.lines().nth(header.number - 1).is_some_and(|line| is_spaced(line, separator)) {
            // A quote only opens a cell if it comes right after the separator.
            text = text.replace(&format!("{separator} \""), &format!("{separator}\""));
        }
        // Room for the rows that hold no entry.
        let most = 3 * max_entries(table) + MAX_PREAMBLE;
        let mut rows: Vec<Row> = rows(&text, separator).take(most + 1).collect();
        if let Some(row) = rows.iter().find(|row| row.has_open_quote) {
            return Err(open_quote(row, &header));
        } else if rows.len() > most {
            return Err(too_many_rows(table));
        } else if header.cells.len() > MAX_COLUMNS {
            return Err(Phrase::new("armor.csv.too_many_columns").with("max", MAX_COLUMNS).into());
        }
        let at = rows
            .iter()
            .position(|row| row.number >= header.number)
            .ok_or_else(|| no_header(table))?;
        let tiers = [at.checked_sub(1), Some(at)].into_iter().flatten();
        let mut two_tiers =
            tiers.filter_map(|top| Some((top + 1, joined(&rows[top], rows.get(top + 1)?)?)));
        let (last, mut headings) = two_tiers.next().unwrap_or_else(|| (at, rows[at].cells.clone()));
        let record = headings.iter_mut().find_map(|it| Record::read(it).inspect(|_| it.clear()));
        let mut sheet = Self {
            header_row: header.number,
            headings,
            rows: Vec::new(),
            sections: Vec::new(),
            record,
        };
        for row in rows.drain(last + 1..).filter(|row| !is_rule(row) && row.cells != header.cells) {
            match row.filled().collect::<Vec<_>>().as_slice() {
                [only]
                    if row.cells.len() == 1 && only.starts_with('#') && !only.starts_with("##") => {
                }
                [title] if table == Table::Pieces && sheet.headings.len() > 2 => {
                    let title =
                        title.trim_matches(|mark: char| !mark.is_alphanumeric() && mark != ')');
                    sheet.sections.push((row.number, title.to_owned()));
                }
                _ if row.cells.len() > sheet.headings.len() => {
                    return Err(Phrase::new("armor.csv.long_row").with("row", row.number).into());
                }
                _ => sheet.rows.push(row),
            }
        }
        Ok(sheet)
    }

    /// Drops the rows that the columns show to be units or totals.
    pub(super) fn drop_units_and_totals(
        &mut self,
        table: Table,
        columns: &[Column],
    ) -> Result<(), Refusal> {
        const TOTALS: &[&str] = &["total", "totals", "sum", "average", "итого", "всего", "сумма"];
        let lacks =
            |row: &Row, role| position(columns, role).is_none_or(|at| row.cell(at).is_empty());
        let mut is_first = true;
        self.rows.retain(|row| {
            let (no_name, no_slot) = (lacks(row, Role::Name), lacks(row, Role::Slot));
            let is_units = is_first && no_name && no_slot && !row.has_digits();
            let label = row.filled().next().map(|cell| cell.trim_end_matches(':').to_lowercase());
            let is_total =
                label.is_some_and(|it| TOTALS.contains(&it.as_str())) && (no_name || no_slot);
            is_first &= is_units;
            !is_units && !is_total
        });
        match self.rows.len() {
            0 => Err(Phrase::new("armor.csv.no_rows").with("row", self.header_row).into()),
            count if count > max_entries(table) => Err(too_many_rows(table)),
            _ => Ok(()),
        }
    }

    /// The cells of a column that are not blank.
    pub(super) fn values(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().map(move |row| row.cell(column)).filter(|text| !cells::is_blank(text))
    }

    /// The title of the section that a row is in.
    pub(super) fn section(&self, row: &Row) -> Option<&str> {
        let above = self.sections.partition_point(|(number, _)| *number < row.number);
        Some(&self.sections[above.checked_sub(1)?].1)
    }

    /// A phrase about a column's heading.
    pub(super) fn about_heading(&self, code: &str, column: usize) -> Phrase {
        (Phrase::new(code).with("row", self.header_row).with("column", letters(column)))
            .with("heading", excerpt(&self.headings[column]))
    }

    pub(super) fn refuse(&self, row: &Row, column: usize, reason: Phrase) -> Refusal {
        let text = row.cell(column);
        let code = if text.is_empty() { "armor.csv.empty_cell" } else { "armor.csv.cell" };
        let cell = self.about_heading(code, column).with("row", row.number);
        cell.with("text", excerpt(text)).with("reason", reason).into()
    }
}

/// Names the next cell too, where the quote has swallowed one that no entry can do without.
fn open_quote(row: &Row, header: &Row) -> Refusal {
    let (next, heading) = (row.cells.len(), header.cell(row.cells.len()));
    let reason = match Heading::new(heading).role() {
        Some(Role::Name | Role::Slot) if row.number > header.number => {
            let cell = Phrase::new("armor.csv.swallowed_cell").with("column", letters(next));
            cell.with("heading", excerpt(heading)).with("reason", Phrase::new("refusal.missing"))
        }
        _ => Phrase::new("armor.csv.open_quote"),
    };
    reason.with("row", row.number).into()
}

pub(super) fn no_header(table: Table) -> Refusal {
    Phrase::new(format!("armor.csv.no_header.{}", table.key())).into()
}

fn max_entries(table: Table) -> usize {
    if table == Table::Pieces { MAX_PIECES } else { MAX_WEAPONS }
}

fn too_many_rows(table: Table) -> Refusal {
    Phrase::new("armor.csv.too_many_rows").with("max", max_entries(table)).into()
}

/// The separator, and the first of the rows that look most like a header: those of mostly words,
/// with an export's record, with the most that are familiar as headings, and then with the most cells.
fn find_header(text: &str, vocabulary: &[Heading]) -> Option<(char, Row)> {
    let tops = [',', ';', '\t', '|'].into_iter().flat_map(|separator| {
        rows(text, separator).take(MAX_PREAMBLE + 1).map(move |row| (separator, row))
    });
    let likeness = |row: &Row| {
        let words: Vec<_> = row.filled().filter(|cell| cells::number_in(cell).is_none()).collect();
        let is_known =
            |it: &Heading| it.is_familiar() || vocabulary.iter().any(|known| it.means(known));
        (words.len() > 1 && 2 * words.len() > row.filled().count()).then(|| {
            let known = words.iter().filter(|cell| is_known(&Heading::new(cell))).count();
            (words.iter().any(|cell| Record::read(cell).is_some()), known, words.len())
        })
    };
    let headers = tops.filter_map(|(separator, row)| Some((likeness(&row)?, separator, row)));
    let best = headers.min_by_key(|(likeness, ..)| std::cmp::Reverse(*likeness));
    best.map(|(_, separator, row)| (separator, row))
}

/// The headings of a header of two rows, in which "Defence" spans "Fire" and "Frost".
fn joined(upper: &Row, lower: &Row) -> Option<Vec<String>> {
    // A heading that is merged over both rows stands in each.
    let own = |at: usize| if lower.cell(at) == upper.cell(at) { "" } else { lower.cell(at) };
    let cells = (0..lower.cells.len()).map(|at| own(at).to_owned()).collect();
    let lower = &Row { cells, ..*lower };
    let is_spanned = |at: usize| !lower.cell(at).is_empty() && upper.cell(at).is_empty();
    let width = upper.cells.len().max(lower.cells.len());
    let stands_alone = (0..width).any(|at| lower.cell(at).is_empty() && !upper.cell(at).is_empty());
    let is_header = upper.filled().count() > 1
        && lower.filled().count() > 1
        && !upper.has_digits()
        && !lower.has_digits();
    let heading = |at: usize| {
        let is_lower = is_spanned(at) || !lower.cell(at).is_empty() && is_spanned(at + 1);
        if is_lower { lower.cell(at) } else { upper.cell(at) }.to_owned()
    };
    let is_two_rows =
        is_header && stands_alone && lower.cell(0).is_empty() && (0..width).any(is_spanned);
    is_two_rows.then(|| (0..width).map(heading).collect())
}

fn is_rule(row: &Row) -> bool {
    row.filled().all(|cell| cell.chars().all(|mark| "-=_:`".contains(mark)))
}

/// Whether a line has a space after each separator, as people type it.
fn is_spaced(line: &str, separator: char) -> bool {
    line.contains(separator) && line.split(separator).skip(1).all(|cell| cell.starts_with(' '))
}
