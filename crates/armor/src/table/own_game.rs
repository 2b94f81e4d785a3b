//! A table of pieces that brings its own game: the body and the formula follow from its columns.

use std::collections::BTreeSet;

use oddsmith_core::Refusal;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    change::{change_game, drop_lost_limits},
    columns::{Column, Imported, Role, Table, names, position},
    doubts::Answers,
    entries::{self, Entries},
    guess::Roles,
    headings::{BODY, DAMAGE, FIGURES, Heading, IDS},
    matching::vocabulary,
    rows::letters,
    sheet::Sheet,
};
use crate::{Body, Formula, Scenario, limits::MAX_FIGURES};

/// How to read a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// What each column holds.
    pub columns: Vec<Column>,
    /// What the resistances are.
    pub formula: Formula,
    /// Whether the scenario's other limbs stay, with their hit weights, hit points and
    /// vulnerabilities. If not, the body is the table's own.
    pub keeps_anatomy: bool,
    /// What cells with two readings mean.
    pub answers: Answers,
}

/// The top of a table, and a guess at its layout, for the user to correct.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// The heading of each column.
    pub headings: Vec<String>,
    /// The first rows, with a cell for each column.
    pub rows: Vec<Vec<String>>,
    /// How many rows there are in all.
    pub count: usize,
    /// The guess.
    pub layout: Layout,
}

/// Guesses the layout of a CSV file of pieces. Names that the scenario `document` has are kept.
pub fn preview(document: &Value, file: &[u8]) -> Result<Preview, Refusal> {
    const ROWS: usize = 5;
    let game = entries::game(Table::Pieces, document)?;
    let sheet = Sheet::read(Table::Pieces, file, &vocabulary(&game, &[]))?;
    let width = sheet.headings.len();
    let rows = sheet.rows.iter().take(ROWS);
    Ok(Preview {
        rows: rows.map(|row| (0..width).map(|at| row.cell(at).to_owned()).collect()).collect(),
        count: sheet.rows.len(),
        layout: guess(&sheet, &game, &document["pieces"]),
        headings: sheet.headings,
    })
}

/// The scenario `document` with the pieces of a CSV file, and with the game that they are for.
/// What the scenario says of limbs, types, figures and pieces that are gone is dropped.
pub fn adopt(document: &Value, file: &[u8], layout: &Layout) -> Result<Imported, Refusal> {
    let old = entries::game(Table::Pieces, document)?;
    let mut sheet = Sheet::read(Table::Pieces, file, &vocabulary(&old, &[]))?;
    let mut columns = layout.columns.clone();
    columns.resize(sheet.headings.len(), Column::plain(Role::Ignore));
    sheet.drop_units_and_totals(Table::Pieces, &columns)?;

    let game = Scenario {
        body: body(&sheet, &columns, layout, &old),
        formula: layout.formula,
        ..Scenario::default()
    };
    let entries = Entries::read(Table::Pieces, &mut sheet, &columns, &game, layout.answers)?;
    if let Some(uselessness) = entries.uselessness(&columns, &game) {
        return Err(uselessness.into());
    }

    let (mut document, mut notes) = (document.clone(), entries.notes.clone());
    let catalogue = entries.catalogue().expect("a table of pieces has a catalogue");
    let record = sheet.record.as_ref();
    notes.extend(change_game(
        &mut document,
        [&old, &game],
        layout.keeps_anatomy,
        record,
        catalogue,
    ));
    notes.extend(drop_lost_limits(&mut document, catalogue));
    Ok(Imported { document: entries.into_scenario(document), notes })
}

/// The limbs and the types that have a column. A table may leave out some of a game that is known.
fn body(sheet: &Sheet, columns: &[Column], layout: &Layout, old: &Scenario) -> Body {
    /// The one limb of a game that has no coverage.
    const WHOLE: &str = "body";
    let recorded = sheet.record.as_ref().map(|record| &record.game);
    let known = if layout.keeps_anatomy { Some(old) } else { recorded };
    let following = |role, known: &[String], may_be_part: bool| {
        let found = names(columns, role);
        let is_part = may_be_part && found.iter().all(|it| known.contains(it));
        if is_part || found.is_empty() { known.to_vec() } else { found }
    };
    let typed = known.unwrap_or(old);
    Body {
        limbs: match known {
            Some(known) => following(Role::Limb, &known.body.limbs, true),
            None => following(Role::Limb, &[WHOLE.to_owned()], false),
        },
        types: following(Role::Type, &typed.body.types, typed.formula == layout.formula),
    }
}

/// Whether the table and the scenario's `pieces` have most names in common, and so are of one game.
fn is_revision(sheet: &Sheet, columns: &[Column], pieces: &Value) -> bool {
    let pieces = pieces.as_array().into_iter().flatten();
    let old: BTreeSet<&str> = pieces.filter_map(|piece| piece["name"].as_str()).collect();
    let new = position(columns, Role::Name).into_iter().flat_map(|at| sheet.values(at));
    let new: BTreeSet<&str> = new.collect();
    old.is_empty() || 4 * old.intersection(&new).count() > old.len() + new.len()
}

