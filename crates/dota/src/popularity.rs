//! What real players buy: `data/dota-popularity.json`, which `oddsmith-dota-matches` fits.
//!
//! Its heart is a logistic regression for each item: the log-odds that a player holds the item are
//! the sum of the weights of the player's [features](Facts::features).

mod features;
mod positions;

use std::{collections::BTreeMap, sync::Arc};

pub use features::{Facts, Feature};
use oddsmith_core::{GameData, Refusal};
pub use positions::{Growth, POSITIONS, best_assignment, is_support};
use serde::{Deserialize, Serialize};

use crate::data::{self, Game};

/// The name of the file in the game data.
pub const FILE: &str = "dota-popularity.json";

/// The file holds weights as whole numbers of this.
pub const WEIGHT_UNIT: f64 = 0.05;

/// The fitted figures. An item is its position in `items`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Fitted {
    /// Whose matches these are.
    pub credit: String,
    /// The patch of the matches that the choice of items was fitted on.
    pub patch: String,
    /// How many there were.
    pub matches: usize,
    /// The log-odds that an item gains for each unit of its advantage in the played fight.
    pub fight_weight: f64,
    /// The line-up that an item's advantage is measured against.
    pub average_enemies: Vec<String>,
    /// The items that players buy for their own sake, and not only as parts.
    pub items: Vec<String>,
    /// By item, the minutes after its usual one by which nine buyers in ten have it.
    pub delays: Vec<u8>,
    /// The items that no match has.
    pub new_items: Vec<String>,
    /// By position.
    pub growth: [Growth; POSITIONS],
    /// Those of all cores, and of all supports.
    pub anyone: [Habits; 2],
    /// By id.
    pub heroes: BTreeMap<String, HeroFigures>,
    /// By feature, pairs of an item and its weight. Each item is counted from the one before it.
    pub weights: BTreeMap<String, Vec<i16>>,
}

/// How one hero is played.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HeroFigures {
    /// By position, the games.
    pub games: [u32; POSITIONS],
    /// As a core and as a support, its gold in percent of the position's usual gold.
    pub farm: [u8; 2],
    /// As a core and as a support, unless it is too seldom played so.
    pub habits: [Option<Habits>; 2],
}

/// What some players buy, and when.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Habits {
    /// The ids of the items that they start with.
    pub starting: Vec<String>,
    /// Each an item, the percent of them who hold it, and the minute at which they finish it.
    pub purchases: Vec<[u8; 3]>,
}

/// One line of [`Habits::purchases`].
#[derive(Clone, Copy)]
pub(crate) struct Habit {
    /// The index in the game's list.
    pub item: usize,
    pub share: f64,
    pub minute: f64,
    /// The minute after which hardly anyone still buys it.
    pub latest: f64,
}

/// The figures, for the items and heroes of the game as it is now.
#[derive(Clone)]
pub(crate) struct Popularity {
    pub game: Arc<Game>,
    pub fitted: Arc<Fitted>,
    /// For each fitted item, its index in the game's list unless it has been retired.
    items: Arc<[Option<usize>]>,
}

impl Popularity {
    pub(crate) fn load(data: &GameData) -> Result<Self, Refusal> {
        let (game, fitted) = (data.get::<Game>(data::FILE)?, data.get::<Fitted>(FILE)?);
        let items = fitted.items.iter().map(|id| game.item(id)).collect();
        Ok(Self { game, fitted, items })
    }

    /// Whether players buy the item for its own sake.
    pub(crate) fn is_finished(&self, item: usize) -> bool {
        self.items.contains(&Some(item)) || self.is_new(item)
    }

    pub(crate) fn is_modelled(&self, item: usize) -> bool {
        self.items.contains(&Some(item)) && is_modelled(&self.game.items[item])
    }

    pub(crate) fn is_new(&self, item: usize) -> bool {
        self.fitted.new_items.contains(&self.game.items[item].id)
    }

    /// By the game's item, the sum of the weights of some features.
    pub(crate) fn log_odds(&self, features: &[Feature]) -> Vec<f64> {
        let mut sums = vec![0.0; self.game.items.len()];
        for (name, value) in features {
            let mut at = 0;
            for pair in self.fitted.weights.get(name).into_iter().flat_map(|row| row.chunks(2)) {
                at += pair[0] as usize;
                if let Some(item) = self.items[at] {
                    sums[item] += value * WEIGHT_UNIT * f64::from(pair[1]);
                }
            }
        }
        sums
    }

    /// The items that the regression is for.
    pub(crate) fn modelled(&self) -> impl Iterator<Item = usize> {
        self.items.iter().flatten().copied().filter(|&item| is_modelled(&self.game.items[item]))
    }

    fn hero(&self, hero: usize) -> Option<&HeroFigures> {
        self.fitted.heroes.get(&self.game.heroes[hero].id)
    }

    /// The hero's own, or else those of all who play such a position.
    fn habits(&self, hero: usize, position: usize) -> [&Habits; 2] {
        let role = usize::from(is_support(position));
        let anyone = &self.fitted.anyone[role];
        [self.hero(hero).and_then(|it| it.habits[role].as_ref()).unwrap_or(anyone), anyone]
    }

    pub(crate) fn starting(&self, hero: usize, position: usize) -> Vec<usize> {
        let [habits, _] = self.habits(hero, position);
        habits.starting.iter().filter_map(|id| self.game.item(id)).collect()
    }

    /// What the hero's players buy. What they seldom do has the share 0, and other heroes' minute.
    pub(crate) fn purchases(&self, hero: usize, position: usize) -> Vec<Habit> {
        let habit = |&[at, percent, minute]: &[u8; 3]| {
            let (share, minute) = (f64::from(percent) / 100.0, f64::from(minute));
            let latest = minute + f64::from(self.fitted.delays[usize::from(at)]);
            Some(Habit { item: self.items[usize::from(at)]?, share, minute, latest })
        };
        let [own, anyone] = self.habits(hero, position).map(|it| it.purchases.iter());
        let others = anyone.filter_map(habit).map(|habit| Habit { share: 0.0, ..habit });
        own.filter_map(habit).chain(others).collect()
    }
}

/// What costs less than this is sold again before most matches end, so their final inventories say
/// little of it.
const SMALL_ITEM: u32 = 1500;

/// Whether a finished item is chosen by the regression, and not by habit alone.
pub fn is_modelled(item: &data::Item) -> bool {
    item.cost >= SMALL_ITEM || item.boots
}

/// The chance that has these log-odds.
pub fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}
