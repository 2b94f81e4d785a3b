//! The formula's results, laid out as the report gives them.

use crate::{
    Layer, Limb, LimbFigures, Matchup, Outfit, PerLimb, PerType, Report,
    check::Design,
    formula::{Amounts, Dressed, Piece, Weapon, tidy},
};

impl Design {
    /// All of the report that needs no search.
    pub(crate) fn report(&self) -> Report {
        let worn = self.worn();
        let dressed = self.body.wearing(&worn);
        Report {
            weapon: self.weapon_name.clone(),
            blow: self.blow,
            limbs: PerLimb::from_fn(|limb| self.limb(limb, &worn, &dressed)),
            expected_damage: dressed.expected_damage(&self.blow),
            bare_damage: self.body.wearing(&[]).expected_damage(&self.blow),
            inventory: inventory(&worn),
            weight: weight(&worn),
            weapons: self.weapons.iter().map(|weapon| matchup(weapon, &dressed)).collect(),
            compared: self.compare.clone().map(|positions| self.outfit(positions, &self.blow)),
            outclassed: Vec::new(),
            outfits: Vec::new(),
            search: None,
        }
    }

    pub(crate) fn worn(&self) -> Vec<&Piece> {
        self.pieces.iter().filter(|piece| piece.worn).collect()
    }

    pub(crate) fn outfit(&self, mut positions: Vec<usize>, blow: &Amounts) -> Outfit {
        positions.sort_unstable();
        let pieces: Vec<&Piece> = positions.iter().map(|&at| &self.pieces[at]).collect();
        let dressed = self.body.wearing(&pieces);
        Outfit {
            pieces: pieces.iter().map(|piece| piece.name.clone()).collect(),
            positions,
            expected_damage: dressed.expected_damage(blow),
            totals: PerLimb::from_fn(|limb| dressed.total(blow, limb)),
            weight: weight(&pieces),
            inventory: inventory(&pieces),
        }
    }

    fn limb(&self, limb: Limb, worn: &[&Piece], dressed: &Dressed) -> LimbFigures {
        let covering = worn.iter().filter(|piece| piece.coverage[limb] > 0.0);
        let total = dressed.total(&self.blow, limb);
        LimbFigures {
            layers: covering.map(|piece| layer(piece, limb)).collect(),
            protection: dressed.protection[limb],
            vulnerability: self.body.vulnerability[limb],
            divisor: PerType::from_fn(|kind| dressed.divisor(limb, kind)),
            damage: PerType::from_fn(|kind| dressed.damage(&self.blow, limb, kind)),
            total,
            lethal: total.is_none(),
            fragile: dressed.is_fragile(&self.blow, limb),
            hit_chance: self.body.hit_chance[limb],
            hits_to_disable: dressed.hits_to_disable(&self.blow, limb),
        }
    }
}

fn layer(piece: &Piece, limb: Limb) -> Layer {
    Layer {
        piece: piece.name.clone(),
        coverage: piece.coverage[limb],
        resistance: piece.resistance,
        adds: PerType::from_fn(|kind| tidy(piece.adds(limb, kind))),
    }
}

fn matchup(weapon: &Weapon, dressed: &Dressed) -> Matchup {
    Matchup {
        weapon: weapon.name.clone(),
        expected_damage: dressed.expected_damage(&weapon.damage),
        totals: PerLimb::from_fn(|limb| dressed.total(&weapon.damage, limb)),
        hits_to_disable: PerLimb::from_fn(|limb| dressed.hits_to_disable(&weapon.damage, limb)),
    }
}

fn weight(outfit: &[&Piece]) -> f64 {
    tidy(outfit.iter().map(|piece| piece.weight).sum())
}

fn inventory(outfit: &[&Piece]) -> u32 {
    outfit.iter().map(|piece| piece.inventory).sum()
}