fn guess(sheet: &Sheet, game: &Scenario, pieces: &Value) -> Layout {
    let game = sheet.record.as_ref().map_or(game, |record| &record.game);
    let mut roles = Roles::new(sheet);
    for at in roles.open() {
        let role = roles.headings[at].role().filter(|role| Role::OF_PIECES.contains(role));
        let column = roles.spelt_out(Table::Pieces, at).or(role.map(Column::plain));
        roles.columns[at] = column.filter(|column| !roles.has(column));
    }
    let is_export = roles.columns.iter().flatten().any(|column| column.role == Role::Type);
    roles.guess_essentials(Table::Pieces);
    let numeric: Vec<usize> = roles.open().into_iter().filter(|&at| roles.is_numeric(at)).collect();
    let mut guesses: Vec<Option<Role>> =
        numeric.iter().map(|&at| by_heading(&roles, at, game)).collect();
    settle_unknown(&mut guesses, |index| roles.headings[numeric[index]].is_defence_alone());

    let mut columns: Vec<Column> = Vec::new();
    for (at, heading) in roles.headings.iter().enumerate() {
        let guessed = numeric.iter().position(|&it| it == at).and_then(|index| guesses[index]);
        let mut column =
            roles.columns[at].clone().unwrap_or(Column::plain(guessed.unwrap_or(Role::Ignore)));
        if column.name.is_empty() {
            column.name = name(heading, at, game, &columns);
        }
        if column.role == Role::Figure && names(&columns, Role::Figure).len() == MAX_FIGURES {
            column.role = Role::Ignore;
        }
        columns.push(column);
    }
    let types: Vec<usize> =
        (0..columns.len()).filter(|&at| columns[at].role == Role::Type).collect();
    let is_own_export = names(&columns, Role::Type) == game.body.types
        && (is_export || game.body == Body::default());
    let could_be_factors = types.iter().flat_map(|&at| roles.numbers(at)).all(|it| it > 0.0);
    let keeps_formula = sheet.record.is_some()
        || is_own_export
            && (could_be_factors || game.formula != Formula::Divisor)
            && !types.iter().any(|&at| roles.has_percent(at));
    Layout {
        formula: if keeps_formula { game.formula } else { roles.formula(&types) },
        keeps_anatomy: sheet.record.is_none() && is_revision(sheet, &columns, pieces),
        answers: Answers::default(),
        columns,
    }
}

/// What a column of numbers holds, if its heading tells.
fn by_heading(roles: &Roles, at: usize, game: &Scenario) -> Option<Role> {
    let heading = &roles.headings[at];
    let is_one_of = |names: &[String]| names.iter().any(|name| heading.means(&Heading::new(name)));
    let is_share = roles.numbers(at).all(|share| (0.0..=100.0).contains(&share));
    if heading.gist.is_empty() || heading.has_word(IDS) {
        Some(Role::Ignore)
    } else if is_share
        && (is_one_of(&game.body.limbs) || heading.is_in(BODY) || heading.speaks_of_cover())
    {
        Some(Role::Limb)
    } else if heading.has_word(FIGURES) {
        Some(Role::Figure)
    } else if heading.is_defence_alone() {
        None
    } else {
        (is_one_of(&game.body.types) || heading.is_in(DAMAGE) || heading.speaks_of_defence())
            .then_some(Role::Type)
    }
}

/// Types of damage stand side by side, so an unknown column between two of them is one too. With no
/// type in sight, "Defence" is the only one, or else all unknown columns are types.
fn settle_unknown(guesses: &mut [Option<Role>], is_defence: impl Fn(usize) -> bool) {
    let is_type = |guess: &Option<Role>| *guess == Some(Role::Type);
    let (first, last) = (guesses.iter().position(is_type), guesses.iter().rposition(is_type));
    let has_defence = (0..guesses.len()).any(&is_defence);
    for (index, guess) in guesses.iter_mut().enumerate().filter(|(_, guess)| guess.is_none()) {
        let is_type = match first.zip(last) {
            Some((first, last)) => (first..last).contains(&index) && !is_defence(index),
            None => is_defence(index) || !has_defence,
        };
        *guess = Some(if is_type { Role::Type } else { Role::Figure });
    }
}

/// The name of the column's type, limb or figure: the game's own for it, or one that no `earlier`
/// column has.
fn name(heading: &Heading, at: usize, game: &Scenario, earlier: &[Column]) -> String {
    let default = Body::default();
    let known =
        [&game.body, &default].into_iter().flat_map(|body| body.types.iter().chain(&body.limbs));
    let name =
        known.into_iter().find(|name| heading.means(&Heading::new(name))).unwrap_or(&heading.name);
    if name.is_empty() || earlier.iter().any(|column| column.name == *name) {
        return format!("{name} {}", letters(at)).trim().to_owned();
    }
    name.clone()
}
