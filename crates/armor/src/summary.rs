//! An armour report in a few sentences.

use oddsmith_core::Phrase;

use crate::{LimbFigures, Outfit, Proof, Report};

impl Report {
    /// The answer in one sentence, then warnings, then what the search found.
    pub fn summary(&self) -> Vec<Phrase> {
        let mut lines = vec![self.headline()];
        if self.expected_damage.is_some() {
            lines.extend(self.warning("armor.summary.lethal_unhit", |limb| limb.lethal));
        }
        lines.extend(self.warning("armor.summary.fragile", |limb| limb.fragile));
        lines.push(
            Phrase::new("armor.summary.load")
                .with("weight", self.weight)
                .with("inventory", self.inventory),
        );
        if let Some(proof) = &self.search {
            lines.extend(self.outfits.first().map(|best| found(best, proof)));
            lines.extend((!proof.proven).then(|| proof.verdict()));
        }
        lines
    }

    fn headline(&self) -> Phrase {
        let blow = match &self.weapon {
            Some(name) => Phrase::new("armor.summary.weapon").with("name", name.as_str()),
            None => Phrase::new("armor.summary.blow"),
        };
        let headline = match (self.expected_damage, self.bare_damage) {
            (Some(damage), Some(bare)) if damage != bare => {
                Phrase::new("armor.headline.through").with("damage", damage).with("bare", bare)
            }
            (Some(damage), _) => Phrase::new("armor.headline.damage").with("damage", damage),
            (None, _) => Phrase::new("armor.headline.lethal")
                .with("limbs", self.limbs_that(|limb| limb.lethal)),
        };
        headline.with("blow", blow)
    }

    fn warning(&self, code: &str, applies: fn(&LimbFigures) -> bool) -> Option<Phrase> {
        let limbs = self.limbs_that(applies);
        (!limbs.is_empty()).then(|| Phrase::new(code).with("limbs", limbs))
    }

    fn limbs_that(&self, applies: fn(&LimbFigures) -> bool) -> Vec<Phrase> {
        let limbs = self.limbs.iter().filter(|(_, figures)| applies(figures));
        limbs.map(|(limb, _)| Phrase::new(format!("armor.to.{}", limb.key()))).collect()
    }
}

impl Proof {
    /// Whether the first outfit is proven the best, and if not, how far off it may be.
    pub fn verdict(&self) -> Phrase {
        match self.gap {
            _ if self.proven => Phrase::new("armor.proof.proven"),
            Some(0.0) => Phrase::new("armor.proof.first_only"),
            // Rounded up, so that the sentence stays true and never says "by 0".
            Some(gap) => Phrase::new("armor.proof.gap").with("gap", (gap * 100.0).ceil() / 100.0),
            None => Phrase::new("armor.proof.unknown"),
        }
    }
}

fn found(best: &Outfit, proof: &Proof) -> Phrase {
    let Some(damage) = best.expected_damage else {
        let code = if proof.proven { "armor.summary.all_lethal" } else { "armor.summary.none_yet" };
        return Phrase::new(code);
    };
    let code = if proof.mix { "armor.summary.best_for_mix" } else { "armor.summary.best" };
    let line = Phrase::new(code).with("damage", damage).with("weight", best.weight);
    match best.pieces.as_slice() {
        [] => line.with("pieces", Phrase::new("armor.nothing")),
        pieces => line.with("pieces", pieces),
    }
}
