//! A sheet's rows as a scenario's pieces or weapons.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_core::{
    Phrase, Refusal,
    field::{Field, excerpt},
    names::fold,
    numbers::Kind,
    reader,
};
use serde_json::{Value, json};

use super::{
    cells::{self, Marks},
    columns::{Column, Role, Table, names, position},
    doubts::{self, Answers, Scale},
    rows::Row,
    sheet::{Sheet, no_header},
    slots,
};
use crate::{Blow, Formula, Scenario, Weapon, check, defaults, design::Catalogue, formula::tidy};

/// The keys of `document` that an import of this table depends on. A fault in any other does not
/// stand in its way.
pub(super) fn game(table: Table, document: &Value) -> Result<Scenario, Refusal> {
    let Some(keys) = document.as_object().filter(|_| document["calc"] == "armor") else {
        return Err(Field::new("calc").refuse(Phrase::new("armor.csv.other_calc")));
    };
    let wanted: &[&str] = match table {
        Table::Pieces => &["body", "formula", "search", "trade_off", "weapon", "weapons"],
        Table::Weapons => &["body", "formula"],
    };
    let kept = keys.iter().filter(|(key, _)| wanted.contains(&key.as_str()));
    reader::scenario(&Value::Object(kept.map(|(key, it)| (key.clone(), it.clone())).collect()))
}

/// A checked list.
pub(super) struct Entries {
    table: Table,
    list: Value,
    /// For a table of pieces.
    catalogue: Option<Catalogue>,
    pub(super) notes: Vec<Phrase>,
}

impl Entries {
    pub(super) fn read(
        table: Table,
        sheet: &mut Sheet,
        columns: &[Column],
        game: &Scenario,
        answers: Answers,
    ) -> Result<Self, Refusal> {
        let weightless = doubts::settle_weights(sheet, columns, answers.weightless)?;
        let reader = Reader::new(table, sheet, columns, game.formula, answers.resistances)?;
        let mut list =
            sheet.rows.iter().map(|row| reader.entry(row)).collect::<Result<Vec<_>, _>>()?;
        let mut notes = reader.notes();
        if table == Table::Pieces {
            slots::settle(&mut list, sheet, columns);
        }
        notes.extend(weightless);
        notes.extend(tell_apart(&mut list));

        let list = Value::from(list);
        let checked = || {
            let scenario = Scenario {
                body: game.body.clone(),
                formula: game.formula,
                full_coverage: position(columns, Role::Limb).is_none(),
                ..reader::scenario(&json!({ table.key(): list }))?
            };
            check::keys(&scenario)?;
            check::weapons(&scenario)?;
            check::catalogue(&scenario)
        };
        let catalogue = checked().map_err(|refusal| reader.locate(refusal))?;
        Ok(Self { table, list, catalogue: (table == Table::Pieces).then_some(catalogue), notes })
    }

    /// Why no piece would protect anything, if none would. If the game has a search, only the types
    /// of damage that it faces count.
    pub(super) fn uselessness(&self, columns: &[Column], game: &Scenario) -> Option<Phrase> {
        let (catalogue, types) = (self.catalogue.as_ref()?, &game.body.types);
        let pieces = &catalogue.pieces;
        // The one limb of a body counts as covered where no piece covers it.
        let is_uncovered = catalogue.assumes_coverage && position(columns, Role::Limb).is_some();
        let resists = |kind: usize, must_cover: bool| {
            let mut covering =
                pieces.iter().filter(|it| !must_cover || it.coverage.iter().any(|&c| c > 0.0));
            covering.any(|piece| piece.resistance[kind] > game.formula.neutral())
        };
        let dealt: Vec<usize> =
            (0..types.len()).filter(|&kind| is_faced(game, &types[kind])).collect();
        let reason = if position(columns, Role::Type).is_none() {
            Phrase::new("armor.csv.useless.no_types").with("types", types.as_slice())
        } else if !(0..types.len()).any(|kind| resists(kind, false)) {
            let reason = Phrase::new("armor.csv.useless.no_resistance");
            reason.with("neutral", game.formula.neutral()).with("formula", game.formula.key())
        } else if is_uncovered || !(0..types.len()).any(|kind| resists(kind, true)) {
            Phrase::new("armor.csv.useless.no_coverage").with("limbs", names(columns, Role::Limb))
        } else if !dealt.is_empty() && !dealt.iter().any(|&kind| resists(kind, true)) {
            let dealt: Vec<&str> = dealt.into_iter().map(|kind| types[kind].as_str()).collect();
            Phrase::new("armor.csv.useless.other_types").with("types", dealt)
        } else {
            return None;
        };
        Some(Phrase::new("armor.csv.useless").with("reason", reason))
    }

    pub(super) fn catalogue(&self) -> Option<&Catalogue> {
        self.catalogue.as_ref()
    }

