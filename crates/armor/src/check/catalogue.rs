//! Checks the pieces, and outfits of them.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith_core::{
    Phrase, Refusal,
    field::{Field, excerpt},
};

use super::values::{self, each, find, name_or_number, positive, within};
use crate::{
    Formula, Scenario, Slots, defaults,
    design::{Catalogue, Piece},
    limits::{
        AMOUNT, COVERAGE, FIGURE, INVENTORY, MAX_FIGURES, MAX_PIECES, MAX_SLOTS, PERCENT, POINTS,
    },
    scenario as given,
};

pub(crate) fn catalogue(scenario: &Scenario) -> Result<Catalogue, Refusal> {
    let gives_none = |piece: &given::Piece| piece.coverage.is_empty();
    let is_action_game = scenario.body.limbs.len() == 1 && scenario.pieces.iter().all(gives_none);
    let covers_all = scenario.full_coverage || is_action_game;
    let figures = figures(&scenario.pieces)?;
    let (mut slots, mut wearer, mut numbers) = (Slots::default(), TakenSlots::default(), 1..);
    let pieces = Field::new("pieces").list(&scenario.pieces, MAX_PIECES, |field, given| {
        let name = name_or_number(&field.at("name"), &given.name, numbers.next().unwrap_or(0))?;
        let slot_field = field.at(if given.slots.is_empty() { "slot" } else { "slots" });
        let coverage = if covers_all && gives_none(given) { 1.0 } else { defaults::COVERAGE };
        let limbs = &scenario.body.limbs;
        let piece = Piece {
            slots: taken_slots(&slot_field, given, &name, &mut slots)?,
            name,
            worn: given.worn,
            inventory: field.at("inventory").whole(given.inventory, INVENTORY)?,
            weight: within(field, "weight", given.weight, AMOUNT)?,
            resistance: resistance(&field.at("resistance"), given, scenario)?,
            coverage: each(&field.at("coverage"), limbs, &given.coverage, coverage, COVERAGE)?,
            figures: each(
                &field.at("figures"),
                &figures,
                &given.figures,
                defaults::FIGURE,
                FIGURE,
            )?,
        };
        if piece.worn {
            wearer.put_on(&slot_field, &piece, slots.names())?;
        }
        Ok(piece)
    })?;
    let assumes_coverage = covers_all && scenario.pieces.iter().any(gives_none);
    Ok(Catalogue { pieces, slots: slots.names().to_vec(), figures, assumes_coverage })
}

/// The names of all the figures that any piece has.
fn figures(pieces: &[given::Piece]) -> Result<Vec<String>, Refusal> {
    let mut names = Vec::new();
    for (number, piece) in pieces.iter().enumerate() {
        for name in piece.figures.0.keys() {
            if names.contains(name) {
                continue;
            }
            let field = Field::new("pieces").at(number).at("figures").at(excerpt(name));
            values::key(&field, name)?;
            if names.len() == MAX_FIGURES {
                return Err(
                    field.refuse(Phrase::new("armor.refusal.figures").with("max", MAX_FIGURES))
                );
            }
            names.push(name.clone());
        }
    }
    Ok(names)
}

fn taken_slots(
    field: &Field,
    given: &given::Piece,
    name: &str,
    slots: &mut Slots,
) -> Result<Vec<usize>, Refusal> {
    let names = match (field.optional_name(Some(&given.slot))?, given.slots.as_slice()) {
        (slot, []) => vec![slot.unwrap_or_else(|| name.to_owned())],
        (Some(_), _) => return Err(field.refuse(Phrase::new("armor.refusal.slot_and_slots"))),
        (None, several) => field.list(several, MAX_SLOTS, |field, slot| {
            let name = field.optional_name(Some(slot))?;
            name.ok_or_else(|| field.refuse(Phrase::new("refusal.missing")))
        })?,
    };
    let mut taken = Vec::new();
    for slot in names.iter().map(|name| slots.meet(name)) {
        if slot >= MAX_SLOTS {
            return Err(field.refuse(Phrase::new("armor.refusal.slots").with("max", MAX_SLOTS)));
        } else if !taken.contains(&slot) {
            taken.push(slot);
        }
    }
    Ok(taken)
}

fn resistance(
    field: &Field,
    given: &given::Piece,
    scenario: &Scenario,
) -> Result<Vec<f64>, Refusal> {
    let check = |kind: &String| {
        let value = given.resistance.get(kind).unwrap_or(scenario.formula.neutral());
        match scenario.formula {
            Formula::Divisor => positive(field, kind, value),
            Formula::Percent => within(field, kind, value, PERCENT),
            Formula::Flat => within(field, kind, value, POINTS),
        }
    };
    scenario.body.types.iter().map(check).collect()
}

/// The position of the piece of this name.
pub(super) fn position(field: &Field, name: &str, catalogue: &Catalogue) -> Result<usize, Refusal> {
    find(field, name, catalogue.pieces.iter().map(|piece| piece.name.as_str()))
}

/// The positions of the named pieces, which must fit together.
pub(super) fn outfit(
    field: &Field,
    names: &[String],
    catalogue: &Catalogue,
) -> Result<Vec<usize>, Refusal> {
    let (mut positions, mut wearer) = (BTreeSet::new(), TakenSlots::default());
    field.list(names, MAX_SLOTS, |field, name| {
        let position = position(field, name, catalogue)?;
        if positions.insert(position) {
            wearer.put_on(field, &catalogue.pieces[position], &catalogue.slots)?;
        }
        Ok(())
    })?;
    Ok(positions.into_iter().collect())
}

/// The name of the piece in each slot that is taken.
#[derive(Default)]
struct TakenSlots(BTreeMap<usize, String>);

impl TakenSlots {
    fn put_on(&mut self, field: &Field, piece: &Piece, slots: &[String]) -> Result<(), Refusal> {
        for &slot in &piece.slots {
            if let Some(other) = self.0.insert(slot, piece.name.clone()) {
                let reason = Phrase::new("armor.refusal.slot_taken").with("piece", excerpt(&other));
                return Err(field.refuse(reason.with("slot", excerpt(&slots[slot]))));
            }
        }
        Ok(())
    }
}
