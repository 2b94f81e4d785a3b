//! The formula's results, laid out as the report gives them.

use oddsmith_core::{Phrase, Sort};

use crate::{
    ByName, Layer, LimbFigures, Matchup, Outfit, Report,
    design::{Blow, Design, Exposure, Piece, Weapon},
    formula::{Amount, Hit, hits_to_disable, tidy},
};

impl Design {
    /// All of the report that needs no search.
    pub(crate) fn report(&self) -> Report {
        let worn = self.worn();
        let limbs = (0..self.limbs.len()).map(|limb| self.limb(limb, &worn));
        Report {
            body: self.body.clone(),
            formula: self.formula,
            weapon: self.weapon_name.clone(),
            blow: self.by_type(self.blow.amounts.iter().map(|amount| amount.mean())),
            limbs: self.by_limb(limbs),
            expected_damage: self.expected_damage(&worn, [(1.0, &self.blow)]),
            damage_range: self.damage_range(&worn),
            bare_damage: self.expected_damage(&[], [(1.0, &self.blow)]),
            inventory: inventory(&worn),
            weight: weight(&worn),
            figures: self.figures(&worn),
            weapons: self.weapons.iter().map(|weapon| self.matchup(weapon, &worn)).collect(),
            compared: self.compare.clone().map(|outfit| self.outfit(outfit, [(1.0, &self.blow)])),
            notices: self.notices(),
            ..Report::default()
        }
    }

    pub(crate) fn expected_damage<'a>(
        &self,
        outfit: &[&Piece],
        blows: impl IntoIterator<Item = (f64, &'a Blow)>,
    ) -> Option<f64> {
        survivable(self.average(&self.totals(outfit, blows)))
    }

    pub(crate) fn outfit<'a>(
        &self,
        mut positions: Vec<usize>,
        blows: impl IntoIterator<Item = (f64, &'a Blow)>,
    ) -> Outfit {
        positions.order();
        let pieces = self.pieces(&positions);
        let totals = self.totals(&pieces, blows);
        Outfit {
            pieces: pieces.iter().map(|piece| piece.name.clone()).collect(),
            positions,
            expected_damage: survivable(self.average(&totals)),
            totals: self.by_limb(totals.into_iter().map(survivable)),
            weight: weight(&pieces),
            inventory: inventory(&pieces),
            figures: self.figures(&pieces),
        }
    }

    fn notices(&self) -> Vec<Phrase> {
        let mut amounts = self.goal.faced().flat_map(|(_, blow)| &blow.amounts);
        let is_harmless = self.wants_best && amounts.all(|amount| amount.high == 0.0);
        let notices = [
            (self.catalogue.assumes_coverage, "armor.notice.full_coverage"),
            (is_harmless, "armor.notice.harmless"),
        ];
        notices.into_iter().filter(|(holds, _)| *holds).map(|(_, code)| Phrase::new(code)).collect()
    }

    fn damage_range(&self, worn: &[&Piece]) -> Option<[f64; 2]> {
        self.blow.amounts.iter().find(|amount| amount.low < amount.high)?;
        let at = |end: fn(&Amount) -> f64| {
            let fixed = |amount| Amount { low: end(amount), high: end(amount) };
            let amounts = self.blow.amounts.iter().map(fixed).collect();
            self.expected_damage(worn, [(1.0, &Blow { amounts, ..self.blow })])
        };
        Some([at(|amount| amount.low)?, at(|amount| amount.high)?])
    }

    fn limb(&self, limb: usize, worn: &[&Piece]) -> LimbFigures {
        let hits: Vec<Hit> =
            self.exposures_of(limb).map(|at| self.hit(worn, &self.blow, at)).collect();
        let protection = |at: Exposure| {
            let layers = worn.iter().map(|piece| self.layer(piece, at, self.blow.penetration));
            self.formula.protection(layers)
        };
        let covering = worn.iter().filter(|piece| piece.coverage[limb] > 0.0);
        let (total, traits) = (self.total(worn, &self.blow, limb), &self.limbs[limb]);
        LimbFigures {
            layers: covering.map(|piece| self.layer_figures(piece, limb)).collect(),
            protection: self.by_type(self.exposures_of(limb).map(protection)),
            vulnerability: self.by_type(traits.vulnerability.iter().copied()),
            divisor: self.by_type(hits.iter().map_while(Hit::divisor)),
            damage: self.by_type(hits.iter().map(|hit| survivable(hit.damage()))),
            total: survivable(total),
            lethal: total.is_infinite(),
            fragile: hits.iter().any(Hit::is_fragile),
            hit_chance: traits.hit_chance,
            hits_to_disable: hits_to_disable(traits.hp, total),
        }
    }

    fn layer_figures(&self, piece: &Piece, limb: usize) -> Layer {
        let adds = |at| tidy(self.layer(piece, at, self.blow.penetration).adds());
        Layer {
            piece: piece.name.clone(),
            coverage: piece.coverage[limb],
            resistance: self.by_type(piece.resistance.iter().copied()),
            adds: self.by_type(self.exposures_of(limb).map(adds)),
        }
    }

    fn matchup(&self, weapon: &Weapon, worn: &[&Piece]) -> Matchup {
        let totals = self.totals(worn, [(1.0, &weapon.blow)]);
        let hits = self.limbs.iter().zip(&totals).map(|(limb, &it)| hits_to_disable(limb.hp, it));
        Matchup {
            weapon: weapon.name.clone(),
            expected_damage: survivable(self.average(&totals)),
            hits_to_disable: self.by_limb(hits),
            totals: self.by_limb(totals.into_iter().map(survivable)),
        }
    }

    fn figures(&self, outfit: &[&Piece]) -> ByName<f64> {
        let sum = |figure: usize| tidy(outfit.iter().map(|piece| piece.figures[figure]).sum());
        self.catalogue.figures.iter().cloned().zip((0..).map(sum)).collect()
    }

    fn by_limb<T>(&self, values: impl Iterator<Item = T>) -> ByName<T> {
        self.body.limbs.iter().cloned().zip(values).collect()
    }

    fn by_type<T>(&self, values: impl Iterator<Item = T>) -> ByName<T> {
        self.body.types.iter().cloned().zip(values).collect()
    }
}

/// Damage as a report has it: `None` where it is lethal, and never the −0 of an empty sum.
fn survivable(damage: f64) -> Option<f64> {
    damage.is_finite().then_some(damage + 0.0)
}

fn weight(outfit: &[&Piece]) -> f64 {
    tidy(outfit.iter().map(|piece| piece.weight).sum())
}

fn inventory(outfit: &[&Piece]) -> u32 {
    outfit.iter().map(|piece| piece.inventory).sum()
}
