//! An armour report in a few sentences.

use oddsmith_core::Phrase;

use crate::{Limb, LimbFigures, Outfit, Proof, Report, TradeOff};

impl Report {
    /// The answer in one sentence, then warnings, then what the search found.
    pub fn summary(&self) -> Vec<Phrase> {
        let mut lines = vec![self.headline()];
        lines.extend(self.unmet.as_ref().map(|unmet| unmet.reason.clone()));
        if self.expected_damage.is_some() {
            lines.extend(self.warning("armor.summary.lethal_unhit", |limb| limb.lethal));
        }
        lines.extend(self.warning("armor.summary.fragile", |limb| limb.fragile));
        lines.extend(self.damage_range.map(|[least, most]| {
            Phrase::new("armor.summary.range").with("least", least).with("most", most)
        }));
        lines.extend(self.notices.iter().cloned());
        lines.push(self.load());
        if let Some(proof) = &self.search {
            lines.extend(self.outfits.first().map(|best| found(best, proof)));
            lines.extend((!proof.proven).then(|| proof.verdict()));
        }
        lines.extend(self.trade_off.as_ref().map(TradeOff::verdict));
        lines
    }

    fn load(&self) -> Phrase {
        let figure = |(name, sum): (&String, &f64)| {
            Phrase::new("armor.figure_sum").with("name", name.as_str()).with("sum", *sum)
        };
        let load = if self.figures.is_empty() {
            Phrase::new("armor.summary.load").with("inventory", self.inventory)
        } else {
            let cells = Phrase::new("armor.cells").with("inventory", self.inventory);
            let sums = self.figures.iter().map(figure).chain((self.inventory > 0).then_some(cells));
            Phrase::new("armor.summary.load_figures").with("figures", Vec::from_iter(sums))
        };
        load.with("weight", self.weight)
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
        let named = |limb: &String| match Limb::ALL.iter().find(|known| known.key() == limb) {
            Some(_) => Phrase::new(format!("armor.to.{limb}")),
            None => Phrase::new("armor.own_limb").with("name", limb.as_str()),
        };
        let limbs = self.body.limbs.iter();
        limbs.filter(|limb| self.limbs.get(*limb).is_some_and(applies)).map(named).collect()
    }
}

impl TradeOff {
    /// How many outfits are best at some weight, and which pieces are in none.
    pub fn verdict(&self) -> Phrase {
        let verdict = match (self.complete, self.dead.as_slice()) {
            (false, _) => Phrase::new("armor.trade_off.partial"),
            (true, []) => Phrase::new("armor.trade_off.none_dead"),
            (true, dead) => Phrase::new("armor.trade_off.dead").with("dead", dead.len()),
        };
        verdict.with("count", self.outfits.len())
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
