//! What the players of a hero start with, how many hold each item, and when they finish it.

use std::collections::BTreeMap;

use oddsmith_dota::{
    data::Game,
    limits::STARTING_GOLD,
    popularity::{Growth, Habits, is_modelled},
};

use crate::matches::Player;

/// Logs leave consumables out, and nearly every player starts with this one.
const REGENERATION: &str = "tango";
/// Fewer logs than this say nothing of a hero's small items.
const FEWEST_LOGS: usize = 8;
/// An item that fewer hold is not listed.
const LEAST_SHARE: f64 = 0.02;
/// A small item counts if it is bought by this minute.
const EARLY: f64 = 15.0;
/// A log that ends before this minute says nothing of what is bought late.
const LONG_LOG: f64 = 30.0;
/// Logs may be of an older patch, so that they never count for more than this many.
const MOST_LOGS: f64 = 14.0;
/// The logs that the estimate from final inventories counts for.
const ESTIMATE_LOGS: f64 = 6.0;
/// What boots and small items cost before the first big one.
const FIRST_GOLD: f64 = 2_500.0;
/// The delay of an item with too few logs.
const LONG_DELAY: u8 = 20;

/// Some players of one role.
pub struct Group<'a> {
    pub game: &'a Game,
    /// Of the current patch.
    pub finals: Vec<&'a Player>,
    /// Those with timed purchases, of any patch.
    pub logs: Vec<&'a Player>,
    pub growth: Growth,
}

impl Group<'_> {
    /// `anyone` is the whole role, which fills in where these players are few.
    pub fn habits(&self, finished: &[usize], anyone: &Self) -> Habits {
        let is_whole_role = self.finals.len() == anyone.finals.len();
        let purchase = |(at, &item): (usize, &usize)| {
            let share = self.share(item, anyone);
            (share >= LEAST_SHARE || is_whole_role).then(|| {
                [at as f64, 100.0 * share, self.minute(item, anyone)].map(|it| it.round() as u8)
            })
        };
        let starters = if self.logs.len() < FEWEST_LOGS { anyone } else { self };
        Habits {
            starting: starters.starting(),
            purchases: finished.iter().enumerate().filter_map(purchase).collect(),
        }
    }

    /// The minutes between an item's median buyer and the one whom nine in ten are ahead of.
    pub fn delay(&self, item: usize) -> u8 {
        let mut minutes = self.minutes(item);
        minutes.sort_by(f64::total_cmp);
        let at = |tenths: usize| minutes[minutes.len() * tenths / 10];
        if minutes.len() < 50 { LONG_DELAY } else { (at(9) - at(5)).round() as u8 }
    }

    fn minutes(&self, item: usize) -> Vec<f64> {
        let first = |it: &&Player| Some(it.purchases.iter().find(|it| it.1 == item)?.0.max(0.0));
        self.logs.iter().filter_map(first).collect()
    }

    /// Of some players, the share who hold an item as it is, and who hold it or an upgrade of it.
    fn held(&self, players: &[&Player], item: usize) -> [f64; 2] {
        let upgrades = (0..self.game.items.len()).filter(|&it| self.game.tree(it).contains(&item));
        [vec![item], upgrades.collect()].map(|wanted| {
            let holders = players.iter().filter(|it| it.items.iter().any(|it| wanted.contains(it)));
            holders.count() as f64 / players.len().max(1) as f64
        })
    }

    fn share(&self, item: usize, anyone: &Self) -> f64 {
        let (it, [as_it_is, or_upgraded]) = (&self.game.items[item], self.held(&self.finals, item));
        if is_modelled(it) {
            // A part that these players never stop at is no item of theirs.
            return if as_it_is >= 0.1 * or_upgraded { or_upgraded } else { as_it_is };
        }
        let logs = if self.logs.len() < FEWEST_LOGS { &anyone.logs } else { &self.logs };
        let share = |logs: &[&Player], by: f64| {
            let has_bought =
                |log: &&&Player| log.purchases.iter().any(|it| it.1 == item && it.0 <= by);
            logs.iter().filter(has_bought).count() as f64 / logs.len().max(1) as f64
        };
        if it.is_always_consumed() {
            let is_long = |log: &&Player| log.purchases.last().is_some_and(|it| it.0 >= LONG_LOG);
            return share(&logs.iter().copied().filter(is_long).collect::<Vec<_>>(), f64::MAX);
        }
        // Most small items are sold before the end, but one that nobody ends with is out of use.
        share(logs, EARLY).min(25.0 * as_it_is).max((1.5 * as_it_is).min(0.9)).max(or_upgraded)
    }

    fn minute(&self, item: usize, anyone: &Self) -> f64 {
        let it = &self.game.items[item];
        let [own, others] = [self, anyone].map(|group| group.minutes(item));
        let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len().max(1) as f64;
        let is_big = is_modelled(it) && (!it.boots || it.cost > 2000);
        let estimate = match is_big {
            true => self.estimate(item),
            false if others.is_empty() => self.growth.minute_of_gold(2.0 * f64::from(it.cost)),
            false => mean(&others),
        };
        let logs = (own.len() as f64).min(MOST_LOGS);
        let minute = (logs * mean(&own) + ESTIMATE_LOGS * estimate) / (logs + ESTIMATE_LOGS);
        minute.max(it.from_minute)
    }

    /// An item that the poorest third hold as often as the rest is bought first, and one that they
    /// never hold is bought last.
    fn estimate(&self, item: usize) -> f64 {
        let mut players = self.finals.clone();
        players.sort_by(|a, b| a.net_worth.total_cmp(&b.net_worth));
        let [poor, all] =
            [&players[..players.len() / 3], &players].map(|it| self.held(it, item)[1]);
        let later = (1.0 - (poor + 0.002) / (all + 0.004)).max(0.0);
        let gold = FIRST_GOLD + f64::from(self.game.items[item].cost);
        self.growth.minute_of_gold(gold + later * 0.7 * self.growth.gold_at(36.0))
    }

    /// The commonest set of starting items that today's prices allow.
    fn starting(&self) -> Vec<String> {
        let (game, mut counts) = (self.game, BTreeMap::<Vec<usize>, usize>::new());
        let cost =
            |items: &[usize]| items.iter().map(|&it| f64::from(game.items[it].cost)).sum::<f64>();
        for log in &self.logs {
            let mut items: Vec<usize> =
                log.purchases.iter().filter(|it| it.0 <= 0.0).map(|it| it.1).collect();
            for part in items.clone().into_iter().flat_map(|item| game.tree(item).split_off(1)) {
                items.iter().position(|&it| it == part).map(|at| items.remove(at));
            }
            items.sort_by_key(|&item| (u32::MAX - game.items[item].cost, item));
            if !items.is_empty() && cost(&items) <= STARTING_GOLD {
                *counts.entry(items).or_default() += 1;
            }
        }
        let mut items = counts.into_iter().max_by_key(|it| it.1).unwrap_or_default().0;
        let is_paid = |&it: &usize| cost(&items) + cost(&[it]) <= STARTING_GOLD && items.len() < 6;
        items.extend(game.item(REGENERATION).filter(is_paid));
        items.into_iter().map(|item| game.items[item].id.clone()).collect()
    }
}
