//! The army battle's page.

mod battle;
mod cheapest;
mod common;
mod loot;
mod odds;
mod parts;
mod paste;
mod place;
mod side;
mod stacks;

use oddsmith_army::{CHANCE, Report, Rolls};

use self::{
    cheapest::{SearchForm, is_searching},
    common::{id, word},
    loot::LootForm,
    odds::OutcomeCard,
    parts::Part,
    place::{Place, RollsAndPrices},
    side::Side,
};
use crate::ui::prelude::*;

pub async fn load() -> Result<View, Phrase> {
    common::load_figures().await?;
    Ok(view)
}

fn view() -> AnyView {
    let answer = Answer::<Report>::follow(Signal::stored(json!({})), None);
    let form = move || {
        view! {
            <div class="pair">
                <Deferred><Side side=0 answer /></Deferred>
                <Deferred><Side side=1 answer /></Deferred>
            </div>
            <Deferred><Place /></Deferred>
            <Deferred><LootForm /></Deferred>
            <Deferred><SearchForm answer /></Deferred>
            <Deferred><RollsAndPrices /></Deferred>
        }
    };
    let is_searching = is_searching();
    let results = move || {
        view! {
            <Tab title=word("outcome")><OutcomeCard answer /></Tab>
            <Tab title=word("to_send") hidden=Signal::derive(move || !is_searching.get())>
                {Part::Cheapest(answer).view()}
            </Tab>
            <Tab title=word("losses")>{Part::Losses(answer).view()}</Tab>
            <Tab title=word("loot")>{Part::Loot(answer).view()}</Tab>
            <Tab title=word("rounds")>{Part::Rounds(answer).view()}</Tab>
        }
    };
    let questions = vec![ReadyQuestion { label: word("by_garrison"), ask: by_garrison }];
    view! { <Workbench form results figures=answer.map(watched) questions class="wide-form" /> }
        .into_any()
}

/// The figures of a report that are worth pinning or charting.
fn watched(report: &Report) -> Vec<Watch> {
    let mut figures = match report.simulated {
        Some(_) => vec![
            Watch::chance(CHANCE, word("chance_to_win")).of("attackers", "wins"),
            Watch::number("simulated.attackers.units", word("attackers.lose"))
                .of("attackers", "lose"),
        ],
        None => vec![
            Watch::number("battle.attackers.0.losses_price", word("your_losses"))
                .of("attackers.0", "losses"),
        ],
    };
    figures.push(
        Watch::number("worst.attackers.0.losses_price", word("worst_losses"))
            .of("attackers.0", "worst"),
    );
    figures.extend(
        report.raid.map(|_| Watch::number("raid.profit", word("profit")).of("attackers", "profit")),
    );
    figures
}

fn by_garrison(scenario: &mut Value) {
    scenario["rolls"] = id(Rolls::Random).into();
    scenario["vary"] = json!({
        "field": "garrison_pct", "from": 50, "to": 200, "step": 5, "watch": CHANCE, "target": 0.5,
    });
}
