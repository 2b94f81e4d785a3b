//! Matches a sheet's headings to the limbs, types of damage and figures of a given game.

use oddsmith_core::{
    Phrase, Refusal,
    field::{excerpt, unknown_id},
};

use super::{
    columns::{Column, Role, Table},
    guess::Roles,
    headings::Heading,
    rows::letters,
    sheet::Sheet,
};
use crate::{Formula, Scenario};

/// The headings that the game and the user lead one to expect.
pub(super) fn vocabulary(game: &Scenario, named: &[(String, String)]) -> Vec<Heading> {
    let own = targets(Table::Pieces, game).into_iter().map(|(_, heading)| heading);
    own.chain(named.iter().map(|(heading, _)| Heading::new(heading))).collect()
}

/// Each column's role, and notes on those that are guesses. A column that is `named` wins over a
/// plain heading, and that over a guess.
pub(super) fn columns(
    table: Table,
    sheet: &Sheet,
    game: &Scenario,
    named: &[(String, String)],
) -> Result<(Vec<Column>, Vec<Phrase>), Refusal> {
    let (mut roles, targets) = (Roles::new(sheet), targets(table, game));
    for (heading, holds) in named {
        let at = find_column(&roles, heading)?;
        roles.columns[at] = Some(named_column(holds, &roles.headings[at], &targets)?);
    }
    let chosen: Vec<Column> = roles.columns.iter().flatten().cloned().collect();
    for at in roles.open() {
        let plain = plainly(&roles, table, at, &targets)?;
        roles.columns[at] =
            plain.map(|it| if chosen.contains(&it) { Column::plain(Role::Ignore) } else { it });
    }
    let mut guessed = roles.guess_essentials(table);
    guessed.retain(|&at| !roles.headings[at].is_thing());
    for (column, name) in &targets {
        let is_alike = |&at: &usize| roles.headings[at].resembles(name) && roles.is_numeric(at);
        if !roles.has(column)
            && column.role.group(table).is_some()
            && let [at] = roles.open().into_iter().filter(is_alike).collect::<Vec<_>>()[..]
        {
            roles.columns[at] = Some(column.clone());
            guessed.push(at);
        }
    }
    refuse_misspellings(&roles, &targets)?;

    let mut notes = doubts(&roles, table, game);
    let columns: Vec<Column> =
        roles.columns.into_iter().map(|it| it.unwrap_or(Column::plain(Role::Ignore))).collect();
    let guess = |at: usize| {
        let Column { role, name } = &columns[at];
        let name = if name.is_empty() { role.key() } else { name };
        sheet.about_heading("armor.csv.guessed", at).with("name", name)
    };
    notes.splice(..0, guessed.into_iter().map(guess));
    Ok((columns, notes))
}

/// Every column that the game has a use for, with its name.
fn targets(table: Table, game: &Scenario) -> Vec<(Column, Heading)> {
    let limits = game.search.iter().flat_map(|search| search.min.iter().chain(search.max.iter()));
    let mut all = Vec::new();
    for &role in table.roles().iter().filter(|role| **role != Role::UpTo) {
        let names: Vec<&String> = match role {
            Role::Type => game.body.types.iter().collect(),
            Role::Limb => game.body.limbs.iter().collect(),
            Role::Figure => limits.clone().map(|(name, _)| name).collect(),
            _ => {
                all.push((Column::plain(role), Heading::new(role.key())));
                continue;
            }
        };
        all.extend(names.into_iter().map(|name| (Column::new(role, name), Heading::new(name))));
    }
    all
}

/// The role that a heading names beyond doubt.
fn plainly(
    roles: &Roles,
    table: Table,
    at: usize,
    targets: &[(Column, Heading)],
) -> Result<Option<Column>, Refusal> {
    let heading = &roles.headings[at];
    if let Some(column) = roles.spelt_out(table, at)
        && matches!(column.role, Role::Figure | Role::UpTo)
    {
        return Ok(Some(column));
    }
    let spelt =
        roles.spelt_out(table, at).filter(|it| targets.iter().any(|(known, _)| known == it));
    let own = || targets.iter().filter(|(column, _)| !column.name.is_empty());
    let matched = own().find(|(_, name)| heading.equals(name)).or_else(|| {
        // Of "Fire" and "Fire resistance", the game's own word stands for the type.
        let is_taken = |name| {
            roles.headings.iter().any(|other| other.equals(name) && other.gist == heading.gist)
        };
        own().find(|(_, name)| heading.means(name) && !is_taken(name))
    });
    let role = match heading.role() {
        Some(Role::Slot) if table == Table::Weapons => {
            return Err(Phrase::new("armor.csv.not_weapons").into());
        }
        Some(Role::Penetration) if roles.sheet.headings[at].contains('%') => {
            Some(Role::PenetrationPct)
        }
        role => role,
    };
    let plain = role.filter(|role| table.roles().contains(role)).map(Column::plain);
    Ok(spelt.or(plain).or(matched.map(|(column, _)| column.clone())))
}

