//! In a match: how the items held pay toward a build.

use std::sync::Arc;

use crate::{Deal, Trade, data::Game};

/// The bought items that a hero holds.
#[derive(Clone)]
pub(crate) struct Holdings {
    game: Arc<Game>,
    pub items: Vec<usize>,
}

/// How the held items are used in one build.
pub(crate) struct Plan {
    /// Each item that is not held already, with the held ones that go into it.
    pub bought: Vec<(usize, Vec<usize>)>,
    pub kept: Vec<usize>,
    pub left_over: Vec<usize>,
}

impl Holdings {
    pub(crate) fn new(game: &Arc<Game>, items: Vec<usize>) -> Self {
        Self { game: Arc::clone(game), items }
    }

    fn cost(&self, items: &[usize]) -> u32 {
        items.iter().map(|&item| self.game.items[item].cost).sum()
    }

    /// Their full price.
    pub(crate) fn worth(&self) -> u32 {
        self.cost(&self.items)
    }

    /// What a build costs, in half-coins, if everything held is first sold at half price: each
    /// held item that it uses then earns back its other half.
    pub(crate) fn half_coins(&self, build: &[usize]) -> u32 {
        2 * self.cost(build) - (self.worth() - self.cost(&self.plan(build).left_over))
    }

    /// Every part is worth less than the item that it goes into, so it is best to keep what can be
    /// kept, and then to use a held item wherever a recipe first asks for it.
    pub(crate) fn plan(&self, build: &[usize]) -> Plan {
        let mut left_over = self.items.clone();
        let (kept, wanted): (Vec<_>, Vec<_>) =
            build.iter().partition(|&&item| take(&mut left_over, item));
        let mut bought: Vec<_> = wanted.into_iter().map(|item| (item, Vec::new())).collect();
        // A part with stand-ins waits, so that it does not take what another recipe must have.
        for flexible in [false, true] {
            for (item, used) in &mut bought {
                self.fill(*item, flexible, &mut left_over, used);
            }
        }
        Plan { bought, kept, left_over }
    }

    fn fill(&self, item: usize, flexible: bool, held: &mut Vec<usize>, used: &mut Vec<usize>) {
        let parts = self.game.items[item].parts.iter();
        for part in parts.filter(|part| (part.len() > 1) == flexible) {
            let mut options = part.iter().filter_map(|id| self.game.item(id));
            match (options.clone().find(|&option| take(held, option)), options.next()) {
                (Some(found), _) => used.push(found),
                (None, Some(missing)) => self.fill(missing, false, held, used),
                (None, None) => {}
            }
        }
    }

    /// What to buy and sell. What the build does not use is sold only for its gold or its slot.
    pub(crate) fn trade(&self, build: &[usize], gold_in_hand: f64, mut free_slots: usize) -> Trade {
        let Plan { bought, mut left_over, .. } = self.plan(build);
        let ids =
            |items: &[usize]| items.iter().map(|&item| self.game.items[item].id.clone()).collect();
        let deal = |item: usize, gold: f64, from: &[usize]| Deal {
            id: self.game.items[item].id.clone(),
            gold,
            from: ids(from),
        };
        let price = |item: usize, used: &[usize]| f64::from(self.cost(&[item]) - self.cost(used));
        let buy: Vec<_> =
            bought.iter().map(|(item, used)| deal(*item, price(*item, used), used)).collect();
        let proceeds = |item: usize| f64::from(self.cost(&[item])) / 2.0;

        let paid: f64 = buy.iter().map(|deal| deal.gold).sum();
        let mut gold_left =
            gold_in_hand - paid + left_over.iter().map(|&item| proceeds(item)).sum::<f64>();
        let (mut sell, mut spare) = (Vec::new(), Vec::new());
        left_over.sort_by_key(|&item| std::cmp::Reverse(self.cost(&[item])));
        for item in left_over {
            let is_boots = |&item: &usize| self.game.items[item].boots;
            let is_second_pair = is_boots(&item) && build.iter().chain(&spare).any(is_boots);
            if free_slots > 0 && gold_left >= proceeds(item) && !is_second_pair {
                (free_slots, gold_left) = (free_slots - 1, gold_left - proceeds(item));
                spare.push(item);
            } else {
                sell.push(deal(item, proceeds(item), &[]));
            }
        }
        Trade { buy, sell, spare: ids(&spare), gold_left }
    }
}

/// Removes one `item` from `items`, if there is one.
pub(crate) fn take(items: &mut Vec<usize>, item: usize) -> bool {
    items.iter().position(|&held| held == item).map(|at| items.remove(at)).is_some()
}
