//! From a scenario to a checked [`Design`].

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use oddsmith_core::{
    Phrase, Refusal,
    field::{Field, excerpt},
};

use crate::{
    Blow, PerLimb, PerType, Scenario,
    formula::{Amounts, Body, Piece, Weapon},
    scenario as given,
    slots::Slots,
};

pub(crate) const MAX_PIECES: usize = 10_000;
pub(crate) const MAX_WEAPONS: usize = 500;
const MAX_SLOTS: usize = 100;
const MAX_FIGURE: f64 = 1e6;
const FIGURE: RangeInclusive<f64> = 0.0..=MAX_FIGURE;
const INVENTORY: RangeInclusive<i64> = 0..=1_000;
const MIN_INVENTORY: RangeInclusive<i64> = 0..=5_000;
const MAX_WEIGHT: RangeInclusive<f64> = 0.0..=1e9;
const TOP: RangeInclusive<i64> = 1..=50;

/// A scenario that holds no bad value. An outfit in it is a list of positions in `pieces`.
pub(crate) struct Design {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) weapons: Vec<Weapon>,
    pub(crate) weapon_name: Option<String>,
    pub(crate) blow: Amounts,
    pub(crate) body: Body,
    pub(crate) compare: Option<Vec<usize>>,
    pub(crate) goal: Option<Goal>,
}

/// What a search is after.
pub(crate) struct Goal {
    /// Damage is linear in the amounts, so a mix of weapons is one average blow.
    pub(crate) blow: Amounts,
    pub(crate) mix: bool,
    pub(crate) max_weight: Option<f64>,
    pub(crate) min_inventory: u32,
    pub(crate) locked: Vec<usize>,
    pub(crate) top: usize,
}

impl Design {
    /// The positions of each slot's pieces.
    pub(crate) fn slots(&self) -> Vec<Vec<usize>> {
        let mut slots = BTreeMap::<&str, Vec<usize>>::new();
        for (position, piece) in self.pieces.iter().enumerate() {
            slots.entry(&piece.slot).or_default().push(position);
        }
        slots.into_values().collect()
    }
}

pub(crate) fn design(scenario: &Scenario) -> Result<Design, Refusal> {
    let pieces = pieces(&scenario.pieces)?;
    let weapons = weapons(&scenario.weapons)?;
    let field = Field::new("weapon");
    let (weapon_name, blow) = match &scenario.weapon {
        Blow::Amounts(given) => (None, amounts(&field, given)?),
        Blow::Named(name) => {
            let weapon = &weapons[find(&field, name, weapons.iter().map(|w| w.name.as_str()))?];
            (Some(weapon.name.clone()), weapon.damage)
        }
    };
    let body = body(scenario)?;
    let compare = (scenario.compare.as_ref())
        .map(|names| outfit(&Field::new("compare"), names, &pieces))
        .transpose()?;
    let goal = (scenario.search.as_ref())
        .map(|search| goal(search, &pieces, &weapons, blow))
        .transpose()?;
    Ok(Design { pieces, weapons, weapon_name, blow, body, compare, goal })
}

pub(crate) fn pieces(given: &[given::Piece]) -> Result<Vec<Piece>, Refusal> {
    let (mut slots, mut wearer, mut numbers) = (Slots::default(), Wearer::default(), 1..);
    Field::new("pieces").list(given, MAX_PIECES, |field, given| {
        let mut piece = piece(field, given, numbers.next().unwrap_or_default())?;
        piece.slot = slots.meet(&piece.slot);
        if slots.count() > MAX_SLOTS {
            let reason = Phrase::new("armor.refusal.slots").with("max", MAX_SLOTS);
            return Err(field.at("slot").refuse(reason));
        }
        if piece.worn {
            wearer.put_on(&piece).map_err(|reason| field.at("slot").refuse(reason))?;
        }
        Ok(piece)
    })
}

fn piece(field: &Field, given: &given::Piece, number: usize) -> Result<Piece, Refusal> {
    let name = name_or(&field.at("name"), &given.name, || format!("#{number}"))?;
    let (resistance, coverage) = (field.at("resistance"), field.at("coverage"));
    Ok(Piece {
        slot: name_or(&field.at("slot"), &given.slot, || name.clone())?,
        name,
        worn: given.worn,
        inventory: field.at("inventory").whole(given.inventory, INVENTORY)?,
        weight: field.at("weight").number(given.weight, FIGURE)?,
        resistance: PerType::try_from_fn(|kind| {
            positive(&resistance, kind.key(), given.resistance[kind].unwrap_or(1.0))
        })?,
        coverage: PerLimb::try_from_fn(|limb| {
            within(&coverage, limb.key(), given.coverage[limb].unwrap_or(0.0), 0.0..=1.0)
        })?,
    })
}

pub(crate) fn weapons(given: &[given::Weapon]) -> Result<Vec<Weapon>, Refusal> {
    let mut numbers = 1..;
    Field::new("weapons").list(given, MAX_WEAPONS, |field, given| {
        let number: usize = numbers.next().unwrap_or_default();
        Ok(Weapon {
            name: name_or(&field.at("name"), &given.name, || format!("#{number}"))?,
            damage: amounts(&field.at("damage"), &given.damage)?,
            share: field.at("share").number(given.share, FIGURE)?,
        })
    })
}

