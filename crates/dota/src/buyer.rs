//! One player who buys as real players do: the fitted odds of each item, and a player's habits.
//!
//! A *lift* is what something else adds to each item's log-odds, such as the enemies of a match.

mod choice;
mod order;
mod purse;

use oddsmith_core::Sort;
pub(crate) use order::LAST_MINUTE;
pub(crate) use purse::{Bought, Purse};

use crate::{
    data::Game,
    popularity::{Facts, Growth, Habit, Popularity, logistic},
    purchase::BIG_ITEM,
    slots::INVENTORY_SLOTS,
    trade::Holdings,
};

/// The log-odds that an item loses for each minute that it is overdue: nobody starts to farm late.
const OVERDUE: f64 = 0.2;
/// Loose parts that are worth this much are an item that has been begun.
const BEGUN: u32 = 800;
/// The log-odds of an item that no match has, for one who holds what it is built from.
const NEW_UPGRADE: f64 = -1.4;
/// What it has less than that part, for one who does not.
const NEW_ITEM: f64 = -3.0;
/// The least lift of an item that hardly any of the hero's players hold.
const UNUSUAL: f64 = 1.0;
/// Only so many of the likeliest items are priced.
const CANDIDATES: usize = 24;

/// Items are indices in the game's list.
#[derive(Clone)]
pub(crate) struct Buyer {
    pub popularity: Popularity,
    pub hero: usize,
    pub position: usize,
    /// Without one, the income is the usual one.
    pub gpm: Option<f64>,
    pub slots: usize,
    /// By item, whether it may be bought.
    pub on_sale: Vec<bool>,
    /// Held items that are not sold.
    pub kept: Vec<usize>,
    /// Whether a big item may be sold for a dearer one.
    pub sells_big: bool,
    /// Items that are bought first, and then neither sold nor built into others.
    pub owned: Vec<usize>,
    /// The gold that stays in hand.
    pub reserve: f64,
    pub growth: Growth,
    habits: Vec<Habit>,
}

/// An item that could be bought.
#[derive(Clone)]
pub(crate) struct Offer {
    pub item: usize,
    pub log_odds: f64,
    /// Beside the held items that go into it.
    pub price: u32,
    pub from: Vec<usize>,
    pub is_begun: bool,
}

impl Offer {
    pub(crate) fn chance(&self) -> f64 {
        logistic(self.log_odds)
    }
}

