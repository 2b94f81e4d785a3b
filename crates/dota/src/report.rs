//! The answer. Chances and shares are fractions, and things are named by their ids.

mod fight;
mod plan;
mod review;

use std::collections::BTreeMap;

pub use fight::{Lineup, NextItem, Participant};
use oddsmith_core::Phrase;
pub use plan::{Alternative, Plan, Situational, Step};
pub use review::{Mistake, Review, Reviewed};
use serde::{Deserialize, Serialize};

use crate::{EnemyFigures, Figure, Note, Part, Played, model::Situation};

/// The best builds, or the one that was given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The answer in one sentence, then a few lines more.
    pub summary: Vec<Phrase>,
    /// What the reader should know about how the question was taken.
    pub notices: Vec<Phrase>,
    /// The patch of the data.
    pub patch: String,
    /// The gold to spend. In a match, that in hand and the full price of the inventory.
    pub gold: f64,
    /// The level that was used.
    pub level: u32,
    /// The minute that was used. It is 0 in a plan for the whole match.
    pub minute: f64,
    /// The ranks that were used.
    pub skills: BTreeMap<String, u8>,
    /// The talents that were used.
    pub talents: Vec<String>,
    /// The points in attributes that were used.
    pub attribute_bonus: u8,
    /// Whether those three are the usual build for the level.
    pub usual_build: bool,
    /// The enemy's figures that were used.
    pub enemy: EnemyFigures,
    /// What of the enemy's items does not reach those figures.
    #[serde(default)]
    pub enemy_notes: Vec<Note>,
    /// For the goal `fight`, who took part.
    pub lineup: Option<Lineup>,
    /// For the goal `fight` in a match, what to buy next. There is none if nothing is worth buying.
    pub next: Option<NextItem>,
    /// For the goal `plan`, the purchases in their order.
    pub plan: Option<Plan>,
    /// For the goal `plan`, the scenario's `purchases` beside it.
    pub review: Option<Review>,
    /// Best first.
    pub builds: Vec<Build>,
    /// The scenario's `mine`.
    pub mine: Option<Build>,
    /// How far the search has come. An inventory that was given has none.
    pub search: Option<Proof>,
    /// The best build by gold, if asked for and once it is known. In a match, by gold in hand.
    pub curve: Option<Vec<Outlook>>,
    /// The best build after 1, 3 and 5 more minutes, if asked for and once it is known.
    pub saving: Option<Vec<Outlook>>,
    /// The order in which to buy the best build, if asked for and once it is known.
    pub order: Option<Vec<Purchase>>,
}

impl Report {
    pub(crate) fn set_training(&mut self, situation: &Situation) {
        let (hero, training) = (situation.hero(), &situation.training);
        (self.skills, self.talents) = (training.skills(hero), training.talent_ids(hero));
        self.attribute_bonus = training.attribute_bonus;
        self.usual_build = training.is_usual(hero, situation.level);
    }

    pub(crate) fn summary(&self) -> Vec<Phrase> {
        [&self.summary[..], &self.notices].concat()
    }
}

/// An inventory and what it makes of the hero.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Build {
    /// What is bought, consumed items included.
    pub items: Vec<String>,
    /// The neutral artifact, unless none helps.
    pub artifact: Option<String>,
    /// The enchantment, unless none helps.
    pub enchantment: Option<String>,
    /// By item, the side of its switch. Copies that differ are told apart in `holdings`.
    pub switches: BTreeMap<String, String>,
    /// The full price of `items`.
    pub cost: u32,
    /// The weighted geometric mean of the goal's measures, or the points of the played fight.
    pub score: f64,
    /// The share of the best score by which this one is lower. It is negative for a better `mine`.
    pub behind: f64,
    /// Every figure. One that does not exist, such as health against no damage, is `None`.
    pub sheet: BTreeMap<Figure, Option<f64>>,
    /// The items and then the neutrals, each with what it adds.
    pub holdings: Vec<Holding>,
    /// What goes into each figure.
    pub working: Vec<Part>,
    /// What the figures assume, and what they leave out.
    pub notes: Vec<Note>,
    /// In a match, how to get there.
    pub trade: Option<Trade>,
    /// For the goal `fight`, how it went.
    pub fight: Option<Played>,
}

impl Build {
    /// The items, and then the neutrals.
    pub fn held(&self) -> impl Iterator<Item = &String> {
        self.items.iter().chain(&self.artifact).chain(&self.enchantment)
    }
}

/// One item of a build.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Holding {
    /// The item.
    pub id: String,
    /// The side of its switch.
    pub mode: Option<String>,
    /// Whether it takes one of the six slots.
    pub takes_slot: bool,
    /// The share of the score that is lost without it.
    pub share: f64,
    /// How much lower each measure is without it.
    pub adds: BTreeMap<Figure, f64>,
    /// A floor that is not met without it.
    pub needed_for: Option<Figure>,
}

/// The way from the inventory held to a build.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trade {
    /// The gold in hand before.
    pub gold_in_hand: f64,
    /// The gold that is earned meanwhile.
    pub income: f64,
    /// What to buy or finish.
    pub buy: Vec<Deal>,
    /// What to sell, at half price.
    pub sell: Vec<Deal>,
    /// Held items that add nothing to the score, but whose slots and gold are not needed.
    pub spare: Vec<String>,
    /// Held items that stay in the backpack.
    pub backpack: Vec<String>,
    /// The gold in hand afterwards: that before, the income and the sales, less the purchases.
    pub gold_left: f64,
    /// The part of it that is kept for a buyback.
    pub reserve: f64,
}

/// One item that is bought or sold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deal {
    /// The item.
    pub id: String,
    /// The gold that is paid or got.
    pub gold: f64,
    /// The held items that go into it.
    pub from: Vec<String>,
}

/// The state of the search.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Proof {
    /// Whether the search has finished, so that no legal build beats those listed.
    pub proven: bool,
    /// Whether the ranks and talents were chosen too. The items are then the best for those, but
    /// other ranks with other items could be better, so nothing is `proven`.
    #[serde(default)]
    pub skills_chosen: bool,
    /// The share by which a build could still beat the best so far; `None` until that is known.
    pub gap: Option<f64>,
    /// The combinations of slots, switches and neutrals to account for, too dear ones included.
    pub builds: u64,
    /// Those whose score was worked out.
    pub evaluated: u64,
    /// Those that were ruled out without it. In a proven search the two add up to `builds`.
    pub pruned: u64,
    /// The bounds that were worked out.
    pub nodes: u64,
}

/// The proven best build for another amount of gold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The gold, or in a match the gold in hand.
    pub gold: f64,
    /// For `saving`, the minutes of income that it takes.
    pub minutes: Option<u8>,
    /// The best score.
    pub score: f64,
    /// The measures that this gold cannot lift above 0, which `score` leaves out.
    #[serde(default)]
    pub dropped: Vec<Figure>,
    /// The build's items.
    pub items: Vec<String>,
    /// In a match, how to get there.
    pub trade: Option<Trade>,
}

/// One step of the order of purchase.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Purchase {
    /// The part that is bought, or the item that is completed.
    pub id: String,
    /// The item of the build that it leads to.
    pub toward: String,
    /// What this step costs: a part, a recipe, or 0 where the parts combine by themselves.
    pub gold: u32,
    /// The gold spent up to here.
    pub spent: u32,
    /// The score after it.
    pub score: f64,
}
