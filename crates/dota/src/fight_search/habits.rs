//! What a player in a match does whatever the score: finish an item that is begun, and when the
//! slots are full sell the cheapest small item, never a core one.

use std::sync::Arc;

use crate::{
    buyer::{Buyer, Purse},
    data::Game,
    purchase::BIG_ITEM,
    question::{Constraints, Question},
    trade::{Holdings, less},
};

pub(super) struct Habits {
    game: Arc<Game>,
    held: Holdings,
    owned: Vec<usize>,
    /// The items that use most of the loose parts, the likeliest first. One of them is finished.
    pub begun: Vec<usize>,
    /// The small items in the slots that may be sold.
    spare: Vec<usize>,
    /// Whether every slot is taken already. Nothing is sold while one is free.
    is_full: bool,
    /// Whether the limits leave too few slots even for the core items.
    is_cramped: bool,
}

impl Habits {
    /// There are none without an inventory, or if the scenario lets anything be sold. `base` is what
    /// is owned and what is held, of the items that take a slot.
    pub(super) fn new(
        question: &Question,
        constraints: &Constraints,
        buyer: &Buyer,
        base: &[usize],
    ) -> Option<Self> {
        let held = question.shopping.inventory.clone().filter(|_| !constraints.sell)?;
        let (game, minute) = (Arc::clone(&question.situation.game), question.situation.minute);
        let purse = Purse { items: held.items.clone(), minute, ..Purse::default() };
        let mut offers = buyer.offers_ahead(&purse, &vec![0.0; game.items.len()]);
        // A floor may need the gold more.
        offers.retain(|it| {
            it.is_begun && constraints.stock[it.item] > 0 && constraints.floors.is_empty()
        });
        let most = offers.iter().map(|offer| buyer.loose_worth(&offer.from)).max();
        offers.retain(|offer| Some(buyer.loose_worth(&offer.from)) == most);

        let parts = offers.first().map_or(&[][..], |offer| &offer.from);
        let mut spare = less(&less(&less(base, &constraints.owned), &held.kept), parts);
        spare.retain(|&item| game.items[item].cost < BIG_ITEM && !game.items[item].boots);
        let pairs = base.iter().filter(|&&item| game.items[item].boots).count();
        Some(Self {
            begun: offers.iter().map(|offer| offer.item).collect(),
            is_full: base.len() >= constraints.slots || pairs > 1,
            is_cramped: base.len() - spare.len() > constraints.slots || pairs > 1,
            owned: constraints.owned.clone(),
            spare,
            held,
            game,
        })
    }

    /// Whether a player would make the sales that some bought items need.
    pub(super) fn allow_sales(&self, build: &[usize], fills_slots: bool) -> bool {
        let (items, plan) = (&self.game.items, self.held.plan(build));
        let may_sell = |&sold: &usize| {
            let is_cheaper =
                |item: &usize| self.spare.contains(item) && items[*item].cost < items[sold].cost;
            let is_better_pair = |&item: &usize| {
                items[item].boots
                    && (self.is_cramped || items[item].cost >= BIG_ITEM.max(items[sold].cost))
            };
            let is_in_turn = (self.spare.contains(&sold) || self.is_cramped)
                && !plan.kept.iter().any(is_cheaper);
            fills_slots && is_in_turn || items[sold].boots && build.iter().any(is_better_pair)
        };
        self.held.displaced(&plan).iter().all(|sold| self.is_full && may_sell(sold))
    }

    /// Whether an item is one of those that are begun, or is built from one.
    pub(super) fn finishes(&self, item: usize) -> bool {
        self.begun.iter().any(|begun| self.game.tree(item).contains(begun))
    }

    /// Whether all that is bought is owned, or a part of the likeliest item that is begun.
    pub(super) fn only_continues(&self, build: &[usize]) -> bool {
        let parts = self.begun.first().map_or_else(Vec::new, |&item| self.game.tree(item));
        let bought = self.held.plan(build).bought;
        let lacking = less(
            &parts,
            &self.held.items.iter().flat_map(|&it| self.game.tree(it)).collect::<Vec<_>>(),
        );
        let bought: Vec<usize> = bought.into_iter().map(|(item, _)| item).collect();
        less(&less(&bought, &self.owned), &lacking).is_empty()
    }
}