impl Buyer {
    /// One with no limits but the game's.
    pub(crate) fn new(popularity: &Popularity, hero: usize, position: usize) -> Self {
        Self {
            popularity: popularity.clone(),
            hero,
            position,
            gpm: None,
            slots: INVENTORY_SLOTS,
            on_sale: popularity.game.items.iter().map(|item| !item.banned).collect(),
            kept: Vec::new(),
            sells_big: false,
            owned: Vec::new(),
            reserve: 0.0,
            growth: popularity.growth(hero, position),
            habits: popularity.purchases(hero, position),
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.popularity.game
    }

    pub(crate) fn cost(&self, items: &[usize]) -> u32 {
        items.iter().map(|&item| self.game().items[item].cost).sum()
    }

    /// The share of the hero's players who hold an item, if any match has it.
    pub(crate) fn share(&self, item: usize) -> Option<f64> {
        self.habit(item).map(|habit| habit.share)
    }

    /// Whether hardly any of the hero's players hold it, though others do. Everyone wears boots.
    fn is_shunned(&self, item: usize) -> bool {
        self.share(item) == Some(0.0) && !self.is_boots(item)
    }

    fn habit(&self, item: usize) -> Option<Habit> {
        self.habits.iter().find(|habit| habit.item == item).copied()
    }

    fn is_boots(&self, item: usize) -> bool {
        self.game().items[item].boots
    }

    /// Whether players only buy it as a part.
    fn is_loose(&self, item: usize) -> bool {
        !self.popularity.is_finished(item) && !self.is_boots(item)
    }

    /// The price of those of some items that players only buy as parts.
    pub(crate) fn loose_worth(&self, items: &[usize]) -> u32 {
        items.iter().filter(|&&item| self.is_loose(item)).map(|&item| self.cost(&[item])).sum()
    }

    /// Whether a held item keeps its slot for good.
    fn is_core(&self, item: usize) -> bool {
        let it = &self.game().items[item];
        let is_locked = self.kept.contains(&item) || self.owned.contains(&item);
        !it.is_always_consumed()
            && (it.cost >= BIG_ITEM && !self.sells_big || it.boots || is_locked)
    }

    /// The held items, their parts, and what has been sold.
    pub(crate) fn had(&self, purse: &Purse) -> Vec<usize> {
        let held = purse.items.iter().flat_map(|&item| self.game().tree(item));
        held.chain(purse.sold.iter().copied()).collect()
    }

    /// An item at these log-odds, with the held items that go into it.
    pub(crate) fn offer(&self, held: &[usize], item: usize, log_odds: f64) -> Offer {
        let usable = held.iter().copied().filter(|held| !self.owned.contains(held)).collect();
        let mut plan = Holdings::new(&self.popularity.game, usable, Vec::new()).plan(&[item]);
        let from = plan.bought.pop().map_or_else(Vec::new, |(_, from)| from);
        let is_begun = self.loose_worth(&from) >= BEGUN;
        Offer { item, log_odds, price: self.cost(&[item]) - self.cost(&from), from, is_begun }
    }

    /// What one who has the `purse` may hold once its items are worth `gold`, likeliest first.
    pub(crate) fn offers(&self, purse: &Purse, gold: f64, minute: f64, lift: &[f64]) -> Vec<Offer> {
        let has_loose_parts =
            purse.items.iter().any(|&item| self.is_loose(item) && self.cost(&[item]) >= BEGUN / 2);
        let most = if has_loose_parts { usize::MAX } else { CANDIDATES };
        let mut offers = self.likeliest(most, purse, gold, minute, lift);
        offers.retain(|it| it.is_begun || !self.is_shunned(it.item) || lift[it.item] >= UNUSUAL);
        offers
    }

    /// The same, of so many items, and whether or not they suit the hero.
    pub(crate) fn likeliest(
        &self,
        most: usize,
        purse: &Purse,
        gold: f64,
        minute: f64,
        lift: &[f64],
    ) -> Vec<Offer> {
        let (game, popularity, had) = (self.game(), &self.popularity, self.had(purse));
        let mut known: Vec<usize> = popularity.modelled().filter(|it| had.contains(it)).collect();
        known.retain(|item| !purse.sold.contains(item));
        let mut finished = purse.items.clone();
        finished.retain(|&item| popularity.is_modelled(item));
        let left = gold - f64::from(self.cost(&finished));
        let (hero, position) = (self.hero, self.position);
        let facts = Facts { game, hero, position, minute, gold, known: &known, left };
        let fitted = popularity.log_odds(&facts.features());

        let new = popularity.fitted.new_items.iter().filter_map(|id| {
            let item = game.item(id)?;
            let parts = game.parts(item).map(|options| options[0]);
            let parts = parts.filter(|&part| popularity.is_modelled(part));
            let like = parts.max_by_key(|&part| self.cost(&[part]))?;
            let is_upgrade = purse.items.contains(&like);
            Some((item, if is_upgrade { NEW_UPGRADE } else { fitted[like].min(0.0) + NEW_ITEM }))
        });
        let open = popularity.modelled().map(|item| (item, fitted[item])).chain(new);
        let open = open.filter(|&(item, _)| self.on_sale[item] && !had.contains(&item));
        let mut open: Vec<_> = open.map(|(item, log_odds)| (item, log_odds + lift[item])).collect();
        open.order_by(|a, b| b.1.total_cmp(&a.1));
        let is_barefoot = !finished.iter().any(|&item| self.is_boots(item));
        let others = open.split_off(most.min(open.len()));
        open.extend(others.into_iter().filter(|&(item, _)| is_barefoot && self.is_boots(item)));

        let priced = open.into_iter().map(|(item, log_odds)| {
            let offer = self.offer(&purse.items, item, log_odds);
            let overdue = self.habit(item).map_or(0.0, |it| (purse.minute - it.latest).max(0.0));
            // Nobody is too late for boots, or to finish an item.
            let is_timely = offer.is_begun || self.is_boots(item);
            Offer { log_odds: log_odds - if is_timely { 0.0 } else { OVERDUE * overdue }, ..offer }
        });
        let mut offers: Vec<_> = priced.filter(|it| !self.doubles(&purse.items, it)).collect();
        offers.order_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
        offers
    }

    /// Whether it would be a second pair of boots, or a second upgrade of one finished item.
    fn doubles(&self, held: &[usize], offer: &Offer) -> bool {
        let counts = |part| {
            self.is_boots(part) || self.popularity.is_modelled(part) && !self.is_shunned(part)
        };
        let mut kept = held.iter().filter(|held| !offer.from.contains(held));
        kept.any(|&held| self.game().share_a_part([held, offer.item], counts))
    }
}
