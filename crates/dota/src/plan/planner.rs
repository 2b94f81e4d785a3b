//! Makes a plan one purchase at a time, with the fight's part or without.

use std::iter::zip;

use oddsmith_core::{Phrase, Sort};

use super::{
    lift::{Opposition, Trial},
    reasons,
};
use crate::{
    Alternative, Situational, Step,
    buyer::{Bought, Buyer, LAST_MINUTE, Offer, Purse},
    popularity::is_modelled,
    purchase::BIG_ITEM,
};

/// The likeliest items that the fight tries for a step, for a whole inventory, and as situational.
const TRIED: [usize; 3] = [5, 12, 14];
const ALTERNATIVES: usize = 3;
/// The least chance of an alternative, and of a situational item.
const LEAST_CHANCES: [f64; 2] = [0.025, 0.008];
const SITUATIONAL: usize = 7;
/// The least lift of a situational item.
const LEAST_LIFT: f64 = 0.15;

/// Which of the three questions is asked.
#[derive(Clone)]
pub(super) enum Asked {
    /// What is my build for this match?
    Draft,
    /// What should I hold by now, for this gold?
    Gold(f64),
    /// What next, from this purse and for so many minutes?
    Inventory(Purse, f64),
}

pub(super) struct Planner {
    pub first: Purse,
    pub bought: Vec<Bought>,
    pub steps: Vec<Step>,
    /// For a given gold, the inventory.
    pub target: Vec<usize>,
    /// The same against no enemies in particular.
    usual_target: Vec<usize>,
    /// The lift that the target was chosen by.
    target_lift: Option<Vec<f64>>,
    last_minute: f64,
    is_played: bool,
}

/// What a planner reads.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub buyer: &'a Buyer,
    pub opposition: &'a Opposition,
    pub asked: &'a Asked,
    pub required: &'a [usize],
}

impl Planner {
    pub(super) fn new(setting: Setting, is_played: bool) -> Self {
        let Setting { buyer, opposition, asked, required } = setting;
        let (first, steps, horizon) = match asked {
            Asked::Inventory(purse, horizon) => (purse.clone(), Vec::new(), *horizon),
            _ => (buyer.start(), starting_steps(buyer), 0.0),
        };
        let (mut target, mut usual_target, mut target_lift) =
            (required.to_vec(), required.to_vec(), None);
        if let Asked::Gold(gold) = *asked {
            let minute = opposition.ours.minute;
            let choose = |lift: &[f64]| buyer.inventory_for(gold, minute, required, lift);
            let mut lift = opposition.lift(minute);
            usual_target = choose(&vec![0.0; lift.len()]);
            if is_played {
                for (offer, advantage) in setting.advantages_for(gold) {
                    lift[offer.item] += buyer.popularity.fitted.fight_weight * advantage;
                }
            }
            (target, target_lift) = (choose(&lift), Some(lift));
        }
        let last_minute = LAST_MINUTE.max(opposition.ours.minute + horizon.max(10.0));
        let bought = Vec::new();
        Self { first, bought, steps, target, usual_target, target_lift, last_minute, is_played }
    }

    /// The purse after all purchases until a minute.
    pub(super) fn purse_at(&self, minute: f64) -> &Purse {
        let last = self.bought.iter().rfind(|bought| bought.purse.minute <= minute);
        last.map_or(&self.first, |bought| &bought.purse)
    }

