//! What a search asks of an army.

use oddsmith_core::{Phrase, Refusal, field::Field};

use crate::scenario::{Rolls, Scenario, Search};

/// A checked [`Search`].
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub(super) asked: Search,
    pub(super) rolls: Rolls,
    /// The least chance of success, as a fraction.
    pub(super) chance: f64,
    /// How much larger the garrison may be, as a fraction.
    pub(crate) margin: f64,
    pub(super) seed: u64,
}

impl Goal {
    pub(crate) fn check(search: Search, scenario: &Scenario, seed: u64) -> Result<Self, Refusal> {
        let field = Field::new("search");
        field.at("max_losses_pct").number(search.max_losses_pct, 0.0..=100.0)?;
        if search.carry_loot && !scenario.counts_loot() {
            return Err(field.at("carry_loot").refuse(Phrase::new("army.refusal.no_resources")));
        }
        let rolls = search.rolls.or(scenario.rolls).unwrap_or(Rolls::Random);
        Ok(Self {
            asked: Search { rolls: Some(rolls), ..search },
            rolls,
            chance: field.at("chance").number(search.chance, 1.0..=100.0)? / 100.0,
            margin: field.at("margin_pct").number(search.margin_pct, 0.0..=100.0)? / 100.0,
            seed,
        })
    }

    /// Whether winning is not enough.
    pub(super) fn has_conditions(&self) -> bool {
        self.asked.max_losses_pct < 100.0 || self.asked.carry_loot
    }
}