    /// The scenario `document` with this list in it.
    pub(super) fn into_scenario(self, mut document: Value) -> Value {
        match &self.catalogue {
            Some(catalogue) => {
                let mut compared = document["compare"].as_array().into_iter().flatten();
                // Locks are the designer's demands, so they stay, and a lost one is refused later.
                if compared.any(|name| named(&self.list, name).is_none()) {
                    remove(&mut document, "compare");
                }
                remove(&mut document, "full_coverage");
                if catalogue.assumes_coverage {
                    document["full_coverage"] = true.into();
                }
            }
            None => keep_blow(&mut document, &self.list),
        }
        document[self.table.key()] = self.list;
        document
    }
}

/// Whether the scenario's search would face this type of damage.
fn is_faced(game: &Scenario, kind: &str) -> bool {
    let deals = |weapon: &Weapon| weapon.damage.get(kind) > Some(0.0);
    match (&game.search, &game.weapon) {
        (None, _) => false,
        (Some(search), _) if search.mix => game.weapons.iter().any(deals),
        (_, Blow::Amounts(amounts)) => amounts.get(kind) > Some(0.0),
        (_, Blow::Named(name)) => game.weapons.iter().any(|it| it.name == *name && deals(it)),
    }
}

struct Reader<'a> {
    table: Table,
    sheet: &'a Sheet,
    columns: &'a [Column],
    formula: Formula,
    marks: Marks,
    /// Whether coverage is given from 0 to 100, without a percent sign.
    covers_in_percent: bool,
    /// Whether percentages are given from 0 to 1, where they have no percent sign.
    resists_in_fractions: bool,
}

impl<'a> Reader<'a> {
    /// Refuses columns that repeat one another, or that lack an essential one.
    fn new(
        table: Table,
        sheet: &'a Sheet,
        columns: &'a [Column],
        formula: Formula,
        resistances: Option<Scale>,
    ) -> Result<Self, Refusal> {
        let mut paths = BTreeSet::new();
        let mut used = (0..columns.len()).filter(|&at| columns[at].role != Role::Ignore);
        let path = |at: usize| match columns[at].path(table) {
            spelt_out if spelt_out == sheet.headings[at] => spelt_out,
            path => fold(path.trim()),
        };
        if let Some(at) = used.find(|&at| !paths.insert(path(at))) {
            return Err(sheet.about_heading("armor.csv.repeated_column", at).into());
        }
        let has = |role| position(columns, role).is_some();
        let is_enough = match table {
            Table::Pieces => has(Role::Slot) || !sheet.sections.is_empty(),
            Table::Weapons => has(Role::Type),
        };
        if !has(Role::Name) || !is_enough {
            return Err(no_header(table));
        }
        let values = |is_wanted: fn(Role) -> bool| {
            let wanted = (0..columns.len()).filter(move |&at| is_wanted(columns[at].role));
            wanted.flat_map(|at| sheet.values(at))
        };
        let marks =
            Marks::of(values(|role| !matches!(role, Role::Ignore | Role::Name | Role::Slot)));
        let is_bare =
            |&at: &usize| columns[at].role == Role::Limb && !sheet.headings[at].contains('%');
        let shares = (0..columns.len()).filter(is_bare).flat_map(|at| sheet.values(at));
        let shares = shares.filter(|text| !text.ends_with('%')).filter_map(cells::number_in);
        let above = |least: f64| shares.clone().filter(|&share| share > least).count();
        let covers_in_percent = 2 * above(1.0) > above(0.0) && shares.clone().any(|it| it >= 5.0);
        let resists_in_fractions =
            table == Table::Pieces && doubts::in_fractions(sheet, columns, formula, resistances)?;
        Ok(Self { table, sheet, columns, formula, marks, covers_in_percent, resists_in_fractions })
    }

    /// A row as an entry, without the values that go without saying.
    fn entry(&self, row: &Row) -> Result<Value, Refusal> {
        let mut entry = json!({});
        if self.table == Table::Pieces && position(self.columns, Role::Worn).is_none() {
            entry["worn"] = false.into();
        }
        if self.table == Table::Pieces && position(self.columns, Role::Slot).is_none() {
            let above = || Phrase::new("armor.csv.no_section").with("row", row.number);
            entry["slot"] = self.sheet.section(row).ok_or_else(above)?.into();
        }
        for (at, column) in self.columns.iter().enumerate() {
            let value =
                self.value(at, row.cell(at)).map_err(|it| self.sheet.refuse(row, at, it))?;
            match (value, column.role.group(self.table)) {
                (None, _) => {}
                (Some(value), Some(group)) => entry[group][&column.name] = value,
                (Some(value), None) => entry[column.role.key()] = value,
            }
        }
        Ok(entry)
    }