    /// Adds the next purchase, unless the plan is whole.
    pub(super) fn advance(&mut self, setting: Setting) -> Option<()> {
        let Setting { buyer, opposition, .. } = setting;
        let purse = self.purse_at(f64::MAX).clone();
        let big = |target: &[usize]| -> Vec<usize> {
            let is_big =
                |&item: &usize| buyer.popularity.is_modelled(item) || buyer.popularity.is_new(item);
            target
                .iter()
                .copied()
                .filter(|it| is_big(it) || setting.required.contains(it))
                .collect()
        };
        let (wanted, usually_wanted) = (big(&self.target), big(&self.usual_target));
        let had = buyer.had(&purse);
        let is_wanting = wanted.iter().any(|item| !had.contains(item));
        let no_lift = vec![0.0; buyer.game().items.len()];
        let usual = buyer.next(&purse, &usually_wanted, &no_lift);
        let minute = usual.clone().and_then(|usual| buyer.buy(&purse, usual));
        let minute = minute.map_or(purse.minute, |it| it.purse.minute.min(self.last_minute));

        let fixed_lift = self.target_lift.clone().filter(|_| is_wanting);
        let mut lift = fixed_lift.clone().unwrap_or_else(|| opposition.heeded(buyer, minute));
        let is_big = |offer: &Offer| is_modelled(&buyer.game().items[offer.item]);
        let has_boots = purse.items.iter().any(|&item| buyer.game().items[item].boots);
        let is_tried = self.is_played
            && (has_boots || buyer.next(&purse, &wanted, &lift).is_some_and(|it| is_big(&it)));
        let trial = is_tried.then(|| opposition.trial(minute, &purse.items));
        if let Some(trial) = trial.as_ref().filter(|_| fixed_lift.is_none()) {
            let offers = buyer.offers_ahead(&purse, &lift);
            setting.add_advantages(trial, offers.iter().take(TRIED[0]), &mut lift);
            trial.add_needs(buyer, &offers, &mut lift);
        }

        let bought = buyer.buy(&purse, buyer.next(&purse, &wanted, &lift)?)?;
        if bought.purse.minute > self.last_minute && !is_wanting {
            return None;
        }
        let item = bought.offer.item;
        let mut step = step(buyer, &bought);
        if is_big(&bought.offer) {
            step.alternatives = alternatives(buyer, item, buyer.offers_ahead(&purse, &lift));
        }
        if let Some(trial) = trial.as_ref().filter(|_| is_big(&bought.offer)) {
            step.does = Some(trial.does(buyer, item));
            let usual = usual.map(|usual| usual.item).filter(|&usual| usual != item);
            step.reason =
                usual.and_then(|usual| setting.departure(trial, minute, &lift, item, usual));
        }
        self.steps.push(step);
        self.bought.push(bought);
        Some(())
    }

    /// They are judged from when the hero buys its first big item, or from now if that is later.
    pub(super) fn situational(&self, setting: Setting) -> Vec<Situational> {
        let Setting { buyer, opposition, .. } = setting;
        let game = buyer.game();
        let purses = self.bought.iter().map(|it| &it.purse);
        let is_small = |purse: &&Purse| purse.items.iter().all(|&it| buyer.cost(&[it]) < BIG_ITEM);
        let purse = purses.take_while(is_small).last().unwrap_or(&self.first);
        let minute = buyer.ahead(purse).1.min(self.last_minute);
        let gold = buyer.ahead(purse).0.max(buyer.growth.gold_at(minute.max(35.0)));
        let (lifts, mut lift) = (opposition.lifts(minute), opposition.heeded(buyer, minute));
        // The answer to one enemy is worth knowing, even if it does little against the others.
        for (_, each) in &lifts {
            zip(&mut lift, each).for_each(|(sum, lift)| *sum -= lift.min(0.0) / 2.0);
        }
        let mut offers = buyer.likeliest(usize::MAX, purse, gold, minute, &lift);
        offers.retain(|it| it.chance() >= LEAST_CHANCES[1] && !game.items[it.item].boots);
        offers.order_by(|a, b| lift[b.item].total_cmp(&lift[a.item]));
        offers.truncate(if lifts.is_empty() { 0 } else { TRIED[2] });

        let trial = opposition.trial(minute, &purse.items);
        setting.add_advantages(&trial, offers.iter(), &mut lift);
        trial.add_needs(buyer, &offers, &mut lift);
        offers.retain(|offer| lift[offer.item] >= LEAST_LIFT);
        offers.order_by(|a, b| lift[b.item].total_cmp(&lift[a.item]));
        let describe = |&Offer { item, .. }: &Offer| {
            let reason = reasons::for_item(buyer, &trial, &lifts, item)?;
            reason.is_answer.then(|| Situational {
                id: game.items[item].id.clone(),
                enemy: game.heroes[reason.enemy].id.clone(),
                gain: libm::exp(lift[item]),
                share: buyer.share(item),
                reason: reason.text,
            })
        };
        offers.iter().filter_map(describe).take(SITUATIONAL).collect()
    }
}

