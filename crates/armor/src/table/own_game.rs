//! A table of pieces that brings its own game: the body and the formula follow from its columns.

use oddsmith_core::{Phrase, Refusal, path};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{
    cells::number,
    columns::{Column, Imported, Role, Table, names},
    entries::{self, Entries, remove},
    guess::Roles,
    headings::{BODY, DAMAGE, FIGURES, Heading, IDS},
    matching::vocabulary,
    rows::letters,
    sheet::Sheet,
};
use crate::{Body, Formula, Scenario, design::Catalogue, limits::MAX_FIGURES};

/// How to read a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// What each column holds.
    pub columns: Vec<Column>,
    /// What the resistances are.
    pub formula: Formula,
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
        layout: guess(&sheet, &game),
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

    // A table may well leave out some limbs or types of the game that the scenario already has.
    let following = |role, known: &[String]| {
        let found = names(&columns, role);
        let is_part = layout.formula == old.formula && found.iter().all(|it| known.contains(it));
        if is_part || found.is_empty() { known.to_vec() } else { found }
    };
    let body = Body {
        limbs: following(Role::Limb, &old.body.limbs),
        types: following(Role::Type, &old.body.types),
    };
    let game = Scenario { body, formula: layout.formula, ..Scenario::default() };
    let entries = Entries::read(Table::Pieces, &sheet, &columns, &game)?;
    if let Some(uselessness) = entries.uselessness(&columns, &game) {
        return Err(uselessness.into());
    }

    let (mut document, mut notes) = (document.clone(), entries.notes.clone());
    let catalogue = entries.catalogue().expect("a table of pieces has a catalogue");
    if game.body != old.body || game.formula != old.formula {
        notes.extend(change_game(&mut document, &old, &game, catalogue));
    }
    notes.extend(drop_lost_limits(&mut document, catalogue));
    Ok(Imported { document: entries.into_scenario(document), notes })
}

fn guess(sheet: &Sheet, game: &Scenario) -> Layout {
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
    let keeps_formula = is_own_export && (could_be_factors || game.formula != Formula::Divisor);
    Layout { columns, formula: if keeps_formula { game.formula } else { roles.formula(&types) } }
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

/// Sets the body and the formula. Weapons were made for the old ones, so those that deal a lost
/// type go, and a blow of every type stands in for a chosen one.
fn change_game(
    document: &mut Value,
    old: &Scenario,
    game: &Scenario,
    catalogue: &Catalogue,
) -> Option<Phrase> {
    let Body { limbs, types } = &game.body;
    document["body"] = json!(game.body);
    document["formula"] = json!(game.formula);
    for key in ["vulnerability", "hit_weights", "limb_hp"] {
        keep_keys(document.get_mut(key), limbs);
    }
    let by_limb = document.get_mut("vulnerability").and_then(Value::as_object_mut);
    by_limb.into_iter().flat_map(Map::values_mut).for_each(|it| keep_keys(Some(it), types));
    if old.body.types.iter().all(|kind| types.contains(kind)) {
        return None;
    }
    for key in ["weapons", "up_to", "penetration", "penetration_pct"] {
        remove(document, key);
    }
    path::set(document, "search.mix", Value::Null);
    let amount = number(trial_amount(game, catalogue));
    document["weapon"] = types.iter().map(|kind| (kind.clone(), amount.clone())).collect();
    Some(Phrase::new("armor.csv.new_blow").with("amount", amount))
}

/// An amount of each type that sets outfits apart: under the flat formula, more than any stops.
fn trial_amount(game: &Scenario, catalogue: &Catalogue) -> f64 {
    const USUAL: f64 = 10.0;
    let mut most = vec![0.0; catalogue.slots.len()];
    for piece in catalogue.pieces.iter().filter(|_| game.formula == Formula::Flat) {
        most[piece.slots[0]] =
            piece.resistance.iter().copied().fold(most[piece.slots[0]], f64::max);
    }
    ((most.iter().sum::<f64>() / USUAL).floor() + 1.0) * USUAL
}

fn keep_keys(object: Option<&mut Value>, keys: &[String]) {
    if let Some(Value::Object(object)) = object {
        object.retain(|key, _| keys.contains(key));
    }
}

/// Drops the search's demands on pieces, figures and cells that the new catalogue lacks.
fn drop_lost_limits(document: &mut Value, catalogue: &Catalogue) -> Option<Phrase> {
    let search = document.get_mut("search").filter(|search| search.is_object())?;
    let before = search.clone();
    for key in ["locked", "banned"] {
        if let Some(Value::Array(names)) = search.get_mut(key) {
            names.retain(|name| catalogue.pieces.iter().any(|piece| piece.name == *name));
        }
    }
    keep_keys(search.get_mut("min"), &catalogue.figures);
    keep_keys(search.get_mut("max"), &catalogue.figures);
    if catalogue.pieces.iter().all(|piece| piece.inventory == 0) {
        remove(search, "min_inventory");
    }
    (*search != before).then(|| Phrase::new("armor.csv.limits_dropped"))
}
