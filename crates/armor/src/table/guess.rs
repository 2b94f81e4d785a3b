//! Guesses at the columns that every game has, from their headings and their cells.

use std::collections::BTreeSet;

use oddsmith_core::Sort;

use super::{
    cells,
    columns::{Column, Role, Table},
    headings::{BODY, GARMENTS, GRADES, Heading, IDS, NAMES, SLOTS, WEIGHTS, is_among},
    sheet::Sheet,
};
use crate::{Formula, limits::MAX_SLOTS};

/// A sheet's columns, of which some have a role already.
pub(super) struct Roles<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) headings: Vec<Heading>,
    pub(super) columns: Vec<Option<Column>>,
}

impl<'a> Roles<'a> {
    pub(super) fn new(sheet: &'a Sheet) -> Self {
        let headings = sheet.headings.iter().map(|heading| Heading::new(heading)).collect();
        Self { sheet, headings, columns: vec![None; sheet.headings.len()] }
    }

    /// The columns without a role.
    pub(super) fn open(&self) -> Vec<usize> {
        (0..self.columns.len()).filter(|&at| self.columns[at].is_none()).collect()
    }

    pub(super) fn has(&self, column: &Column) -> bool {
        self.columns.iter().flatten().any(|taken| taken == column)
    }

    /// What a heading such as `resistance.fire` spells out, as an export writes it.
    pub(super) fn spelt_out(&self, table: Table, at: usize) -> Option<Column> {
        let (group, name) = self.sheet.headings[at].split_once('.')?;
        let role = table.roles().iter().find(|role| role.group(table) == Some(group))?;
        Some(Column::new(*role, name))
    }

    /// Whether most of the column's cells that are not blank are numbers.
    pub(super) fn is_numeric(&self, at: usize) -> bool {
        self.most(at, cells::is_figure)
    }

    pub(super) fn numbers(&self, at: usize) -> impl Iterator<Item = f64> {
        self.sheet.values(at).filter_map(cells::number_in)
    }

    /// Gives a column to the names, the slots and the weights, where no heading plainly did.
    /// Says which columns those were.
    pub(super) fn guess_essentials(&mut self, table: Table) -> Vec<usize> {
        let guesses = [
            (Role::Slot, Self::slots as fn(&Self) -> _),
            (Role::Name, Self::names),
            (Role::Weight, Self::weights),
        ];
        let mut guessed = Vec::new();
        for (role, guess) in guesses.into_iter().filter(|(role, _)| table.roles().contains(role)) {
            if !self.has(&Column::plain(role))
                && let Some(at) = guess(self)
            {
                self.columns[at] = Some(Column::plain(role));
                guessed.push(at);
            }
        }
        guessed
    }

    fn names(&self) -> Option<usize> {
        let is_unique = |at: usize| 5 * self.different(at) >= 4 * self.sheet.rows.len();
        let texts =
            || self.open().into_iter().filter(|&at| !self.is_numeric(at) && self.different(at) > 0);
        (texts().find(|&at| self.headings[at].is_thing()))
            .or_else(|| {
                texts().find(|&at| self.headings[at].has_word("name название") && is_unique(at))
            })
            .or_else(|| texts().find(|&at| self.headings[at].is_in(NAMES)))
            .or_else(|| texts().find(|&at| is_unique(at) && !self.headings[at].has_word(IDS)))
    }

    fn slots(&self) -> Option<usize> {
        let holds = |at: usize, lists: &[&str]| {
            let is_listed = |text: &str| lists.iter().any(|list| Heading::new(text).is_in(list));
            self.most(at, is_listed)
        };
        let is_full = |at: usize| 2 * self.sheet.values(at).count() > self.sheet.rows.len();
        let few: Vec<usize> = self
            .open()
            .into_iter()
            .filter(|&at| is_full(at) && self.different(at) <= MAX_SLOTS)
            .collect();
        let headed = |word: &str| {
            few.iter().copied().find(|&at| self.headings[at].gist == word && !holds(at, &[GRADES]))
        };
        let has_word =
            |at: &usize, list| self.headings[*at].has_word(list) && !holds(*at, &[GRADES]);
        let is_name =
            |at: usize| self.headings[at].is_thing() || is_among(&self.headings[at].gist, NAMES);
        (few.iter().copied().find(|at| has_word(at, "slot слот")))
            .or_else(|| {
                few.iter().copied().find(|&at| {
                    holds(at, &[BODY, GARMENTS])
                        && (!is_name(at) || self.has(&Column::plain(Role::Name)))
                })
            })
            .or_else(|| SLOTS.split(' ').find_map(headed))
    }

    fn weights(&self) -> Option<usize> {
        let numeric = || self.open().into_iter().filter(|&at| self.is_numeric(at));
        let is_ratio = |at: usize| {
            self.sheet.headings[at].contains('/') || self.headings[at].has_word("per ratio")
        };
        (numeric().find(|&at| self.headings[at].has_word("weight вес") && !is_ratio(at)))
            .or_else(|| numeric().find(|&at| self.headings[at].is_in(WEIGHTS)))
    }

    /// Whether the column has a percent sign, in its heading or in a cell.
    pub(super) fn has_percent(&self, at: usize) -> bool {
        self.sheet.headings[at].contains('%') || self.sheet.values(at).any(|it| it.ends_with('%'))
    }

    /// The formula that the figures of these columns look made for.
    pub(super) fn formula(&self, types: &[usize]) -> Formula {
        let mut all: Vec<f64> = types.iter().flat_map(|&at| self.numbers(at)).collect();
        all.order_by(f64::total_cmp);
        let (Some(&least), Some(&most)) = (all.first(), all.last()) else {
            return Formula::Divisor;
        };
        let has_fractions = all.iter().any(|value| value.fract() != 0.0);
        let speaks_of_percent =
            |&at: &usize| self.headings[at].has_word("resistance negation absorption reduction");
        let is_factors =
            least > 0.0 && (1.0..=2.5).contains(&all[all.len() / 2]) && most > 1.0 && most <= 10.0;
        if types.iter().any(|&at| self.has_percent(at)) {
            // No layer stops more than all of a blow, so 150% is a factor.
            if most > 100.0 && least > 0.0 { Formula::Divisor } else { Formula::Percent }
        } else if most > 100.0 {
            Formula::Flat
        } else if is_factors && has_fractions {
            Formula::Divisor
        } else if has_fractions || least < 0.0 || types.iter().any(speaks_of_percent) {
            Formula::Percent
        } else {
            Formula::Flat
        }
    }

    fn different(&self, at: usize) -> usize {
        self.sheet.values(at).collect::<BTreeSet<_>>().len()
    }

    fn most(&self, at: usize, holds: impl Fn(&str) -> bool) -> bool {
        /// So many cells tell what a column holds as well as thousands do.
        const SAMPLE: usize = 200;
        let sample = self.sheet.values(at).take(SAMPLE);
        2 * sample.clone().filter(|text| holds(text)).count() > sample.count()
    }
}
