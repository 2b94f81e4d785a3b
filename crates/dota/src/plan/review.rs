//! A player's purchases beside the plan. Each big one that the plan does not have next is played at
//! its own minute, against the item that the plan does.

use oddsmith_core::{Phrase, Sort};

use super::planner::Setting;
use crate::{
    Mistake, Review, Reviewed,
    buyer::{Bought, Buyer},
    data::Game,
    purchase::BIG_ITEM,
    slots::worn,
    summary::names,
    trade::less,
};

/// The most mistakes that are named.
const COSTLIEST: usize = 2;
/// Builds that are closer than this are equals.
const LEAST_LOSS: f64 = 0.02;

/// An item, and its minute if that is known.
type Purchase = (usize, Option<f64>);

pub(super) fn review(setting: Setting, planned: &[Bought], purchases: &[Purchase]) -> Review {
    let (buyer, game) = (setting.buyer, setting.buyer.game());
    let finished = purchases.iter().filter(|&&(item, _)| buyer.popularity.is_finished(item));
    let describe = |&(item, minute): &Purchase| {
        let step = planned.iter().find(|step| step.offer.item == item);
        Reviewed {
            id: game.items[item].id.clone(),
            minute,
            planned_minute: step.map(|step| libm::round(10.0 * step.purse.minute) / 10.0),
            share: buyer.share(item),
        }
    };
    let had: Vec<usize> = purchases.iter().flat_map(|&(item, _)| game.tree(item)).collect();
    let due = planned.iter().filter(|step| step.purse.minute <= setting.opposition.ours.minute);
    let skipped =
        due.map(|step| step.offer.item).filter(|it| is_big(game, *it) && !had.contains(it));

    let mistakes = (0..purchases.len()).filter_map(|at| mistake(setting, planned, purchases, at));
    let mut costliest: Vec<Mistake> = mistakes.collect();
    costliest.order_by(|a, b| b.loss.total_cmp(&a.loss));
    costliest.truncate(COSTLIEST);
    Review {
        purchases: finished.map(describe).collect(),
        skipped: skipped.map(|item| game.items[item].id.clone()).collect(),
        costliest,
    }
}

/// Boots and what is consumed compete with nothing else for their place.
fn is_big(game: &Game, item: usize) -> bool {
    let item = &game.items[item];
    item.cost >= BIG_ITEM && !item.boots && !item.is_always_consumed()
}

fn mistake(
    setting: Setting,
    planned: &[Bought],
    purchases: &[Purchase],
    at: usize,
) -> Option<Mistake> {
    let (Setting { buyer, opposition, .. }, (item, minute)) = (setting, purchases[at]);
    let game = buyer.game();
    if !is_big(game, item) || !buyer.popularity.is_finished(item) {
        return None;
    }
    // Without its minute, a purchase is judged as if it had been the last.
    let later = if minute.is_some() { &[] } else { &purchases[at + 1..] };
    let before = || purchases[..at].iter().chain(later).map(|&(item, _)| item);
    let had: Vec<usize> = before().chain([item]).flat_map(|item| game.tree(item)).collect();
    let steps = planned.iter().map(|step| step.offer.item);
    let mut sooner = steps.take_while(|&step| !game.tree(step).contains(&item));
    let instead = sooner.find(|&step| is_big(game, step) && !had.contains(&step))?;

    let trial = opposition.trial(minute.unwrap_or(opposition.ours.minute), &held(buyer, before()));
    let (loss, why) = trial.regret(buyer, item, instead);
    let [item, instead] = [item, instead].map(|item| &game.items[item]);
    let code = if minute.is_some() { "dota.review.mistake" } else { "dota.review.undated_mistake" };
    let reason = Phrase::new(code).with("item", item.name.as_str()).with("minute", minute);
    let reason = reason.with("instead", instead.name.as_str()).with("loss", loss).with("why", why);
    let (id, instead) = (item.id.clone(), instead.id.clone());
    (loss >= LEAST_LOSS).then_some(Mistake { id, minute, instead, loss, reason })
}

/// What is worn after some purchases.
fn held(buyer: &Buyer, bought: impl Iterator<Item = usize>) -> Vec<usize> {
    let add = |held: Vec<usize>, item| {
        [less(&held, &buyer.offer(&held, item, 0.0).from), vec![item]].concat()
    };
    worn(buyer.game(), &bought.fold(Vec::new(), add))
}

/// The headline, the costliest purchases, and then each purchase beside the plan's minute for it.
pub(super) fn lines(game: &Game, hero: &str, review: &Review) -> Vec<Phrase> {
    let name = |id| names(game, [id]);
    let is_unusual = |it: &&Reviewed| {
        let is_big = game.item(&it.id).is_some_and(|item| is_big(game, item));
        is_big && it.share == Some(0.0) && it.planned_minute.is_none()
    };
    let unusual: Vec<_> = review.purchases.iter().filter(is_unusual).map(|it| &it.id).collect();
    let headline = match review.costliest.first() {
        Some(Mistake { id, instead, .. }) => Phrase::new("dota.review.costliest")
            .with("item", name(id))
            .with("instead", name(instead)),
        None if unusual.is_empty() => Phrase::new("dota.review.sound"),
        None => Phrase::new("dota.review.unusual").with("items", names(game, unusual)),
    };
    let mut lines = vec![headline.with("hero", hero)];
    lines.extend(review.costliest.iter().map(|mistake| mistake.reason.clone()));
    lines.extend(review.purchases.iter().map(|it| {
        let planned = match it.planned_minute {
            Some(minute) => Phrase::new("dota.review.planned").with("minute", minute),
            None => Phrase::new("dota.review.unplanned"),
        };
        let code = if it.minute.is_some() { "dota.review.bought" } else { "dota.review.held" };
        Phrase::new(code)
            .with("item", name(&it.id))
            .with("minute", it.minute)
            .with("planned", planned)
    }));
    if !review.skipped.is_empty() {
        lines.push(Phrase::new("dota.review.skipped").with("items", names(game, &review.skipped)));
    }
    lines
}
