//! What a hero bought and held, as far as a log of purchases tells.

use std::cmp::Reverse;

use oddsmith_core::Sort;

use super::{ids::Ids, opendota::Purchase};
use crate::{ItemKind, data::Game, purchase::BIG_ITEM, slots::worn, trade::take};

/// One purchase of an item that lasts.
#[derive(Clone, Copy)]
pub(super) struct Bought {
    pub item: usize,
    pub second: f64,
    /// The place in the log of the item that it went into.
    into: Option<usize>,
}

/// The hero's purchases, in their order.
pub(super) struct Log<'a> {
    bought: Vec<Bought>,
    game: &'a Game,
}

impl<'a> Log<'a> {
    /// The log also has what was bought for the hero's other units, who held `theirs` in the end.
    pub(super) fn new(log: &[Purchase], theirs: &[usize], game: &'a Game, ids: &Ids) -> Self {
        let mut listed: Vec<Bought> = log
            .iter()
            .filter(|purchase| !ids.consumables.contains(&purchase.key))
            .filter_map(|it| {
                Some(Bought { item: game.item(&it.key)?, second: it.time, into: None })
            })
            .filter(|bought| game.items[bought.item].kind == ItemKind::Shop)
            .collect();
        // Within a second the log may name an item before its last part.
        let cost = |bought: &Bought| game.items[bought.item].cost;
        listed.order_by(|a, b| a.second.total_cmp(&b.second).then(cost(a).cmp(&cost(b))));
        let mut all = Self::of(listed, game);
        let (mut is_theirs, mut theirs) = (vec![false; all.bought.len()], theirs.to_vec());
        for (at, Bought { item, into, .. }) in all.bought.iter().enumerate().rev() {
            is_theirs[at] = into.map_or_else(|| take(&mut theirs, *item), |whole| is_theirs[whole]);
        }
        let mut is_theirs = is_theirs.into_iter();
        all.bought.retain(|_| is_theirs.next() == Some(false));
        Self::of(all.bought, game)
    }

    /// Works out which purchases went into which.
    fn of(listed: Vec<Bought>, game: &'a Game) -> Self {
        let mut log = Self { bought: Vec::new(), game };
        for bought in listed {
            log.use_parts(bought.item);
            log.bought.push(Bought { into: None, ..bought });
        }
        log
    }

    /// Gives the parts of an item to the purchase that comes next.
    fn use_parts(&mut self, item: usize) {
        let whole = self.bought.len();
        for options in self.game.parts(item) {
            match self.bought.iter_mut().find(|it| it.into.is_none() && options.contains(&it.item))
            {
                Some(part) => part.into = Some(whole),
                // The log skips a part that was built and used up in one purchase.
                None => self.use_parts(options[0]),
            }
        }
    }

    pub(super) fn has(&self, item: usize) -> bool {
        self.bought.iter().any(|bought| bought.item == item)
    }

    /// The purchases but for plain parts.
    pub(super) fn notable(&self) -> impl Iterator<Item = Bought> {
        self.bought.iter().copied().filter(|bought| {
            let item = &self.game.items[bought.item];
            bought.into.is_none() || !item.parts.is_empty() || item.cost >= BIG_ITEM
        })
    }

    /// The items bought by this second and the `gifts`, with parts gone into what they built. The log
    /// has no sales, so the hero is taken to keep the best boots and the dearest other items.
    pub(super) fn held_at(&self, second: f64, gifts: &[usize]) -> Vec<usize> {
        let is_bought = |bought: &Bought| bought.second <= second;
        let is_used = |part: &Bought| part.into.is_some_and(|whole| is_bought(&self.bought[whole]));
        let held = self.bought.iter().filter(|it| is_bought(it) && !is_used(it)).map(|it| it.item);
        let mut held: Vec<usize> = held.chain(gifts.iter().copied()).collect();
        let items = &self.game.items;
        held.order_by_key(|&it| {
            (items[it].is_always_consumed(), !items[it].boots, Reverse(items[it].cost))
        });
        held.dedup_by(|a, b| a == b && items[*a].is_always_consumed());
        worn(self.game, &held)
    }
}
