//! In a match: how the items held pay toward a build.

use std::{cmp::Reverse, sync::Arc};

use oddsmith_core::Sort;

use crate::{
    Deal, Trade,
    data::{Game, Item},
    recipes::{Quota, quotas},
    slots::{BACKPACK_SLOTS, crowded_out},
};

/// The bought items that a hero holds.
#[derive(Clone)]
pub(crate) struct Holdings {
    game: Arc<Game>,
    pub items: Vec<usize>,
    /// Those of them that may be built into others, but not sold.
    pub kept: Vec<usize>,
    /// Those of them that are in the backpack, where they may stay.
    pub stowed: Vec<usize>,
}

/// The gold that there is for a trade.
#[derive(Clone, Copy)]
pub(crate) struct Funds {
    pub in_hand: f64,
    pub income: f64,
    pub reserve: f64,
}

/// How the held items are used in one build.
pub(crate) struct Plan {
    /// Each item that is not held already, with the held ones that go into it.
    pub bought: Vec<(usize, Vec<usize>)>,
    pub kept: Vec<usize>,
    pub left_over: Vec<usize>,
}

impl Holdings {
    pub(crate) fn new(game: &Arc<Game>, items: Vec<usize>, kept: Vec<usize>) -> Self {
        Self { game: Arc::clone(game), items, kept, stowed: Vec::new() }
    }

    /// With what does not fit in the slots in the backpack, and then consumables while it has room.
    pub(crate) fn stowing(self) -> Self {
        let (consumables, lasting): (Vec<_>, Vec<_>) =
            self.items.iter().partition(|&&item| self.game.items[item].is_consumable());
        let mut stowed = [crowded_out(&self.game, &lasting), consumables].concat();
        stowed.truncate(BACKPACK_SLOTS);
        Self { kept: less(&self.kept, &stowed), stowed, ..self }
    }

    /// What a build must sell: all that it does not use, and that is not in the backpack.
    pub(crate) fn displaced(&self, plan: &Plan) -> Vec<usize> {
        less(&plan.left_over, &self.stowed)
    }

    /// The price of what a build leaves in the backpack.
    pub(crate) fn idle_worth(&self, build: &[usize]) -> u32 {
        if self.stowed.is_empty() {
            return 0;
        }
        let plan = self.plan(build);
        self.cost(&plan.left_over) - self.cost(&self.displaced(&plan))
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

    /// The least that one item adds to that, when all that is held can go toward it.
    pub(crate) fn least_half_coins(&self, item: usize) -> u32 {
        let left_over = self.plan_with(&self.items, &[item]).left_over;
        2 * self.cost(&[item]) - (self.worth() - self.cost(&left_over))
    }

    /// What a build must have to use all that is kept.
    pub(crate) fn quotas(&self) -> Vec<Quota> {
        quotas(&self.game, &self.kept)
    }

    pub(crate) fn is_kept_by(&self, build: &[usize]) -> bool {
        self.quotas().iter().all(|quota| quota.is_met(&self.game, build))
    }

    /// Uses all that is kept if the build can, and beside it the dearest of the rest.
    pub(crate) fn plan(&self, build: &[usize]) -> Plan {
        let plan = self.plan_with(&self.items, build);
        let (mut used, mut others) = (self.kept.clone(), less(&self.items, &self.kept));
        let mut sellable = others.clone();
        if plan.left_over.iter().all(|&item| take(&mut sellable, item)) {
            return plan;
        }
        others.order_by_key(|&item| Reverse(self.cost(&[item])));
        others.retain(|&item| {
            used.push(item);
            let fits = quotas(&self.game, &used).iter().all(|it| it.is_met(&self.game, build));
            used.truncate(used.len() - usize::from(!fits));
            !fits
        });
        let plan = self.plan_with(&used, build);
        Plan { left_over: [plan.left_over, others].concat(), ..plan }
    }

    /// Every part is worth less than the item that it goes into, so it is best to leave whole what
    /// can be, and then to use a held item wherever a recipe first asks for it.
    fn plan_with(&self, held: &[usize], build: &[usize]) -> Plan {
        let mut left_over = held.to_vec();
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
    pub(crate) fn trade(&self, build: &[usize], funds: Funds, mut free_slots: usize) -> Trade {
        let plan = self.plan(build);
        let mut left_over = self.displaced(&plan);
        let (bought, idle) = (plan.bought, less(&plan.left_over, &left_over));
        // What is kept may give its slot to a dearer item, and then goes to the backpack.
        let sellable = less(&less(&self.items, &self.kept), &self.stowed);
        let mut backpack = less(&left_over, &sellable);
        backpack.retain(|&item| !self.game.items[item].unsellable);
        left_over = less(&left_over, &backpack);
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
        let proceeds = |item: usize| sale(&self.game, item).gold;

        let paid: f64 = buy.iter().map(|deal| deal.gold).sum();
        // An inventory that is given need not use what cannot be sold.
        let mut spare: Vec<_> =
            left_over.extract_if(.., |&mut item| self.game.items[item].unsellable).collect();
        let Funds { in_hand: gold_in_hand, income, reserve } = funds;
        let unused: f64 = left_over.iter().chain(&idle).map(|&item| proceeds(item)).sum();
        let mut gold_left = gold_in_hand + income - reserve - paid + unused;
        let mut sell = Vec::new();
        for item in idle {
            if gold_left >= proceeds(item) || self.game.items[item].unsellable {
                gold_left -= proceeds(item);
                backpack.push(item);
            } else {
                sell.push(sale(&self.game, item));
            }
        }
        left_over.order_by_key(|&item| Reverse(self.cost(&[item])));
        for item in left_over {
            let is_boots = |&item: &usize| self.game.items[item].boots;
            let is_second_pair = is_boots(&item) && build.iter().chain(&spare).any(is_boots);
            if free_slots > 0 && gold_left >= proceeds(item) && !is_second_pair {
                (free_slots, gold_left) = (free_slots - 1, gold_left - proceeds(item));
                spare.push(item);
            } else {
                sell.push(sale(&self.game, item));
            }
        }
        let (spare, backpack, gold_left) = (ids(&spare), ids(&backpack), gold_left + reserve);
        Trade { gold_in_hand, income, buy, sell, spare, backpack, gold_left, reserve }
    }
}

/// A shop pays half of the price.
pub(crate) fn sale(game: &Game, item: usize) -> Deal {
    let Item { id, cost, .. } = &game.items[item];
    Deal { id: id.clone(), gold: f64::from(*cost) / 2.0, from: Vec::new() }
}

/// `items` without one copy for each of `others`.
pub(crate) fn less(items: &[usize], others: &[usize]) -> Vec<usize> {
    let mut items = items.to_vec();
    others.iter().for_each(|&other| _ = take(&mut items, other));
    items
}

/// Removes one `item` from `items`, if there is one.
pub(crate) fn take(items: &mut Vec<usize>, item: usize) -> bool {
    items.iter().position(|&held| held == item).map(|at| items.remove(at)).is_some()
}