    /// The cell's value, or `None` if it is what a scenario takes by default.
    fn value(&self, at: usize, text: &str) -> Result<Option<Value>, Phrase> {
        let (role, is_piece) = (self.columns[at].role, self.table == Table::Pieces);
        let (kind, default) = match role {
            Role::Ignore => return Ok(None),
            _ if cells::is_formula(text) => return Err(Phrase::new("armor.csv.formula")),
            Role::Name | Role::Slot if text.is_empty() => {
                return Err(Phrase::new("refusal.missing"));
            }
            Role::Name | Role::Slot => return Ok(Some(cells::without_apostrophe(text).into())),
            Role::Worn => return Ok((!cells::switch(text)?).then_some(false.into())),
            _ if cells::is_blank(text) => return Ok(None),
            Role::Type if is_piece && self.formula == Formula::Divisor => {
                (Kind::Fraction, Some(self.formula.neutral()))
            }
            Role::Limb => (Kind::Fraction, Some(defaults::COVERAGE)),
            Role::Inventory => (Kind::Whole, Some(0.0)),
            Role::Share => (Kind::Decimal, Some(Weapon::default().share)),
            // A figure of 0 stays, so that a limit can name it.
            Role::Figure | Role::UpTo => (Kind::Decimal, None),
            _ => (Kind::Decimal, Some(0.0)),
        };
        let mut value = self.marks.parse(text, kind)?;
        let heading = &self.sheet.headings[at];
        let is_headed = heading.contains('%') && *heading != self.columns[at].path(self.table);
        let is_points = is_piece && role == Role::Type && self.formula == Formula::Flat;
        match (text.ends_with('%'), is_headed) {
            (true, _) | (_, true) if is_points => return Err(Phrase::new("armor.csv.not_points")),
            (true, _) => {}
            (_, true) if kind == Kind::Fraction => value /= 100.0,
            (_, true) => {}
            _ if role == Role::Limb && self.covers_in_percent => {
                if value > 0.0 && value <= 1.0 {
                    return Err(Phrase::new("armor.csv.share_among_percents"));
                }
                value /= 100.0;
            }
            _ if role == Role::Type && self.resists_in_fractions => value = tidy(100.0 * value),
            _ => {}
        }
        Ok((Some(value) != default).then(|| cells::number(value)))
    }

    fn notes(&self) -> Vec<Phrase> {
        let titles: Vec<String> =
            self.sheet.sections.iter().map(|(_, title)| excerpt(title)).collect();
        let code = match position(self.columns, Role::Slot) {
            Some(_) => "armor.csv.sections",
            None => "armor.csv.sections_as_slots",
        };
        let sections = (!titles.is_empty()).then(|| Phrase::new(code).with("titles", titles));
        let fractions = self.resists_in_fractions.then(|| Phrase::new("armor.csv.fractions"));
        sections.into_iter().chain(fractions).collect()
    }

    /// Turns a refusal at a path such as `pieces.3.coverage.head` into one at a row and a column.
    fn locate(&self, refusal: Refusal) -> Refusal {
        let mut steps = refusal.field.splitn(3, '.').skip(1);
        let row = steps.next().and_then(|index| self.sheet.rows.get(index.parse::<usize>().ok()?));
        let path = steps.next().map(|path| if path.starts_with("slots") { "slot" } else { path });
        match (row, self.columns.iter().position(|column| Some(&*column.path(self.table)) == path))
        {
            (Some(row), Some(at)) => self.sheet.refuse(row, at, refusal.reason),
            _ => refusal,
        }
    }
}

/// Puts its slot after a name that several rows have, or else its number among them.
fn tell_apart(entries: &mut [Value]) -> Option<Phrase> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let mut namesakes = BTreeMap::<String, Vec<usize>>::new();
    for (at, entry) in entries.iter().enumerate() {
        namesakes.entry(text(&entry["name"])).or_default().push(at);
    }
    let mut taken: BTreeSet<String> = namesakes.keys().cloned().collect();
    namesakes.retain(|_, rows| rows.len() > 1);
    for (name, rows) in &namesakes {
        let slots: BTreeSet<String> = rows.iter().map(|&at| text(&entries[at]["slot"])).collect();
        let by_slot = slots.len() == rows.len() && !slots.contains("");
        let mut numbers = (2..).map(|number| format!("{name} ({number})"));
        for &at in &rows[usize::from(!by_slot)..] {
            let with_slot = by_slot.then(|| format!("{name} ({})", text(&entries[at]["slot"])));
            let fresh =
                with_slot.into_iter().chain(&mut numbers).find(|it| taken.insert(it.clone()));
            entries[at]["name"] = fresh.into();
        }
    }
    let first = excerpt(namesakes.keys().next()?);
    Some(Phrase::new("armor.csv.namesakes").with("count", namesakes.len()).with("name", first))
}

/// Spells out the blow of a chosen weapon that the new list lacks.
fn keep_blow(document: &mut Value, weapons: &Value) {
    let chosen = &document["weapon"];
    if chosen.is_string() && named(weapons, chosen).is_none() {
        let old = named(&document["weapons"], chosen).cloned().unwrap_or_default();
        document["weapon"] = old.get("damage").cloned().unwrap_or_else(|| json!({}));
        for key in ["up_to", "penetration", "penetration_pct"] {
            if let Some(value) = old.get(key) {
                document[key] = value.clone();
            }
        }
    }
}

fn named<'a>(list: &'a Value, name: &Value) -> Option<&'a Value> {
    list.as_array()?.iter().find(|entry| entry["name"] == *name)
}

pub(super) fn remove(object: &mut Value, key: &str) {
    object.as_object_mut().map(|object| object.remove(key));
}
