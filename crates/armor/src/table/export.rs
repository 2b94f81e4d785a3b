//! A scenario's pieces or weapons as a CSV file, with the designer's own columns.

use oddsmith_core::{Refusal, files, reader};
use serde_json::{Map, Value};

use super::{
    cells::number,
    columns::{Column, Role, Table},
    record::Record,
    slots,
};
use crate::{Body, Formula, Scenario, check, design::Piece};

pub(super) fn csv(table: Table, document: &Value) -> Result<String, Refusal> {
    let keys = ["body", "formula", "full_coverage", table.key()].into_iter();
    let part: Map<_, _> =
        keys.filter_map(|key| Some((key.into(), document.get(key)?.clone()))).collect();
    let scenario: Scenario = reader::scenario(&part.into())?;
    check::keys(&scenario)?;
    let is_default_game =
        scenario.body == Body::default() && scenario.formula == Formula::default();
    let mut sheet = Columns { table, is_default_game, all: Vec::new() };
    match table {
        Table::Pieces => {
            pieces(&scenario, &mut sheet)?;
            sheet.add(
                &Record::heading(document, &scenario),
                scenario.pieces.iter().map(|_| Value::Null),
            );
        }
        Table::Weapons => weapons(&scenario, &mut sheet)?,
    }
    let row = |at: usize| sheet.all.iter().map(|column| column[at].clone()).collect();
    Ok(files::write_csv(&(0..sheet.all[0].len()).map(row).collect::<Vec<_>>()))
}

fn pieces(scenario: &Scenario, sheet: &mut Columns) -> Result<(), Refusal> {
    let catalogue = check::catalogue(scenario)?;
    let pieces = || catalogue.pieces.iter();
    let taken = |piece: &Piece| {
        slots::cell(piece.slots.iter().map(|&at| catalogue.slots[at].as_str())).into()
    };
    sheet.add("name", pieces().map(|piece| piece.name.as_str().into()));
    let takes_several = pieces().any(|piece| piece.slots.len() > 1);
    sheet.add(if takes_several { "slots" } else { "slot" }, pieces().map(taken));
    sheet.add("worn", pieces().map(|piece| if piece.worn { "yes" } else { "no" }.into()));
    sheet.add("weight", pieces().map(|piece| number(piece.weight)));
    sheet.add("inventory", pieces().map(|piece| piece.inventory.into()));
    for (at, kind) in scenario.body.types.iter().enumerate() {
        sheet.add_named(Role::Type, kind, pieces().map(|piece| number(piece.resistance[at])));
    }
    if !catalogue.assumes_coverage || scenario.pieces.iter().any(|it| !it.coverage.is_empty()) {
        for (at, limb) in scenario.body.limbs.iter().enumerate() {
            sheet.add_named(Role::Limb, limb, pieces().map(|piece| number(piece.coverage[at])));
        }
    }
    for figure in &catalogue.figures {
        let given =
            scenario.pieces.iter().map(|piece| piece.figures.get(figure).map(number).into());
        sheet.add_named(Role::Figure, figure, given);
    }
    Ok(())
}

fn weapons(scenario: &Scenario, sheet: &mut Columns) -> Result<(), Refusal> {
    let all = check::weapons(scenario)?;
    sheet.add("name", all.iter().map(|weapon| weapon.name.as_str().into()));
    sheet.add("share", all.iter().map(|weapon| number(weapon.share)));
    for (at, kind) in scenario.body.types.iter().enumerate() {
        sheet.add_named(Role::Type, kind, all.iter().map(|it| number(it.blow.amounts[at].low)));
        let highs = scenario.weapons.iter().map(|weapon| weapon.up_to.get(kind).map(number));
        if highs.clone().any(|high| high.is_some()) {
            sheet.add_named(Role::UpTo, kind, highs.map(Value::from));
        }
    }
    let penetrations = all.iter().map(|weapon| weapon.blow.penetration);
    let (flat, percent): (Vec<_>, Vec<_>) = penetrations.map(|it| (it.flat, it.percent)).unzip();
    for (role, amounts) in [(Role::Penetration, flat), (Role::PenetrationPct, percent)] {
        if amounts.iter().any(|&amount| amount > 0.0) {
            sheet.add(role.key(), amounts.into_iter().map(number));
        }
    }
    Ok(())
}

struct Columns {
    table: Table,
    is_default_game: bool,
    /// Each with its heading first.
    all: Vec<Vec<Value>>,
}

impl Columns {
    fn add(&mut self, heading: &str, cells: impl Iterator<Item = Value>) {
        self.all.push([heading.into()].into_iter().chain(cells).collect());
    }

    /// In the designer's own game a name gets its group before it, so that an import need not guess.
    fn add_named(&mut self, role: Role, name: &str, cells: impl Iterator<Item = Value>) {
        if self.is_default_game && matches!(role, Role::Type | Role::Limb) {
            self.add(name, cells);
        } else {
            self.add(&Column::new(role, name).path(self.table), cells);
        }
    }
}
