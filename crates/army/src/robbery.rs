//! What the winners of a raid may take from a city, and what it is worth at home.

use std::ops::RangeInclusive;

use oddsmith_core::{Refusal, field::Field};

use crate::{
    figures::RobberyFigures,
    report::Raid,
    scenario::{Scenario, Stores, Weights},
};

const AMOUNT: RangeInclusive<f64> = 0.0..=1e10;

pub(crate) struct Robbery {
    /// What all the attackers together may take.
    available: Stores,
    /// How much of it each attacking army may take, in whole units of any resource.
    pub(crate) share: f64,
    /// The fraction of what is carried off that arrives.
    arrives: f64,
}

impl Robbery {
    /// The robbery of the scenario's city by so many `armies`, if its resources are given.
    pub(crate) fn check(
        scenario: &Scenario,
        figures: &RobberyFigures,
        armies: usize,
    ) -> Result<Option<Self>, Refusal> {
        let cache = Field::new("cache").number(scenario.cache, AMOUNT)?;
        if !scenario.counts_loot() {
            return Ok(None);
        }
        let held = scenario.resources;
        for (key, amount) in held.amounts() {
            Field::new("resources").at(key).number(amount, AMOUNT)?;
        }
        let available = held.map(|held| (held - cache).max(0.0) * figures.available_pct / 100.0);
        Ok(Some(Self {
            available,
            share: (available.total() / armies as f64).floor(),
            arrives: 1.0 - figures.lost_pct / 100.0,
        }))
    }

    /// Carriers take each resource in proportion to what there is of it.
    pub(crate) fn raid(&self, carried: f64, losses_price: f64, weights: &Weights) -> Raid {
        let taken = if carried > 0.0 { carried / self.available.total() } else { 0.0 };
        let loot = self.available.map(|amount| amount * taken * self.arrives);
        let loot_price = loot.price(weights);
        let profit = loot_price - losses_price;
        Raid { share: self.share, carried, loot, loot_price, losses_price, profit }
    }
}

impl Stores {
    /// Each resource's key, with its amount.
    pub fn amounts(&self) -> [(&'static str, f64); 5] {
        let &Self { gold, wood, stone, grain, iron } = self;
        [("gold", gold), ("wood", wood), ("stone", stone), ("grain", grain), ("iron", iron)]
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        let [gold, wood, stone, grain, iron] = self.amounts().map(|(_, amount)| change(amount));
        Self { gold, wood, stone, grain, iron }
    }

    fn total(&self) -> f64 {
        self.gold + self.wood + self.stone + self.grain + self.iron
    }

    fn price(&self, weights: &Weights) -> f64 {
        self.gold * weights.gold
            + self.wood * weights.wood
            + self.stone * weights.stone
            + self.grain * weights.grain
            + self.iron * weights.iron
    }
}
