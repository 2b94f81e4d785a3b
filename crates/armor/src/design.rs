//! A scenario that holds no bad value. Limbs, types of damage, figures, slots and pieces are
//! positions in its lists.

use crate::{
    Body, Formula,
    formula::{Amount, Hit, Layer, Penetration},
};

pub(crate) struct Design {
    pub(crate) body: Body,
    pub(crate) formula: Formula,
    pub(crate) limbs: Vec<LimbTraits>,
    pub(crate) catalogue: Catalogue,
    pub(crate) weapons: Vec<Weapon>,
    pub(crate) weapon_name: Option<String>,
    pub(crate) blow: Blow,
    pub(crate) compare: Option<Vec<usize>>,
    /// The scenario's `search`, or its defaults.
    pub(crate) goal: Goal,
    pub(crate) wants_best: bool,
    pub(crate) wants_trade_off: bool,
    pub(crate) allows_unmet: bool,
}

pub(crate) struct LimbTraits {
    pub(crate) vulnerability: Vec<f64>,
    pub(crate) hit_chance: f64,
    pub(crate) hp: f64,
}

pub(crate) struct Catalogue {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) slots: Vec<String>,
    pub(crate) figures: Vec<String>,
    /// Whether some piece gives no coverage, and is taken to cover every limb.
    pub(crate) assumes_coverage: bool,
}

pub(crate) struct Piece {
    pub(crate) name: String,
    /// At least one, and none twice.
    pub(crate) slots: Vec<usize>,
    pub(crate) worn: bool,
    pub(crate) inventory: u32,
    pub(crate) weight: f64,
    pub(crate) resistance: Vec<f64>,
    pub(crate) coverage: Vec<f64>,
    pub(crate) figures: Vec<f64>,
}

pub(crate) struct Weapon {
    pub(crate) name: String,
    pub(crate) blow: Blow,
    pub(crate) share: f64,
}

#[derive(Clone)]
pub(crate) struct Blow {
    pub(crate) amounts: Vec<Amount>,
    pub(crate) penetration: Penetration,
}

/// What a search is after.
pub(crate) struct Goal {
    /// The blows to face, each with its chance.
    pub(crate) blows: Vec<(f64, Blow)>,
    pub(crate) mix: bool,
    pub(crate) max_weight: Option<f64>,
    pub(crate) limits: Vec<Limit>,
    pub(crate) locked: Vec<usize>,
    /// In order.
    pub(crate) banned: Vec<usize>,
    pub(crate) top: usize,
}

/// A bound on a sum over the outfit, other than its weight.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Inventory(f64),
    Floor(usize, f64),
    Ceiling(usize, f64),
}

impl Limit {
    /// How far an outfit of nothing is within the limit. Below 0 it is not.
    pub(crate) fn slack(self) -> f64 {
        match self {
            Self::Inventory(floor) | Self::Floor(_, floor) => -floor,
            Self::Ceiling(_, ceiling) => ceiling,
        }
    }

    /// Whether this is the floor and `other` the ceiling of one figure.
    pub(crate) fn is_floor_of(self, other: Self) -> bool {
        matches!((self, other), (Self::Floor(own, _), Self::Ceiling(its, _)) if own == its)
    }

    /// What a piece adds to the slack.
    pub(crate) fn gain(self, piece: &Piece) -> f64 {
        match self {
            Self::Inventory(_) => piece.inventory.into(),
            Self::Floor(figure, _) => piece.figures[figure],
            Self::Ceiling(figure, _) => -piece.figures[figure],
        }
    }
}

/// One limb under one type of damage.
#[derive(Clone, Copy)]
pub(crate) struct Exposure {
    pub(crate) limb: usize,
    pub(crate) kind: usize,
}

impl Design {
    pub(crate) fn pieces(&self, positions: &[usize]) -> Vec<&Piece> {
        positions.iter().map(|&at| &self.catalogue.pieces[at]).collect()
    }

    pub(crate) fn worn(&self) -> Vec<&Piece> {
        self.catalogue.pieces.iter().filter(|piece| piece.worn).collect()
    }

    pub(crate) fn exposures_of(&self, limb: usize) -> impl Iterator<Item = Exposure> + use<> {
        (0..self.body.types.len()).map(move |kind| Exposure { limb, kind })
    }

    pub(crate) fn exposures(&self) -> impl Iterator<Item = Exposure> {
        (0..self.limbs.len()).flat_map(|limb| self.exposures_of(limb))
    }

    /// The scenario's own blow, and those of all its weapons.
    pub(crate) fn blows(&self) -> impl Iterator<Item = &Blow> + Clone {
        self.weapons.iter().map(|weapon| &weapon.blow).chain([&self.blow])
    }

    pub(crate) fn layer(&self, piece: &Piece, at: Exposure, penetration: Penetration) -> Layer {
        self.formula.layer(piece.resistance[at.kind], piece.coverage[at.limb], penetration)
    }

    /// The blow's damage of one type on one limb, through all of the outfit.
    pub(crate) fn hit(&self, outfit: &[&Piece], blow: &Blow, at: Exposure) -> Hit {
        let amount = blow.amounts[at.kind];
        let vulnerability = self.limbs[at.limb].vulnerability[at.kind];
        // A weakness worsens a type of damage that the blow has, and makes none out of nothing.
        let rolls = amount.rolls().filter(|_| amount.high > 0.0);
        let mut hit = Hit::new(self.formula, rolls, vulnerability);
        outfit.iter().for_each(|piece| hit.pass(self.layer(piece, at, blow.penetration)));
        hit
    }

    /// The damage of all types on a limb; infinite if it is lethal.
    pub(crate) fn total(&self, outfit: &[&Piece], blow: &Blow, limb: usize) -> f64 {
        let dealt = self.exposures_of(limb).filter(|at| blow.amounts[at.kind].high > 0.0);
        dealt.fold(0.0, |total, at| total + self.hit(outfit, blow, at).damage())
    }

    /// The limbs' totals against blows that come with these chances.
    pub(crate) fn totals<'a>(
        &self,
        outfit: &[&Piece],
        blows: impl IntoIterator<Item = (f64, &'a Blow)>,
    ) -> Vec<f64> {
        let mut totals = vec![0.0; self.limbs.len()];
        for (chance, blow) in blows {
            for (limb, total) in totals.iter_mut().enumerate() {
                *total += chance * self.total(outfit, blow, limb);
            }
        }
        totals
    }

    /// The limbs' totals, averaged by hit weight.
    pub(crate) fn average(&self, totals: &[f64]) -> f64 {
        let targets = self.limbs.iter().zip(totals).filter(|(limb, _)| limb.hit_chance > 0.0);
        targets.map(|(limb, total)| limb.hit_chance * total).sum()
    }
}

impl Goal {
    pub(crate) fn faced(&self) -> impl Iterator<Item = (f64, &Blow)> + Clone {
        self.blows.iter().map(|(chance, blow)| (*chance, blow))
    }

    /// The different penetrations of the blows.
    pub(crate) fn penetrations(&self) -> Vec<Penetration> {
        let mut all = Vec::new();
        for (_, blow) in &self.blows {
            if !all.contains(&blow.penetration) {
                all.push(blow.penetration);
            }
        }
        all
    }
}