/// The column with this heading, or else with this letter.
fn find_column(roles: &Roles, wanted: &str) -> Result<usize, Refusal> {
    let (headings, words) = (&roles.sheet.headings, Heading::new(wanted));
    let found = (headings.iter().position(|heading| heading == wanted.trim()))
        .or_else(|| roles.headings.iter().position(|heading| heading.equals(&words)))
        .or_else(|| (0..headings.len()).find(|&at| letters(at) == wanted));
    found.ok_or_else(|| {
        let known: Vec<&str> =
            headings.iter().map(String::as_str).filter(|it| !it.is_empty()).collect();
        Phrase::new("armor.csv.no_such_column").with("reason", unknown_id(wanted, &known)).into()
    })
}

/// What the user says that a column holds: `slot`, `fire`, `figure`, or in full `figure:poise`.
fn named_column(
    holds: &str,
    heading: &Heading,
    targets: &[(Column, Heading)],
) -> Result<Column, Refusal> {
    let (prefix, name) = holds.split_once(':').unwrap_or((holds, &heading.name));
    let role = [Role::Type, Role::Limb, Role::Figure].into_iter().find(|it| it.key() == prefix);
    let name = if role.is_some() { name } else { holds };
    let wanted = Heading::new(name);
    let fitting =
        || targets.iter().filter(|(column, _)| role.is_none_or(|role| role == column.role));
    let found = (fitting().find(|(_, known)| wanted.equals(known)))
        .or_else(|| fitting().find(|(_, known)| wanted.means(known)));
    match (found, role) {
        (Some((column, _)), _) => Ok(column.clone()),
        (None, Some(Role::Figure)) => Ok(Column::new(Role::Figure, name)),
        (None, _) => {
            let known =
                fitting().map(|(it, _)| if it.name.is_empty() { it.role.key() } else { &it.name });
            let reason = unknown_id(name, &known.collect::<Vec<_>>());
            Err(Phrase::new("armor.csv.no_such_role")
                .with("text", excerpt(holds))
                .with("reason", reason)
                .into())
        }
    }
}

/// A column that is left out gets a note, but one that looks like a slip for a missing column is
/// refused: its figures would be lost.
fn refuse_misspellings(roles: &Roles, targets: &[(Column, Heading)]) -> Result<(), Refusal> {
    let missing = || targets.iter().filter(|(it, _)| it.role != Role::Ignore && !roles.has(it));
    for at in roles.open() {
        if let Some((_, meant)) = missing().find(|(_, name)| roles.headings[at].misspells(name)) {
            let slip = roles.sheet.about_heading("armor.csv.misspelt_column", at);
            return Err(slip.with("nearest", meant.name.as_str()).into());
        }
    }
    Ok(())
}

/// Signs that the table was made for another game than the scenario's.
fn doubts(roles: &Roles, table: Table, game: &Scenario) -> Vec<Phrase> {
    let is_type = |at: &usize| roles.columns[*at].as_ref().is_some_and(|it| it.role == Role::Type);
    let types: Vec<usize> = (0..roles.columns.len()).filter(is_type).collect();
    let figures = || types.iter().flat_map(|&at| roles.numbers(at));
    let is_large = 2 * figures().filter(|&figure| figure > 5.0).count() > figures().count();
    let lacking = game.body.types.iter().filter(|kind| !roles.has(&Column::new(Role::Type, kind)));
    let lacking: Vec<&str> = lacking.map(String::as_str).collect();
    let mut notes = Vec::new();
    if table == Table::Pieces && game.formula == Formula::Divisor && is_large {
        notes.push(Phrase::new("armor.csv.not_factors"));
    }
    if table == Table::Pieces
        && game.body.types != crate::Body::default().types
        && !lacking.is_empty()
    {
        notes.push(Phrase::new("armor.csv.types_without_column").with("types", lacking));
    }
    notes
}