fn amounts(field: &Field, given: &PerType<Option<f64>>) -> Result<Amounts, Refusal> {
    PerType::try_from_fn(|kind| within(field, kind.key(), given[kind].unwrap_or(0.0), FIGURE))
}

fn body(scenario: &Scenario) -> Result<Body, Refusal> {
    let vulnerability = PerLimb::try_from_fn(|limb| {
        let (field, given) = (Field::new("vulnerability").at(limb.key()), scenario.vulnerability);
        PerType::try_from_fn(|kind| {
            within(&field, kind.key(), given[limb][kind].unwrap_or(1.0), 0.0..=2.0)
        })
    })?;
    let field = Field::new("hit_weights");
    let weights = PerLimb::try_from_fn(|limb| {
        within(&field, limb.key(), scenario.hit_weights[limb].unwrap_or(1.0), FIGURE)
    })?;
    let all: f64 = weights.iter().map(|(_, weight)| weight).sum();
    if all == 0.0 {
        return Err(field.refuse(Phrase::new("armor.refusal.no_target")));
    }
    let hp = PerLimb::try_from_fn(|limb| {
        positive(&Field::new("limb_hp"), limb.key(), scenario.limb_hp[limb].unwrap_or(100.0))
    })?;
    Ok(Body { vulnerability, hit_chance: PerLimb::from_fn(|limb| weights[limb] / all), hp })
}

fn goal(
    given: &given::Search,
    pieces: &[Piece],
    weapons: &[Weapon],
    blow: Amounts,
) -> Result<Goal, Refusal> {
    let field = Field::new("search");
    Ok(Goal {
        blow: if given.mix { average_blow(&field.at("mix"), weapons)? } else { blow },
        mix: given.mix,
        max_weight: (given.max_weight)
            .map(|weight| field.at("max_weight").number(weight, MAX_WEIGHT))
            .transpose()?,
        min_inventory: field.at("min_inventory").whole(given.min_inventory, MIN_INVENTORY)?,
        locked: outfit(&field.at("locked"), &given.locked, pieces)?,
        top: field.at("top").whole(given.top, TOP)?,
    })
}

fn average_blow(field: &Field, weapons: &[Weapon]) -> Result<Amounts, Refusal> {
    let all: f64 = weapons.iter().map(|weapon| weapon.share).sum();
    if all == 0.0 {
        return Err(field.refuse(Phrase::new("armor.refusal.empty_mix")));
    }
    Ok(PerType::from_fn(|kind| weapons.iter().map(|w| w.share / all * w.damage[kind]).sum()))
}

/// The positions of the named pieces, which must fit together.
fn outfit(field: &Field, names: &[String], pieces: &[Piece]) -> Result<Vec<usize>, Refusal> {
    let (mut positions, mut wearer) = (BTreeSet::new(), Wearer::default());
    field.list(names, MAX_SLOTS, |field, name| {
        let position = find(field, name, pieces.iter().map(|piece| piece.name.as_str()))?;
        if positions.insert(position) {
            wearer.put_on(&pieces[position]).map_err(|reason| field.refuse(reason))?;
        }
        Ok(())
    })?;
    Ok(positions.into_iter().collect())
}

/// The position of the one entry of `known` that is `name`.
fn find<'a>(
    field: &Field,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Refusal> {
    let mut matches = known.clone().enumerate().filter(|(_, known)| *known == name.trim());
    match (matches.next(), matches.next()) {
        (Some((position, _)), None) => Ok(position),
        (None, _) => Err(field.unknown(name, known)),
        _ => Err(field.refuse(Phrase::new("armor.refusal.namesakes").with("name", excerpt(name)))),
    }
}

/// The name of the piece in each slot that is taken.
#[derive(Default)]
struct Wearer(BTreeMap<String, String>);

impl Wearer {
    fn put_on(&mut self, piece: &Piece) -> Result<(), Phrase> {
        match self.0.insert(piece.slot.clone(), piece.name.clone()) {
            None => Ok(()),
            Some(other) => Err(Phrase::new("armor.refusal.slot_taken")
                .with("slot", excerpt(&piece.slot))
                .with("piece", excerpt(&other))),
        }
    }
}

fn name_or(field: &Field, name: &str, default: impl Fn() -> String) -> Result<String, Refusal> {
    Ok(field.optional_name(Some(name))?.unwrap_or_else(default))
}

/// Like [`Field::number`], but spells out the path only on a fault: a catalogue has many figures.
fn within(
    owner: &Field,
    key: &str,
    value: f64,
    range: RangeInclusive<f64>,
) -> Result<f64, Refusal> {
    // Adding 0 turns −0 into 0.
    if range.contains(&value) { Ok(value + 0.0) } else { owner.at(key).number(value, range) }
}

fn positive(owner: &Field, key: &str, value: f64) -> Result<f64, Refusal> {
    if value > 0.0 && value <= MAX_FIGURE {
        return Ok(value);
    }
    Err(owner.at(key).refuse(Phrase::new("armor.refusal.not_positive").with("max", MAX_FIGURE)))
}
