//! In a match: what to do next, and where the gold for it comes from.

use oddsmith_dota::{Deal, NextItem, Trade};

use super::{game, grid, phrase, word};
use crate::ui::prelude::*;

pub fn next_item(next: &NextItem) -> String {
    let key = match &next.buy_now[..] {
        [] => "next.save",
        [only] if *only == next.id => "next.buy",
        _ => "next.parts",
    };
    let words = phrase(key).with("item", game::name(&next.id)).with("gold", next.gold);
    let sales =
        (!next.sell.is_empty()).then(|| phrase("next.sell").with("items", listed(&next.sell)));
    let wait = next.minutes.filter(|&minutes| minutes > 0.0);
    let wait = wait.map(|minutes| phrase("next.wait").with("minutes", minutes));
    let sentences =
        [words.with("parts", game::names(&next.buy_now))].into_iter().chain(sales).chain(wait);
    sentences.map(|sentence| say(&sentence)).collect::<Vec<_>>().join(" ")
}

/// Such as "Bracer (252), Iron Branch (27)".
pub fn listed(deals: &[Deal]) -> String {
    let priced =
        |deal: &Deal| format!("{} ({})", game::name(&deal.id), words::number(deal.gold.floor(), 0));
    deals.iter().map(priced).collect::<Vec<_>>().join(", ")
}

pub fn table(trade: &Trade) -> Grid {
    let mut grid = grid(&["step", "item", "made_of", "gold"]);
    let row = |step: String, items: String, parts: &[String], gold: Cell| {
        vec![
            Cell::text(step),
            Cell::text(items).class("strong"),
            Cell::text(game::names(parts)),
            gold,
        ]
    };
    // Each row shows the change in whole coins, so that the column adds up as it is shown.
    let (mut gold, coins) = (trade.gold_in_hand, |gold: f64| (gold + 1e-6).floor());
    let mut change = |by: f64| {
        let before = coins(gold);
        gold += by;
        Cell::change(coins(gold) - before, 0, "")
    };
    let total =
        |step: String, gold: f64| row(step, String::new(), &[], Cell::number(coins(gold), 0));
    grid.rows.push(total(word("gold_in_hand"), trade.gold_in_hand));
    if trade.income > 0.0 {
        grid.rows.push(row(word("income"), String::new(), &[], change(trade.income)));
    }
    let sales = trade.sell.iter().map(|deal| ("sell", deal, deal.gold));
    let purchases = trade
        .buy
        .iter()
        .map(|deal| (if deal.from.is_empty() { "buy" } else { "finish" }, deal, -deal.gold));
    for (key, deal, by) in sales.chain(purchases) {
        grid.rows.push(row(word(key), game::name(&deal.id), &deal.from, change(by)));
    }
    let left = if trade.reserve > 0.0 { "gold_left_with" } else { "gold_left" };
    grid.rows.push(total(say(&phrase(left).with("reserve", trade.reserve)), trade.gold_left));
    for (key, ids) in [("spare", &trade.spare), ("backpack", &trade.backpack)] {
        if !ids.is_empty() {
            grid.rows.push(row(word(key), game::names(ids), &[], Cell::text("")));
        }
    }
    grid
}
