//! Whether the raid is worth it: the city's resources, and what comes home.

use oddsmith_army::{Raid, Report, Scenario, Stores, raid_sentence};

use super::common::word;
use crate::ui::prelude::*;

#[component]
pub fn LootForm() -> impl IntoView {
    let field = |(key, default): (&str, f64)| {
        view! { <NumberField path=format!("resources.{key}") label=word(key) default /> }
    };
    let cache = Scenario::default().cache;
    view! {
        <Card title=word("resources")>
            <div class="amounts">
                {Stores::default().amounts().map(field)}
                <NumberField path="cache" label=word("cache") default=cache />
            </div>
        </Card>
    }
}

#[component]
pub fn LootCard(answer: Answer<Report>) -> impl IntoView {
    let verdict = answer.map(|report| match &report.raid {
        Some(raid) => say(&raid_sentence(raid)),
        None => {
            let capacity = report.battle.attackers.first().map_or(0.0, |own| own.capacity);
            say(&Phrase::new("army.capacity").with("capacity", capacity))
        }
    });
    let balance = answer.map(|report| {
        let corner =
            if report.simulated.is_some() { "army.on_average" } else { "army.in_this_battle" };
        report.raid.map(|raid| balance(&raid, corner)).unwrap_or_default()
    });
    let buildings = answer.map(|report| match report.battle.building_levels {
        0 => String::new(),
        levels => say(&Phrase::new("army.building_levels").with("levels", levels)),
    });
    view! {
        <Card title=word("worth_it")>
            <p id="raid">{verdict}</p>
            <Table title=word("brought_home") grid=balance />
            <p class="hint">{word("loot_hint")}</p>
            <p>{buildings}</p>
        </Card>
    }
}

fn balance(raid: &Raid, corner: &str) -> Grid {
    let row = |key: &str, figure: Cell| vec![Cell::text(word(key)), figure];
    let mut grid = Grid::new(&[corner, "army.attackers.first"]);
    grid.rows.extend(raid.loot.amounts().map(|(key, amount)| row(key, Cell::number(amount, 0))));
    grid.rows.extend([
        row("loot_price", Cell::number(raid.loot_price, 0).class("strong")),
        row("your_losses", Cell::number(raid.losses_price, 0).class("strong")),
        row(
            "profit",
            Cell::change(raid.profit, 0, "").class(if raid.profit > 0.0 { "good" } else { "bad" }),
        ),
    ]);
    grid
}