impl Setting<'_> {
    /// The likeliest items for a given gold, each with its advantage for one who holds the two
    /// surest others.
    pub(super) fn advantages_for(self, gold: f64) -> Vec<(Offer, f64)> {
        let Self { buyer, opposition, required, .. } = self;
        let (minute, lift) = (opposition.ours.minute, opposition.lift(opposition.ours.minute));
        let purse = Purse { items: required.to_vec(), ..Purse::default() };
        let mut held = buyer.inventory_for(gold, minute, required, &lift);
        held.truncate(required.len() + 2);
        let mut offers = buyer.offers(&purse, gold, minute, &lift);
        let is_open =
            |it: &Offer| f64::from(it.price) <= gold && !buyer.game().items[it.item].boots;
        offers.retain(is_open);
        offers.truncate(TRIED[1]);
        let trial = opposition.trial(minute, &held);
        let tried = offers.into_iter().map(|offer| {
            let advantage = match held.contains(&offer.item) {
                true => trial.without(offer.item).advantage(buyer, offer.item),
                false => trial.advantage(buyer, offer.item),
            };
            (offer, advantage)
        });
        tried.collect()
    }

    fn add_advantages<'o>(
        self,
        trial: &Trial,
        offers: impl Iterator<Item = &'o Offer>,
        lift: &mut [f64],
    ) {
        let weight = self.buyer.popularity.fitted.fight_weight;
        let has_enemies = self.opposition.these.enemies.iter().any(|enemy| enemy.is_named);
        for offer in offers.filter(|_| has_enemies && weight != 0.0) {
            lift[offer.item] += weight * trial.advantage(self.buyer, offer.item);
        }
    }

    /// Why `item` comes before the `usual` one.
    fn departure(
        self,
        trial: &Trial,
        minute: f64,
        lift: &[f64],
        item: usize,
        usual: usize,
    ) -> Option<Phrase> {
        let (buyer, lifts) = (self.buyer, self.opposition.lifts(minute));
        let why = match lift[item] >= -lift[usual] / 2.0 {
            true => reasons::for_item(buyer, trial, &lifts, item)?.text,
            false => reasons::against_item(buyer, &lifts, usual)?,
        };
        let [item, usual] = [item, usual].map(|item| buyer.game().items[item].name.as_str());
        Some(
            Phrase::new("dota.plan.before")
                .with("item", item)
                .with("usual", usual)
                .with("why", why),
        )
    }
}

fn step(buyer: &Buyer, Bought { offer, sold, purse }: &Bought) -> Step {
    let ids = |items: &[usize]| items.iter().map(|&it| buyer.game().items[it].id.clone()).collect();
    Step {
        id: buyer.game().items[offer.item].id.clone(),
        minute: libm::round(10.0 * purse.minute) / 10.0,
        is_starting: false,
        gold: offer.price,
        share: buyer.share(offer.item),
        from: ids(&offer.from),
        sell: ids(sold),
        inventory: ids(&purse.items),
        alternatives: Vec::new(),
        reason: None,
        does: None,
    }
}

fn starting_steps(buyer: &Buyer) -> Vec<Step> {
    let purse = buyer.start();
    let starting = buyer.starting().into_iter().map(|item| {
        let bought =
            Bought { offer: buyer.offer(&[], item, 0.0), sold: vec![], purse: purse.clone() };
        Step { is_starting: true, share: None, ..step(buyer, &bought) }
    });
    starting.collect()
}

/// Boots stand in for boots, and other items for what they are not a part or an upgrade of.
fn alternatives(buyer: &Buyer, item: usize, offers: Vec<Offer>) -> Vec<Alternative> {
    let game = buyer.game();
    let is_other = |offer: &Offer| {
        let is_related =
            game.tree(item).contains(&offer.item) || game.tree(offer.item).contains(&item);
        let is_alike = game.items[offer.item].boots == game.items[item].boots;
        !is_related && is_alike && offer.chance() >= LEAST_CHANCES[0]
    };
    let describe = |Offer { item, .. }| Alternative {
        id: game.items[item].id.clone(),
        share: buyer.share(item),
    };
    offers.into_iter().filter(is_other).take(ALTERNATIVES).map(describe).collect()
}
